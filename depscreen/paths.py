"""Where the dashboard script and the assets lie, in a checkout and in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

APP = ROOT / "app.py"
ASSETS = ROOT / "assets"
SAMPLES = ASSETS / "samples"
STARTER_PACK = ASSETS / "packs" / "starter"
DEMONSTRATION_PACK = ASSETS / "packs" / "demonstration"
MANDARIN_PACK = ASSETS / "packs" / "mandarin"
