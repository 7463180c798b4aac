import io
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from depscreen.media.face import tracking
from depscreen.media.face.tracking import photo_faces, track_faces
from depscreen.media.face.units import action_units

WALL = np.full((240, 360, 3), 128, np.uint8)


def tracked(content):
    return track_faces(io.BytesIO(content), "clip.mp4")


def named(face):
    return pd.DataFrame(face.rows.values, face.rows.frames, face.rows.columns)


def seen_in(face):
    return np.flatnonzero(face.rows.valid).tolist()


@pytest.fixture(scope="module")
def woman(clips, film):
    (face,) = tracked(film.video(clips.woman))
    return named(face)


def test_a_real_clip_agrees_with_openface_where_the_face_moves(data):
    path = data / "samples" / "video" / "subj02_timepoint01.mp4"
    (face,) = tracked(path.read_bytes())
    theirs = pd.read_csv(path.with_suffix(".csv"), skipinitialspace=True, index_col="frame")
    ours, theirs = named(face), theirs.loc[face.rows.frames]
    np.testing.assert_allclose(face.rows.times_s, theirs["timestamp"], atol=0.001)
    for column in ("pose_Rx", "pose_Ry", "pose_Tx", "pose_Ty"):
        assert ours[column].corr(theirs[column]) > 0.9
        assert ours[column].std() == pytest.approx(theirs[column].std(), rel=0.25)
    assert ours["pose_Tz"].mean() == pytest.approx(theirs["pose_Tz"].mean(), rel=0.1)
    assert not ours["AU12_c"].any()


def test_a_smile_is_seen_from_when_it_begins(woman):
    assert woman["AU12_c"].iloc[[0, 1, -2, -1]].tolist() == [0, 0, 1, 1]


def test_a_mirror_reverses_all_that_runs_across_and_nothing_else(woman, clips, film):
    (face,) = tracked(film.video([picture[:, ::-1] for picture in clips.woman]))
    mirrored = named(face)
    mirrored[["pose_Ry", "pose_Rz", "pose_Tx", "gaze_angle_x"]] *= -1
    apart = (mirrored - woman).abs().mean()
    assert (woman[["pose_Ry", "gaze_angle_x"]].abs().mean() > np.radians(5)).all()
    assert (apart[["pose_Rx", "pose_Ry", "pose_Rz"]] < np.radians(1.5)).all()
    assert (apart[["gaze_angle_x", "gaze_angle_y"]] < np.radians(5)).all()
    assert (apart[["pose_Tx", "pose_Ty"]] < 3).all()
    assert apart["AU12_r"] < 0.5


@pytest.mark.parametrize("degrees", [-25, 25, 90])
def test_a_turned_camera_turns_the_head_and_the_gaze_as_far(degrees, woman, clips, film):
    pictures = [Image.fromarray(picture) for picture in clips.woman[:4]]
    turned = [picture.rotate(-degrees, Image.Resampling.BICUBIC) for picture in pictures]
    (face,) = tracked(film.video(turned))
    ours, upright = named(face), woman[:4]
    camera = Rotation.from_euler("z", degrees, degrees=True)
    head, expected = (Rotation.from_euler("XYZ", table.iloc[:, :3]) for table in (ours, upright))
    gaze, before = (table.filter(like="gaze_0").to_numpy() for table in (ours, upright))
    assert np.degrees((head * (camera * expected).inv()).magnitude()).mean() < 1.5
    assert np.degrees(np.linalg.norm(gaze - camera.apply(before), axis=1)).mean() < 3


def test_two_people_shown_in_turn_in_one_chair_stay_apart(clips, film):
    pictures = clips.first[:4] + clips.second[:4] + clips.first[4:] + clips.second[4:6]
    first, second = tracked(film.video(pictures))
    assert seen_in(first) == [0, 1, 2, 3, *range(8, 14)]
    assert seen_in(second) == [4, 5, 6, 7, 14, 15]


def test_nor_does_a_fade_join_them(clips, film):
    one, other = Image.fromarray(clips.first[0]), Image.fromarray(clips.second[0])
    fade = [Image.blend(one, other, share) for share in np.linspace(0, 1, 7)[1:-1]]
    faces = tracked(film.video(clips.first + fade + clips.second))
    assert all(max(seen_in(face)) < 15 or min(seen_in(face)) >= 10 for face in faces)
    assert {0, 24} <= {index for face in faces for index in seen_in(face)}


def test_two_people_who_swap_places_stay_apart(clips, film):
    pair = clips.first[0], clips.second[0]
    faces = tracked(film.video([np.hstack(pair)] * 3 + [np.hstack(pair[::-1])] * 3))
    sides = sorted(np.sign(named(face)["pose_Tx"]).tolist() for face in faces)
    assert sides == [[-1] * 3 + [1] * 3, [1] * 3 + [-1] * 3]


def test_twins_side_by_side_keep_their_places_over_a_break(clips, film):
    both = [np.hstack([clips.first[0]] * 2)] * 3
    faces = tracked(film.video(both + [np.hstack([WALL] * 2)] * 2 + both, rate=3))
    assert sorted(np.sign(named(face)["pose_Tx"]).sum() for face in faces) == [-6, 6]


def test_a_lost_face_leaves_a_gap_and_is_known_again_in_other_light(clips, film):
    dimmed = [(picture * (0.7, 0.6, 0.5)).astype(np.uint8) for picture in clips.first[:4]]
    (face,) = tracked(film.video(clips.first[:4] + [WALL] * 3 + dimmed, rate=3))
    assert seen_in(face) == [0, 1, 2, 3, 7, 8, 9, 10]
    assert np.isnan(face.rows.values[4:7]).all()
    assert (face.crops.shape, face.searched) == ((8, 48, 48), 11)


def test_a_small_face_that_joins_late_is_found(clips, film):
    alone = np.array(Image.fromarray(clips.first[0]).resize((1080, 720)))
    both = alone.copy()
    both[:160, -240:] = Image.fromarray(clips.second[0]).resize((240, 160))
    large, small = tracked(film.video([alone] * 2 + [both] * 4, rate=1))
    assert (seen_in(large), seen_in(small)) == ([0, 1, 2, 3, 4, 5], [3, 4, 5])


def test_a_face_in_one_frame_only_is_dropped(clips, film):
    assert tracked(film.video([WALL, clips.first[0], WALL, WALL], rate=3)) == []


def test_a_long_video_keeps_few_pictures_and_little_for_each_frame(clips, film, monkeypatch):
    monkeypatch.setattr(tracking, "MOST_SNAPSHOTS", 10)
    monkeypatch.setattr(tracking, "_SEARCH_EVERY_S", 3600)

    def peak(count):
        content = film.video(clips.first[:1] * count, times_s=np.linspace(0, 3000, count))
        tracemalloc.start()
        (face,) = tracked(content)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (len(face.crops), face.times_s[-1], len(seen_in(face))) == (10, 3000, count)
        return most

    assert peak(46) - peak(10) < 36 * 1000


def test_a_photo_gives_each_face_the_largest_first(clips):
    picture = Image.new("RGB", (720, 360))
    picture.paste(Image.fromarray(clips.first[0]), (0, 0))
    picture.paste(Image.fromarray(clips.woman[0]), (360, 0))
    large, small = photo_faces(picture)
    (alone,) = photo_faces(Image.fromarray(clips.first[0]))
    assert (large.face_id, large.times_s, large.crops.shape) == (0, None, (1, 48, 48))
    assert np.corrcoef(small.crops.ravel(), alone.crops.ravel())[0, 1] > 0.95
    assert photo_faces(Image.new("RGB", (1, 1))) == photo_faces(Image.new("RGB", (1280, 2))) == []


@pytest.mark.parametrize("resting", [0.05, 0.45])
def test_blinks_are_counted_from_the_persons_own_resting_eyes(resting):
    closure = np.full(150, resting, np.float32)
    closure[[30, 31, 32, 90, 91]] += 0.4
    blinking = action_units(np.zeros_like(closure), closure)[:, 3]
    assert np.flatnonzero(blinking).tolist() == [30, 31, 32, 90, 91]
