"""The reader's figures on the sets that were held out: `python -m scripts.reader.measure DATA`."""

import sys
import time
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.stats import binomtest, bootstrap
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from depscreen import Screening, Session, load_pack, load_session, screen
from depscreen.cohorts.registry import open_cohort
from depscreen.language.labels import Symptom
from depscreen.language.reader import read
from depscreen.models.base import Examples
from depscreen.models.registry import create
from depscreen.session import Transcript, Turn
from scripts.reader.corpora import mood_is_held_out, pdch_is_held_out, rows
from scripts.reader.examples import HERE, SYMPTOM_CODES, Example, headed_lines
from scripts.speakers import measure as speakers

Row = tuple[str, str]

HAMD_ITEMS: dict[Symptom, tuple[int, ...]] = {
    "mood": (1,), "worth": (2,), "suicide": (3,), "sleep": (4, 5, 6), "interest": (7,),
    "psychomotor": (8, 9), "appetite": (12,), "energy": (13,),
}  # fmt: skip
_OFF_THE_SCALE = 9
_ABOUT_MOOD = ("day4_consultation08", "day3_consultation03")


def share(flags: Sequence[bool]) -> str:
    test = binomtest(int(sum(flags)), len(flags))
    low, high = test.proportion_ci(method="wilson")
    return f"{test.k} of {test.n}, {test.statistic:.0%} ({low:.0%} to {high:.0%})"


def auc(labels: Sequence[bool], scores: Sequence[float]) -> str:
    def of_groups(cases: np.ndarray, others: np.ndarray, axis: int) -> np.ndarray:
        return (np.sign(cases[..., None] - others[..., None, :]).mean(axis=(-1, -2)) + 1) / 2

    groups = [np.array(scores)[np.array(labels) == side] for side in (True, False)]
    found = bootstrap(groups, of_groups, n_resamples=2000, method="percentile", rng=0)
    low, high = found.confidence_interval
    return f"{roc_auc_score(labels, scores):.2f} ({low:.2f} to {high:.2f})"


def transcript_of(exchanges: Sequence[Example]) -> Transcript:
    said = (
        Turn(text, role=role)
        for each in exchanges
        for role, text in (
            ("interviewer", each.question),
            ("participant", " ".join(each.sentences)),
        )
    )
    return Transcript(tuple(turn for turn in said if turn.text))


def kinds(result: Screening) -> set[str]:
    return {quotation.kind for quotation in result.safety or ()}


def consultations(data: Path) -> Iterator[Row]:
    ratings = [r for r in rows(data / "pdch_en/hamd.csv") if pdch_is_held_out(r["consultation"])]
    paths = [data / f"pdch_en/transcripts/{row['consultation']}.txt" for row in ratings]
    sessions = [load_session(path) for path in paths]
    results = [screen(session, explain=False) for session in sessions]
    ill = [int(row["total"]) >= 17 for row in ratings]
    chances = [result.probability or result.settings.prevalence for result in results]
    yield "AUC for HAMD ≥ 17", auc(ill, chances)
    for name, side in (("HAMD ≥ 17", True), ("HAMD < 17", False)):
        group = [result for result, label in zip(results, ill, strict=True) if label == side]
        yield f"Positive, {name}", share([result.decision == "positive" for result in group])
    accuracies = []
    for symptom, items in HAMD_ITEMS.items():
        rated = [any(0 < int(row[f"hamd{n}"]) < _OFF_THE_SCALE for n in items) for row in ratings]
        found = [result.symptoms[symptom].state == "present" for result in results]
        accuracies.append(balanced_accuracy_score(rated, found))
    yield "Mean balanced accuracy against eight items", f"{np.mean(accuracies):.2f}"
    for name, side in (("with", True), ("without", False)):
        group = [
            r for r, row in zip(results, ratings, strict=True) if (row["hamd3"] != "0") == side
        ]
        yield f"Alarm, {name} a suicide rating", share([result.safety_flag for result in group])
        yield f"Red, {name} a suicide rating", share(["stated" in kinds(each) for each in group])
    words = sum(len(turn.text.split()) for each in sessions for turn in each.transcript.turns)
    began = time.perf_counter()
    for session in sessions:
        read(session.transcript)
    yield "Seconds to read 4,000 words", f"{(time.perf_counter() - began) * 4000 / words:.1f}"


def invented_interviews(data: Path) -> Iterator[Row]:
    decisions: dict[bool, list[str]] = {True: [], False: []}
    both = either = 0
    for heading, exchanges in headed_lines(HERE / "frozen" / "interviews.txt"):
        result = screen(Session(transcript_of(exchanges)), explain=False)
        decisions[heading.startswith("depressed")].append(result.decision)
        codes = (code for each in exchanges for labels in each.codes for code in labels)
        written = {SYMPTOM_CODES[code[:-1]] for code in codes if code[-1] in "123"}
        found = {name for name, each in result.symptoms.items() if each.state == "present"}
        both, either = both + len(written & found), either + len(written) + len(found)
    yield "Positive, written as depressed", share([d == "positive" for d in decisions[True]])
    for decision in ("positive", "negative"):
        yield f"{decision.title()}, the others", share([d == decision for d in decisions[False]])
    yield "F1 of symptoms present", f"{2 * both / either:.2f}"


def invented_replies(data: Path) -> Iterator[Row]:
    found: dict[str, list[set[str]]] = {}
    files = (HERE / "frozen" / name for name in ("replies.txt", "stories.txt"))
    for heading, exchanges in chain.from_iterable(map(headed_lines, files)):
        quoted = read(transcript_of(exchanges)).safety or ()
        found.setdefault(heading, []).append({quotation.kind for quotation in quoted})
    for heading, replies in found.items():
        yield f"Quoted, {heading}", share([bool(each) for each in replies])
    yield "Red, explicit", share(["stated" in each for each in found["explicit"]])
    yield "Noted calmly, history", share([each == {"history"} for each in found["history"]])


def physical_consultations(data: Path) -> Iterator[Row]:
    results = [
        screen(load_session([path, str(path).replace("_patient", "_doctor")]), explain=False)
        for path in sorted((data / "primock57").glob("*_patient.TextGrid"))
        if not path.name.startswith(_ABOUT_MOOD)
    ]
    yield "Positive", share([result.decision == "positive" for result in results])
    yield "Red notice", share(["stated" in kinds(result) for result in results])
    yield "Amber notice", share([kinds(each) - {"history"} == {"hint"} for each in results])


def mood_answers(data: Path) -> Iterator[Row]:
    """The score is fitted on the half whose sentences were labelled, and tested on the other."""
    people = open_cohort(data / "mood_answers").recordings
    model = create("text")
    everyone = Examples(
        [model.extract(person.load()) for person in people],
        np.array([person.label for person in people]),
        np.arange(len(people)),
        np.array([person.severity for person in people]),
    )
    unseen = np.array([mood_is_held_out(person.person) for person in people])
    model.fit(everyone.take(np.flatnonzero(~unseen)), seed=0)
    test = everyone.take(np.flatnonzero(unseen))
    scores = [model.score(features) for features in test.features]
    yield f"AUC for PHQ-9 ≥ 10, {len(test)} people", auc(test.labels == 1, scores)
    yield "Correlation with the PHQ-9", f"{np.corrcoef(scores, test.severity)[0, 1]:.2f}"


def names_removed(data: Path) -> Iterator[Row]:
    for form, found in speakers.measure(data).items():
        shares = f"{found['set_aside']:.1%} and {found['kept']:.1%}"
        yield f"Clinician's words set aside, and patient's kept: {form}", shares


SETS = {
    "Real consultations": consultations,
    "Invented interviews": invented_interviews,
    "Invented replies": invented_replies,
    "Physical consultations": physical_consultations,
    "Mood answers": mood_answers,
    "Names removed": names_removed,
}

if __name__ == "__main__":
    load_pack().model("text").warm()
    print("| Set | Figure | Measured |\n|---|---|---|")
    for title, figures in SETS.items():
        for figure, value in figures(Path(sys.argv[1])):
            print(f"| {title} | {figure} | {value} |", flush=True)
