"""The download, against a server on this machine."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from depscreen.media.face import model_file
from depscreen.media.face.model_file import NAME, ModelMissing, read_model

MODEL = b"a stand-in for the model"


@pytest.fixture
def google(monkeypatch, tmp_path):
    state = SimpleNamespace(status=200, body=MODEL, requests=0, cache=tmp_path / "cache")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            state.requests += 1
            self.send_response(state.status)
            self.end_headers()
            self.wfile.write(state.body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("DEPSCREEN_MODELS")
        monkeypatch.setattr(model_file, "URL", f"http://127.0.0.1:{server.server_port}/{NAME}")
        monkeypatch.setattr(model_file, "SHA256", hashlib.sha256(MODEL).hexdigest())
        monkeypatch.setattr(model_file, "user_cache_path", lambda _: state.cache)
        yield state
        server.shutdown()


def test_it_is_downloaded_once_and_again_if_the_copy_is_damaged(google):
    assert (read_model(), read_model(), google.requests) == (MODEL, MODEL, 1)
    (google.cache / NAME).write_bytes(MODEL[:5])
    assert (read_model(), google.requests) == (MODEL, 2)
    assert [path.read_bytes() for path in google.cache.iterdir()] == [MODEL]


@pytest.mark.parametrize(
    ("status", "body"), [(200, b"<html>Sign in"), (200, MODEL[:5]), (503, b"")]
)
def test_anything_else_is_not_kept_and_the_message_says_what_to_do(google, status, body):
    google.status, google.body = status, body
    with pytest.raises(ModelMissing, match=rf"{NAME} in a folder and set DEPSCREEN_MODELS"):
        read_model()
    assert not google.cache.exists()


def test_a_cache_that_cannot_be_written_gives_the_same_message(google):
    google.cache.write_text("a file in the folder's place")
    with pytest.raises(ModelMissing, match="downloaded and saved"):
        read_model()


def test_the_named_folder_comes_first_and_is_checked_too(google, tmp_path, monkeypatch):
    monkeypatch.setenv("DEPSCREEN_MODELS", str(tmp_path))
    (tmp_path / NAME).write_bytes(MODEL)
    assert read_model() == MODEL
    (tmp_path / NAME).write_bytes(b"another version")
    with pytest.raises(ModelMissing, match="damaged or of another version"):
        read_model()
    assert google.requests == 0
    (tmp_path / NAME).unlink()
    assert (read_model(), google.requests) == (MODEL, 1)


def test_the_download_command_fetches_it_on_request(google, command, monkeypatch):
    empty = SimpleNamespace(card=SimpleNamespace(models=()))
    monkeypatch.setattr("depscreen.models.pack.load_pack", lambda _: empty)
    assert (command("download")[0], google.requests) == (0, 0)
    assert (command("download", "--face")[0], google.requests) == (0, 1)
