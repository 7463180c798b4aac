"""Small invented cohorts and results."""

import datetime as dt
import io

import numpy as np
import pandas as pd
from pypdf import PdfReader

from depscreen.evaluation.calibration import Calibration
from depscreen.evaluation.scores import Scores
from depscreen.features.inputs import Inputs
from depscreen.models.card import Corpus, ModelCard, PackCard
from depscreen.scoring.outcome import Settings
from depscreen.scoring.result import ModelScore, Screening
from depscreen.simulate.motion import simulate_actigraphy

TODAY = dt.date(2026, 3, 20)


def scores_of(labels, evidence, people=None):
    size = len(labels)
    return Scores(
        np.arange(size) if people is None else np.array(people),
        np.array(labels),
        np.array(["unknown"] * size),
        np.array(evidence, dtype=float),
        np.zeros(size),
        np.array(evidence, dtype=float),
    )


def model_card(kind="real", **fields):
    corpus = Corpus(name="A cohort", outcome="PHQ-9 ≥ 10", population="", terms="", kind=kind)
    calibration = Calibration(slope=1, least=-5, most=5, error=0.1, tilt=0.1)
    return ModelCard(
        system="text",
        options={},
        summary="",
        inputs="",
        corpus=corpus,
        **{"calibration": calibration} | fields,
    )


def result_of(evidence, *, cards=None, pack=None, **fields):
    """A result with the given evidence by modality; None declines."""
    models = {modality: model_card() for modality in evidence} | (cards or {})
    card = {"name": "test", "created": TODAY, "software": "0", "digest": "abc", "models": models}
    return Screening(
        settings=Settings(date=TODAY),
        safety=(),
        inputs=Inputs(),
        scores={
            modality: ModelScore(reason="Too little.")
            if value is None
            else ModelScore(evidence=value, of_words=modality == "text")
            for modality, value in evidence.items()
        },
        pack=PackCard(**card | (pack or {})),
    ).replace(**fields)


def wrist_csv(seed, severity, *, end=TODAY, days=4, jitter=None):
    """With `jitter`, a near copy of the same person's recording."""
    generator = np.random.default_rng(seed)
    counts = simulate_actigraphy(generator, days=days, severity=severity, end=end).counts
    if jitter is not None:
        counts = counts * np.random.default_rng(jitter).uniform(0.98, 1.02, len(counts))
    table = pd.DataFrame({"timestamp": counts.index, "activity": counts.round().to_numpy()})
    return f"Device: Actiwatch AW4\n{table.to_csv(index=False)}"


def wrist_cohort(folder, *, people=24, effect=4.0, copies=1, seed=0, split=False):
    """A manifest cohort of actigraphy in which every other person is depressed."""
    folder.mkdir(parents=True)
    rows = []
    for person in range(people):
        for copy in range(copies):
            name, label = f"{person}-{copy}.csv", person % 2
            (folder / name).write_text(wrist_csv([seed, person], effect * label, jitter=copy))
            part = "test" if split and person >= people - 6 else "train"
            rows.append((f"person-{person}", name, label, "fm"[person // 2 % 2], part))
    header = ["participant", "path", "label", "sex", "split"]
    pd.DataFrame(rows, columns=header).to_csv(folder / "manifest.csv", index=False)
    return folder


def pdf_text(data):
    return " ".join(
        " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).split()
    )
