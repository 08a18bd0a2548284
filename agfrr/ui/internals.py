"""All that the app uses of Streamlit's private Python parts. tests/ui/test_internals.py tries each.

The browser's are in internals.js.
"""

from __future__ import annotations

import sys
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime.scriptrunner import get_script_run_ctx


def release_upload(file_id: str) -> None:
    """Streamlit would keep every file of a visit in memory until the visit ends."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def stay_private() -> None:
    """Change two habits that Streamlit has no setting against.

    It asks a web service for this machine's public address when another site's page tries to
    connect, and it receives an upload of over a megabyte into a temporary file.
    """
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    MultiPartParser.spool_max_size = sys.maxsize
