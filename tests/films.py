"""Small videos and photos, made from the sample clips."""

import io
import os
from fractions import Fraction
from itertools import islice
from types import SimpleNamespace

import av
import numpy as np
import pytest
from PIL import Image

from depscreen.media.face import model_file


def video(pictures, *, rate=10, times_s=None, sound=None, kind=("mp4", "libx264"), **settings):
    """`settings` are the encoder's, and `rotation` the turn that the file asks a player for."""
    stream, (container, codec) = io.BytesIO(), kind
    with av.open(stream, "w", format=container) as output:
        track = output.add_stream(codec, rate=rate)
        track.codec_context.height, track.codec_context.width = np.shape(pictures[0])[:2]
        if codec == "libx264":
            track.codec_context.options = {"preset": "ultrafast", "crf": "16"}
        if times_s is not None:
            track.time_base = track.codec_context.time_base = Fraction(1, 1000)
        if rotation := settings.pop("rotation", 0):
            track.set_display_rotation(rotation)
        for name, value in settings.items():
            setattr(track.codec_context, name, value)
        if sound is not None:
            audio = output.add_stream("aac", 16_000, layout="mono")
            samples = av.AudioFrame.from_ndarray(np.float32(sound)[None], "flt", "mono")
            samples.sample_rate, samples.pts = 16_000, 0
            output.mux(audio.encode(samples) + audio.encode(None))
        for index, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(np.array(picture), format="rgb24")
            if times_s is not None:
                frame.pts, frame.time_base = round(1000 * times_s[index]), Fraction(1, 1000)
            output.mux(track.encode(frame))
        output.mux(track.encode(None))
    return stream.getvalue()


def photo(picture, kind="PNG", **options):
    stream = io.BytesIO()
    Image.fromarray(np.array(picture)).save(stream, kind, **options)
    return stream.getvalue()


@pytest.fixture(scope="session")
def film():
    return SimpleNamespace(video=video, photo=photo)


@pytest.fixture(scope="session", autouse=True)
def _face_model_from_disk(request, tmp_path_factory):
    """No test asks Google or the user's cache for the model. Commands inherit the folder."""
    cache = tmp_path_factory.mktemp("user-cache")
    with pytest.MonkeyPatch.context() as patch:
        models = request.config.rootpath.parent / "shared" / "data" / "models"
        patch.setenv("DEPSCREEN_MODELS", os.environ.get("DEPSCREEN_MODELS", str(models)))
        patch.setattr(model_file, "URL", (models / "absent").as_uri())
        patch.setattr(model_file, "user_cache_path", lambda _: cache)
        yield


@pytest.fixture(scope="session")
def clips(data):
    """Small pictures: two men in one chair, and a woman who turns and begins to smile."""

    def read(name):
        with av.open(data / "samples" / "video" / f"{name}.mp4") as container:
            frames = islice(container.decode(video=0), 10)
            return [frame.to_ndarray(width=360, height=240, format="rgb24") for frame in frames]

    with av.open(data / "samples" / "video" / "WolfgangLanger_Pexels.mp4") as container:
        frames = islice(container.decode(video=0), 210, 400, 8)
        woman = [frame.to_ndarray(format="rgb24")[:, 280:] for frame in frames]
    return SimpleNamespace(
        first=read("subj01_timepoint01"),
        second=read("subj02_timepoint01"),
        woman=woman,
    )
