"""Tables with the headings that py-feat 0.6 and 2.1, LibreFace 0.2 and OpenFace 3 write."""

import numpy as np
import pandas as pd
import pytest

from depscreen.errors import ChoiceNeeded, InputError

FRAMES = np.arange(400)
WAVE = (0.5 + 0.4 * np.sin(FRAMES / 9)).round(3)


def py_feat(**more):
    columns = {"FaceRectX": 236.1, "FaceScore": 0.99, "Pitch": 10.0, "Roll": 5.0, "Yaw": 20.0}
    columns |= {"AU01": 0.2, "AU11": 0.4, "AU12": WAVE, "input": "a.mp4", "frame": FRAMES}
    stamps = [f"00:{frame // 25:02}" for frame in FRAMES]
    return pd.DataFrame(columns | {"approx_time": stamps} | more)


def libreface(step=40.0):
    columns = {"frame_idx": FRAMES, "frame_time_in_ms": FRAMES * step, "pitch": 1.5, "yaw": -3.0}
    columns |= {"au_12": (WAVE > 0.5) * 1, "au_24": 0, "au_12_intensity": 5 * WAVE}
    return pd.DataFrame(columns | {"facial_expression": "Neutral"})


def openface_3():
    columns = {"timestamp": "2025-06-01 10:00:00", "video_path": "a.mp4", "frame_index": FRAMES}
    columns |= {"face_id": 0, "face_detection": "[1.0, 2.0, 3.0]", "landmarks": "[[1.0, 2.0]]"}
    units = [str([[0.0, 1e-05, 0.1, 0.2, 0.3, smile, 0.5, 0.6]]) for smile in WAVE.tolist()]
    return pd.DataFrame(columns | {"gaze_yaw": 0.2, "gaze_pitch": -0.1, "action_units": units})


def named(face):
    return pd.DataFrame(face.values, columns=face.columns)


TABLES = {"py-feat": py_feat(), "LibreFace": libreface(), "OpenFace 3": openface_3()}


@pytest.mark.parametrize("tracker", TABLES)
def test_a_table_reads_the_same_however_it_was_saved(tracker, load, make):
    table = TABLES[tracker]
    clean = load({"f.csv": table.to_csv(index=False)}, fps=25)
    assert clean.face.tracker == tracker
    assert clean.files[0].detail.startswith(f"{tracker}: 400 frames")
    np.testing.assert_allclose(clean.face.times_s, FRAMES / 25, atol=1e-6)
    for name, content in {
        "indexed.csv": table.to_csv(),
        "german.csv": table.to_csv(sep=";", decimal=",", lineterminator="\r\n").encode("utf-8-sig"),
        "wide.tsv": table.to_csv(sep="\t", index=False).encode("utf-16"),
        "book.xlsx": make.workbook([table.columns, *table.itertuples(index=False)]),
    }.items():
        np.testing.assert_allclose(load({name: content}, fps=25).face.values, clean.face.values)


def test_py_feats_probabilities_are_presence_and_its_degrees_become_radians(load):
    old = named(load({"f.csv": py_feat().to_csv()}).face)
    assert list(old) == ["pose_Rx", "pose_Ry", "pose_Rz", "AU01_c", "AU12_c"]
    np.testing.assert_allclose(old["AU12_c"], WAVE, rtol=1e-6)
    np.testing.assert_allclose(np.degrees(old.iloc[0, :3]), [-10, 20, -5], rtol=1e-6)
    new = py_feat(Pitch=0.1, Roll=0.2, Yaw=0.3, X=0.0, Y=0.0, Z=5.0)
    np.testing.assert_allclose(load({"f.csv": new.to_csv()}).face.values[0, :3], [-0.1, 0.3, -0.2])


def test_py_feats_stamps_give_the_rate_only_where_there_are_enough(load):
    assert load({"f.csv": py_feat()[::5].to_csv()}).face.frame_s == pytest.approx(0.2)
    with pytest.raises(ChoiceNeeded, match="--fps"):
        load({"f.csv": py_feat()[:100].to_csv()})


def test_two_people_in_a_py_feat_table_are_never_read_as_one(load):
    both = pd.concat([py_feat(Identity="Person_0"), py_feat(Identity="Person_1", AU12=0.0)])
    both = both.sort_values("frame")
    with pytest.raises(ChoiceNeeded, match="--face-id"):
        load({"f.csv": both.to_csv()})
    assert not named(load({"f.csv": both.to_csv()}, face_id=1).face)["AU12_c"].any()
    with pytest.raises(InputError, match="repeats its frames"):
        load({"f.csv": both.drop(columns="Identity").to_csv()})
    with pytest.raises(InputError, match="faces of 2 recordings"):
        load({"f.csv": pd.concat([py_feat(), py_feat(input="b.mp4")]).to_csv()})


@pytest.mark.parametrize("step", [40.0, 0.04])
def test_librefaces_clock_is_in_milliseconds_or_seconds(step, load):
    face = load({"f.csv": libreface(step).to_csv(index=False)}).face
    assert (face.columns, face.frame_s) == (("AU12_r", "AU12_c"), pytest.approx(0.04))


def test_openface_3s_lists_are_unpacked_and_a_frame_without_a_face_fails(load):
    table = openface_3()
    table.loc[3, "face_id":] = None
    face = load({"f.csv": table.to_csv(index=False)}, fps=30).face
    assert np.flatnonzero(~face.valid).tolist() == [3]
    first = named(face).iloc[0][["gaze_angle_x", "gaze_angle_y", "AU02_c", "AU12_c", "AU26_c"]]
    np.testing.assert_allclose(first, [-0.2, 0.1, 1e-5, 0.5, 0.6], rtol=1e-6)


@pytest.mark.parametrize("tracker", TABLES)
def test_a_header_alone_is_refused(tracker, load):
    with pytest.raises(InputError, match=r"f\.csv .*no rows"):
        load({"f.csv": TABLES[tracker][:0].to_csv(index=False)})


def test_a_tracker_column_names_the_tracker_and_two_trackers_are_not_joined(load, make):
    table = make.face_table().assign(tracker="Face Landmarker")
    assert load({"f.csv": make.spaced(table)}).face.tracker == "Face Landmarker"
    assert load({"f.csv": make.spaced(make.face_table())}).face.tracker == "OpenFace"
    with pytest.raises(InputError, match="different trackers"):
        load({"a.csv": table.to_csv(), "b.csv": libreface().to_csv()})
