"""From a representation to clusters: neighbours, affinities, the cut and scores."""
