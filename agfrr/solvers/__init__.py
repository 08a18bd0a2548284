"""Arrays in, arrays out. Samples are rows, so each matrix is the transpose of the paper's."""
