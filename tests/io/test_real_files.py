"""Public recordings, against plain readings of the same files. Skipped where they are absent."""

import numpy as np
import pandas as pd
import pytest
import soundfile

from depscreen.intake.assemble import Choices, load_session, read_session
from depscreen.io.sources import zip_sources
from depscreen.session import GAZE_ANGLE


def test_openface_files_agree_with_pandas(data):
    for path in sorted((data / "samples" / "openface").glob("[fo]*.csv")):
        face = load_session(path, fps=30).face
        table = pd.read_csv(path, skipinitialspace=True)
        shared = [name for name in face.columns if name in table]
        ours = pd.DataFrame(face.values, columns=face.columns)[shared][face.valid]
        np.testing.assert_allclose(ours, table[shared][table["success"] == 1], rtol=1e-6)


def test_derived_gaze_angles_are_openfaces_own(data, load):
    table = pd.read_csv(data / "samples" / "openface" / "openfacer_a.csv", nrows=200)
    face = load({"f.csv": table.drop(columns=list(GAZE_ANGLE)).to_csv()}).face
    derived = pd.DataFrame(face.values, columns=face.columns)[list(GAZE_ANGLE)]
    np.testing.assert_allclose(derived, table[list(GAZE_ANGLE)], atol=0.001)


def test_py_feats_own_sample_agrees_with_pandas(data):
    path = data / "samples" / "openface" / "pyfeat_173col.csv"
    face, table = load_session(path, fps=25).face, pd.read_csv(path)
    ours = pd.DataFrame(face.values, columns=face.columns)
    assert face.tracker == "py-feat"
    np.testing.assert_allclose(ours["AU12_c"], table["AU12"], rtol=1e-6)
    np.testing.assert_allclose(np.degrees(ours["pose_Ry"]), table["Yaw"], rtol=1e-5)


@pytest.mark.parametrize(
    ("name", "start", "epoch_s", "device"),
    [
        ("ActiGraph13.csv", "2013-08-26 09:00", 15, "ActiGraph wGT3XPlus"),
        ("ActiGraph13_timestamps_headers.csv", "2017-09-12 15:00", 1, "Actigraph Link"),
        ("Actiwatch.AWD", "2009-10-01 17:00", 60, "Actiwatch 7"),
        ("Actiwatch.csv", "2019-11-23 06:00", 15, "Actiwatch Spectrum Plus"),
        ("test_sample_aw4.AWD", "2011-02-22 12:00", 60, "Actiwatch AW4"),
        ("test_sample_rpx_eng.csv", "2015-07-04 09:45", 30, "Actiwatch 2"),
        ("test_sample_rpx_fr.csv", "2015-02-04 11:45", 60, "Actiwatch 2"),
    ],
)
def test_device_exports(name, start, epoch_s, device, data):
    found = load_session(data / "samples" / "actigraphy" / name).actigraphy
    assert found.counts.index[0] == pd.Timestamp(start)
    assert (found.epoch_s, found.device) == (epoch_s, device)


def test_a_depresjon_recording_across_a_clock_change(data):
    source = next(one for one in zip_sources(data / "depresjon.zip") if "control_1." in one.name)
    with source.open() as stream:
        table = pd.read_csv(stream, parse_dates=["timestamp"])
    counts = read_session([source], Choices(device="AW4")).actigraphy.counts
    assert counts.dropna().to_dict() == table.set_index("timestamp")["activity"].to_dict()


def test_whisperx_formats_agree(data):
    paths = (data / "samples" / "transcripts").glob("whisperx.*")
    turns = {path.suffix: load_session(path).transcript.turns for path in paths}
    assert turns[".json"] == turns[".srt"] == turns[".vtt"] == turns[".tsv"]
    assert [turn.text for turn in turns[".txt"]] == [turn.text for turn in turns[".json"]]


def test_a_consultation_is_woven_from_its_two_files(data):
    turns = load_session((data / "primock57").glob("day4_consultation08*")).transcript.turns
    assert {(turn.speaker, turn.role) for turn in turns} == {
        ("Doctor", "interviewer"),
        ("Patient", "participant"),
    }
    assert [turn.start_s for turn in turns] == sorted(turn.start_s for turn in turns)


def test_an_eatd_folder_gives_three_clips(data):
    folder = data / "eatd" / "t_1"
    session = load_session(folder, one_speaker=True)
    lengths_s = [soundfile.info(path).duration for path in sorted(folder.glob("*.ogg"))]
    np.testing.assert_allclose(np.diff(session.audio.spans).ravel(), lengths_s, atol=0.01)
    assert len(session.transcript.turns) == 3
