from agfrr.verdict import judge, looks_like_noise  # noqa: F401
