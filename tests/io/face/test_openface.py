import io
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.io import savemat

from depscreen.errors import ChoiceNeeded, InputError
from depscreen.intake.assemble import assemble
from depscreen.io.face import scan
from depscreen.session import FACE_COLUMNS, GAZE_ANGLE, GAZE_VECTOR, LOCATION, ROTATION

BOOKKEEPING = ["frame", "timestamp", "confidence", "success"]


def values_of(table, columns=FACE_COLUMNS):
    return table[list(columns)].to_numpy(np.float32)


def test_every_way_of_saving_gives_the_same_track(load, make):
    table = make.face_table(8, landmarks=True)
    plain = table.to_csv(index=False)
    forms = {
        "comma and space": make.spaced(table),
        "mark, title, CRLF": "\ufeffVisit é\r\n\r\n" + plain.replace("\n", "\r\n\r\n"),
        "semicolons": table.to_csv(index=False, sep=";", decimal=","),
        "quoted decimal commas": table.to_csv(index=False, decimal=","),
        "UTF-16 tabs": table.to_csv(index=False, sep="\t").encode("utf-16"),
        "lower case": plain.lower(),
        "reversed": table.iloc[::-1, ::-1].to_csv(),
        "empty rows and columns": plain.replace("\n", ",,\n") + ",,,\n",
        "excel": make.workbook([table.columns, *table.to_numpy().tolist()]),
    }
    for form, content in forms.items():
        face = load({"f.csv": content}).face
        assert face.columns == FACE_COLUMNS, form
        np.testing.assert_array_equal(face.values, values_of(table), form)
        np.testing.assert_allclose(face.times_s, table["timestamp"], err_msg=form)
        assert face.landmarks[2, 5].tolist() == [2003, 3003, 4003], form


def test_reading_in_small_chunks_changes_nothing(load, make, monkeypatch):
    table = make.face_table(200, landmarks=True)
    table.loc[:49, "success"] = 0
    monkeypatch.setattr(scan, "_CHUNK_BYTES", 30_000)
    monkeypatch.setattr(scan, "_KEPT_LINES", 64)
    face = load({"f.csv": make.spaced(table)}).face
    np.testing.assert_array_equal(face.values[50:], values_of(table)[50:])
    np.testing.assert_allclose(face.landmarks[:, 0, 0] - 2000, np.linspace(51, 200, 16), atol=4)


@given(row=st.integers(0, 39), wild=st.sampled_from([9000, 1e9, 0, -500]), pasted=st.booleans())
def test_one_wild_timestamp_costs_only_its_own_row(row, wild, pasted, load, make):
    table = make.face_table(40)
    table["timestamp"] += 2 * (not pasted) + 100 * (wild == 0 and not pasted)
    assume(not pasted or (wild and 2 <= row < 38))
    expected = table.drop(row)
    table.loc[row, "timestamp"] = wild
    session = load({"f.csv": pd.concat([table, make.face_table(40)[: 40 * pasted]]).to_csv()})
    np.testing.assert_array_equal(session.face.values[:39], values_of(expected))
    np.testing.assert_allclose(session.face.times_s[:39], expected["timestamp"], atol=1e-5)
    assert len(session.face.times_s) == 39 + 40 * pasted
    assert "1 row timed out of line" in session.warnings[0]


def test_the_row_at_9000_seconds_is_named(load):
    session = load({"f.csv": (Path(__file__).parent / "openface_wild.csv").read_bytes()})
    assert len(session.face.times_s) == 399
    assert "at 9000 s" in session.warnings[0]


@pytest.mark.parametrize(("face_id", "smile"), [(0, 0), (1, 3)])
def test_faces_whose_ids_swap_are_followed_by_position(face_id, smile, load):
    files = {"f.csv": (Path(__file__).parent / "openface_swap.csv").read_bytes()}
    with pytest.raises(ChoiceNeeded, match="Which is the participant"):
        load(files)
    face = load(files, face_id=face_id).face
    assert set(face.values[face.valid, face.columns.index("AU12_r")]) == {smile}
    assert face.valid.sum() == 1190


def test_a_newcomer_who_takes_over_an_id_is_another_face(load, make):
    first = make.face_table(60).assign(pose_Tx=[-300] * 29 + [2000] + [700] * 30)
    both = pd.concat([first, make.face_table(60).assign(face_id=1, pose_Tx=200)])
    files = {"f.csv": both.sort_values("frame", kind="stable").to_csv()}
    assert [len(load(files, face_id=n).face.times_s) for n in range(3)] == [29, 60, 30]


@pytest.mark.parametrize(
    ("columns", "value"),
    [
        (["success"], 0),
        (["pose_Rx"], "-1.#IND"),
        (["AU04_c"], -100),
        (["AU12_r"], ""),
        (GAZE_VECTOR, 0),
    ],
)
def test_a_failed_frame_is_masked_whatever_it_holds(columns, value, load, make):
    table = make.face_table().astype(object)
    table.loc[4, list(columns)] = value
    face = load({"f.csv": make.spaced(table)}).face
    assert np.flatnonzero(~face.valid).tolist() == [4]
    assert np.isnan(face.values[4]).all()


def test_gaze_angles_come_from_the_vectors_of_openface_1(load, make):
    table = make.face_table().drop(columns=["face_id", *GAZE_ANGLE])
    table[list(GAZE_VECTOR)] = [0.5, 0, -1, 1.5, -2, -1]
    face = load({"f.csv": make.spaced(table)}).face
    angles = face.values[0, [face.columns.index(name) for name in GAZE_ANGLE]]
    assert angles == pytest.approx([math.pi / 4, -math.pi / 4])


def test_an_empty_column_counts_as_not_recorded(load, make):
    session = load({"f.csv": make.face_table().assign(AU12_r=np.nan).to_csv()})
    assert "AU12_r" not in session.face.columns
    assert session.face.valid.all()
    assert "f.csv has no usable values for AU12_r" in session.warnings[0]


def test_a_cut_off_last_row_is_left_out(load, make):
    session = load({"f.csv": make.spaced(make.face_table())[:-60]})
    assert len(session.face.times_s) == 29
    assert "cut off" in session.warnings[0]


def test_unusable_tables_are_refused_with_their_cause(load, make):
    table = make.face_table()
    lines = make.spaced(table).splitlines(keepends=True)
    for cause, content in {
        "decimal commas": lines[0] + "".join(lines[1:]).replace(".", ","),
        "cells missing": "".join([*lines[:3], lines[3][:40], "\n", *lines[4:]]),
        "no rows": lines[0],
        "no numbers": table.assign(**dict.fromkeys(FACE_COLUMNS, np.nan)).to_csv(),
        "no pose, gaze": table[BOOKKEEPING].to_csv(),
        "no face_id": pd.concat([table, table]).sort_values("frame").to_csv(),
        "limit of 4 hours": make.face_table(3000, fps=0.2).to_csv(),
    }.items():
        with pytest.raises(InputError, match=rf"f\.csv .*{cause}"):
            load({"f.csv": content})


@pytest.mark.parametrize("scale", [0, 1 / 30, 1000])
def test_timestamps_that_cannot_be_seconds_need_a_frame_rate(scale, load, make):
    table = make.face_table()
    files = {"f.csv": table.assign(timestamp=table["timestamp"] * scale).to_csv()}
    with pytest.raises(ChoiceNeeded, match="--fps") as asked:
        load(files)
    assert asked.value.topic == "fps"
    np.testing.assert_allclose(load(files, fps=25).face.times_s, np.arange(30) / 25)


def test_zero_frame_numbers_leave_the_rows_in_order(load, make):
    table = make.face_table().assign(frame=0)
    assert load({"f.csv": table.to_csv()}).face.duration_s == pytest.approx(1, abs=0.01)
    face = load({"f.csv": table.assign(timestamp=0).to_csv()}, fps=10).face
    np.testing.assert_array_equal(face.values, values_of(table))


def test_several_faces_are_put_to_the_user(load, make):
    other = make.face_table(seed=1, landmarks=True).assign(face_id=2, X_0=7)
    both = pd.concat([make.face_table(landmarks=True), other]).sort_values("frame", kind="stable")
    with pytest.raises(ChoiceNeeded, match="--face-id") as asked:
        load({"f.csv": both.to_csv()})
    assert list(asked.value.answers.values()) == [{"face_id": 0}, {"face_id": 2}]
    face = load({"f.csv": both.to_csv()}, face_id=2).face
    np.testing.assert_array_equal(face.values, values_of(other))
    assert (face.landmarks[:, 0, 0] == 7).all()


def test_a_still_image_gives_one_row(load):
    face = load({"f.csv": "face, confidence, AU01_r, AU12_r\n0, 0.9, 1.5, 0.5\n"}).face
    assert (face.values.tolist(), face.times_s.tolist()) == ([[1.5, 0.5]], [0])


def test_clips_join_in_natural_order_whether_apart_or_pasted_together(load, make):
    first, second = make.face_table(seed=1), make.face_table(seed=2)
    apart = {"clip10.csv": make.spaced(second), "clip2.csv": make.spaced(first)}
    for files in (apart, {"f.csv": make.spaced(first) + make.spaced(second)}):
        face = load(files).face
        np.testing.assert_array_equal(face.values, values_of(pd.concat([first, second])))
        np.testing.assert_allclose(face.times_s, np.arange(60) / 30, atol=0.002)


def test_clnf_files_are_joined_on_their_frames(load, make):
    table = make.face_table(landmarks=True)
    groups = {
        "AUs": {"AU01_r": "AU01_r", "AU04_c": "AU04_c"},
        "pose": {name: name[5:] for name in LOCATION + ROTATION},
        "gaze": {name: f"{name[-1]}_{name[5]}" for name in GAZE_VECTOR},
        "features": {f"{a}_{n}": f"{a}{n}" for a in "xy" for n in range(68)},
        "features3D": {f"{a}_{n}": f"{a}{n}" for a in "XYZ" for n in range(68)},
    }
    tables = {
        key: table[BOOKKEEPING + list(new)].rename(columns=new) for key, new in groups.items()
    }
    tables["AUs"].loc[3, "success"] = 0
    tables["gaze"].loc[5, list(groups["gaze"].values())] = [0, 0, -1] * 2
    tables["pose"] = tables["pose"][1:]
    face = load({f"900_CLNF_{key}.txt": make.spaced(part) for key, part in tables.items()}).face
    kept = (*ROTATION, *LOCATION, *GAZE_VECTOR, "AU01_r", "AU04_c")
    assert set(face.columns) == {*kept, *GAZE_ANGLE}
    assert np.flatnonzero(~face.valid).tolist() == [2, 4]
    np.testing.assert_array_equal(
        face.values[0, [face.columns.index(c) for c in kept]], values_of(table, kept)[1]
    )
    assert face.landmarks.shape == (16, 68, 3)


def test_deep_features_are_read_only_on_request_and_thinned(take, make):
    matrix = io.BytesIO()
    savemat(matrix, {"feature": np.arange(5000.0)[:, None] * np.ones(3)})
    files = {"900_CNN_VGG.mat": matrix.getvalue(), "900_OpenFace.csv": make.face_table().to_csv()}
    assert assemble(take(files)).face.embedding is None
    embedding = assemble(take(files, face_embedding=True)).face.embedding
    np.testing.assert_allclose(embedding[:, 0], np.linspace(0, 4999, 2000), atol=0.5)


@pytest.mark.parametrize(
    ("feature", "wrong_byte", "cause"),
    [
        (np.ones((5, 8), np.float32), 184, "damaged"),  # The numbers' type; scipy crashes on it.
        (np.ones((5, 8), np.float32), 144, "damaged"),
        ({"a": "structure"}, 112, "no matrix"),
    ],
)
def test_a_bad_matlab_file_costs_only_itself(feature, wrong_byte, cause, take, make):
    savemat(matrix := io.BytesIO(), {"feature": feature})
    matrix.getbuffer()[wrong_byte] = 100
    files = {"900_CNN_VGG.mat": matrix.getvalue(), "900_OpenFace.csv": make.face_table().to_csv()}
    bad, good = take(files, face_embedding=True).files
    assert (bad.status, cause in bad.detail, good.status) == ("refused", True, "read")
