"""All that one browser session holds. Nothing here is shared, cached or written to disk."""

import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from depscreen.intake.files import Intake
from depscreen.intake.interview import Interview
from depscreen.io.choices import Choices
from depscreen.models.card import PackCard
from depscreen.models.pack import Pack, load_pack
from depscreen.scoring.outcome import Settings
from depscreen.scoring.phq import TOPICS
from depscreen.scoring.result import Screening
from depscreen.session import Session, Transcript

if TYPE_CHECKING:
    import pandas as pd

    from depscreen.scoring.caseload import Case

_numbers = itertools.count()
_PERSONAL = ("label", "note", "phq", "date", "conversation")


def fresh_number() -> int:
    """For a widget's key: under a new one, the widget forgets what it held."""
    return next(_numbers)


@dataclass(eq=False)
class Visit:
    """One person's files, answers and result. A new person gets a new `Visit`.

    `record` holds what the clinician typed for them. `draft` is a machine transcript still being
    checked. `opened` marks a result that came without its files, and `case` is its row in
    the caseload. `phq_answers` remembers items that are out of view, and `draft_rows` the rows
    that the table of corrections began with. `traces` and `preview` keep costly drawings.
    """

    intake: Intake = field(default_factory=Intake)
    choices: Choices = field(default_factory=Choices)
    record: dict[str, Any] = field(default_factory=dict)
    interview: Interview | None = None
    sample: bool = False
    pack: str | None = None
    opened: bool = False
    case: "Case | None" = None
    draft: Transcript | None = None
    session: Session | None = None
    result: Screening | None = None
    phq_answers: list[int | None] = field(default_factory=lambda: [None] * len(TOPICS))
    draft_rows: "pd.DataFrame | None" = None
    traces: dict[str, list[Any]] = field(default_factory=dict)
    preview: tuple[object, list[bytes]] = (None, [])
    uncounted_charts: bool = False
    offset_s: float = 0.0
    number: int = field(default_factory=fresh_number)

    @property
    def occupied(self) -> bool:
        return bool(self.intake) or self.opened

    def void(self) -> None:
        """Forget the result, because what it rests on has changed."""
        self.session = self.result = self.draft_rows = None
        self.traces, self.preview = {}, (None, [])

    def change(self, intake: Intake) -> None:
        """Take other files. Earlier answers about who is who may not hold for them."""
        self.intake, self.choices, self.draft = intake, Choices(), None
        self.void()


@dataclass
class Workspace:
    """`settings` are the clinic's, and outlast a visit.

    `waiting` holds files whose owner is not yet known, and `put_aside` the session that was open
    before a saved result.
    """

    visit: Visit = field(default_factory=Visit)
    waiting: Visit | None = None
    put_aside: Visit | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    pack: str = "starter"
    interview: Interview = field(default_factory=Interview)
    cases: list["Case"] = field(default_factory=list)
    saved: list[Screening] = field(default_factory=list)
    typed: dict[str, Any] = field(default_factory=dict)
    uploads: int = field(default_factory=fresh_number)
    _held: set[Visit] = field(default_factory=set)

    def sweep(self) -> None:
        """Empty the visits that are over.

        Streamlit keeps every callback that it was ever given, so dropping a visit frees nothing.
        """
        current = {visit for visit in (self.visit, self.waiting, self.put_aside) if visit}
        for visit in self._held - current:
            vars(visit).update(vars(Visit()))
        self._held = current

    def clear(self) -> None:
        self.sweep()
        vars(self).update(vars(Workspace(_held=self._held)))
        self.sweep()

    def load_pack(self) -> Pack:
        return load_pack(self.visit.pack or self.pack)

    def in_force(self) -> tuple[PackCard, Settings]:
        """The result's own pack and settings; with no result, those that the next will get."""
        if result := self.visit.result:
            return result.pack, result.settings
        return self.load_pack().card, Settings(**self.settings)

    def set(self, name: str, value: Any) -> None:
        """Change a setting, or a detail of this person's record. No model is rerun."""
        (self.visit.record if name in _PERSONAL else self.settings)[name] = value
        if self.visit.result:
            self.visit.result = self.visit.result.replace(**{name: value})
            if self.visit.case:
                self.visit.case.result = self.visit.result

    def receive(self, intake: Intake, interview: Interview | None = None) -> None:
        """Take new files, or hold them until the user says whose they are.

        A sample simply gives way, unless none of the files can be used.
        """
        arrival = Visit(intake, interview=interview)
        if self.waiting:
            arrival = Visit(
                self.waiting.intake + intake, interview=interview or self.waiting.interview
            )
        if self.visit.occupied and not (self.visit.sample and intake):
            self.waiting = arrival
        else:
            self.begin(arrival)

    def begin(self, visit: Visit) -> None:
        self.visit, self.waiting, self.put_aside = visit, None, None

    def add_waiting(self) -> None:
        """The waiting files are this person's too. A revised interview replaces its old files."""
        if arrival := self.waiting:
            visit, self.waiting = self.visit, None
            draft, intake = visit.draft, visit.intake
            if arrival.interview:
                intake, visit.interview = (
                    intake.without(f"{arrival.interview.name}.wav"),
                    arrival.interview,
                )
            visit.change(intake + arrival.intake)
            visit.draft = None if arrival.intake.audio or arrival.intake.transcript else draft

    def reopen_interview(self) -> None:
        self.interview = (self.visit.interview or Interview()).model_copy(deep=True)

    def revise_answer(self, number: int, name: str, value: object) -> None:
        setattr(self.interview.answers[number - 1], name, value)

    def drop_waiting(self) -> None:
        if self.waiting and self.waiting.interview and not self.interview.begun:
            self.interview = self.waiting.interview
        self.waiting = None

    def open(self, result: Screening, case: "Case | None" = None) -> None:
        """Look at a result that has no files. An uploaded session is put aside, not lost."""
        self.drop_waiting()
        if self.visit.intake and not self.visit.sample:
            self.put_aside = self.visit
        self.visit = Visit(result=result, opened=True, case=case)
