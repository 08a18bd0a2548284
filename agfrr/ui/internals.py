"""All that the app uses of Streamlit's private Python parts. tests/ui/test_internals.py tries each.

The browser's are in internals.js. Of Plotly's, `plots.style.figure` uses the only one.
"""

from __future__ import annotations

from typing import Any

from streamlit import net_util
from streamlit.runtime.scriptrunner import get_script_run_ctx


def release_upload(file_id: str) -> None:
    """Streamlit would keep every file of a visit in memory until the visit ends."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def stay_private() -> None:
    """Stop Streamlit from asking a web service for this machine's public address.

    It does so when another site's page tries to connect, and has no setting against it.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
