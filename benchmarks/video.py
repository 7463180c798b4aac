"""Tracking a minute of 720p video at 30 frames a second, in which a drawn face sways.

No other tracker is run. Decoding the frames, which any tracker must do, gives the floor.
"""

import time
from pathlib import Path

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from benchmarks.timing import once, peak_gb, quick, row
from depscreen.media.face.track_csv import write_track

LENGTH_S, RATE = 15 if quick() else 60, 30
_FEATURES = [  # centre, radii and colour, in the order of drawing
    ((0, -30), (132, 160), (60, 40, 20)),
    ((0, 10), (108, 144), (230, 190, 160)),
    *(((across, -24), (30, 16), (240, 235, 230)) for across in (-46, 46)),
    *(((across, -24), (13, 13), (50, 35, 25)) for across in (-46, 46)),
    *(((across, -56), (32, 5), (60, 40, 20)) for across in (-46, 46)),
    ((0, 42), (24, 8), (170, 125, 105)),
    ((0, 88), (40, 10), (150, 70, 70)),
]


def write_video(path: Path) -> None:
    wall = np.random.default_rng(0).integers(60, 200, (200, 340, 3), np.uint8)
    scene = Image.fromarray(wall).resize((1360, 800))
    for centre, radii, colour in _FEATURES:
        middle = np.add(centre, (680, 400))
        ImageDraw.Draw(scene).ellipse([*(middle - radii), *(middle + radii)], colour)
    levels = np.asarray(scene.filter(ImageFilter.GaussianBlur(2)))
    with av.open(path, "w") as output:
        track = output.add_stream("libx264", RATE, {"preset": "veryfast"}, width=1280, height=720)
        for number in range(LENGTH_S * RATE):
            left, top = (round(40 + 40 * np.sin(number / period)) for period in (20, 31))
            picture = levels[top : top + 720, left : left + 1280].copy()
            output.mux(track.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
        output.mux(track.encode(None))


def run(reference: Path) -> None:
    video = reference.with_name(f"face-{LENGTH_S}.mp4")
    if not video.exists():
        write_video(video)
    faces, start_s = [], time.process_time()
    wall_s = once(lambda: faces.extend(write_track(video, video.with_suffix(".csv"))))
    row(
        f"{LENGTH_S} s of 720p",
        wall_s,
        f"{LENGTH_S / wall_s:.1f}× real time",
        f"{time.process_time() - start_s:.1f} s of CPU",
        f"{faces[0].rows.valid.mean():.0%} tracked",
        f"{peak_gb():.2f} GB",
    )
    row("decoding alone, by PyAV", once(lambda: _decode(video)))


def _decode(video: Path) -> None:
    with av.open(video) as file:
        file.streams.video[0].thread_type = "AUTO"
        for _ in file.decode(video=0):
            pass
