"""`python -m agfrr`, for when the `agfrr` command is not on the PATH."""

from agfrr.cli import main

raise SystemExit(main())
