import shutil

from depscreen.paths import DEMONSTRATION_PACK
from tests.ui.pressing import click, words


def use_folder(app, folder):
    app.text_input[0].set_value(str(folder))
    click(app, "Use this folder")


def test_a_pack_outlasts_a_reload_and_when_its_folder_moves_no_other_takes_its_place(
    open_app, tmp_path
):
    folder = shutil.copytree(DEMONSTRATION_PACK, tmp_path / "ours")
    use_folder(open_app(), folder)
    app = open_app()
    assert app.session_state["workspace"].pack == str(folder)
    click(app, "Use the starter models")
    click(app, "Use these trained models")

    moved = folder.rename(tmp_path / "moved")
    app = open_app()
    assert "cannot be opened, so nothing is scored" in words(app)
    assert "Low mood" not in [button.label for button in app.button]
    use_folder(app, moved)
    assert "cannot be opened" not in words(app)
    assert open_app().session_state["workspace"].pack == str(moved)
