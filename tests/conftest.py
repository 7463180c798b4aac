from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.file_makers", "tests.films"]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora beside the checkout. Tests that ask for it skip without it."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs ../shared/data")
    return folder


@pytest.fixture(scope="session")
def low_mood():
    """The result for the shipped sample."""
    import depscreen
    from depscreen.paths import SAMPLES

    return depscreen.screen(depscreen.load_session(SAMPLES / "low_mood"))


@pytest.fixture
def command(capsys):
    """Run the command line in this process, giving its exit status, output and errors."""
    from depscreen.cli import main

    def run(*arguments):
        return main([*map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With two workers, one drives the browser while the other runs all the rest."""
    for item in items:
        item.add_marker(
            pytest.mark.xdist_group("browser" if "browser" in item.path.parts else "rest")
        )
