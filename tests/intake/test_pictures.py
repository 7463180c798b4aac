"""A video or photos, from the file to the session."""

import numpy as np
import pytest

import depscreen
from depscreen.errors import ChoiceNeeded, InputError
from depscreen.media.face import tracking

GREY = np.full((48, 64, 3), 128, np.uint8)


@pytest.fixture
def no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("DEPSCREEN_MODELS", str(tmp_path))


def test_a_video_gives_a_track_expressions_and_sound_on_one_clock(clips, film, load, make):
    pictures = (clips.woman + clips.woman[::-1] + clips.woman)[:66]
    content = film.video(pictures, rate=6, sound=make.voice(11))
    session = load({"visit.mp4": content}, one_speaker=True)
    assert (session.face.tracker, session.face.valid.all()) == ("Face Landmarker", True)
    assert session.face.duration_s == pytest.approx(session.audio.duration_s, abs=0.2)
    assert len(session.images.crops) == 33
    assert session.files[0].detail.startswith("Video: 1 face; ")
    result = depscreen.screen(session, "demonstration")
    assert "Smiling (AU12)" in result.to_json()


def test_of_two_faces_only_the_chosen_one_is_measured(clips, film, take):
    from depscreen.intake.assemble import Choices, assemble

    intake = take({"call.mp4": film.video([np.hstack([clips.first[0], clips.second[0]])] * 3)})
    with pytest.raises(ChoiceNeeded, match="--video-face"):
        assemble(intake)
    tracks = [assemble(intake, Choices(video_face=number)).face for number in intake.portraits]
    sides = [np.sign(track.values[:, track.columns.index("pose_Tx")]).sum() for track in tracks]
    assert sorted(sides) == [-3, 3]
    assert assemble(intake, Choices(skip_video=True)).face is None


def test_clips_are_joined_and_a_photo_adds_only_a_picture(clips, film, load):
    files = {"part1.mp4": film.video(clips.first[:3]), "part2.mp4": film.video(clips.first[3:7])}
    session = load(files | {"photo.png": film.photo(clips.first[9])})
    np.testing.assert_allclose(session.face.times_s, np.arange(7) / 10, atol=1e-6)
    assert len(session.images.crops) == 3


def test_a_table_beside_the_video_is_the_track(clips, film, load, make):
    files = {"visit.mp4": film.video(clips.first[:3]), "visit.csv": make.spaced(make.face_table())}
    session = load(files)
    assert (session.face.tracker, len(session.images.crops)) == ("OpenFace", 1)


def test_a_short_video_beside_a_long_recording_gives_expressions_only(clips, film, load, make):
    files = {"visit.mp4": film.video(clips.first[:3]), "visit.wav": make.sound(make.voice(200))}
    session = load(files, one_speaker=True)
    assert (session.face, len(session.images.crops)) == (None, 1)
    assert any("movements are not used" in warning for warning in session.warnings)


def test_without_the_model_the_sound_is_used_and_the_user_is_told(no_model, film, load, make):
    files = {"visit.mp4": film.video([GREY] * 20, sound=make.voice(2)), "a.png": film.photo(GREY)}
    session = load(files, one_speaker=True)
    assert (session.face, session.images, round(session.audio.duration_s)) == (None, None, 2)
    assert sum("set DEPSCREEN_MODELS" in warning for warning in session.warnings) == 2
    with pytest.raises(InputError, match=r"nothing to screen.*set DEPSCREEN_MODELS"):
        load({"silent.mp4": film.video([GREY])})


@pytest.mark.parametrize("way", ["choice", "session.json", "screen", "batch", "transcribe"])
def test_nothing_is_tracked_when_only_the_sound_is_wanted(
    way, film, load, make, command, tmp_path, monkeypatch
):
    from depscreen.media import transcribe
    from depscreen.session import Transcript

    monkeypatch.setattr(tracking, "track_faces", lambda *_: pytest.fail("tracked"))
    monkeypatch.setattr(transcribe, "transcribe", lambda *_, **__: Transcript(()))
    video = tmp_path / "all" / "ann" / "a.mp4"
    video.parent.mkdir(parents=True)
    video.write_bytes(film.video([GREY] * 20, sound=make.voice(2)))
    files, skip = {"a.mp4": video.read_bytes()}, ["--skip-video", "--one-speaker"]
    if way == "choice":
        assert load(files, one_speaker=True, skip_video=True).audio
    elif way == "session.json":
        assert load(files | {way: '{"skip_video": true}'}, one_speaker=True).audio
    else:
        arguments = {
            "screen": [video, *skip],
            "batch": [tmp_path / "all", "--out", tmp_path / "all.csv", *skip],
            "transcribe": [video, "--out", tmp_path / "a.vtt"],
        }
        assert command(way, *arguments[way])[0] == 0
