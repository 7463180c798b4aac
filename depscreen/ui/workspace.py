"""All that one browser session holds. Nothing here is shared, cached or written to disk."""

import datetime as dt
import itertools
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from depscreen.errors import DepscreenError, InputError
from depscreen.intake.files import Intake
from depscreen.intake.interview import Interview
from depscreen.io.choices import Choices
from depscreen.models.card import PackCard
from depscreen.models.pack import SHIPPED, Pack, load_pack
from depscreen.scoring.outcome import Settings
from depscreen.scoring.phq import TOPICS
from depscreen.scoring.result import Screening
from depscreen.session import Session, Transcript

if TYPE_CHECKING:
    from depscreen.language.quotation import RiskQuotation
    from depscreen.language.reading import Marks, Reading, Sentence
    from depscreen.scoring.caseload import Case
    from depscreen.ui.caseload_view import Row

_numbers = itertools.count()
PERSONAL = ("label", "note", "phq", "date", "conversation")


def fresh_number() -> int:
    """For a widget's key: under a new one, the widget forgets what it held."""
    return next(_numbers)


class PackMissing(DepscreenError):
    """The chosen pack cannot be opened. No other takes its place unasked."""


@dataclass
class HandedOver:
    """The participant has the device. `code` is what staff type to take it back."""

    code: str = ""
    finished: bool = False
    told_of_risk: bool = False


@dataclass(eq=False)
class Visit:
    """One person's files, answers and result. A new person gets a new `Visit`.

    `record` holds what the clinician typed for them. `draft` is a machine transcript still being
    checked. `opened` marks a result that came without its files, and `case` is its row in
    the caseload or Follow-up. `phq_answers` remembers items that are out of view. `overruled`
    outlasts the result, and `passage` is the sentence being looked at. `questions`, `traces`,
    `preview` and `unscored_safety` keep what is costly to make.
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
    overruled: tuple["Sentence", ...] = ()
    passage: int | None = None
    questions: list[str] = field(default_factory=list)
    phq_answers: list[int | None] = field(default_factory=lambda: [None] * len(TOPICS))
    unscored_safety: tuple[object, tuple["RiskQuotation", ...]] = (None, ())
    traces: dict[str, list[Any]] = field(default_factory=dict)
    preview: tuple[object, list[bytes]] = (None, [])
    uncounted_charts: bool = False
    offset_s: float = 0.0
    arrived: dt.datetime = field(default_factory=dt.datetime.now)
    number: int = field(default_factory=fresh_number)

    @property
    def occupied(self) -> bool:
        return bool(self.intake) or self.opened

    def void(self) -> None:
        """Forget the result, because what it rests on has changed."""
        self.session = self.result = self.passage = None
        self.questions, self.traces, self.preview = [], {}, (None, [])

    def revise(self, result: Screening) -> None:
        self.result = result
        if self.case:
            self.case.result = result

    def change(self, intake: Intake) -> None:
        """Take other files. Earlier answers about who is who may not hold for them."""
        self.intake, self.choices, self.draft = intake, Choices(), None
        self.void()

    def add(self, arrival: "Visit") -> None:
        """Take more of this person's files. A revised interview replaces its old ones."""
        draft, intake = self.draft, self.intake
        if arrival.interview:
            self.interview = arrival.interview
            intake = intake.without(f"{arrival.interview.name}.wav")
        self.change(intake + arrival.intake)
        self.choices = Choices(one_person=True)
        self.draft = None if arrival.intake.audio or arrival.intake.timeline.transcript else draft


@dataclass
class Workspace:
    """`settings` are the clinic's, and outlast a visit.

    `waiting` holds each upload or interview whose owner is not yet known, apart from the others,
    and `asking` says that the page asks about the first. `put_aside` is the session that was open
    before a saved result. `heard` is the guided interview as it was last read.
    """

    visit: Visit = field(default_factory=Visit)
    waiting: list[Visit] = field(default_factory=list)
    asking: bool = False
    put_aside: Visit | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    pack: str = "starter"
    interview: Interview = field(default_factory=Interview)
    heard: "tuple[Transcript, Reading] | None" = None
    handed_over: HandedOver | None = None
    caseload: list["Row"] = field(default_factory=list)
    saved: list["Case"] = field(default_factory=list)
    typed: dict[str, Any] = field(default_factory=dict)
    uploads: int = field(default_factory=fresh_number)
    _held: set[Visit] = field(default_factory=set)

    def sweep(self) -> None:
        """Empty the visits that are over.

        Streamlit keeps every callback that it was ever given, so dropping a visit frees nothing.
        """
        current = {visit for visit in (self.visit, *self.waiting, self.put_aside) if visit}
        for visit in self._held - current:
            vars(visit).update(vars(Visit()))
        self._held = current

    def clear(self) -> None:
        for case in self.saved:
            case.result = None
        self.caseload.clear()
        self.sweep()
        vars(self).update(vars(Workspace(pack=self.pack, _held=self._held)))
        self.sweep()

    def clinic_pack(self) -> Pack:
        try:
            return load_pack(self.pack)
        except InputError as error:
            raise PackMissing(
                f"The models that were in use cannot be opened, so nothing is scored. {error}"
            ) from error

    def load_pack(self) -> Pack:
        """The pack for this visit, which is the clinic's unless a sample brought its own."""
        return load_pack(self.visit.pack) if self.visit.pack else self.clinic_pack()

    def use_pack(self, pack: str) -> None:
        """Switch packs, and leave no figure or threshold of the last on show.

        What is loaded is scored again. A result without files goes back to where it was opened.
        """
        if self.visit.opened:
            self.begin(self.put_aside or Visit())
        self.pack, self.visit.pack = pack, None
        self.settings.pop("threshold", None)
        self.visit.void()

    def in_force(self) -> tuple[PackCard, Settings]:
        """The result's own pack and settings; with no result, those that the next will get."""
        if result := self.visit.result:
            return result.pack, result.settings
        return self.load_pack().card, Settings(**self.settings)

    def set(self, name: str, value: Any) -> None:
        """Change a setting, or a detail of this person's record. No model is rerun."""
        (self.visit.record if name in PERSONAL else self.settings)[name] = value
        if self.visit.result:
            self.visit.revise(self.visit.result.replace(**{name: value}))

    def pack_of_result(self) -> Pack:
        """The very pack that gave the result, which an opened one may not have to hand."""
        card, _ = self.in_force()
        packs = (load_pack(name) for name in SHIPPED if name == card.name)
        for pack in itertools.chain([self.load_pack()], packs):
            if pack.card.digest == card.digest:
                return pack
        raise DepscreenError(
            "Its marks cannot be changed, because other models made this result. Screen the "
            "session again."
        )

    def overrule(self, sentence: "Sentence", marks: "Marks") -> None:
        from depscreen.scoring.screen import overrule

        if self.visit.result:
            result = overrule(self.visit.result, self.pack_of_result(), sentence, marks)
            self.visit.revise(result)
            self.visit.overruled = result.overruled

    def receive(self, intake: Intake, interview: Interview | None = None) -> None:
        """Take new files, or hold them until the user says whose they are. A sample gives way.

        An interview waits its turn behind anyone whose result has not been seen.
        """
        arrival = Visit(intake, interview=interview)
        if self.visit.sample or not self.visit.occupied:
            self.begin(arrival)
        elif interview and (self.waiting or not self.visit.result):
            self.waiting.append(arrival)
        else:
            self.waiting.insert(0, arrival)
            self.asking = True

    def begin(self, visit: Visit) -> None:
        self.visit, self.put_aside = visit, None

    def answer(self, arrival: Visit, whose: Literal["same", "new", "nobody"]) -> None:
        """Say whose a waiting arrival is. The next is not asked about until the user wants."""
        if arrival not in self.waiting:
            return
        self.waiting.remove(arrival)
        self.asking = False
        if whose == "new":
            self.begin(arrival)
        elif whose == "same":
            self.visit.add(arrival)

    def finish_interview(self, intake: Intake) -> None:
        self.receive(intake, self.interview)
        self.interview, self.heard = Interview(), None
        if self.handed_over:
            self.handed_over.finished = True

    def reopen_interview(self) -> None:
        self.interview = (self.visit.interview or Interview()).model_copy(deep=True)

    def revise_answer(self, interview: str, number: int, name: str, value: object) -> None:
        """Change an answer of the interview of this name, if it is still the one on the page."""
        if interview == self.interview.name:
            setattr(self.interview.asked[number - 1][1], name, value)

    def open(self, case: "Case") -> None:
        """Look at a result that has no files. An uploaded session is put aside, not lost."""
        if self.visit.intake and not self.visit.sample:
            self.put_aside = self.visit
        self.visit = Visit(session=case.words, result=case.result, opened=True, case=case)
        self.asking = False
