"""MMPsy: adolescents' spoken answers in Mandarin, transcribed, with their PHQ-9."""

import json
from typing import Any

from depscreen.cohorts.cohort import Cohort, Recording
from depscreen.cohorts.listing import Listing, answers_file
from depscreen.errors import InputError
from depscreen.io.tables import decode
from depscreen.models.card import Corpus
from depscreen.scoring.phq import CUT_OFF

MMPSY = Corpus(
    name="MMPsy",
    outcome="PHQ-9 ≥ 10",
    population="Adolescents in China, who answered a program's questions aloud in Mandarin.",
    terms="Qin et al. (arXiv:2408.12088); MIT",
    scale="PHQ-9",
)


def read(listing: Listing) -> Cohort | None:
    source = listing.first(r"wav_select\.json")
    if source is None:
        return None
    try:
        return Cohort.of(MMPSY, [_recording(each) for each in json.loads(decode(source.read()))])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{source.name} is not as MMPsy published it; fetch it again.") from error


def _recording(person: dict[str, Any]) -> Recording:
    score = float(person["phq-label"]["score"])
    answers = answers_file(person["audios"].values())
    return Recording(person["user_id"], int(score >= CUT_OFF), (answers,), severity=score)
