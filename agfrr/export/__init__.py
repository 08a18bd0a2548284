"""Results and settings as files, links and code that a user can take away."""
