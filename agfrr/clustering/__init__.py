"""From a representation to clusters: affinities, the spectral step and scores."""
