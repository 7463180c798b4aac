"""Integrated gradients averaged over a cohort, as Mahayossanunt et al. and Jallaglag et al. do."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed

from depscreen.cohorts.cohort import Problem, Recording
from depscreen.errors import Declined, InputError
from depscreen.explain.types import FaceExplanation, LandmarkExplanation
from depscreen.language.questionnaire import without_questionnaire
from depscreen.models.base import Model
from depscreen.models.pack import Pack
from depscreen.progress import Progress, silent
from depscreen.report.explanation_charts import bars
from depscreen.report.figures import Files
from depscreen.report.spreadsheet import to_csv
from depscreen.report.wording import DEMONSTRATION
from depscreen.schema import Modality

FIGURES = {
    "absolute": "Mean total influence",
    "signed_depressed": "Mean direction in the depressed",
}


def cohort_attributions(
    recordings: Sequence[Recording], pack: Pack, cache: Path, *, progress: Progress = silent
) -> tuple[pd.DataFrame, list[Problem]]:
    """A row a feature, most influential first, and the sessions that were skipped.

    `absolute` ranks the features. The signed means are given for everyone and for each class,
    because against an average baseline the two classes pull opposite ways.
    """
    model = pack.model(_face_model(pack))
    explained = Parallel(return_as="generator")(
        delayed(_explain)(model, recording, cache) for recording in recordings
    )
    frames, problems = [], []
    for done, (recording, found) in enumerate(zip(recordings, explained, strict=True), 1):
        progress("Explaining sessions", done / len(recordings))
        if isinstance(found, str):
            problems.append(Problem(recording.person, found))
        else:
            frames.append(found.assign(person=recording.person, label=recording.label))
    if not frames:
        raise InputError(f"No session could be explained. {problems[0].reason}")
    feature = ["column", "name", "group"]
    people = pd.concat(frames).groupby([*feature, "label", "person"]).mean()
    by_class = people["signed"].groupby([*feature, "label"]).mean().unstack("label")
    table = people.groupby(feature).mean()
    table[["signed_others", "signed_depressed"]] = by_class.reindex(columns=[0, 1])
    return table.sort_values("absolute", ascending=False).reset_index(), problems


def attribution_files(table: pd.DataFrame, pack: Pack, stem: str) -> Files:
    """The table as CSV, and then each of `FIGURES` as SVG."""
    from depscreen.report.svg_chart import to_svg

    mark = f". {DEMONSTRATION}" if is_simulated(pack) else ""
    files = {f"{stem}.csv": to_csv(table)}
    for kind, title in FIGURES.items():
        values = table.set_index("name")[kind].dropna().to_dict()
        chart = bars(title + mark, values, signed=kind != "absolute")
        files[f"{stem}-{kind}.svg"] = to_svg(chart, width_in=7).encode()
    return files


def is_simulated(pack: Pack) -> bool:
    return pack.card.models[_face_model(pack)].corpus.kind == "simulated"


def _face_model(pack: Pack) -> Modality:
    """The network, or else the linear model of measures."""
    if "face" in pack.card.models:
        return "face"
    if "face_measures" in pack.card.models:
        return "face_measures"
    raise InputError(f"The pack {pack.card.name} has no face model to explain.")


def _explain(model: Model, recording: Recording, cache: Path) -> pd.DataFrame | str:
    try:
        session = without_questionnaire(
            recording.load(cache, face_embedding=model.needs_face_embedding)
        )
        if session.face is None:
            return "It has no facial features."
        features = model.extract(session)
        model.score(features)
    except (InputError, Declined, OSError) as error:
        return str(error)
    explanation = model.explain(session, features)
    if isinstance(explanation, FaceExplanation):
        return pd.DataFrame([feature.model_dump() for feature in explanation.features])
    if isinstance(explanation, LandmarkExplanation):
        points = range(len(explanation.points))
        return pd.DataFrame(
            {
                "column": [f"point_{point}" for point in points],
                "name": [f"Landmark {point}" for point in points],
                "group": "Landmarks",
                "signed": explanation.signed,
                "absolute": explanation.absolute,
            }
        )
    return "The model gives no attributions."
