"""Integrated gradients averaged over a cohort, as Mahayossanunt et al. and Jallaglag et al. do."""

import pandas as pd
from joblib import Parallel, delayed

from depscreen.cohorts.cohort import Cohort, Problem, Recording
from depscreen.errors import Declined, InputError
from depscreen.explain.types import FaceExplanation, LandmarkExplanation
from depscreen.language.questionnaire import without_questionnaire
from depscreen.models.base import Model
from depscreen.models.pack import Pack
from depscreen.progress import Progress, silent


def cohort_attributions(
    cohort: Cohort, pack: Pack, *, progress: Progress = silent
) -> tuple[pd.DataFrame, list[Problem]]:
    """A row a feature, most influential first, and the sessions that were skipped.

    `absolute` ranks the features. The signed means are given for everyone and for each class,
    because against an average baseline the two classes pull opposite ways.
    """
    if "face" not in pack.card.models:
        raise InputError(f"The pack {pack.card.name} has no face model to explain.")
    explained = Parallel(return_as="generator")(
        delayed(_explain)(pack.model("face"), recording) for recording in cohort.recordings
    )
    frames, problems = [], []
    for done, (recording, found) in enumerate(zip(cohort.recordings, explained, strict=True), 1):
        progress("Explaining sessions", done / len(cohort.recordings))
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


def _explain(model: Model, recording: Recording) -> pd.DataFrame | str:
    try:
        session = without_questionnaire(recording.load(face_embedding=model.needs_face_embedding))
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
