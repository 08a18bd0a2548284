"""What is built on runs: the verdict and the comparison of methods."""
