"""What every stage passes on: the data set, a solution, errors, and a few array helpers."""
