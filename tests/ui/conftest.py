import pytest
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from depscreen.paths import APP


@pytest.fixture
def open_app(monkeypatch, tmp_path):
    """Opens a new session each time, as a reload does."""
    monkeypatch.setattr("depscreen.ui.warm.start", lambda pack: None)
    monkeypatch.setattr("depscreen.ui.packs._file", lambda: tmp_path / "config" / "packs.json")
    # AppTest would otherwise start each run as a cold server does, without app.py.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    return lambda: AppTest.from_file(str(APP), default_timeout=120).run()
