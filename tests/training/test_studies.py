import numpy as np
import pandas as pd
import pytest

from benchmarks import plain_effects
from depscreen.cohorts.registry import open_cohort
from depscreen.io.choices import Choices
from depscreen.io.sound.wav import to_wav
from depscreen.progress import silent
from depscreen.simulate.face import openface_table, simulate_face
from depscreen.simulate.landmarks import landmark_frames
from depscreen.training.compare import compare
from depscreen.training.extraction import glimpse
from depscreen.training.recipe import Recipe
from depscreen.training.studies import STUDIES
from tests.factories import wrist_csv

PEOPLE, TRAINING = 24, 20
BRIEF = {"epochs": 1, "fewest_batches": 1, "sampled_s": 1, "image_size": 8, "training_pieces": 1}


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    """Voice, face with landmarks, and wrist activity. Only the wrist shows who is depressed."""
    folder, rows = tmp_path_factory.mktemp("tiny"), []
    for person in range(PEOPLE):
        generator, label, home = np.random.default_rng(person), person % 2, folder / str(person)
        home.mkdir()
        track = simulate_face(generator, duration_s=12, severity=0, fps=5)
        points = pd.DataFrame(
            landmark_frames(track, generator).transpose(0, 2, 1).reshape(len(track.valid), -1),
            columns=[f"{axis}_{point}" for axis in "XYZ" for point in range(68)],
        )
        openface_table(track).join(points).to_csv(home / "openface.csv", index=False)
        (home / "audio.wav").write_bytes(to_wav(plain_effects.voice(generator, None).audio.samples))
        (home / "wrist.csv").write_text(wrist_csv(person, 3 * label, days=3))
        sex, split = ("fm"[person // 2 % 2], "train") if person < TRAINING else ("f", "test")
        rows.append((person, person, label, sex, split))
    header = ["participant", "path", "label", "sex", "split"]
    pd.DataFrame(rows, columns=header).to_csv(folder / "manifest.csv", index=False)
    return open_cohort(folder, Choices(one_speaker=True))


@pytest.mark.parametrize("study", STUDIES)
def test_every_arm_of_a_study_is_trained_and_scores_the_test_split(study, cohort, cache):
    arms = STUDIES[study](glimpse(cohort, cache, silent))
    known = {name for arm in arms for choice in arm.systems for name in dict(choice.create())}
    options = {name: value for name, value in BRIEF.items() if name in known}
    found = compare(cohort, study, Recipe(folds=3), cache, options=options, final=True)

    assert found.summary["arm"].tolist() == [arm.name for arm in arms]
    assert found.summary["auc"].between(0, 1).all()
    assert found.summary["auc_gain"].tolist() == pytest.approx(
        (found.summary["auc"] - found.summary["auc"][0]).tolist(), abs=1e-5
    )
    tested = [str(person) for person in range(TRAINING, PEOPLE)]
    assert found.predictions["participant"].tolist() == tested * len(arms)
    assert np.isfinite(found.predictions["evidence"]).all()
    if study == "motion_classifiers":
        assert found.summary["auc"][0] == 1
