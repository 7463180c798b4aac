"""Putting what was read together into one participant's `Session`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake import belonging
from depscreen.intake.actigraphy import join_actigraphy
from depscreen.intake.applicable import check_applicable
from depscreen.intake.clips import Named, Timeline, clip_key
from depscreen.intake.face import build_track, has_several_faces, without_span
from depscreen.intake.files import Intake, read_files
from depscreen.intake.roles import assign_roles
from depscreen.intake.spans import Spans, as_spans, participant_spans, spans_of, subtract
from depscreen.intake.video import choose_face, filmed_rows
from depscreen.io import daic
from depscreen.io.amounts import lasting, listed
from depscreen.io.choices import Choices
from depscreen.io.limits import check_duration
from depscreen.io.parts import Activity, FaceEmbedding, FaceRows, Script
from depscreen.io.sources import Paths, Source, find_sources
from depscreen.progress import Progress, silent
from depscreen.session import Audio, FaceImages, FaceTrack, Session, Transcript

__all__ = ["Choices", "assemble", "assemble_whole", "load_session", "read_session"]

_NO_CHOICES = Choices()


def load_session(
    paths: Paths, *, face_embedding: bool = False, progress: Progress = silent, **choices: Any
) -> Session:
    """Read the files, folders or archives of one session. `choices` are the fields of `Choices`.

    Raises `InputError` if a path is missing, a file is refused or nothing can be used, and its
    subclass `ChoiceNeeded` where the files do not show who the participant is.
    """
    sources, made = find_sources(paths), Choices(**choices)
    intake = read_files(
        sources, face_embedding=face_embedding, pictures=not made.skip_video, progress=progress
    )
    check_applicable(intake, made)
    return assemble_whole(intake, made)


def read_session(sources: Sequence[Source], choices: Choices) -> Session:
    """`load_session`, for files that may lie in an upload or a zip."""
    return assemble_whole(read_files(sources, pictures=not choices.skip_video), choices)


def assemble_whole(intake: Intake, choices: Choices) -> Session:
    """`assemble`, but a refused file is an error instead of being left out."""
    for note in intake.files:
        if note.status == "refused":
            raise InputError(note.detail)
    return assemble(intake, choices)


def assemble(
    intake: Intake, choices: Choices = _NO_CHOICES, *, confirm_face: bool = False
) -> Session:
    """Check that the files belong together, and mark what in them is the participant's.

    With `confirm_face`, even a lone face in a video is put to the user.
    """
    if not intake:
        raise InputError(_nothing_usable(intake))
    names = [note.name for note in intake.files if note.status == "read"]
    belonging.check_names(names)
    belonging.check_dialogues(intake.parts(Script))
    details = intake.details
    choices = choices.over(details.choices)
    if not choices.one_person:
        belonging.check_one_person(intake)
    warnings = list(intake.warnings)
    interruption = daic.interruption_s(names)
    transcript = _transcript(intake, choices, warnings)
    audio = _audio(intake.timeline, transcript, choices, interruption, warnings)
    images = _images(intake, choices, confirm_face, warnings)
    filmed = filmed_rows(intake.parts(FaceImages), images.face_id) if images else []
    tables = intake.parts(FaceRows) or filmed
    face = _face(intake, tables, choices, interruption, warnings)
    try:
        _check_face_length(intake, tables, face, audio, transcript, warnings)
    except InputError as mismatch:
        if tables is not filmed:
            raise
        face = None  # A short video beside a long interview still gives its expressions.
        warnings.append(f"The face's movements are not used. {mismatch}")
    if interruption and (audio or face):
        warnings.append(
            f"This DAIC-WOZ session was interrupted from {lasting(interruption[0])} to "
            f"{lasting(interruption[1])}; the voice and the face are left out there."
        )
    activity = intake.parts(Activity)
    return Session(
        transcript=transcript and transcript.in_words(),
        audio=audio,
        face=face,
        actigraphy=join_actigraphy(activity, choices) if activity else None,
        images=images,
        files=intake.files,
        warnings=tuple(dict.fromkeys(warnings)),
        label=details.label,
        date=details.date,
        conversation=details.conversation,
        invented=details.invented,
    )


def _nothing_usable(intake: Intake) -> str:
    reasons = [
        note.detail if note.status == "refused" else f"{note.name}: {note.detail}."
        for note in intake.files
    ]
    advice = "Supply a transcript, audio, video, OpenFace output or actigraphy."
    return " ".join(["There is nothing to screen.", *reasons[:2], advice])


def _transcript(intake: Intake, choices: Choices, warnings: list[str]) -> Transcript | None:
    joined = intake.timeline.transcript
    if joined is None:
        return intake.transcript
    scripts = intake.parts(Script)
    if choices.participant and not any(script.speakers for _, script in scripts):
        raise InputError(
            f"No speakers were found in {listed(name for name, _ in scripts)}, so "
            f"{choices.participant} cannot be the participant; leave out --participant, or start "
            "each turn with its speaker's name and a colon."
        )
    if len({clip_key(name) for name, _ in scripts}) > max(len(intake.timeline.clips), 1):
        warnings.append(f"{listed(name for name, _ in scripts)} are read as one transcript.")
    return assign_roles(replace(joined, asides=intake.asides), choices.participant, warnings)


def _audio(
    timeline: Timeline,
    transcript: Transcript | None,
    choices: Choices,
    interruption: tuple[float, float] | None,
    warnings: list[str],
) -> Audio | None:
    """The recording, with the stretches where only the participant speaks."""
    audio = timeline.audio
    if audio is None:
        return None
    if choices.skip_audio:
        warnings.append("The audio was left out by choice.")
        return None
    check_duration("The joined recording", audio.duration_s)
    belonging.check_overrun(timeline, warnings)
    turns = transcript.turns if transcript else ()
    others = spans_of(turn for turn in turns if turn.role == "interviewer")
    if choices.one_speaker and not len(others):
        spoken = as_spans([(clip.start_s, clip.end_s) for clip in timeline.clips])
    else:
        joins_s = [clip.start_s for clip in timeline.clips]
        own = participant_spans(transcript, joins_s) if transcript else as_spans([])
        own = own[own[:, 1] <= audio.duration_s + belonging.OVERRUN_S]
        spoken = np.concatenate([own, _untranscribed(timeline, choices)])
        if not choices.one_speaker and not any(turn.speaker for turn in turns):
            warnings.append(
                "The transcript names no speakers, so the voice that is measured may include "
                "the interviewer's remarks."
            )
    beyond = as_spans([audio.duration_s, spoken.max(initial=audio.duration_s)])
    removed = [others, timeline.scrubbed, beyond, as_spans(interruption or [])]
    return replace(audio, spans=subtract(spoken, np.concatenate(removed)))


def _untranscribed(timeline: Timeline, choices: Choices) -> Spans:
    """The clips that no timed turn falls to, which are usable only if one person speaks."""
    turns = timeline.transcript.turns if timeline.transcript else ()
    clips = [clip for clip in timeline.clips if not len(spans_of(turns[i] for i in clip.turns))]
    if clips and not choices.one_speaker:
        raise ChoiceNeeded(
            "audio",
            f"No timed transcript shows who speaks when in {listed(clip.name for clip in clips)}. "
            "Is the participant the only speaker?",
            {
                "Only the participant speaks": {"one_speaker": True},
                "Two speakers: skip the audio": {"skip_audio": True},
            },
            "If so, add --one-speaker; if not, add --skip-audio, or make a timed transcript with "
            "`depscreen transcribe`.",
        )
    return as_spans([(clip.start_s, clip.end_s) for clip in clips])


def _face(
    intake: Intake,
    tables: Sequence[Named[FaceRows]],
    choices: Choices,
    interruption: tuple[float, float] | None,
    warnings: list[str],
) -> FaceTrack | None:
    if not tables:
        return None
    starts_s = {clip_key(clip.name): clip.start_s for clip in intake.timeline.clips}
    track = build_track(tables, choices, starts_s, warnings)
    check_duration("The facial recording", track.duration_s)
    embedding = next((part.values for _, part in intake.parts(FaceEmbedding)), None)
    track = replace(track, embedding=embedding)
    return without_span(track, *interruption) if interruption else track


def _check_face_length(
    intake: Intake,
    tables: Sequence[Named[FaceRows]],
    face: FaceTrack | None,
    audio: Audio | None,
    transcript: Transcript | None,
    warnings: list[str],
) -> None:
    if face is None or len(face.times_s) == 1:  # A photograph has no length.
        return
    own = (listed(dict.fromkeys(name for name, _ in tables)), face.duration_s)
    if audio:
        other = (listed(clip.name for clip in intake.timeline.clips), audio.duration_s)
        belonging.check_lengths(own, other, belonging.RECORDINGS_APART, warnings)
    elif transcript and transcript.timed:
        other = ("the transcript", float(spans_of(transcript.turns).max()))
        belonging.check_lengths(own, other, belonging.TRANSCRIPT_APART, warnings)


def _images(
    intake: Intake, choices: Choices, confirm: bool, warnings: list[str]
) -> FaceImages | None:
    if choices.skip_video or not intake.faces:
        return None
    given = choices.video_face
    if given is None and not has_several_faces(intake.parts(FaceRows)):
        given = choices.face_id
    return choose_face(intake.faces, given, confirm=confirm, warnings=warnings)
