"""What "auto" stands for, taken from the data and never from labels."""
