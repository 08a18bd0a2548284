"""The app's words, each explained once. Slugs go into stored links: never rename one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True)
class Term:
    slug: str
    name: str
    meaning: str
    """Markdown."""
    lesson: str | None = None
    """The slug of the lesson that shows it."""
    controls: tuple[str, ...] = ()
    """The names of the settings and data options that it explains."""


_TERMS = (
    Term(
        "accuracy", "Accuracy",
        "The share of samples in the right cluster, after each cluster is paired with the true "
        "class that suits it best. It needs true classes, which are used for scoring only. Even "
        "guessing scores about one in *k* for *k* classes of equal size.",
        "tuning-on-labels",
    ),
    Term(
        "affine", "Affine subspace",
        "A subspace that has been shifted, so that it need not pass through the origin. AGFRR "
        "allows for this by making the amounts in each column of Z add up to 1.",
        "mixing", ("offset",),
    ),
    Term(
        "affinity", "Affinity",
        "A *link* of some strength between each pair of samples, made from Z or V once the solver "
        "has ended. Cutting the weakest links leaves the clusters.",
        "clusters",
    ),
    Term(
        "affinities", "Affinity, kinds of",
        "- *Nearest neighbours in V*: only the few most alike. For pictures and tables.\n"
        "- *Shortest distances in V*: the few closest. For blobs and rings.\n"
        "- *Nearest directions in V*: like the first, but opposite samples count as alike. "
        "For subspaces that cross at the origin.\n"
        "- *All angles in V*: every pair, the more strongly the smaller its angle.\n"
        "- *Small angles in V*: the same, but stricter. For moving points.\n"
        "- *Strongest entries of Z*: only each sample's main helpers.\n"
        "- *All of Z (textbook)*: every helper, as in the papers.",
        "clusters", ("affinity",),
    ),
    Term(
        "agfrr", "AGFRR",
        "Adaptive graph-regularized fixed-rank representation. It rebuilds every sample as a mix "
        "of the samples (*representation*), from a set number of patterns (*fixed-rank*), with "
        "similar mixes for neighbours (*graph-regularized*), and it finds those neighbours in its "
        "own solution (*adaptive*).",
        "graph",
    ),
    Term(
        "agreement", "Agreement",
        "On Compare, how alike the clusters of different *methods* are (their ARI): 1 is the same "
        "clusters, 0 is chance. It needs no true classes, and methods can agree and all be wrong.",
    ),
    Term(
        "baselines", "LRR, SSC, LSR and EnSC",
        "AGFRR's relatives. All rebuild each sample from the others. Low-rank "
        "representation prefers few patterns, sparse subspace clustering few helpers, and "
        "least-squares regression small amounts. Elastic-net subspace clustering blends the last "
        "two.",
        "mixing", ("l1_ratio",),
    ),
    Term(
        "beta", "Smoothing β",
        "How hard the graph pulls neighbours towards the same column of Z. At 0 the graph is off. "
        "Far too much makes neighbours alike whatever the data says.",
        "graph", ("beta",),
    ),
    Term(
        "class", "Class",
        "A group that samples truly belong to, if that is known; also called a label. The solver "
        "never sees the classes, and scores count only those that you have confirmed.",
        "tuning-on-labels",
    ),
    Term(
        "cluster", "Cluster",
        "A group that the method found. You get as many as you ask for, whether or not the data "
        "holds that many.",
        "wrong-count", ("n_clusters",),
    ),
    Term(
        "components", "Principal components",
        "The directions in which the data spreads, widest first. Their widths, the singular "
        "values, make up the data's *spectrum*. Keeping only the first ones saves time and drops "
        "fine detail.",
        "rank", ("n_components",),
    ),
    Term(
        "convergence", "Convergence",
        "The solver has converged when the graph has settled and two *residuals* are below the "
        "*tolerance*: the constraint residual (how far X = XZ + E is from holding) and the "
        "stationarity residual (how steeply the objective still slopes).",
        "solver", ("tol", "max_iter"),
    ),
    Term(
        "corrupted", "Corrupted sample",
        "A sample so badly damaged that it lies in none of the subspaces; also called an outlier. "
        "Noise, in contrast, shakes every sample a little.",
        "errors", ("corruption", "noise"),
    ),
    Term(
        "eigengap", "Eigengap",
        "A graph that falls into *k* islands has *k* eigenvalues near zero, and then a jump: the "
        "eigengap. Where it comes counts the clusters, and its height says how clear they are.",
        "clusters",
    ),
    Term(
        "eigenvector", "Eigenvector",
        "Here, a number for each sample, chosen to differ as little as possible along the links. "
        "Its *eigenvalue* says how much it still differs: zero if it is level on every island.",
        "clusters",
    ),
    Term(
        "error", "Error E",
        "What is left of each sample after rebuilding it: E = X − XZ. A long "
        "column marks an outlier, and ‖E‖₂,₁ is those lengths added up.",
        "errors",
    ),
    Term(
        "frr", "FRR",
        "Fixed-rank representation: AGFRR without the graph, which is what β = 0 gives.",
        "graph",
    ),
    Term(
        "graph", "Graph",
        "Links from each sample to its few nearest neighbours, by angle. A *fixed* graph looks for "
        "them once, in the data X. An *adaptive* graph looks in V, and again as V improves. The "
        "*Laplacian* L is the graph written as a matrix.",
        "graph", ("graph", "n_neighbors"),
    ),
    Term(
        "k-means", "k-means",
        "The best-known way to cluster: place *k* centres, and give each sample to the nearest. It "
        "finds round clumps, not subspaces.",
        "subspaces",
    ),
    Term(
        "lambda", "Error cost λ",
        "The price of leaving something in the error E. When it is high every sample is rebuilt "
        "exactly, damage and all. When it is low even sound samples are given up on.",
        "errors", ("lam",),
    ),
    Term(
        "mistake", "Mistake",
        "A sample that is not in the cluster paired with its true class. Without true classes, "
        "no one can tell which these are.",
    ),
    Term(
        "nmi", "NMI and ARI",
        "Normalised mutual information and the adjusted Rand index: two scores of how well the "
        "clusters match the true classes. Both are 1 for a perfect match. Guessing gives an ARI "
        "near 0, and a low NMI.",
    ),
    Term(
        "objective", "Objective",
        "The number that the solver makes as small as it can: the rank term, plus β times the "
        "graph term, plus λ times the error term.",
        "solver",
    ),
    Term(
        "outlier-score", "Outlier score",
        "How unusual one *sample* is: mainly the length of its error, the part that the others "
        "cannot rebuild. It has no fixed scale, so compare it with the other samples of that run.",
        "errors",
    ),
    Term(
        "rank", "Rank m",
        "How many patterns Z is built from. Z is pulled towards WV, where W holds the *m* patterns "
        "and V says how much of each a sample takes. A good rank is about the dimensions of all "
        "the subspaces added up.",
        "rank", ("rank",),
    ),
    Term(
        "sample", "Sample and feature",
        "A sample is one thing to be clustered: a picture, a wine, a moving point. Its features "
        "are the numbers that describe it, so a sample is a vector. In the formulas the samples "
        "are the columns of X; in your files they are the rows.",
        "subspaces", ("n_samples", "ambient_dimension"),
    ),
    Term(
        "scaling", "Scaling",
        "Making the numbers comparable before solving, so that their units do not decide the "
        "result. *Equal-length samples* ignores how bright a picture is. *Standardised features* "
        "gives every column the same spread. *One overall factor* keeps the data's shape. "
        "*Logarithm of shares* suits counts of genes or words.",
        None, ("scale",),
    ),
    Term(
        "seed", "Seed",
        "The number that random draws start from. The same seed gives the same result, and a "
        "finding that changes with the seed was luck.",
        "tuning-on-labels", ("random_state", "seed"),
    ),
    Term(
        "separation", "Separation",
        "How cleanly one *run* parts its clusters: how much of each sample's links stay in its "
        "own, from 0 (chance) to 1 (all). It needs no true classes. Smoothing raises it even on "
        "noise, so do not choose settings by it.",
        "noise",
    ),
    Term(
        "solver", "Solver",
        "The algorithm that finds Z, W, V and E. It improves one at a time with the others held "
        "still, and a round of that is an *iteration*. The paper's solver and the fast one solve "
        "the same problem.",
        "solver", ("solver",),
    ),
    Term(
        "spectral-clustering", "Spectral clustering",
        "The last step. Eigenvectors of the affinity give each sample a new position, where linked "
        "samples lie together, and k-means finds the clumps there.",
        "clusters",
    ),
    Term(
        "subspace", "Subspace",
        "A flat sheet through the origin: a line (*dimension* 1), a plane (dimension 2), or their "
        "like in more dimensions. Any mix of its vectors stays inside it.",
        "subspaces", ("n_subspaces", "dimension", "angle", "n_lines", "n_planes"),
    ),
    Term(
        "tuning-score", "Tuning score",
        "The label-free score by which Tune ranks rival *settings*. For data that looks flat, it "
        "is how much more briefly the clusters describe the data. For other data, it is how close "
        "they are to what most settings find. Compare it only within one search or map.",
        "tuning-on-labels",
    ),
    Term(
        "v", "V and W",
        "The two thin matrices whose product WV is close to Z. Column *j* of V describes sample "
        "*j* in just *m* numbers, and samples of one subspace get related descriptions.",
        "rank",
    ),
    Term(
        "z", "Z",
        "The table of who rebuilds whom. Column *j* is the recipe for sample *j*: how much of each "
        "sample goes into it. Sorted by subspace, a good Z shows a bright block for each.",
        "mixing",
    ),
    Term(
        "confidence", "Confidence",
        "How surely one *sample* belongs where it was put, from 0 to 1: whether it stays there in "
        "other views and draws of the data, and is linked there. It is not a probability.",
    ),
    Term(
        "method", "Method",
        "The way clusters are found: AGFRR, one of its relatives, or a general tool such as "
        "k-means. Each has its own sliders, and Compare sets them side by side.",
        "subspaces", ("method",),
    ),
    Term(
        "mixture", "Gaussian mixture",
        "A method that sees each cluster as a bell-shaped cloud, whose *covariance* is its size "
        "and tilt. *Refine the cut* uses one to move the borders between overlapping clusters.",
        None, ("covariance", "refine"),
    ),
    Term(
        "neighbourhood", "Neighbourhood",
        "For pixels of a scene or rows in order: how far around a sample to look when describing "
        "it. Wider gives calmer maps and timelines, until borders blur. It is our extension of "
        "the paper.",
        "places", ("context",),
    ),
    Term(
        "profile", "Profile",
        "What sets a cluster apart, in your own columns and units. Its suggested name comes from "
        "there, and you can change it.",
    ),
    Term(
        "reliability", "Reliability",
        "Whether to rely on a *result*. It is *firm* if other views and draws of the data give "
        "much the same clusters, *tentative* if they do not, and *none* if the data looks like "
        "noise. It needs no true classes.",
        "noise",
    ),
    Term(
        "screening", "Screening",
        "Keeps a few rows or one column from deciding every cluster. For the fit alone, repeated "
        "rows are merged, wild values are pulled in, and a lone yes-or-no column is muted.",
        None, ("screening",),
    ),
    Term(
        "stability", "Stability",
        "How well one *cluster* survives other views and draws of the data, from 0 (it falls "
        "apart) to 1 (it comes back with the same samples).",
    ),
    Term(
        "view", "View",
        "One way to see the data: a scaling, a degree of whitening and an affinity. Those left on "
        "automatic are chosen together, by trying a few views without the true classes.",
        "rings",
    ),
    Term(
        "whitening", "Whitening",
        "Stretching the directions in which the data spreads little. At 1 all that the rank keeps "
        "count alike, which removes lighting but lifts noise. At 0 distances are the data's own.",
        "whitening", ("whitening",),
    ),
)  # fmt: skip
TERMS: Final = {term.slug: term for term in sorted(_TERMS, key=lambda term: term.name.casefold())}
_BY_CONTROL = {name: term.slug for term in _TERMS for name in term.controls}


def term_for(setting_name: str) -> str | None:
    """The slug of the term that explains a setting or a data option, if there is one."""
    return _BY_CONTROL.get(setting_name)
