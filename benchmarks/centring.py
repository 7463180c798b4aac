"""What a site's reference does, tried on NEVIA: python -m benchmarks.centring NEVIA_FOLDER

Each model learns from one wave or one conversation and scores the other, before and after it is
centred on 20 unlabelled sessions from there. No dyad is on two sides.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from depscreen import load_pack
from depscreen.cohorts.nevia import BDI_CUT_OFF
from depscreen.evaluation.metrics import auc_estimate
from depscreen.models.base import Examples, Features
from depscreen.models.linear import LinearModel
from depscreen.models.registry import create
from depscreen.training.reference import FEWEST_SESSIONS

DRAWS = 50
SYSTEMS = ("face_signs", "speech_pace")


def features(model: LinearModel, rows: pd.DataFrame) -> list[Features]:
    named = rows.rename(columns=lambda name: name.removesuffix("_mean"))
    return [{"measures": row} for row in named[list(model.labels)].to_numpy()]


def scores(model: LinearModel, rows: pd.DataFrame) -> np.ndarray:
    return np.array([model.score(each) for each in features(model, rows)])


def one_draw(system: str, table: pd.DataFrame, column: str, source: object, seed: int) -> dict:
    generator = np.random.default_rng(seed)
    here, there = table[table[column] == source], table[table[column] != source]
    if column == "conversation":
        learning = generator.permutation(table["dyad"].unique())[: table["dyad"].nunique() // 2]
        here, there = here[here["dyad"].isin(learning)], there[~there["dyad"].isin(learning)]
    site = there["dyad"].isin(generator.permutation(there["dyad"].unique())[: FEWEST_SESSIONS // 2])
    reference = there[site].sample(frac=1, random_state=seed).drop_duplicates("person")
    there = there[~site]

    model = create(system)
    assert isinstance(model, LinearModel)
    columns = (here[name].to_numpy() for name in ("label", "person", "bdi"))
    model.fit(Examples(features(model, here), *columns), seed=0)
    centred = model.centred_on(features(model, reference))
    usual = scores(model, here).mean()
    return {
        "offset before": scores(model, there).mean() - usual,
        "offset after": scores(centred, there).mean() - usual,
        "AUC": roc_auc_score(there["label"], scores(centred, there)),
    }


def main(folder: Path) -> None:
    table = pd.read_csv(folder / "measures.csv")
    table["label"] = (table["bdi"] >= BDI_CUT_OFF).astype(int)
    fused = load_pack().card.scores(["speech", "face_measures"])
    assert fused is not None
    capped = auc_estimate(replace(fused, rank=fused.evidence))
    print(f"The starter's voice and face, ranked by their capped evidence: AUC {capped}")
    print(f"Offsets are in deviations of the score: mean ± deviation over {DRAWS} references.")
    for system in SYSTEMS:
        for column in ("wave", "conversation"):
            for source in table[column].unique():
                draws = pd.DataFrame(
                    one_draw(system, table, column, source, seed) for seed in range(DRAWS)
                )
                found = (
                    f"{name} {draws[name].mean():+.2f} ± {draws[name].std():.2f}" for name in draws
                )
                print(f"{system}, from {column} {source}: {'; '.join(found)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
