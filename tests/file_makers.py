"""Small invented files of every format, and ways to read them without touching the disk."""

import io
import tarfile
import zipfile
from types import SimpleNamespace

import av
import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import soundfile

from depscreen.intake.assemble import Choices, read_session
from depscreen.intake.files import read_files
from depscreen.io.sources import Source
from depscreen.session import AU_INTENSITY, AU_PRESENCE, GAZE_ANGLE, GAZE_VECTOR, LOCATION, ROTATION


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def _sources(files):
    return [Source.from_bytes(name, _bytes(content)) for name, content in files.items()]


@pytest.fixture(scope="session")
def take():
    """Files, as a mapping of names to text or bytes, read into an `Intake`."""
    return lambda files, **options: read_files(_sources(files), **options)


@pytest.fixture(scope="session")
def load():
    """The same, assembled into a `Session`."""
    return lambda files, **choices: read_session(_sources(files), Choices(**choices))


def voice(seconds=4.0, rate=16_000, *, seed=0):
    """A 220 Hz tone whose loudness wanders, differently for each seed."""
    times = np.arange(round(seconds * rate)) / rate
    knots = np.random.default_rng(seed).uniform(0.05, 0.4, int(seconds * 2) + 2)
    return np.interp(times * 2, np.arange(len(knots)), knots) * np.sin(2 * np.pi * 220 * times)


def sound(samples, rate=16_000, kind="WAV", subtype=None):
    buffer = io.BytesIO()
    soundfile.write(buffer, samples, rate, subtype, format=kind)
    return buffer.getvalue()


def encoded(samples, rate, container, codec, *, pictures=0):
    buffer = io.BytesIO()
    with av.open(buffer, "w", container) as output:
        audio = output.add_stream(codec, rate, layout="mono")
        if pictures:
            video = output.add_stream("mpeg4", 1, width=64, height=48)
            for _ in range(pictures):
                grey = np.full((48, 64, 3), 128, np.uint8)
                output.mux(video.encode(av.VideoFrame.from_ndarray(grey, "rgb24")))
            output.mux(video.encode(None))
        frame = av.AudioFrame.from_ndarray(np.float32(samples)[None], "flt", "mono")
        frame.sample_rate, frame.pts = rate, 0
        output.mux(audio.encode(frame) + audio.encode(None))
    return buffer.getvalue()


def face_table(frames=30, *, fps=30.0, seed=0, landmarks=False):
    """OpenFace 2's columns. A landmark's value is its frame, plus 1000 for each axis before it."""
    random = np.random.default_rng(seed)
    numbers = np.arange(1, frames + 1)
    columns = {"frame": numbers, "face_id": 0, "timestamp": ((numbers - 1) / fps).round(3)}
    columns |= {"confidence": 0.98, "success": 1}
    for name in GAZE_VECTOR + GAZE_ANGLE + LOCATION + ROTATION:
        columns[name] = random.uniform(-0.4, 0.4, frames).round(3) - name.endswith("_z")
    for place, axis in enumerate("xyXYZ" if landmarks else ""):
        columns |= {f"{axis}_{point}": numbers + 1000 * place for point in range(68)}
    columns |= {name: random.uniform(0, 5, frames).round(2) for name in AU_INTENSITY}
    columns |= {name: random.integers(0, 2, frames) for name in AU_PRESENCE}
    return pd.DataFrame(columns)


def spaced(table):
    return table.to_csv(index=False).replace(",", ", ")


def counts_table(start="2024-03-04 23:00", epochs=120, epoch="60s"):
    times = pd.date_range(start, periods=epochs, freq=epoch)
    return pd.DataFrame({"timestamp": times, "activity": np.arange(epochs) * 13 % 1700})


def workbook(*sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(list(row))
    book.save(buffer)
    return buffer.getvalue()


def document(paragraphs=(), rows=()):
    content, buffer = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        content.add_paragraph(paragraph)
    table = content.add_table(0, len(rows[0])) if rows else None
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    content.save(buffer)
    return buffer.getvalue()


def textgrid(tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", "xmin = 0", "xmax = 20"]
    lines += ["tiers? <exists>", f"size = {len(tiers)}", "item []:"]
    for number, (name, intervals) in enumerate(tiers.items(), 1):
        lines += [f"item [{number}]:", 'class = "IntervalTier"', f'name = "{name}"']
        lines += ["xmin = 0", "xmax = 20", f"intervals: size = {len(intervals)}"]
        for index, (start, end, text) in enumerate(intervals, 1):
            lines += [f"intervals [{index}]:", f"xmin = {start}", f"xmax = {end}"]
            lines += [f'text = "{text}"']
    return "\n".join(lines) + "\n"


def daic(*rows):
    lines = ["\t".join(map(str, row)) + "\n" for row in rows]
    return "start_time\tstop_time\tspeaker\tvalue\n" + "".join(lines)


def packed(files, kind="zip"):
    buffer = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        with tarfile.open(fileobj=buffer, mode="w:gz" if kind == "tar.gz" else "w") as archive:
            for name, content in files.items():
                member = tarfile.TarInfo(name)
                member.size = len(_bytes(content))
                archive.addfile(member, io.BytesIO(_bytes(content)))
    return buffer.getvalue()


@pytest.fixture(scope="session")
def make():
    """The makers of files above."""
    makers = (voice, sound, encoded, face_table, spaced, counts_table, workbook, document)
    return SimpleNamespace(**{one.__name__: one for one in (*makers, textgrid, daic, packed)})
