"""The command line and the launcher."""

from pathlib import Path

__version__ = "2.0.0"

# A wheel keeps the app's packages under _app, so that their plain names can't clash with others.
_PACKAGED = Path(__file__).parent / "_app"
APP_ROOT = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent
