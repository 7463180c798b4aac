"""What every reader promises, whatever its format."""

import io
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.io import savemat

from depscreen.errors import InputError
from depscreen.intake.assemble import Choices, assemble
from depscreen.io import registry
from depscreen.io.file import File

READERS = {reader.__name__.rpartition(".")[2]: reader for reader in registry.READERS}
KNOWN_BY_NAME = {"embedding", "session_json", "plain"}
ALL_SETTLED = Choices(one_speaker=True, fps=30, day_first=True, skip_video=True, device="unknown")


@pytest.fixture(scope="module")
def examples(make):
    matrix, photo = io.BytesIO(), io.BytesIO()
    savemat(matrix, {"feature": np.ones((5, 8), np.float32)})
    Image.new("RGB", (64, 64)).save(photo, "PNG")
    epochs = "".join(f'"{n}","14/03/2024","09:0{n}:00","{n}"\n' for n in range(5))
    files = {
        "sound_file": ("a.wav", make.sound(make.voice(0.3))),
        "container": ("a.mp3", make.encoded(make.voice(0.5), 16_000, "mp3", "mp3")),
        "photo": ("a.png", photo.getvalue()),
        "embedding": ("a_CNN_VGG.mat", matrix.getvalue()),
        "openface": ("a.csv", make.spaced(make.face_table(6))),
        "session_json": ("session.json", '{"label": "A", "date": "2024-03-14"}'),
        "textgrid": ("a.TextGrid", make.textgrid({"Patient": [(0, 2, "Fine."), (3, 5, "Yes.")]})),
        "chat": ("a.cha", "@Begin\n@Participants:\tPAR Subject\n*PAR:\tI slept . \x150_900\x15\n"),
        "elan": ("a.txt", "Doctor\t\t0.5\t1.5\tHow are you?\nPatient\t\t2.0\t3.0\tTired.\n"),
        "segments": ("a.json", '{"segments": [{"start": 0.5, "end": 2, "text": "I slept."}]}'),
        "actiware": (
            "a.csv",
            f'"Actiware Export File (Version 05.00)"\n"Line","Date","Time","Activity"\n{epochs}',
        ),
        "actilife": (
            "a.csv",
            "--- Data File Created By ActiGraph GT3X ActiLife v6 date format M/d/yyyy ---\n"
            "Start Time 09:00:00\nStart Date 3/14/2024\nEpoch Period (hh:mm:ss) 00:00:30\n"
            f"{'-' * 50}\n1,2,3\n4,5,6\n7,8,9\n",
        ),
        "awd": ("a.AWD", "A\n14-Mar-2024\n09:00\n 4 \n00\nV000001\nF\n5\n6 M\n7\n"),
        "table": ("a.csv", make.daic((1, 2, "Ellie", "hello"), (3, 4, "Participant", "hi"))),
        "counts_table": ("a.csv", make.counts_table(epochs=6).to_csv(index=False)),
        "captions": ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Patient>I slept.</v>\n"),
        "plain": ("a.txt", "Doctor: How are you?\nPatient: Tired.\n"),
    }
    return {
        key: (name, data.encode() if isinstance(data, str) else data)
        for key, (name, data) in files.items()
    }


def test_every_registered_reader_has_an_example(examples):
    assert examples.keys() == READERS.keys()


@pytest.mark.parametrize("key", READERS)
def test_a_file_goes_to_its_own_reader(key, examples):
    name, data = examples[key]
    file = File(name, len(data), io.BytesIO(data))
    assert next(one for one in registry.READERS if one.recognises(file)) is READERS[key]
    assert READERS[key].read(file).detail


@pytest.mark.parametrize("key", READERS)
def test_a_file_reads_the_same_in_an_archive_or_under_a_wrong_name(key, examples, take, make):
    name, data = examples[key]
    forms = [{name: data}]
    forms += [{f"a.{kind}": make.packed({name: data}, kind)} for kind in ("zip", "tar.gz", "tar")]
    forms += [] if key in KNOWN_BY_NAME else [{"mislabelled.flac": data}, {"no_suffix": data}]
    notes = [take(files, face_embedding=True).files[0] for files in forms]
    assert notes[0].status != "refused"
    assert {(note.status, note.detail) for note in notes} == {(notes[0].status, notes[0].detail)}


@pytest.mark.parametrize("key", sorted(READERS.keys() - {"photo"}))
def test_a_second_copy_counts_once_and_parts_can_be_pickled(key, examples, take):
    name, data = examples[key]
    intake = take({f"x/{name}": data, f"y/{name}": data}, face_embedding=True)
    assert [note.status for note in pickle.loads(pickle.dumps(intake)).files] == ["read", "skipped"]


@pytest.mark.parametrize("name", ["a.wav", "a.mp4", "a.csv", "a.txt", "a.zip", "a.AWD", "a.docx"])
@pytest.mark.parametrize("data", [b"", bytes(range(256)) * 4, b"\n \n"])
def test_empty_or_noise_is_refused_in_one_sentence_that_names_the_file(name, data, take):
    (note,) = take({name: data}).files
    assert note.status == "refused"
    assert note.detail.startswith(name)
    assert "; " in note.detail
    assert ". " not in note.detail


@pytest.mark.parametrize("key", sorted(READERS.keys() - {"photo"}))
@settings(max_examples=20)
@given(
    cut=st.floats(0, 1), at=st.floats(0, 1), junk=st.sampled_from([b"", b"\n", b",", b'"', b"9"])
)
def test_a_mangled_file_is_refused_or_gives_a_sound_session(key, examples, take, cut, at, junk):
    name, data = examples[key]
    place = int(at * len(data))
    mangled = (data[:place] + junk + data[place + 1 :])[: max(place, int(cut * len(data)))]
    intake = take({name: mangled})
    assert all(name in note.detail for note in intake.files if note.status == "refused")
    assert not [note for note in intake.files if "depscreen itself" in note.detail]
    try:
        session = assemble(intake, ALL_SETTLED)
    except InputError:
        return
    if face := session.face:
        assert len(face.times_s) == len(face.values) == len(face.valid) > 0
        assert (np.diff(face.times_s) > 0).all()
        assert np.isfinite(face.values[face.valid]).all()
        assert np.isnan(face.values[~face.valid]).all()
    if audio := session.audio:
        assert np.isfinite(audio.samples).all()
        assert ((audio.spans >= 0) & (audio.spans <= audio.duration_s)).all()
    if actigraphy := session.actigraphy:
        assert np.isfinite(actigraphy.total_counts)
        assert (np.diff(actigraphy.counts.index) == np.timedelta64(1, "m")).all()
    if transcript := session.transcript:
        for turn in transcript.turns:
            assert turn.text
            assert turn.role
            assert turn.start_s is None or 0 <= turn.start_s <= turn.end_s


@pytest.mark.parametrize("key", READERS)
def test_our_own_exception_is_not_blamed_on_the_file(key, examples, take, monkeypatch):
    def fail(file):
        raise TypeError("the participant's words")

    monkeypatch.setattr(READERS[key], "read", fail)
    (note,) = take(dict([examples[key]]), face_embedding=True).files
    assert "depscreen itself failed (TypeError at registry.py:" in note.detail
    assert "participant" not in note.detail


@pytest.mark.parametrize("kind", ["zip", "tar.gz", "tar"])
@given(at=st.floats(0, 1), cut=st.booleans())
def test_a_mangled_archive_is_never_taken_for_our_own_fault(kind, take, make, at, cut):
    data = make.packed({"a.txt": "Doctor: How are you?\nPatient: Tired.\n" * 9}, kind)
    place = int(at * min(len(data), 1200))
    mangled = data[:place] + (b"" if cut else b"\xfe" + data[place + 1 :])
    assert not [note for note in take({f"a.{kind}": mangled}).files if "itself" in note.detail]
