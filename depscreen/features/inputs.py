"""How much of each input there is, and how good it is."""

import datetime as dt
import re

import numpy as np

from depscreen.schema import Modality, Stored
from depscreen.session import OPENFACE, Actigraphy, Audio, FaceTrack, Session, Transcript

JOINT_READS: tuple[Modality, ...] = ("text", "speech", "face_measures", "face")

# Chinese has no spaces, so each character counts as a word.
_WORD = re.compile(r"[\u3400-\u9fff]|\w[^\s\u3400-\u9fff]*")


class TranscriptSummary(Stored):
    turns: int
    participant_words: int
    language: str
    timed: bool
    interviewed: bool = False

    @property
    def spoken(self) -> bool:
        """Whether it shows itself to be speech or an interview, and not typed answers."""
        return self.interviewed or self.timed


class AudioSummary(Stored):
    duration_s: float
    participant_s: float
    source_rate: int
    level_db: float
    clipped_share: float


class FaceSummary(Stored):
    frames: int
    valid_frames: int
    duration_s: float
    columns: int
    tracker: str = OPENFACE


class ActigraphySummary(Stored):
    """`first_day` and `last_day` are the first and last valid ones."""

    epoch_s: int | float
    total_counts: int | float
    valid_days: int
    days: int
    first_day: dt.date | None
    last_day: dt.date | None
    device: str


class ImagesSummary(Stored):
    pictures: int
    searched: int


class Inputs(Stored):
    transcript: TranscriptSummary | None = None
    audio: AudioSummary | None = None
    face: FaceSummary | None = None
    actigraphy: ActigraphySummary | None = None
    images: ImagesSummary | None = None


def supplied(session: Session) -> list[Modality]:
    """The modalities that the session has input for."""
    inputs: dict[Modality, object] = {
        "text": _spoken(session),
        "speech": session.audio,
        "face_measures": session.face,
        "face": session.face,
        "motion": session.actigraphy,
        "expression": session.images,
    }
    present = [modality for modality, value in inputs.items() if value is not None]
    return [*present, "joint"] if set(present) & set(JOINT_READS) else present


def summarise(session: Session) -> Inputs:
    images, transcript = session.images, _spoken(session)
    return Inputs(
        transcript=_transcript(transcript) if transcript else None,
        audio=_audio(session.audio) if session.audio else None,
        face=_face(session.face) if session.face else None,
        actigraphy=_actigraphy(session.actigraphy) if session.actigraphy else None,
        images=ImagesSummary(pictures=len(images.crops), searched=images.searched)
        if images
        else None,
    )


def _spoken(session: Session) -> Transcript | None:
    """Paperwork gives a transcript of asides alone, for the safety check. It is no input."""
    return session.transcript if session.transcript and session.transcript.turns else None


def _transcript(transcript: Transcript) -> TranscriptSummary:
    from depscreen.language.detection import detect_language

    words = " ".join(turn.text for turn in transcript.said_by("participant"))
    return TranscriptSummary(
        turns=len(transcript.turns),
        participant_words=len(_WORD.findall(words)),
        language=detect_language(words),
        timed=transcript.timed,
        interviewed=bool(transcript.said_by("interviewer")),
    )


def _audio(audio: Audio) -> AudioSummary:
    power = float(np.dot(audio.samples, audio.samples)) / max(len(audio.samples), 1)
    return AudioSummary(
        duration_s=round(audio.duration_s, 2),
        participant_s=0 if audio.spans is None else round(np.diff(audio.spans).sum(), 2),
        source_rate=audio.source_rate,
        level_db=round(10 * np.log10(power + 1e-12), 1),
        clipped_share=round(audio.clipped_share, 5),
    )


def _face(face: FaceTrack) -> FaceSummary:
    return FaceSummary(
        frames=len(face.valid),
        valid_frames=int(face.valid.sum()),
        duration_s=round(face.duration_s, 2),
        columns=len(face.columns),
        tracker=face.tracker,
    )


def _actigraphy(actigraphy: Actigraphy) -> ActigraphySummary:
    from depscreen.features.motion.days import actogram, valid_days

    days = [dt.date(day.year, day.month, day.day) for day in valid_days(actigraphy).index]
    epoch_s, total_counts = (
        int(value) if float(value).is_integer() else value
        for value in (actigraphy.epoch_s, actigraphy.total_counts)
    )
    return ActigraphySummary(
        epoch_s=epoch_s,
        total_counts=total_counts,
        valid_days=len(days),
        days=len(actogram(actigraphy)),
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        device=actigraphy.device,
    )
