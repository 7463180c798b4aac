"""The base of everything that is stored as JSON, and the names shared across layers."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from depscreen.errors import InputError

Modality = Literal["text", "speech", "face_measures", "face", "motion", "expression", "joint"]
"""What a model reads. A network reads the `face` frame by frame, and `face_measures` are a few
averages of it. A `joint` model reads text, speech and face together."""

Fusion = Literal["evidence", "soft_vote"]
CareSetting = Literal["general", "specialist"]
Conversation = Literal["relaxed", "clinical"]
Decision = Literal["positive", "negative", "inconclusive"]


class Stored(BaseModel):
    """An immutable record that refuses unknown fields, NaN and infinity."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


Record = TypeVar("Record", bound=BaseModel)


def validated(record: type[Record], fields: Mapping[str, object]) -> Record:
    """Build a record from a user's values, or say which one it cannot take."""
    try:
        return record.model_validate(fields)
    except ValidationError as error:
        problem = error.errors()[0]
        place = " ".join(map(str, problem["loc"]))
        reason = problem["msg"].replace("Input should", "it should")
        if problem["type"] == "extra_forbidden":
            reason = f"the choices are {', '.join(record.model_fields) or 'none'}"
        raise InputError(f"Cannot use {place}={problem['input']!r}: {reason}.") from error
