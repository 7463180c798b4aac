"""The demonstration pack as depscreen 0.1.0 shipped it."""

import shutil
from pathlib import Path

import pytest

from depscreen import InputError, load_pack, load_session, screen
from depscreen.models.migrations import _format_1_features
from depscreen.models.pack import SHIPPED, write_pack
from depscreen.models.registry import SYSTEMS, create
from depscreen.models.voice.measures import SpeechModel
from depscreen.paths import SAMPLES


@pytest.fixture
def released(tmp_path):
    archive = Path(__file__).parents[1] / "format_1" / "demonstration-pack.zip"
    shutil.unpack_archive(archive, tmp_path / "old")
    return load_pack(tmp_path / "old")


@pytest.fixture(scope="module")
def session():
    return load_session(SAMPLES / "low_mood")


def test_a_released_pack_scores_as_it_did(released, session):
    result = screen(session, released, explain=False)
    assert result.outcome.counted == ("text", "speech", "face")
    assert result.scores["speech"].evidence == pytest.approx(1.4144, abs=0.3)
    assert [step.weight for step in result.outcome.steps] == pytest.approx(
        [0.8908, 0.8270, 0.7678], abs=1e-4
    )


def test_a_migrated_pack_can_be_written_and_opened_again(released, tmp_path):
    models = {modality: released.model(modality) for modality in released.card.models}
    again = write_pack(tmp_path / "new", released.card, models)
    assert again.card.model_copy(update={"digest": released.card.digest}) == released.card


def test_a_model_whose_features_have_changed_says_what_to_do(released, session, monkeypatch):
    monkeypatch.setattr(SpeechModel, "feature_key", "prosody-99")
    result = screen(session, released, explain=False)
    assert result.outcome.counted == ("text", "face")
    assert "Train the pack again, or use depscreen 0.1.0" in result.scores["speech"].reason
    with pytest.raises(InputError, match="Train the pack again"):
        released.model("speech")


@pytest.mark.parametrize(
    "system", sorted(SYSTEMS.keys() - {"text", "speech_pace", "face_measures", "face_signs"})
)
def test_no_released_system_is_called_outdated(system):
    model = create(system)
    assert _format_1_features(model.modality, system, model.model_dump()) == model.feature_key


@pytest.mark.parametrize("name", SHIPPED)
def test_the_shipped_packs_were_calibrated_on_todays_features(name):
    pack = load_pack(name)
    assert list(filter(None, map(pack.outdated, pack.card.models))) == []
