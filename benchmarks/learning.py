"""Does every network, with its default options, learn a plain effect from few people or many?

    python -m benchmarks.learning --systems motion_lstm --people 30

A cell gives the AUC on 40 further people, the share of them that score on their own side of zero,
and the fit's CPU time. Folds' scores are pooled, so a right order about a wrong zero is no use.
"""

import argparse
import time
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import plain_effects
from benchmarks.plain_effects import EFFECTS, Effect, Maker
from benchmarks.timing import row
from depscreen.models.base import Examples, Features
from depscreen.models.face.runs import VGG_WIDTH
from depscreen.models.registry import FACE_ENCODERS, FACE_FUSIONS, create
from depscreen.session import Session

LEAST_AUC, LEAST_RIGHT = 0.9, 0.8
HELD_OUT = 40


def _face_with_vgg(generator: np.random.Generator, effect: Effect | None) -> Session:
    track = plain_effects.face(generator, effect).face
    assert track is not None
    return Session(face=replace(track, embedding=generator.random((60, VGG_WIDTH), np.float32)))


MAKERS: dict[str, Maker] = {
    **{f"{each}_{fusion}": plain_effects.face for each in FACE_ENCODERS for fusion in FACE_FUSIONS},
    "run_cnn_bilstm": plain_effects.face,
    "run_cnn_bilstm_vgg": _face_with_vgg,
    "landmark_cnn": plain_effects.landmarks,
    "landmark_cnn_lstm": plain_effects.landmarks,
    "spectrogram_cnn": plain_effects.voice,
    "motion_lstm": plain_effects.wrist,
    "motion_attention_lstm": plain_effects.wrist,
    "three_branch": plain_effects.face_and_voice,
    "three_branch_attention": plain_effects.face_and_voice,
}
UNSEEN = {("landmark_cnn", "timing")}
"""This network averages its frames, which loses their order."""


@cache
def _person(reader: str, number: int, effect: Effect | None) -> Features:
    return create(reader).extract(MAKERS[reader](np.random.default_rng(number), effect))


def cohort(system: str, effect: Effect, numbers: range) -> Examples:
    """The people with these numbers, of whom the odd ones show the effect."""
    reader = next(name for name in MAKERS if MAKERS[name] is MAKERS[system])
    people = np.array(numbers)
    rows = [_person(reader, number, effect if number % 2 else None) for number in numbers]
    return Examples(rows, people % 2, people, np.full(len(people), np.nan))


class Learned(NamedTuple):
    auc: float
    right: float
    cpu_s: float

    @property
    def enough(self) -> bool:
        return self.auc >= LEAST_AUC and self.right >= LEAST_RIGHT

    def __str__(self) -> str:
        return f"{self.auc:.2f}, {self.right:.0%}, {self.cpu_s:.1f} s"


def learn(system: str, effect: Effect, people: int, *, seed: int = 0) -> Learned:
    """Fit with the default options. Each seed has its own people."""
    first = 1000 * seed + HELD_OUT
    model, training = create(system), cohort(system, effect, range(first, first + people))
    start = time.process_time()
    model.fit(training, seed=seed)
    seconds = time.process_time() - start
    held_out = cohort(system, effect, range(first - HELD_OUT, first))
    scores = np.array([model.score(features) for features in held_out.features])
    right = np.mean((scores > 0) == held_out.labels)
    return Learned(float(roc_auc_score(held_out.labels, scores)), float(right), seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.learning", description=__doc__)
    parser.add_argument("--systems", nargs="+", choices=MAKERS, default=list(MAKERS))
    parser.add_argument("--effects", nargs="+", choices=EFFECTS, default=EFFECTS)
    parser.add_argument("--people", nargs="+", type=int, default=(30, 60, 200))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    row("System", "People", *options.effects)
    failures = 0
    for system in options.systems:
        for people in options.people:
            cells = dict.fromkeys(options.effects, "")
            for effect in (each for each in cells if (system, each) not in UNSEEN):
                found = learn(system, effect, people, seed=options.seed)
                cells[effect] = str(found)
                failures += not found.enough
            row(f"`{system}`", people, *cells.values())
    if failures:
        raise SystemExit(f"{failures} fits fell under AUC {LEAST_AUC} or {LEAST_RIGHT:.0%} right.")


if __name__ == "__main__":
    main()
