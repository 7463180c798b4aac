"""`session.json`: a session's label and date, and choices made beforehand."""

import json
from dataclasses import fields
from pathlib import PurePosixPath

from depscreen.errors import InputError
from depscreen.io.amounts import listed
from depscreen.io.choices import Choices, Details
from depscreen.io.file import File
from depscreen.io.parts import Content

_CHOICES = [field.name for field in fields(Choices)]
_OWN = [field.name for field in fields(Details) if field.name != "choices"]


def recognises(file: File) -> bool:
    named = PurePosixPath(file.name).name.lower() == "session.json"
    return named and '"segments"' not in file.opening and not file.opening.startswith("[")


def read(file: File) -> Content:
    from pydantic import TypeAdapter, ValidationError

    if not isinstance(written := json.loads(file.text), dict):
        raise InputError(f'{file.name} holds no fields; write them as in {{"label": "A"}}.')
    given = {key: value for key, value in written.items() if value is not None}
    if unknown := given.keys() - {*_OWN, *_CHOICES}:
        raise InputError(
            f"{file.name} has the unknown field {listed(sorted(unknown))}; "
            f"use only {', '.join(_OWN + _CHOICES)}."
        )
    try:
        details = TypeAdapter(Details).validate_python(given | {"choices": given})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"{file.name} has an unusable {fault['loc'][-1]} ({fault['msg']}); correct it."
        ) from error
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    return Content((details,), f"Session details: {', '.join(given) or 'none'}")
