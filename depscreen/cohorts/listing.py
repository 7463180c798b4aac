"""The files of a downloaded corpus, found by name, and the cells of its label tables."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

import pandas as pd

from depscreen.evaluation.scores import Sex
from depscreen.io.sources import Source
from depscreen.io.tables import read_table, to_numbers

_SEXES: dict[str, Sex] = {
    **dict.fromkeys(("female", "f", "woman", "w"), "female"),
    **dict.fromkeys(("male", "m", "man"), "male"),
}


@dataclass(frozen=True)
class Listing:
    sources: Sequence[Source]

    def matching(self, pattern: str) -> Iterator[tuple[re.Match[str], Source]]:
        """Files whose path ends in `pattern`, from the start of a name, in any letter case."""
        for source in self.sources:
            hidden = PurePosixPath(source.name).name.startswith((".", "~$"))
            if not hidden and (match := re.search(rf"(?i)(?:^|/)(?:{pattern})$", source.name)):
                yield match, source

    def first(self, pattern: str) -> Source | None:
        return next((source for _, source in self.matching(pattern)), None)

    def grouped(self, pattern: str) -> dict[str, tuple[Source, ...]]:
        """Matching files under the text of the pattern's first group."""
        groups: dict[str, tuple[Source, ...]] = defaultdict(tuple)
        for match, source in self.matching(pattern):
            groups[match[1].lower()] += (source,)
        return dict(groups)


def label_rows(source: Source, key: str, *, numbers: Sequence[str]) -> pd.DataFrame:
    """The table that has `key`. Each of `numbers` is a column of floats, NaN where absent."""
    table = read_table(source.read(), source.name, expect=[key])
    return table.assign(
        **{name: to_numbers(table[name]) if name in table else float("nan") for name in numbers}
    )


def answers_file(answers: Iterable[str]) -> Source:
    """A transcript of answers that a corpus keeps in a table, without their questions."""
    turns = [
        {"speaker": "Participant", "text": text, "start": None, "end": None} for text in answers
    ]
    return Source.from_bytes("answers.json", json.dumps({"segments": turns}).encode())


def parse_sex(cell: str, codes: Mapping[str, Sex] | None = None) -> Sex:
    """`codes` gives the meaning of a corpus's numbers, which no two corpora agree on."""
    return (_SEXES | dict(codes or {})).get(cell.lower().removesuffix(".0"), "unknown")
