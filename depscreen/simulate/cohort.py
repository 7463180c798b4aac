"""Write a simulated cohort in the layout of DAIC-WOZ or E-DAIC."""

import io
import json
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from joblib import Parallel, delayed

from depscreen.errors import InputError
from depscreen.io.sound.wav import to_wav
from depscreen.progress import Progress, silent
from depscreen.scoring.phq import CUT_OFF
from depscreen.session import GAZE_VECTOR, LOCATION, ROTATION, FaceTrack
from depscreen.simulate.face import openface_table, simulate_face
from depscreen.simulate.landmarks import landmark_frames
from depscreen.simulate.transcript import simulate_transcript
from depscreen.simulate.voice import simulate_voice

Layout = Literal["daic-woz", "e-daic"]

FIRST_ID = 800
"""Above every real participant's, so that no quirk of a real session is applied."""
PREVALENCE = 0.3
_SHARED = 0.5
"""The correlation of each modality's severity with the person's own, within a class."""
_SPLITS = ("train", "train", "train", "dev", "test")
_CLOCK = ["frame", "timestamp", "confidence", "success"]
_WOZ_UNITS = [
    *(f"AU{unit:02}_r" for unit in (1, 2, 4, 5, 6, 9, 10, 12, 14, 15, 17, 20, 25, 26)),
    *(f"AU{unit:02}_c" for unit in (4, 12, 15, 23, 28, 45)),
]


@dataclass(frozen=True)
class _Person:
    id: int
    phq: int
    female: bool
    split: str
    severity: tuple[float, float, float]
    """Of the words, the voice and the face."""


def simulate_cohort(
    folder: Path,
    *,
    layout: Layout = "daic-woz",
    people: int = 60,
    minutes: float = 3,
    effect: float = 1.5,
    seed: int = 0,
    progress: Progress = silent,
) -> None:
    """`effect` is the gap between the classes in each modality, in standard deviations."""
    if people < 1 or not 0 < minutes <= 180 or seed < 0 or not np.isfinite(effect):
        raise InputError(
            "Give at least one person, up to 180 minutes, a finite effect and a seed from 0."
        )
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Choose a new folder.")
    cohort = _draw(people, effect, np.random.default_rng(seed))
    sessions, labels = (
        (folder, folder) if layout == "daic-woz" else (folder / "data", folder / "labels")
    )
    sessions.mkdir(parents=True, exist_ok=True)
    written = Parallel(return_as="generator")(
        delayed(_write_session)(sessions, layout, person, 60 * minutes, seed) for person in cohort
    )
    for done, _ in enumerate(written, 1):
        progress("Simulating sessions", done / people)
    labels.mkdir(exist_ok=True)
    _write_labels(labels, layout, cohort)


def _draw(people: int, effect: float, generator: np.random.Generator) -> list[_Person]:
    depressed = np.arange(people) < round(PREVALENCE * people)
    own = generator.standard_normal(people)
    noise = np.sqrt(1 - _SHARED**2) * generator.standard_normal((people, 3))
    severity = effect * depressed[:, None] + _SHARED * min(abs(effect), 1) * own[:, None] + noise
    phq = np.where(
        depressed, np.clip(15 + 3.5 * own, CUT_OFF, 24), np.clip(4 + 2.5 * own, 0, CUT_OFF - 1)
    )
    return [
        _Person(
            FIRST_ID + int(number),
            round(phq[row]),
            bool(generator.integers(2)),
            _SPLITS[row % len(_SPLITS)],
            tuple(severity[row]),
        )
        for row, number in enumerate(generator.permutation(people))
    ]


def _write_labels(folder: Path, layout: Layout, cohort: list[_Person]) -> None:
    for split in set(_SPLITS):
        name, scale, sexes = f"{split}_split.csv", "PHQ", ("male", "female")
        if layout == "daic-woz":
            name, scale, sexes = f"{split}_split_Depression_AVEC2017.csv", "PHQ8", ("1", "0")
            if split == "test":
                name, scale = "full_test_split.csv", "PHQ"
        rows = sorted(
            (person.id, int(person.phq >= CUT_OFF), person.phq, sexes[person.female])
            for person in cohort
            if person.split == split
        )
        header = ["Participant_ID", f"{scale}_Binary", f"{scale}_Score", "Gender"]
        pd.DataFrame(rows, columns=header).to_csv(folder / name, index=False)


def _write_session(
    folder: Path, layout: Layout, person: _Person, duration_s: float, seed: int
) -> None:
    generator = np.random.default_rng([seed, person.id])
    words, voice, face = person.severity
    transcript = simulate_transcript(generator, duration_s=duration_s, severity=words)
    audio = simulate_voice(generator, transcript, severity=voice, female=person.female)
    track = simulate_face(generator, duration_s=audio.duration_s, severity=face)
    turns = pd.DataFrame(
        [(turn.start_s, turn.end_s, turn.speaker, turn.text) for turn in transcript.turns],
        columns=["start_time", "stop_time", "speaker", "value"],
    ).round(2)
    details = {"label": f"Simulated {person.id}", "invented": True}
    files = {
        "session.json": json.dumps(details).encode(),
        f"{person.id}_AUDIO.wav": to_wav(audio.samples),
    }
    if layout == "daic-woz":
        files[f"{person.id}_TRANSCRIPT.csv"] = turns.to_csv(sep="\t", index=False).encode()
        for name, table in _clnf_tables(track, generator).items():
            files[f"{person.id}_CLNF_{name}.txt"] = _csv(table).replace(b",", b", ")
        with zipfile.ZipFile(
            folder / f"{person.id}_P.zip", "w", zipfile.ZIP_DEFLATED, True, 1
        ) as zipped:
            for name, data in files.items():
                zipped.writestr(name, data)
        return
    turns = turns.drop(columns="speaker").set_axis(["Start_Time", "End_Time", "Text"], axis=1)
    files[f"{person.id}_Transcript.csv"] = _csv(turns.assign(Confidence=0.9))
    table = openface_table(track).drop(columns="face_id")
    files[f"features/{person.id}_OpenFace2.1.0_Pose_gaze_AUs.csv"] = _csv(table)
    with tarfile.open(folder / f"{person.id}_P.tar.gz", "w:gz", compresslevel=1) as tarred:
        for name, data in files.items():
            member = tarfile.TarInfo(f"{person.id}_P/{name}")
            member.size = len(data)
            tarred.addfile(member, io.BytesIO(data))


def _clnf_tables(track: FaceTrack, generator: np.random.Generator) -> dict[str, pd.DataFrame]:
    table = openface_table(track)
    gaze = {name: f"{name[-1]}_{name[-3]}" for name in GAZE_VECTOR}
    pose = {name: name.removeprefix("pose_") for name in (*LOCATION, *ROTATION)}
    points = pd.DataFrame(
        landmark_frames(track, generator).transpose(0, 2, 1).reshape(len(table), -1).round(1),
        columns=[f"{axis}{point}" for axis in "XYZ" for point in range(68)],
    )
    return {
        "AUs": table[[*_CLOCK, *_WOZ_UNITS]],
        "gaze": table[[*_CLOCK, *gaze]].rename(columns=gaze),
        "pose": table[[*_CLOCK, *pose]].rename(columns=pose),
        "features3D": pd.concat([table[_CLOCK], points], axis=1),
    }


def _csv(table: pd.DataFrame) -> bytes:
    data = io.BytesIO()
    options = pyarrow.csv.WriteOptions(quoting_header="none")
    pyarrow.csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), data, options)
    return data.getvalue()
