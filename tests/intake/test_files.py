import io
import pickle
import tarfile
import zipfile

import numpy as np
import pytest

from depscreen.errors import InputError
from depscreen.intake import opening
from depscreen.intake.assemble import assemble, load_session
from depscreen.intake.files import Intake, read_files
from depscreen.io import archives
from depscreen.io.sources import Source, find_sources, zip_sources
from depscreen.session import Transcript, Turn


def statuses(intake):
    return {note.name: note.status for note in intake.files}


def words(intake):
    return [turn.text for turn in intake.transcript.turns]


@pytest.mark.parametrize("kind", ["zip", "tar.gz"])
def test_a_corpus_archive_gives_only_what_is_needed(kind, take, make):
    needed = {
        "900_P/900_AUDIO.wav": make.sound(make.voice(1)),
        "900_P/900_TRANSCRIPT.csv": make.daic((0, 1, "Participant", "hello")),
        "900_P/features/900_OpenFace2.1.0_Pose_gaze_AUs.csv": make.face_table().to_csv(),
    }
    others = "CLNF_hog.txt COVAREP.csv FORMANT.csv OpenSMILE2.3.0_mfcc.csv vgg16.csv CNN_VGG.mat"
    names = [f"900_P/900_{name}" for name in others.split()]
    names += ["900_BoVW_openFace_2.1.0_Pose_Gaze_AUs.csv", "._900_TRANSCRIPT.csv", "__MACOSX/a.txt"]
    unneeded = dict.fromkeys(names, "Words that would be taken for a transcript.")
    unneeded["inner.zip"] = make.packed({"a.txt": "More words."})
    intake = take({"p": make.packed(unneeded | needed, kind)})
    assert statuses(intake) == {f"p/{name}": "skipped" for name in unneeded} | {
        f"p/{name}": "read" for name in needed
    }
    session = assemble(intake)
    assert (session.audio.spans.tolist(), len(session.face.valid)) == ([[0, 1]], 30)


def test_a_zips_hog_data_is_never_touched(make):
    class Watched(io.BytesIO):
        touched = 0

        def readinto(self, buffer):
            Watched.touched += len(buffer)
            return super().readinto(buffer)

    noise = np.random.default_rng(0).bytes(4_000_000)
    data = make.packed({"900_CLNF_hog.bin": noise, "a.txt": "I slept."})
    assert read_files([Source("a.zip", len(data), lambda: Watched(data))])
    assert 0 < Watched.touched < 400_000


def test_members_paths_and_links_lead_nowhere(take, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        link, member = tarfile.TarInfo("link.txt"), tarfile.TarInfo("../../a.txt")
        link.type, link.linkname, member.size = tarfile.SYMTYPE, "elsewhere.txt", 8
        archive.addfile(link)
        archive.addfile(member, io.BytesIO(b"I slept."))
    assert statuses(take({"p.tgz": buffer.getvalue()})) == {"p.tgz/a.txt": "read"}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["zip", "tar.gz"])
def test_an_archive_that_is_cut_off_empty_or_too_large_is_refused(kind, take, make, monkeypatch):
    data = make.packed({"a.txt": "I slept.", "a.wav": make.sound(make.voice(1))}, kind)
    for content in (data[: len(data) // 2], data[:-6], make.packed({}, kind)):
        assert statuses(take({"p": content})) == {"p": "refused"}
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10_000)
    assert "the limit is" in take({"p": data}).files[0].detail


def test_an_oversized_file_is_refused_unopened():
    (note,) = read_files([Source("a.wav", 5 << 30, pytest.fail)]).files
    assert "limit is 4,096 MB" in note.detail


def test_reading_stops_once_there_is_more_than_a_session(take, monkeypatch):
    monkeypatch.setattr(opening, "MAX_FILES_READ", 1)
    assert statuses(take({"a.txt": "One.", "b.txt": "Two."})) == {
        "a.txt": "read",
        "b.txt": "refused",
    }


def test_a_bad_file_costs_only_itself(take):
    intake = take({"a.txt": "I slept."}) + take({"b.wav": b"", "c.pdf": b"%PDF-1.7"})
    assert statuses(intake) == {"a.txt": "read", "b.wav": "refused", "c.pdf": "skipped"}
    assert assemble(intake).transcript.turns[0].text == "I slept."


def test_a_file_of_the_same_name_replaces_the_earlier_unless_it_is_bad(take):
    first = take({"a.txt": "One."})
    assert words(first + take({"a.txt": "Two."})) == ["Two."]
    assert words(first + take({"a.txt": ""})) == ["One."]
    assert statuses(take({"a.txt": ""}) + first) == {"a.txt": "read"}


def test_removing_a_file_brings_back_its_copy(take, make):
    text = "I have not slept properly for two weeks now."
    intake = take({"a.txt": text, "b.zip": make.packed({"b.txt": text})})
    assert words(intake) == words(intake.without("a.txt")) == [text]
    assert not intake.without("a.txt").without("b.zip")
    assert not Intake()


def test_a_corrected_transcript_replaces_the_others_and_keeps_its_roles(take, make):
    clips = {f"part{seed}.wav": make.sound(make.voice(2, seed=seed)) for seed in (1, 2)}
    turns = (Turn("So.", 0, 1, role="interviewer"), Turn("Are you sure?", 1, 3, role="participant"))
    intake = take(clips | {"part1.txt": "Old."}).with_transcript(Transcript(turns), "1.vtt")
    session = assemble(intake)
    assert session.transcript.turns == turns
    assert session.audio.spans.tolist() == [[1, 3]]


def test_progress_rises_to_one(take, make):
    shares = []
    files = {"a.txt": "One.", "b.tgz": make.packed({"b.txt": "Two.", "c.txt": "Three."}, "tar.gz")}
    take(files, progress=lambda _, share: shares.append(share))
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)


def test_a_folder_is_searched_without_following_links_out_of_it(tmp_path):
    folder = tmp_path / "visit"
    (folder / "inner").mkdir(parents=True)
    (folder / "inner" / "a.txt").write_text("I slept.")
    (tmp_path / "secret.txt").write_text("Not theirs.")
    (folder / "b.txt").symlink_to(tmp_path / "secret.txt")
    (folder / "up").symlink_to(tmp_path)
    (source,) = pickle.loads(pickle.dumps(find_sources([folder, folder / "inner" / "a.txt"])))
    assert source.read() == b"I slept."


def test_two_files_of_one_name_are_both_found(tmp_path):
    paths = [tmp_path / folder / "a.txt" for folder in "xy"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(path.parent.name)
    assert len({source.name for source in find_sources(paths)}) == 2


def test_a_zips_members_can_be_sent_to_another_process(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.mkdir("x")
        archive.writestr("x/a.txt", "I slept.")
    (source,) = pickle.loads(pickle.dumps(zip_sources(tmp_path / "a.zip")))
    assert (source.name, source.size, source.read()) == ("x/a.txt", 8, b"I slept.")


def test_a_missing_path_or_an_empty_folder_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match=r"gone\.csv cannot be opened"):
        load_session(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="nothing to screen"):
        load_session(str(tmp_path))
