import io
from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from depscreen.errors import InputError
from depscreen.io.video.faces import read_photo_faces, read_video_faces
from depscreen.io.video.frames import MAX_PICTURES, photo_picture, video_pictures


def drawn_face(skin, hair, wall):
    """A face plain enough to draw, and face enough for the detector."""
    picture = np.full((240, 240, 3), wall, np.uint8)
    dark, shade = ([level * share for level in skin] for share in (0.3, 0.7))
    ellipses = [((120, 105), (66, 80), hair), ((120, 125), (54, 72), skin)]
    for across in (97, 143):
        ellipses += [((across, 108), (17, 11), shade), ((across, 109), (10, 5), dark)]
        ellipses += [((across, 96), (16, 2), dark)]
    ellipses += [((120, 142), (12, 4), shade), ((120, 164), (20, 5), dark)]
    for centre, axes, colour in ellipses:
        cv2.ellipse(picture, centre, axes, 0, 0, 360, colour, -1)
    return cv2.GaussianBlur(picture, (0, 0), 2.5)


PALE = drawn_face((230, 190, 160), (60, 40, 20), (90, 120, 170))
DARK = drawn_face((150, 100, 70), (20, 20, 20), (220, 220, 190))
WALL = np.full_like(PALE, 128)


def video(pictures, *, rate=3, container="mp4", codec="libx264", rotation=0, **settings):
    stream = io.BytesIO()
    with av.open(stream, "w", format=container) as output:
        track = output.add_stream(codec, rate=rate)
        track.height, track.width = pictures[0].shape[:2]
        for name, value in settings.items():
            setattr(track.codec_context, name, value)
        if rotation:
            track.set_display_rotation(rotation)
        for picture in pictures:
            output.mux(track.encode(av.VideoFrame.from_ndarray(picture.copy(), format="rgb24")))
        output.mux(track.encode(None))
    return stream


def photo(picture, kind="PNG", **options):
    stream = io.BytesIO()
    Image.fromarray(picture).save(stream, kind, **options)
    return stream.getvalue()


def is_pale(face):
    return (face.crops[:, 24:30, 20:28].mean(axis=(1, 2)) > 150).tolist()


@pytest.mark.parametrize(
    ("container", "codec"), [("mp4", "libx264"), ("webm", "libvpx"), ("avi", "mpeg4")]
)
def test_one_face_is_sampled_three_times_a_second(container, codec):
    stream = video([PALE] * 12 + [WALL] * 4, rate=12, container=container, codec=codec)
    (face,) = read_video_faces(stream, "clip")
    assert face.times_s == pytest.approx([0, 1 / 3, 2 / 3], abs=0.09)
    assert (face.crops.shape, face.searched, face.face_id) == ((3, 48, 48), 4, 0)


def test_two_people_shown_in_turn_in_one_spot_stay_apart():
    first, second = read_video_faces(video([DARK] * 3 + [PALE] * 2 + [DARK] * 2 + [PALE]), "call")
    assert (is_pale(first), is_pale(second)) == ([False] * 5, [True] * 3)
    assert second.times_s * 3 == pytest.approx([3, 4, 7])


def test_two_people_who_swap_places_stay_apart():
    pictures = [np.hstack([PALE, DARK])] * 2 + [np.hstack([DARK, PALE])]
    faces = read_video_faces(video(pictures), "call")
    assert sorted(map(is_pale, faces)) == [[False] * 3, [True] * 3]


def test_twins_side_by_side_are_two_people():
    faces = read_video_faces(video([np.hstack([PALE, PALE])] * 3), "call")
    assert [(face.face_id, len(face.crops)) for face in faces] == [(0, 3), (1, 3)]


def test_a_small_face_that_joins_late_is_found():
    corner = WALL.copy()
    corner[:60, :60] = DARK[::4, ::4]
    pictures = [np.hstack([PALE, WALL])] * 3 + [np.hstack([PALE, corner])] * 8
    assert [is_pale(face)[0] for face in read_video_faces(video(pictures), "call")] == [True, False]


def test_a_face_in_one_frame_only_is_dropped():
    assert read_video_faces(video([WALL, PALE, WALL, WALL]), "room") == []


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_phone_held_sideways_is_turned_upright(quarters):
    stream = video([np.rot90(PALE, -quarters)], rotation=90 * quarters)
    ((_, picture),) = video_pictures(stream, "phone")
    assert np.abs(picture.astype(int) - PALE).mean() < 4


def test_pixels_that_are_not_square_are_stretched():
    stream = video([PALE[:, ::2]], sample_aspect_ratio=Fraction(2))
    ((_, picture),) = video_pictures(stream, "camcorder")
    assert picture.shape == PALE.shape


@pytest.mark.parametrize("key_frame_every", [20, 10_000])
def test_a_long_video_gives_a_bounded_number_of_pictures_from_end_to_end(key_frame_every):
    count = 6000
    ramp = [np.full((16, 16, 3), frame * 250 // count, np.uint8) for frame in range(count)]
    stream = video(ramp, rate=2, gop_size=key_frame_every, options={"sc_threshold": "0"})
    times_s, pictures = map(np.array, zip(*video_pictures(stream, "call"), strict=True))
    assert 200 < len(times_s) <= MAX_PICTURES
    assert np.diff([0, *times_s, count / 2]).max() < 30
    assert pictures.mean(axis=(1, 2, 3)) == pytest.approx(times_s * 500 / count, abs=6)


def test_sound_in_a_video_container_has_no_faces():
    stream = io.BytesIO()
    with av.open(stream, "w", format="mp4") as output:
        track = output.add_stream("aac", rate=16_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(np.zeros((1, 4096), np.float32), "fltp", "mono")
        frame.sample_rate = 16_000
        output.mux(track.encode(frame) + track.encode(None))
    assert read_video_faces(stream, "voice.mp4") == []


@pytest.mark.parametrize("content", [b"", b"text", b"ffconcat version 1.0\nfile other.mp4\n"])
def test_what_is_not_a_video_or_a_photo_is_refused_by_name(content):
    with pytest.raises(InputError, match=r"visit\.mp4"):
        read_video_faces(io.BytesIO(content), "visit.mp4")
    with pytest.raises(InputError, match=r"visit\.jpg"):
        read_photo_faces([("visit.jpg", content)])


SMALL = [PALE[::8, ::8]] * 6
FILES = {
    "mp4": video(SMALL).getvalue(),
    "webm": video(SMALL, container="webm", codec="libvpx").getvalue(),
    **{kind: photo(SMALL[0], kind) for kind in ("JPEG", "PNG", "WEBP")},
}


@pytest.mark.parametrize("kind", FILES)
@given(share=st.floats(0, 1), damage=st.none() | st.binary(min_size=1, max_size=8))
def test_a_cut_or_damaged_file_is_read_or_refused(kind, share, damage):
    whole = FILES[kind]
    place = int(share * len(whole))
    content = whole[:place] + (damage + whole[place + len(damage) :] if damage else b"")
    try:
        if kind.isupper():
            pictures = [photo_picture("broken", content)]
        else:
            pictures = [picture for _, picture in video_pictures(io.BytesIO(content), "broken")]
    except InputError as error:
        assert "broken" in str(error)  # noqa: PT017
    else:
        assert all(picture.shape[2] == 3 for picture in pictures)


def test_photos_of_one_face_are_one_person_whatever_their_format_or_orientation():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    photos = [
        ("sideways.jpg", photo(np.rot90(PALE), "JPEG", exif=exif)),
        ("room.png", photo(WALL)),
        ("grey.png", photo(cv2.cvtColor(PALE, cv2.COLOR_RGB2GRAY))),
        ("web.webp", photo(PALE, "WEBP")),
    ]
    (face,) = read_photo_faces(photos)
    assert (is_pale(face), face.times_s, face.searched) == ([True] * 3, None, 4)


def test_a_companion_in_a_photo_is_another_person():
    faces = read_photo_faces([("alone", photo(PALE)), ("both", photo(np.hstack([DARK, PALE])))])
    assert list(map(is_pale, faces)) == [[True, True], [False]]


def test_a_photo_of_one_pixel_has_no_face():
    assert read_photo_faces([("dot.png", photo(WALL[:1, :1]))]) == []


def test_two_real_people_in_the_same_chair_stay_apart(data):
    pictures = []
    for name in ("subj01_timepoint01.mp4", "subj02_timepoint01.mp4"):
        with (data / "samples" / "video" / name).open("rb") as stream:
            pictures.append([picture[::2, ::2] for _, picture in video_pictures(stream, name)])
    first, second = (each[::4] for each in pictures)
    faces = read_video_faces(video([*first[:2], *second, *first[2:]]), "call")
    frames = sorted(np.rint(face.times_s * 3).tolist() for face in faces)
    assert frames == [[0, 1, 6, 7], [2, 3, 4, 5]]
