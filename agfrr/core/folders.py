"""Where the app's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_CHECKOUT = _PACKAGE.parent
# A wheel carries a copy of the app. In a checkout that copy would go stale.
APP_FOLDER = _PACKAGE / "app" if (_PACKAGE / "app" / "app.py").exists() else _CHECKOUT
"""Holds app.py, pages/, sample_data/ and .streamlit/."""
