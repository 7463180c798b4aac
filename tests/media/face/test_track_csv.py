import numpy as np
import pandas as pd
import pytest

from depscreen import load_session
from depscreen.errors import ChoiceNeeded


def test_a_written_track_reads_back_as_the_video_does(clips, film, command, tmp_path):
    video, out = tmp_path / "visit.mp4", tmp_path / "visit.csv"
    wall = np.full_like(clips.first[0], 128)
    video.write_bytes(film.video(clips.first + [wall] * 4, rate=30))
    status, said, _ = command("track", video, "--out", out)
    assert (status, "in the middle of the picture" in said) == (0, True)
    table = pd.read_csv(out)
    assert table["frame"].tolist() == [1, 4, 7, 10, 13]
    assert table["success"].tolist() == [1] * 4 + [0]
    read, direct = load_session(out).face, load_session(video).face
    assert (read.tracker, read.columns) == ("Face Landmarker", direct.columns)
    np.testing.assert_allclose(read.values, direct.values, atol=1e-4)
    np.testing.assert_allclose(read.times_s, direct.times_s, atol=1e-4)
    assert command("track", video, "--out", out)[0] == 0


def test_every_face_is_written_and_the_reader_asks_which(clips, film, command, tmp_path):
    video, out = tmp_path / "call.mp4", tmp_path / "call.csv"
    video.write_bytes(film.video([np.hstack([clips.first[0], clips.second[0]])] * 3))
    said = command("track", video, "--out", out)[1]
    assert all(words in said for words in ("on the left", "on the right", "--face-id"))
    with pytest.raises(ChoiceNeeded, match="--face-id"):
        load_session(out)


def test_a_failure_names_its_cause_and_costs_no_file(data, film, command, tmp_path):
    (tmp_path / "wall.mp4").write_bytes(film.video([np.zeros((48, 64, 3), np.uint8)]))
    (tmp_path / "notes.mp4").write_text("notes")
    out = tmp_path / "out.csv"
    for name, cause in {"wall": "No face", "notes": "not a video", "absent": "be read"}.items():
        status, _, error = command("track", tmp_path / f"{name}.mp4", "--out", out)
        assert (bool(status), cause in error, out.exists()) == (True, True, False)
    out.write_text("frame, face_id, timestamp\n")
    assert "--overwrite" in command("track", tmp_path / "wall.mp4", "--out", out)[2]
