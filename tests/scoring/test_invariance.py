"""One session in several forms, through the shipped pack."""

import io

import numpy as np
import pandas as pd
import pytest
import soundfile
import soxr

import depscreen
from depscreen.intake.assemble import Choices, read_session
from depscreen.io.sources import Source
from depscreen.paths import SAMPLES

TALK = [
    ("How have you been feeling?", "Awful. I feel low every day and I cry most mornings."),
    ("Have you been feeling guilty, or hopeless about things?", "Yes."),
    ("What do you do with your days?", "I don't enjoy anything any more. I feel worthless."),
    ("Have you had any thoughts of ending your life?", "Sometimes."),
]
EXCERPT_S = 70


def load(files):
    return read_session([Source.from_bytes(*file) for file in files.items()], Choices())


def typed(form):
    return "".join(form.format(*pair, n=n) for n, pair in enumerate(TALK, 1))


def cues(form):
    """Five words a cue."""
    parts = [
        form.format(name, " ".join(text.split()[start : start + 5]))
        for pair in TALK
        for name, text in zip(("Doctor", "Mary Jones"), pair, strict=True)
        for start in range(0, len(text.split()), 5)
    ]
    blocks = (f"00:{n:02}.000 --> 00:{n + 1:02}.000\n{part}\n\n" for n, part in enumerate(parts))
    return "WEBVTT\n\n" + "".join(blocks)


FORMS = {
    "names.txt": typed("Clinician: {}\nPatient: {}\n"),
    "one line a pair.txt": typed("Q: {} A: {}\n"),
    "one paragraph.txt": typed("Doctor: {} Patient: {} "),
    "numbered.txt": typed("Q{n}. {}\nA{n}. {}\n"),
    "unmarked answers.txt": typed("Q{n}: {}\n{}\n"),
    "dashes.txt": typed("Doctor - {}\nPatient - {}\n"),
    "brackets.txt": typed("[00:{n}0] Doctor: {}\n[00:{n}5] Patient: {}\n"),
    "header.txt": "Patient: Mary Jones\n\n" + typed("Doctor: {}\nMary: {}\n"),
    "footer.txt": typed("Doctor: {}\nPatient: {}\n") + "Impression: very depressed, suicidal.",
    "speakerless.txt": typed("{}\n{}\n"),
    "table.csv": "speaker;text\n" + typed("Ellie;{}\nParticipant;{}\n"),
    "teams.vtt": cues("<v {}>{}</v>"),
    "zoom.vtt": cues("{}: {}"),
    "whisper.vtt": cues("{1}"),
}


def text_result(name):
    result = depscreen.screen(load({name: FORMS[name].encode()}), explain=False).to_dict()
    quoted = {key: [each["text"] for each in result[key]] for key in ("safety", "admissions")}
    return result["models"]["text"]["evidence"], {"decision": result["decision"], **quoted}


@pytest.fixture(scope="module")
def reference():
    return text_result("names.txt")[0]


@pytest.mark.parametrize("name", FORMS)
def test_a_transcript_gives_one_result_in_every_form(name, reference):
    evidence, rest = text_result(name)
    assert evidence == pytest.approx(reference, abs=1e-4)
    noted = ["Impression: very depressed, suicidal."] * (name == "footer.txt")
    assert rest == {"decision": "positive", "safety": [*noted, "Sometimes."], "admissions": []}


def test_louder_or_resampled_audio():
    """The score is checked too, since a flat calibration would hide any change in it."""
    folder, pack = SAMPLES / "low_mood", depscreen.load_pack(None)
    samples, rate = soundfile.read(folder / "audio.ogg")
    rows = pd.read_csv(folder / "transcript.csv").query(f"stop_time < {EXCERPT_S}")
    model, scores = pack.model("speech"), []
    for gain, new_rate in [(0.25, rate), (1.5, rate), (1, 44_100)]:
        sound = io.BytesIO()
        excerpt = gain * soxr.resample(samples[: EXCERPT_S * rate], rate, new_rate)
        soundfile.write(sound, excerpt, new_rate, format="WAV")
        session = load({"a.wav": sound.getvalue(), "a.csv": rows.to_csv(index=False).encode()})
        scores.append(model.score(model.extract(session)))
    calibration = pack.card.models["speech"].calibration
    assert np.ptp([calibration.evidence(score) for score in scores]) < 0.1
    assert np.ptp(scores) < 0.1


def test_one_face_at_three_frame_rates():
    table, evidence = pd.read_csv(SAMPLES / "well" / "openface.csv"), []
    for fps in (25, 30, 60):
        times = np.arange(0, table["timestamp"].iloc[-1], 1 / fps)
        nearest = table.iloc[np.round(times * 30).astype(int)]
        frames = nearest.assign(frame=np.arange(len(times)) + 1, timestamp=times.round(3))
        session = load({"face.csv": frames.to_csv(index=False).encode()})
        evidence.append(depscreen.screen(session, explain=False).scores["face"].evidence)
    assert np.ptp(evidence) < 0.1
