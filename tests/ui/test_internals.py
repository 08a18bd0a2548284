"""Each private part of Streamlit that is used outside the browser's scripts."""

import re
from importlib.resources import files
from pathlib import Path

from streamlit.testing.v1 import AppTest

SOURCES = [
    path for path in Path(str(files("agfrr"))).rglob("*") if path.suffix in (".py", ".js", ".css")
]


def test_a_released_upload_leaves_streamlits_memory():
    def script():
        import streamlit as st
        from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
        from streamlit.runtime.scriptrunner import get_script_run_ctx
        from streamlit.runtime.uploaded_file_manager import UploadedFileRec

        from agfrr.ui.internals import release_upload

        context = get_script_run_ctx()
        manager = context.uploaded_file_mgr
        assert isinstance(manager, MemoryUploadedFileManager)
        for name in "ab":
            manager.add_file(context.session_id, UploadedFileRec(name, name, "text/csv", b"1"))
        release_upload("a")
        st.text([file.name for file in manager.get_files(context.session_id, ["a", "b"])])

    assert AppTest.from_function(script, default_timeout=60).run().text[0].value == "['b']"


def test_every_part_of_the_page_that_our_styles_name_is_one_of_streamlits():
    text = "".join(path.read_text("utf-8") for path in SOURCES)
    named = set(re.findall(r"data-testid=(\w+)", text))
    scripts = Path(str(files("streamlit") / "static")).rglob("*.js")
    shipped = {name for path in scripts for name in re.findall(rb"\bst[A-Z]\w+", path.read_bytes())}
    assert "stSidebar" in named
    assert named <= {name.decode() for name in shipped}


def test_private_parts_are_used_in_one_module_for_each_language():
    private = re.compile(r"get_script_run_ctx|uploaded_file_mgr|\._full[A-Z]")
    users = {path.name for path in SOURCES if private.search(path.read_text("utf-8"))}
    assert users == {"internals.py", "internals.js"}
