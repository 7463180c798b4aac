import hashlib

import pytest

from depscreen.io.downloads import Checkpoint, Unavailable, fetch

FILES = {"config.json": b"{}", "model.safetensors": b"weights"}
DIGEST = hashlib.sha256(b"".join(FILES.values())).hexdigest()
MODEL = Checkpoint("test model", "maker/model", "a" * 40, tuple(FILES), DIGEST)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """What a stand-in for the Hub serves, by name. With nothing in it, there is no network."""
    served = dict(FILES)
    folder = tmp_path / "models--maker--model" / "snapshots" / MODEL.revision

    def ask(url, timeout):
        if not served:
            raise ConnectionError

    def download(repository, name, *, revision, force_download):
        folder.mkdir(parents=True, exist_ok=True)
        if force_download or not (folder / name).exists():
            (folder / name).write_bytes(served[name])
        return str(folder / name)

    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", ask)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    return served


@pytest.mark.parametrize("damage", [b"weighty", b"wei"])
def test_a_damaged_model_is_never_used_and_is_mended_once_there_is_a_network(damage, hub):
    weights = fetch(MODEL) / "model.safetensors"
    hub.clear()
    assert fetch(MODEL) == weights.parent
    weights.write_bytes(damage)
    with pytest.raises(Unavailable, match="test model is damaged"):
        fetch(MODEL)
    hub.update(FILES)
    assert (fetch(MODEL) / "model.safetensors").read_bytes() == b"weights"


def test_a_download_that_arrives_changed_is_refused(hub):
    hub["model.safetensors"] = b"a proxy's page"
    with pytest.raises(Unavailable, match="arrived damaged"):
        fetch(MODEL)
