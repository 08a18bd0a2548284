"""Why a sample landed where it did, and what each cluster is like."""
