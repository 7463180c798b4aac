"""A shipped pack that can score words which the pack in use could not."""

from typing import NamedTuple

from depscreen.scoring.result import Screening


class Offer(NamedTuple):
    pack: str
    reason: str


_BY_LANGUAGE = {
    "zh": Offer(
        "mandarin",
        "The transcript is in Chinese, which the mandarin models score. They learned from "
        "adolescents, read nothing but the words, and do not check them for safety.",
    )
}


def offered_pack(result: Screening) -> Offer | None:
    words, score = result.inputs.transcript, result.scores.get("text")
    offer = _BY_LANGUAGE.get(words.language) if words else None
    unscored = score is None or score.evidence is None
    return offer if offer and unscored and offer.pack != result.pack.name else None
