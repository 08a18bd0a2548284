"""The stages from data to clusters, written once for every method and every interface."""

from agfrr.pipeline.stages import (
    cluster,
    full_basis,
    kept_basis,
    memory_needed,
    prepare,
    resolve,
    resolve_with,
    run,
    solve,
)

__all__ = [
    "cluster",
    "full_basis",
    "kept_basis",
    "memory_needed",
    "prepare",
    "resolve",
    "resolve_with",
    "run",
    "solve",
]
