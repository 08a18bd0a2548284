"""From a data set's numbers to the small space in which the methods work."""
