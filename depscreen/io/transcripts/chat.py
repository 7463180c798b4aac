"""TalkBank's CHAT format, as CLAN writes it."""

import re

from depscreen.io.file import File
from depscreen.io.parts import Content
from depscreen.io.transcripts.names import known_role
from depscreen.io.transcripts.turns import text_of, to_reading
from depscreen.session import Turn

_BULLET = re.compile(r"[\x15•][^\x15•]*[\x15•]")
_TIMES = re.compile(r"(\d+)_(\d+)[\x15•]")
_CODES = re.compile(
    r"\[[/*+<>!?-][^\]]*\]|&[=+]\S+|&-|\([\d:.]+\)|(?<!\S)\+[/\".,^+<]*(?=[.?!]|\s)|@\w+\b|[<>()]"
    r"|\b(?:yyy|www|0[a-z]*)\b(?!:)|(?<=[a-z])[:^]+(?=[a-z])|[‡„↑↓⇗↗→↘⇘≈≋⌈⌉⌊⌋°∆∇⁎]"
)
"""Retracing, events, fragments, pauses, drawls and linkers. The words that they are about stay."""

_ANALYSES = ("%mor", "%gra", "%pho", "%wor", "%xmor", "%xgra")
_REMARKS = ("%", "@Comment", "@Situation", "@Activities", "@Bck", "@Warning")


def recognises(file: File) -> bool:
    has_header = file.opening.startswith("@") or file.suffix == ".cha"
    return has_header and bool(re.search(r"(?m)^\*\w+:", file.opening))


def read(file: File) -> Content:
    names, turns, notes = {}, [], []
    for line in re.split(r"\n[ \t]*(?=[@*%])", text_of(file).strip()):
        tier, text, *_ = *re.split(r"[:\t]", line, maxsplit=1), ""
        if tier == "@Participants":
            for code, *_, role in (one.split() for one in text.split(",") if " " in one.strip()):
                names[code] = (
                    f"{code} ({role})" if known_role(role) and not known_role(code) else code
                )
        elif tier.startswith("*"):
            times_s = [int(time) / 1000 for pair in _TIMES.findall(text) for time in pair]
            start_s, end_s = (times_s[0], times_s[-1]) if times_s else (None, None)
            words = _CODES.sub("", _BULLET.sub(" ", text)).replace("_", " ")
            turns.append(Turn(words, start_s, end_s, names.get(tier[1:], tier[1:])))
        elif tier.startswith(_REMARKS) and tier not in _ANALYSES:
            notes.append(text)
    return to_reading(file, turns, "CHAT", notes=notes)
