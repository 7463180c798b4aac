import logging
import time

import pytest

from depscreen import InputError
from depscreen.ui import access, logs


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setattr(access, "is_shared", lambda: True)
    monkeypatch.delenv(access.DATA_ROOT, raising=False)


@pytest.mark.usefixtures("shared")
def test_a_shared_server_takes_no_path_until_a_folder_is_configured():
    with pytest.raises(InputError, match=access.DATA_ROOT):
        access.server_path("cohort")


@pytest.mark.usefixtures("shared")
def test_paths_stay_within_the_operators_folder(monkeypatch, tmp_path):
    root = tmp_path / "data"
    root.mkdir()
    (root / "link").symlink_to(tmp_path)
    monkeypatch.setenv(access.DATA_ROOT, str(root))
    assert access.server_path(' "cohort" ') == root / "cohort"
    for typed in ("..", "link/other", str(tmp_path / "data-2")):
        with pytest.raises(InputError, match="outside"):
            access.server_path(typed)


@pytest.mark.parametrize("signed_in", [False, True])
def test_with_sign_in_configured_only_a_signed_in_user_sees_a_page(
    monkeypatch, open_app, signed_in
):
    now = time.time()
    monkeypatch.setattr(access, "_sign_in_configured", lambda: True)
    monkeypatch.setattr(access.st, "user", {"is_logged_in": signed_in, "sub": "1", "iat": now})
    app = open_app()
    assert app.title[0].value == ("Screen a session" if signed_in else "Sign in to use depscreen")


def test_an_exceptions_message_stays_out_of_the_log(caplog):
    before, words = logging.getLogRecordFactory(), "what the participant said"
    logs.withhold_messages.__wrapped__()
    try:
        int(words)
    except ValueError as error:
        logging.getLogger("any").exception("Failed: %s", error)
    logging.setLogRecordFactory(before)
    assert "ValueError" in caplog.text
    assert words not in caplog.text
