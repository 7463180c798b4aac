"""Which reader takes a file, and which files are passed over."""

import re
from typing import Protocol

from depscreen.errors import InputError
from depscreen.io import outputs, session_json, tables
from depscreen.io.actigraphy import actilife, actiware, awd, counts_table
from depscreen.io.face import embedding, openface
from depscreen.io.file import File
from depscreen.io.limits import MAX_TRANSCRIPT_CHARACTERS
from depscreen.io.parts import Content
from depscreen.io.sound import container, sound_file
from depscreen.io.transcripts import captions, chat, elan, plain, segments, table, textgrid
from depscreen.io.transcripts.turns import as_asides, phrases
from depscreen.io.video import photo
from depscreen.session import Turn


class Reader(Protocol):
    """A module that reads one format. `read` raises `InputError` for a file that it cannot use."""

    __name__: str

    def recognises(self, file: File) -> bool: ...

    def read(self, file: File) -> Content: ...


READERS: tuple[Reader, ...] = (
    sound_file,
    container,
    photo,
    embedding,
    openface,
    session_json,
    textgrid,
    chat,
    segments,
    actiware,
    actilife,
    awd,
    table,
    counts_table,
    captions,
    elan,
    plain,
)
"""The first to recognise a file reads it: those that go by its first bytes come first."""

_UNNEEDED = {
    r"(^|/)(\.[^/]*|__macosx)(/|$)|(^|/)(~\$[^/]*|thumbs\.db|desktop\.ini)$": "A system file",
    r"hog\.(bin|txt)$|\.hog$": "HOG image features are not used",
    r"(covarep|formant|opensmile[^/]*|vgg16|densenet201)\.csv$": (
        "Ready-made voice features are not used; the voice is measured from the audio"
    ),
    r"bo[av]w_[^/]*\.csv$|cnn_resnet\.mat$": "These ready-made features are not used",
    r"_aligned/[^/]*\.(bmp|png|jpg)$|_of_details\.txt$": "A by-product of OpenFace",
    r"(^|/)((new_)?label\.txt|labels?\.(csv|xlsx)|[^/]*(train|dev|test)_split[^/]*\.csv"
    r"|detailed_[^/]*lab[^/]*\.csv)$": "Labels play no part in screening",
    r"(^|/)(read[ _-]?me|licen[cs]e)[^/]*$": "Documentation",
}
_OUTPUTS = {
    outputs.SAVED_RESULT: "A saved result; open it on the Follow-up page",
    rb'\W*"kind": ?"depscreen interview"': "An interview draft; open it on the Interview page",
    rb'\W*"format":.*"safety_checked":|.*\nPack [^\n]*, digest \w+; depscreen \d': (
        "The output of an earlier screening"
    ),
    rb'\W*"resourceType":': "A FHIR record",
    outputs.BATCH_TABLE: "The table of an earlier batch",
    rb"audio_duration: |\[[\d :-]+\] ------ ": "A by-product of aTrain",
}
"""What depscreen or a transcriber writes beside a transcript. It may quote the participant."""

_STEPS = (
    rb'\W*dateTime":[^,]*,\s*"value"|(?i:.{0,40}(date|time|minute).{0,80}[,;\t]"?steps"?[,;\t\r\n])'
)
"""A fitness tracker's export: Fitbit's JSON, or a table with a column of steps."""

_TRANSCRIPTS = ".vtt .srt .sbv .textgrid .eaf .cha .docx .odt .rtf"
_EXPECTED = {
    ".wav .flac .mp3 .m4a .ogg .opus .aac .wma .amr": "an audio file",
    ".mp4 .mov .webm .mkv .avi": "a video",
    ".zip .gz .tgz .tar": "an archive",
    _TRANSCRIPTS: "a transcript",
    ".awd": "an Actiwatch recording",
}
_GENERAL = (*tables.SUFFIXES, ".txt", ".json")
"""Suffixes that other things have too, so that in a folder such a file may well be a bystander."""

_TO_CONVERT = dict.fromkeys((".xls", ".ods", ".numbers"), "CSV or .xlsx")
_TO_CONVERT |= dict.fromkeys((".doc", ".pages"), ".docx")
_PERHAPS_TRANSCRIPTS = (".pdf", ".html", ".htm")
"""More often a report or a form, and so passed over without a warning."""
_MOST_LOOSE_CHARACTERS = 200_000
"""About four hours of talk."""


def unneeded(name: str, *, face_embedding: bool) -> str | None:
    """Why a file of this name is not even opened, or None if it has to be."""
    if name.lower().endswith(".mat") and not (face_embedding and embedding.is_named(name)):
        return "Deep face features are not used by these models"
    return next((why for pattern, why in _UNNEEDED.items() if re.search(pattern, name, re.I)), None)


def read(file: File) -> Content:
    """Read a file with the reader that recognises it. A reading without parts means "skipped"."""
    for mark, what in _OUTPUTS.items():
        if re.match(mark, file.head, re.DOTALL):
            return Content((), what)
    if re.match(_STEPS, file.head) and not counts_table.recognises(file):
        raise InputError(
            f"{file.name} is from a fitness tracker such as a Fitbit, whose steps are not activity "
            "counts; supply a research watch's export, or leave it out."
        )
    reader = next((reader for reader in READERS if file.head and reader.recognises(file)), None)
    return reader.read(file) if reader else _unrecognised(file)


def loose_words(file: File) -> tuple[Turn, ...] | None:
    """The phrases in a file that could not be used, or None if it was surely no transcript.

    They are for the safety check, which makes less of them than of questions and answers.
    """
    if not file.head:
        return None
    nothing = () if file.suffix in _TRANSCRIPTS.split() else None
    try:
        reader = next((reader for reader in READERS if reader.recognises(file)), None)
        spoken = not reader or ".transcripts." in reader.__name__ or plain.recognises(file)
        text = "\n".join(file.texts) if spoken else ""
    except Exception:  # It is being refused already, and for this.
        return nothing
    words = " ".join(phrases(text)) if len(text) <= MAX_TRANSCRIPT_CHARACTERS else text
    if len(words) > _MOST_LOOSE_CHARACTERS:
        return () if reader else nothing
    return as_asides([words]) or nothing


def _unrecognised(file: File) -> Content:
    kind = next((kind for names, kind in _EXPECTED.items() if file.suffix in names.split()), None)
    if not kind and file.suffix not in _GENERAL:
        return _of_another_kind(file)
    if not file.head:
        raise InputError(f"{file.name} is empty; export or copy it again.")
    if kind:
        raise InputError(f"{file.name} is named as {kind} but is not one; export it again.")
    if file.suffix in tables.SUFFIXES:
        fault = (
            f"{file.name} has none of the headers of a transcript (speaker or times, and text), "
            "OpenFace output or actigraphy (timestamp and activity); check its header row."
        )
    else:
        fault = f"{file.name} holds no transcript; check that it is the right file."
    if "/" not in file.name:
        raise InputError(fault)
    asides = loose_words(file) or ()
    return Content((), "Its content is of another kind", [f"Skipped: {fault}"], asides)


def _of_another_kind(file: File) -> Content:
    """Whatever its suffix, text in which someone says "I" may be an interview."""
    asides = tuple(each for each in loose_words(file) or () if re.search(r"\bI [a-z]", each.text))
    if asides or file.suffix in _TO_CONVERT:
        why = f"This format is not read; save it as {_TO_CONVERT.get(file.suffix, 'text or .docx')}"
        undone = "scored" if asides else "scored or checked"
        return Content((), why, [f"Nothing in {file.name} was {undone}. {why}."], asides)
    if file.suffix in _PERHAPS_TRANSCRIPTS:
        return Content((), "Not read or checked for safety; save a transcript as text or .docx")
    return Content((), "Not a transcript, a recording, OpenFace output or actigraphy")
