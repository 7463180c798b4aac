"""From `depscreen simulate` to a screening with the face counted."""

import json

import pandas as pd
import pytest

from depscreen import load_pack, load_session, screen
from depscreen.cohorts.registry import open_cohort
from depscreen.simulate.cohort import simulate_cohort
from depscreen.simulate.face import PLANTED


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated") / "daic"
    simulate_cohort(folder, people=35, minutes=0.7, effect=4)
    return folder


def test_a_held_out_zip_gets_a_fused_probability_led_by_planted_features(cohort, command, tmp_path):
    systems = [
        "--system=speech",
        "--system=window_lstm_intermediate",
        "--set=epochs=4",
        "--set=sampled_s=4",
    ]
    status, output, _ = command(
        "train", cohort, "--out", tmp_path / "pack", "--folds=3", "--jobs=1", "--json", *systems
    )
    report = json.loads(output)
    assert (status, report["simulated"]) == (0, True)
    assert report["models"]["fused"]["auc"] > 0.8

    pack = load_pack(tmp_path / "pack")
    labels = pd.read_csv(cohort / "full_test_split.csv").set_index("Participant_ID")["PHQ_Score"]
    result = screen(load_session(cohort / f"{labels.idxmax()}_P.zip"), pack)
    assert pack.card.demonstration
    assert result.outcome.counted == ("speech", "face")
    assert result.probability > 0.1
    features = sorted(result.scores["face"].explanation.features, key=lambda item: -item.signed)
    assert sum(item.column in PLANTED for item in features[:4]) >= 3

    table = tmp_path / "cohort.csv"
    assert (
        command("attributions", cohort, "--pack", pack.folder, "--out", table, "--jobs=1")[0] == 0
    )
    found = pd.read_csv(table).set_index("column")
    gap = (found["signed_depressed"] - found["signed_others"]).nlargest(5)
    assert sum(column in PLANTED for column in gap.index) >= 4


def test_the_e_daic_layout_gives_all_three_inputs(tmp_path):
    simulate_cohort(tmp_path, layout="e-daic", people=2, minutes=0.7)
    cohort = open_cohort(tmp_path)
    session = cohort.recordings[0].load()
    assert cohort.corpus.name == "E-DAIC"
    assert session.invented
    assert session.transcript.roles_inferred
    assert session.audio.duration_s == pytest.approx(session.face.duration_s, abs=0.1)
