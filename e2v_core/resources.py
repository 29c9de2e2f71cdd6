"""Where the app and its data lie: inside the package once installed, else in the clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_CLONE = _PACKAGE.parent
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _CLONE
DATA_FOLDER = APP_FOLDER / "data"
ENGLISH_MEGABYTES = 91  # of the one download that Start offers, before torch has loaded
