"""Reading a session with no one at hand: sound is transcribed, and the participant proposed."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from depscreen.intake.assemble import assemble_whole
from depscreen.intake.files import WHISPER, Intake, read_files
from depscreen.intake.roles import propose_participant, sample_line
from depscreen.io.choices import Choices
from depscreen.io.outputs import write_whole
from depscreen.io.parts import FaceRows, Script
from depscreen.io.sources import Source
from depscreen.progress import Progress, silent
from depscreen.session import Audio, Session, Transcript

_UNCHECKED = "The transcript was made by speech to text, and no one has checked it."
_ONE_VOICE = (
    "Only one voice was told apart. If two people speak, the voice that is measured may include "
    "the interviewer's."
)
_NO_WORDS = "No words were heard in the recording, so its sound is left out."


@dataclass(frozen=True)
class Unattended:
    """`review` says what was decided for the user, where a transcript had to be made."""

    intake: Intake
    choices: Choices
    review: str = ""

    def session(self) -> Session:
        session = assemble_whole(self.intake, self.choices)
        remarks = [_UNCHECKED] * (bool(self.review) and session.transcript is not None)
        return replace(
            session, warnings=(*session.warnings, *remarks, *filter(None, [self.review]))
        )


def read_unattended(
    sources: Sequence[Source],
    choices: Choices,
    cache: Path | None = None,
    *,
    face_embedding: bool = False,
    progress: Progress = silent,
) -> Unattended:
    """Tracks and transcripts are kept in `cache`, if there is one."""
    intake = read_files(
        sources,
        face_embedding=face_embedding,
        pictures=not choices.skip_video,
        cache=cache,
        progress=progress,
    )
    if not (intake.audio and needs_transcript(intake, choices)):
        return Unattended(intake, choices)
    heard = _transcript(intake.audio, intake.timeline.clips[0].name, cache, progress)
    if heard is None:
        return Unattended(intake, replace(choices, skip_audio=True), _NO_WORDS)
    intake = intake.with_transcript(heard, WHISPER)
    if len({turn.speaker for turn in heard.turns}) == 1:
        return Unattended(intake, choices, _ONE_VOICE)
    speaker = choices.over(intake.details.choices).participant or propose_participant(heard)
    if not speaker or speaker not in {turn.speaker for turn in heard.turns}:
        return Unattended(intake, choices)
    review = f"{speaker} is taken to be the participant: “{sample_line(heard.turns, speaker)}”"
    return Unattended(intake, replace(choices, participant=speaker), review)


def needs_transcript(intake: Intake, choices: Choices) -> bool:
    """Whether there is sound with no transcript, and no word on who speaks in it."""
    made = choices.over(intake.details.choices)
    refused = any(note.status == "refused" for note in intake.files)
    settled = made.one_speaker or made.skip_audio or bool(intake.parts(Script))
    return intake.audio is not None and not (settled or refused)


def wants_tracking(intake: Intake, choices: Choices) -> bool:
    """Whether there is a video whose pictures are not to be left out, and no table of the face."""
    filmed = any(note.detail.startswith("Video") for note in intake.files)
    skipped = choices.over(intake.details.choices).skip_video
    return filmed and not (skipped or intake.parts(FaceRows))


def _transcript(
    audio: Audio, name: str, cache: Path | None, progress: Progress
) -> Transcript | None:
    """Always by way of WebVTT, so that a resumed run reads the same times."""
    digest = hashlib.sha256(audio.samples.tobytes()).hexdigest()[:16]
    stem = re.sub(r"\W+", "_", Path(name).stem)[:60]
    path = cache and cache / "transcripts" / f"{stem}-{digest}.vtt"
    if path and path.is_file():
        text = path.read_bytes()
    else:
        from depscreen.media.transcribe import transcribe
        from depscreen.media.vtt import to_vtt

        text = to_vtt(transcribe(audio, progress=progress)).encode()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, text)
    return read_files([Source.from_bytes("heard.vtt", text)]).timeline.transcript
