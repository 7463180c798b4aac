"""What each person was given by the models that had not seen them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from depscreen.schema import Modality
from depscreen.scoring.fusion import posterior
from depscreen.training.judging import Judged


def predictions(judged: Sequence[Judged], *, fused: bool) -> pd.DataFrame:
    """A row for each session in each repeat of the folds. A model that declined leaves blanks.

    Probabilities are at the prevalence among the people in the folds.
    """
    prevalence = judged[0].scores(judged[0].modalities).prevalence
    parts = zip(judged, ("folds", "test"), strict=False)
    tables = [_rows(part, split, prevalence, fused) for part, split in parts]
    return pd.concat(tables).dropna(axis=1, how="all").round(5)


def _rows(judged: Judged, split: str, prevalence: float, fused: bool) -> pd.DataFrame:
    table, rows = judged.table, judged.rows
    columns: dict[str, object] = {
        "participant": table.column("person")[rows],
        "session": table.column("name")[rows],
        "split": split,
        "fold": judged.folds + 1 if split == "folds" else "",
        "sex": table.column("sex")[rows],
        "label": table.labels[rows],
        "score": table.severity[rows],
    }
    sets: dict[str, Sequence[Modality]] = {each: [each] for each in judged.modalities}
    for name, modalities in (sets | ({"fused": judged.modalities} if fused else {})).items():
        scores = judged.scores(modalities)
        columns |= {
            f"{name}_rank": np.where(np.isnan(scores.evidence), np.nan, scores.rank),
            f"{name}_evidence": scores.evidence,
            f"{name}_probability": posterior(scores.evidence, prevalence),
            f"{name}_estimated_score": _estimates(judged, modalities),
        }
    return pd.DataFrame(columns).iloc[np.argsort(rows, kind="stable")]


def _estimates(judged: Judged, modalities: Sequence[Modality]) -> list[float]:
    found = (judged.severity(row, modalities) for row in range(len(judged.rows)))
    return [each[0].estimate if each else np.nan for each in found]
