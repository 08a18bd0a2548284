"""The app's controls, state and caches: the only package that imports Streamlit."""
