"""Run a pack's models over one session."""

import datetime as dt
import math
import os
from collections.abc import Collection
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from depscreen.errors import Declined, InputError
from depscreen.explain.types import MeasuresExplanation
from depscreen.features.face.observed import observe_face
from depscreen.features.inputs import JOINT_READS, Inputs, summarise, supplied
from depscreen.language.questionnaire import without_questionnaire
from depscreen.language.reader import with_reading
from depscreen.language.reading import Marks, Reading, Sentence
from depscreen.models.pack import Pack, load_pack
from depscreen.progress import Progress, silent
from depscreen.schema import CareSetting, Conversation, Fusion, Modality, validated
from depscreen.scoring.fusion import DEFAULT_PREVALENCE
from depscreen.scoring.outcome import Settings, never_counts
from depscreen.scoring.result import ModelScore, Screening
from depscreen.session import Session

_STAGES: dict[Modality, str] = {
    "text": "Weighing what was said",
    "speech": "Measuring the voice",
    "face_measures": "Measuring the face",
    "face": "Scoring and explaining the face",
    "motion": "Measuring daily activity",
    "expression": "Reading expressions",
    "joint": "Scoring words, voice and face together",
}
_BESIDE: tuple[Modality, ...] = ("face", "expression")
"""The networks that need nothing but the face, and so can run beside the other work."""


def screen(
    session: Session,
    pack: Pack | str | os.PathLike[str] | None = None,
    *,
    threshold: float | None = None,
    prevalence: float = DEFAULT_PREVALENCE,
    fusion: Fusion = "evidence",
    setting: CareSetting | None = None,
    conversation: Conversation | None = None,
    date: dt.date | None = None,
    explain: bool | Collection[Modality] = True,
    uncounted_charts: bool = True,
    beside: Executor | None = None,
    progress: Progress = silent,
) -> Screening:
    """Score a session with every model that has input, and explain each score.

    `date` is the interview's: by default the session's own, else today. `conversation` too is by
    default the session's. All settings can be changed afterwards, without rerunning a model,
    through `Screening.replace`. `explain` may name only some models: see `explained`. Without
    `uncounted_charts`, a face network that never counts is explained only for an invented person.
    The networks run in `beside`, by default a thread.
    """
    settings = validated(
        Settings,
        {
            "threshold": threshold,
            "prevalence": prevalence,
            "fusion": fusion,
            "setting": setting,
            "conversation": conversation or session.conversation,
            "date": date or session.date or dt.date.today(),
        },
    )
    pack = load_pack(pack)
    modalities, inputs = _modalities(session, pack), summarise(session)
    wanted = set(modalities if explain is True else explain or ())
    face = pack.card.models.get("face")
    if face and never_counts(face, pack.card) and not (uncounted_charts or session.invented):
        wanted.discard("face")
    own_words = without_questionnaire(session)
    started = _start_networks(own_words, inputs, pack, wanted, beside)

    refused = {note.name: note.detail for note in session.files if note.status == "refused"}
    warnings = [*(f"Not used: {why}" for why in refused.values()), *session.warnings]
    if own_words is not session:
        warnings.append("A questionnaire was read aloud. It was left out of every score.")
    reading = with_reading(session, progress=progress).reading
    own_words = replace(own_words, reading=reading)
    observed_face = observe_face(session.face) if session.face else ()

    scores = dict.fromkeys(modalities, ModelScore())
    for done, modality in enumerate(sorted(modalities, key=started.__contains__)):
        progress(_STAGES[modality], done / len(modalities))
        scores[modality] = (
            started[modality].result()
            if modality in started
            else _score(own_words, inputs, pack, modality, explain=modality in wanted)
        )

    # Paperwork can raise the safety notice, but its silence is no check of what the person said.
    told = reading and (inputs.transcript or reading.safety)
    if told and reading and reading.passed_over:
        warnings.append(
            "Words in another language, or whose speaker is in doubt, were not weighed, "
            f"such as “{reading.passed_over[0].text}”"
        )
    return Screening(
        label=session.label,
        invented=session.invented,
        settings=settings,
        **_findings(reading if told else None),
        warnings=tuple(warnings),
        skipped={note.name: note.detail for note in session.files if note.status == "skipped"},
        refused=tuple(refused),
        inputs=inputs,
        scores=scores,
        observed_face=observed_face,
        pack=pack.card.model_copy(update={"seen": ()}),
    )


def explained(result: Screening, session: Session, pack: Pack) -> Screening:
    """The result with the explanations that `screen` was told to leave for later."""
    own_words = without_questionnaire(session)
    scores = {
        modality: _score(own_words, result.inputs, pack, modality, explain=True)
        for modality in result.unexplained
    }
    return result.model_copy(update={"scores": result.scores | scores})


def overrule(result: Screening, pack: Pack, sentence: Sentence, marks: Marks) -> Screening:
    """The result with a clinician's marks on one sentence in place of the reader's.

    `sentence` is from the result's reading or the session's. Nothing is read again.
    """
    if result.reading is None or pack.card.digest != result.pack.digest:
        raise InputError("This result cannot be changed here. Screen the session again.")
    reading, scores = result.reading.overrule(sentence, marks), dict(result.scores)
    if "text" in scores and "text" in pack.card.models and pack.model("text").follows_reading:
        scores["text"] = _score(Session(reading=reading), result.inputs, pack, "text", explain=True)
    return result.model_copy(update={"scores": scores, **_findings(reading)})


def _findings(reading: Reading | None) -> dict[str, Any]:
    return {"reading": reading and reading.marked(), "safety": reading and reading.safety}


def _modalities(session: Session, pack: Pack) -> list[Modality]:
    """Those with input. A joint model in the pack stands for those that it reads."""
    models = pack.card.models
    hidden = {*JOINT_READS} if "joint" in models else {"joint"}
    # A pack with one model of the face does not lack the other.
    hidden |= {"face_measures"} - models.keys()
    hidden |= {"face"} - models.keys() if "face_measures" in models else set()
    return [modality for modality in supplied(session) if modality not in hidden]


def _start_networks(
    session: Session, inputs: Inputs, pack: Pack, wanted: set[Modality], beside: Executor | None
) -> dict[Modality, Future[ModelScore]]:
    networks = [modality for modality in _modalities(session, pack) if modality in _BESIDE]
    if beside is None:
        pack.warm(networks)  # Two threads that import the same library can trip over each other.
    face, executor = (
        Session(face=session.face, images=session.images),
        beside or ThreadPoolExecutor(1),
    )
    return {
        modality: executor.submit(_score, face, inputs, pack, modality, explain=modality in wanted)
        for modality in networks
    }


def _score(
    session: Session, inputs: Inputs, pack: Pack, modality: Modality, *, explain: bool
) -> ModelScore:
    if modality not in pack.card.models:
        return ModelScore(reason="The models in use do not read this input.")
    if reason := pack.outdated(modality):
        return ModelScore(reason=reason)
    model = pack.model(modality)
    try:
        features = model.extract(session)
        score = model.score(features)
    except Declined as refusal:
        return ModelScore(reason=str(refusal))
    if not math.isfinite(score):
        return ModelScore(reason="The input gave no usable measurements.")
    facts = pack.card.models[modality]
    explanation = model.explain(session, features) if explain else None
    if facts.calibration.slope == 0 and isinstance(explanation, MeasuresExplanation):
        # The directions of a model that is no better than chance are noise.
        measures = (item.model_copy(update={"push": None}) for item in explanation.measures)
        explanation = MeasuresExplanation(measures=tuple(measures))
    evidence, of_words = facts.evidence(score, inputs), model.weighs_words(features)
    return ModelScore(raw=score, evidence=evidence, of_words=of_words, explanation=explanation)
