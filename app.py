"""Start it with `agfrr` or `streamlit run app.py`."""

from agfrr.ui.router import draw_app

draw_app()
