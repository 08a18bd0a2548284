"""The Learn page's lessons: their data, settings, words and figures."""
