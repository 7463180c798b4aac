"""Each row's questionnaire total, from a column of totals or from the items."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from depscreen.cohorts import headings
from depscreen.cohorts.labelling import Labelling, unsure
from depscreen.errors import ChoiceNeeded, InputError
from depscreen.evaluation.severity import HIGHEST
from depscreen.io.tables import to_numbers
from depscreen.language.questionnaire import items_in
from depscreen.language.spelling import Speech
from depscreen.scoring.phq import ANSWERS, CUT_OFF, Phq
from depscreen.session import Turn

_ITEM_COUNTS = (8, 9)
_HIGHEST_ANSWER = len(ANSWERS) - 1
_BELOW_MISSING_CODES = 776
"""Studies write 777, 888 and 999 for a score that they lack."""
_ROWS_THAT_HOLD_A_ZERO = 5
_ROUNDING = 0.5


@dataclass(frozen=True)
class Totals:
    """A row each: the total, NaN if there is none, and what is wrong with it, if anything."""

    scale: str
    cut_off: float
    values: list[float]
    faults: list[str]
    origin: str


def read_totals(table: pd.DataFrame, sheet: str, labelling: Labelling) -> Totals | None:
    """None where the sheet has labels, and no score that is recognised or asked for."""
    column, items = _choose(table, sheet, labelling)
    if not (column or items):
        if _has_labels(table) and labelling.cut_off is None:
            return None
        raise _which_column(table, sheet, [name for name in table if _is_numeric(table[name])])
    scale = _scale(column, items, labelling)
    values, faults = [math.nan] * len(table), [""] * len(table)
    if items:
        values, faults = _sums(table[items], sheet, phq=headings.is_phq(scale))
    if column:
        for row, total in enumerate(to_numbers(table[column]).tolist()):
            if not math.isnan(total):
                values[row], faults[row] = total, _check(total, values[row], scale)
    origin = headings.shown(column) if column else f"the sum of {_span(items, ' to ')}"
    cut_off = CUT_OFF if labelling.cut_off is None else labelling.cut_off
    return Totals(scale, cut_off, values, faults, origin)


def _has_labels(table: pd.DataFrame) -> bool:
    return any((table[name] != "").any() for name in headings.headed(table, headings.LABEL))


def _choose(table: pd.DataFrame, sheet: str, labelling: Labelling) -> tuple[str | None, list[str]]:
    """The column of totals and the columns of items. Either may be missing."""
    columns: list[str] = list(table)
    if typed := labelling.score_column:
        if ":" not in typed or typed.strip().lower() in columns:
            return headings.named(columns, typed, sheet), []
        if offered := [group for group in _item_groups(columns) if _span(group, ":") == typed]:
            return None, offered[0]  # A question's wording may hold a colon of its own.
        first, last = (
            columns.index(headings.named(columns, n, sheet)) for n in typed.split(":", 1)
        )
        return None, columns[first : last + 1]
    groups = _item_groups(columns) if headings.is_phq(labelling.scale or "phq") else []
    rest = [name for name in columns if not any(name in group for group in groups)]
    totals = headings.headed(rest, headings.total_of(labelling.scale))
    totals = [name for name in totals if (table[name] != "").any()]
    groups = [group for group in groups if "phq" in " ".join(group) or _by_wording(group)]
    if len(totals) > 1 or len(groups) > 1:
        raise _which_column(table, sheet, totals)
    return next(iter(totals), None), next(iter(groups), [])


def _item_groups(columns: list[str]) -> list[list[str]]:
    """Runs of 8 or 9 numbered or lettered columns, or those that quote the PHQ's items."""
    numbered: dict[str, dict[int, str]] = defaultdict(dict)
    names = [headings.plain(headings.shown(column)) for column in columns]
    for column, name in zip(columns, names, strict=True):
        if match := re.fullmatch(r"(phq\d*)([a-i])", name):
            numbered[match[1]]["abcdefghi".index(match[2]) + 1] = column
        elif match := re.fullmatch(r"(.*?)0?([1-9])(\D*)", name):
            before, number, after = match.groups()
            # The PHQ-9 has a tenth question. An eleventh is some longer questionnaire's.
            if before == "phq9" or f"{before}11{after}" not in names:
                numbered[f"{before} {after}"][int(number)] = column
    return _by_wording(columns) or _complete(numbered.values())


def _by_wording(columns: list[str]) -> list[list[str]]:
    """The columns of each time that the PHQ's items are asked."""
    runs: list[dict[int, str]] = [{}]
    for column in columns:
        items = items_in(Speech([Turn(column.splitlines()[-1])]).plain)
        if len(items) == 1 and (item := items.pop()) < max(_ITEM_COUNTS):
            if item + 1 in runs[-1]:
                runs.append({})
            runs[-1][item + 1] = column
    return _complete(runs)


def _complete(runs: Iterable[dict[int, str]]) -> list[list[str]]:
    """The columns of each run that has the first 8 or all 9 items, in the items' order."""
    whole = (run for run in runs if len(run) in _ITEM_COUNTS and len(run) == max(run))
    return [[run[number] for number in sorted(run)] for run in whole]


def _is_numeric(cells: pd.Series) -> bool:
    return to_numbers(cells).nunique() > 1


def _span(items: list[str], between: str) -> str:
    return headings.shown(items[0]) + between + headings.shown(items[-1])


def _which_column(table: pd.DataFrame, sheet: str, columns: list[str]) -> InputError:
    others = headings.headed(table, f"{headings.ID}|{headings.AGE}|{headings.SEX}")
    groups = _item_groups(list(table))
    others += [name for group in groups for name in group]
    names = [headings.shown(name) for name in columns if name not in others]
    names = sorted([*names, *(_span(g, ":") for g in groups)], key=lambda name: "phq" not in name)
    if not names:
        return InputError(f"{sheet} needs a column named label or phq, with values.")
    question = f"Which column of {sheet} holds the score to learn from?"
    return unsure("score_column", question, {name: name for name in names})


def _scale(column: str | None, items: list[str], labelling: Labelling) -> str:
    """The questionnaire's name. Only the PHQ-8 and PHQ-9 are known without being told."""
    heading = headings.shown(column or items[0])
    phq = re.search(r"phq(?:[\W_]?([89])|(?![\W_]?\d))", heading)
    scale = labelling.scale or ""
    if headings.is_phq(scale):
        scale = headings.plain(scale).upper().replace("Q8", "Q-8").replace("Q9", "Q-9")
    elif not scale and len(items) in _ITEM_COUNTS and ("phq" in heading or _by_wording(items)):
        scale = f"PHQ-{len(items)}"
    elif not scale and phq:
        scale = f"PHQ-{phq[1]}" if phq[1] else "PHQ"
    if not headings.is_phq(scale) and labelling.cut_off is None:
        raise ChoiceNeeded(
            "scale",
            f"Which questionnaire is {heading} from, and from what score is someone depressed?",
            {},
            "Say so with --scale NAME and --cut-off N.",
        )
    return scale or heading


def _sums(items: pd.DataFrame, sheet: str, *, phq: bool) -> tuple[list[float], list[str]]:
    """Another questionnaire's total needs every item; the PHQ has its own rule for missing ones."""
    answers = items.apply(_answers)
    if not (phq and len(items.columns) in _ITEM_COUNTS):
        return answers.sum(axis=1, skipna=False).tolist(), [""] * len(items)
    if len(answers.dropna()) >= _ROWS_THAT_HOLD_A_ZERO and not (answers == 0).any(axis=None):
        if not (answers == _HIGHEST_ANSWER + 1).any(axis=None):
            raise InputError(
                f"No PHQ item in {sheet} is 0 or 4, so they may be coded from 1. Export the "
                "answers as text, or name a column of totals with --score-column."
            )
        answers -= 1  # Qualtrics numbers the choices from 1 unless it is told otherwise.
    values, faults = [], []
    for row in answers.to_numpy().tolist():
        if not all(math.isnan(answer) or answer in range(_HIGHEST_ANSWER + 1) for answer in row):
            total, fault = None, f"One of its PHQ items is not from 0 to {_HIGHEST_ANSWER}."
        else:
            given = Phq(answers=tuple(None if math.isnan(each) else int(each) for each in row))
            total = given.total
            begun = total is None and given.missing < len(row)
            fault = f"{given.missing} of its PHQ items are empty, too many for a total." * begun
        values.append(math.nan if total is None else float(total))
        faults.append(fault)
    return values, faults


def _answers(cells: pd.Series) -> pd.Series:
    """Numbers, or the PHQ's choices in words. Qualtrics writes -99 for a question passed over."""
    answers = to_numbers(cells).replace(-99, math.nan)
    for value, choice in enumerate(ANSWERS):
        wording = choice.lower().replace("half the", "half (?:of )?the")
        answers = answers.mask(cells.str.contains(wording, case=False), value)
    return answers


def _check(total: float, from_items: float, scale: str) -> str:
    """A total may lie a little under its items', where it took a missing one for 0."""
    highest = HIGHEST.get(scale.upper(), _BELOW_MISSING_CODES)
    if total < 0 or total > highest:
        limit = f"lie between 0 and {highest}" if scale.upper() in HIGHEST else "be a true score"
        return f"Its {scale} is {total:g}, and must {limit}."
    if total - from_items > _ROUNDING or from_items - total > 2 * _HIGHEST_ANSWER:
        return f"Its {scale} is {total:g}, but its items come to {from_items:g}. Correct one."
    return ""
