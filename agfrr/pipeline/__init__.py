"""The stages from data to clusters, written once for every method and every interface."""

from agfrr.pipeline.stages import (
    LARGEST_REFERENCE,
    Callback,
    Progress,
    cluster,
    kept_basis,
    memory_needed,
    prepare,
    resolve,
    run,
    solve,
    start_solver,
)

__all__ = [
    "LARGEST_REFERENCE",
    "Callback",
    "Progress",
    "cluster",
    "kept_basis",
    "memory_needed",
    "prepare",
    "resolve",
    "run",
    "solve",
    "start_solver",
]
