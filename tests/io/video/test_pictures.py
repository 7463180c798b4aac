import io
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from depscreen.errors import InputError
from depscreen.io.video.pictures import photo_picture, video_frames

RAMP = np.dstack([*np.mgrid[:48, :64] * 4, np.zeros((48, 64))]).astype(np.uint8)
KINDS = [("mp4", "libx264"), ("webm", "libvpx"), ("avi", "mpeg4"), ("asf", "wmv2")]


def frames(content):
    return list(video_frames(io.BytesIO(content), "visit.mp4")[1])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rate", "step"), [(10, 1), (15, 1), (25, 2), (30, 3), (60, 6)])
def test_kept_frames_have_the_videos_own_numbers_and_times(kind, rate, step, film):
    greys = [np.full_like(RAMP, 20 * number) for number in range(1, 13)]
    numbers, times_s, pictures = zip(*frames(film.video(greys, rate=rate, kind=kind)), strict=True)
    assert numbers == tuple(range(1, 13, step))
    assert times_s == pytest.approx((np.array(numbers) - 1) / rate, abs=0.001)
    assert [round(np.mean(picture) / 20) for picture in pictures] == list(numbers)


def test_a_variable_rate_keeps_the_true_times(film):
    times_s = [0, 0.02, 0.04, 0.08, 0.3, 2.5, 2.51, 2.6]
    kept = frames(film.video([RAMP] * 8, times_s=times_s))
    assert [frame.number for frame in kept] == [1, 4, 5, 6, 8]
    assert [frame.time_s for frame in kept] == pytest.approx([0, 0.08, 0.3, 2.5, 2.6])


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_phone_held_sideways_is_turned_upright(quarters, film):
    (frame,) = frames(film.video([np.rot90(RAMP, -quarters)], rotation=90 * quarters))
    assert np.abs(np.asarray(frame.picture, int) - RAMP).mean() < 4


def test_pixels_that_are_not_square_are_stretched(film):
    (frame,) = frames(film.video([RAMP[:, ::2]], sample_aspect_ratio=Fraction(2)))
    assert frame.picture.size == (64, 48)


def test_a_video_past_the_limit_is_refused_before_it_is_decoded(film):
    content = film.video([RAMP] * 2, times_s=[0, 5 * 3600], kind=("matroska", "libx264"))
    with pytest.raises(InputError, match="limit of 4 hours"):
        video_frames(io.BytesIO(content), "visit.mkv")


def test_sound_alone_is_no_video(make):
    with pytest.raises(InputError, match="holds no pictures"):
        frames(make.encoded(make.voice(0.3), 16_000, "mp4", "aac"))


@pytest.mark.parametrize("content", [b"", b"text", b"ffconcat version 1.0\nfile other.mp4\n"])
def test_what_is_not_a_video_or_a_photo_is_refused_by_name(content):
    with pytest.raises(InputError, match=r"visit\.mp4"):
        frames(content)
    with pytest.raises(InputError, match=r"visit\.jpg"):
        photo_picture("visit.jpg", content)


@pytest.fixture(scope="module")
def whole(film):
    videos = {kind[0]: film.video([RAMP] * 6, kind=kind) for kind in KINDS[:2]}
    return videos | {kind: film.photo(RAMP, kind) for kind in ("JPEG", "PNG", "WEBP")}


@pytest.mark.parametrize("kind", ["mp4", "webm", "JPEG", "PNG", "WEBP"])
@given(share=st.floats(0, 1), damage=st.none() | st.binary(min_size=1, max_size=8))
def test_a_cut_or_damaged_file_is_read_or_refused(kind, whole, share, damage):
    place = int(share * len(whole[kind]))
    content = whole[kind][:place] + (damage + whole[kind][place + len(damage) :] if damage else b"")
    try:
        if kind.isupper():
            pictures = [photo_picture("visit", content)]
        else:
            pictures = [frame.picture for frame in frames(content)]
    except InputError as error:
        assert "visit" in str(error)  # noqa: PT017
    else:
        assert all(picture.mode == "RGB" for picture in pictures)


def test_a_photo_is_turned_as_its_exif_says(film):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture = photo_picture("sideways.jpg", film.photo(np.rot90(RAMP), "JPEG", exif=exif))
    assert np.abs(np.asarray(picture, int) - RAMP).mean() < 4
