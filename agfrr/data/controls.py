"""The sliders of the built-in data. Their names and ranges are in stored links: only widen them."""

from dataclasses import replace
from functools import partial

from agfrr.data.scenes import OBJECTS
from agfrr.settings import Parameter

_count = partial(Parameter, integer=True)

# fmt: off
N_SUBSPACES = _count(
    "n_subspaces", "Subspaces", "How many subspaces the samples are drawn from.",
    default=5, minimum=2, maximum=20,
)
DIMENSION = _count(
    "dimension", "Dimension of each", "1 gives lines, 2 gives planes, and so on.",
    default=4, minimum=1, maximum=20,
)
AMBIENT_DIMENSION = _count(
    "ambient_dimension", "Features",
    "How many numbers describe a sample. With fewer than subspaces × dimension, the subspaces "
    "crowd together.",
    default=60, minimum=2, maximum=400, logarithmic=True,
)
ANGLE = Parameter(
    "angle", "Angle between them (°)", "The smaller the angle, the harder they are to tell apart.",
    default=60.0, minimum=5, maximum=90, step=5,
)
N_SAMPLES = _count(
    "n_samples", "Samples", "How many samples there are, shared equally between the classes.",
    default=400, minimum=40, maximum=100_000, logarithmic=True,
)
NOISE = Parameter(
    "noise", "Noise", "How far every sample is shaken, where a typical sample has length 1.",
    default=0.1, minimum=0, maximum=2, step=0.02,
)
# In two or three dimensions, far less noise already hides the shapes.
SLIGHT_NOISE = replace(NOISE, maximum=0.5, step=0.01)
CORRUPTION = Parameter(
    "corruption", "Share corrupted", "The share of samples that are badly damaged on purpose.",
    default=0.0, minimum=0, maximum=0.5, step=0.01,
)
OFFSET = Parameter(
    "offset", "Distance from the origin", "At 0 the subspaces all cross at one point.",
    default=0.5, minimum=0, maximum=3, step=0.1,
)
CURVATURE = Parameter(
    "curvature", "Curvature", "How far the samples are bent out of their subspace. 0 is flat.",
    default=0.5, minimum=0, maximum=2, step=0.05,
)
N_LINES = _count("n_lines", "Lines", "How many lines there are.", default=2, minimum=1, maximum=4)
N_PLANES = _count("n_planes", "Planes", "How many planes there are.", default=1, maximum=3)
N_RINGS = _count("n_rings", "Rings", "How many rings there are.", default=2, minimum=2, maximum=5)
N_MOTIONS = _count(
    "n_motions", "Objects", "How many objects move, each in its own way.",
    default=3, minimum=2, maximum=6,
)
N_FRAMES = _count(
    "n_frames", "Frames", "How many pictures the camera takes. Each gives two features, x and y.",
    default=30, minimum=5, maximum=100,
)
TRACKING_NOISE = Parameter(
    "noise", "Noise (pixels)", "How far off each tracked position is.",
    default=0.5, minimum=0, maximum=10, step=0.1,
)
N_OBJECTS = _count(
    "n_objects", "Objects", "How many different objects are photographed.",
    default=6, minimum=2, maximum=len(OBJECTS),
)
LIGHT_ANGLE = Parameter(
    "light_angle", "Lamp angle (°)",
    "How far to the side the lamp may stand. Further gives longer shadows.",
    default=80.0, minimum=10, maximum=90, step=5,
)
PIXEL_NOISE = Parameter(
    "noise", "Noise", "The grain of each pixel, where black is 0 and white is 1.",
    default=0.02, minimum=0, maximum=0.5, step=0.01,
)
N_CROPS = _count("n_crops", "Crops", "How many crops are grown.", default=5, minimum=2, maximum=8)
SIDE = _count(
    "side", "Width (pixels)", "How wide and how high the scene is. Each pixel is a sample.",
    default=48, minimum=20, maximum=300, logarithmic=True,
)
PLANT_NOISE = replace(
    NOISE, help="How much the plants of one field vary, where two crops differ by about 1."
)
N_ACTIVITIES = _count(
    "n_activities", "Activities", "How many different things the person does, each twice.",
    default=4, minimum=2, maximum=8,
)
N_MOMENTS = replace(N_SAMPLES, help="How many moments are recorded.", minimum=200)
SENSOR_NOISE = replace(NOISE, help="How far each reading is off, where a typical swing is 1.")
SEED = _count(
    "seed", "Data seed", "Another seed draws other samples of the same kind.",
    default=0, maximum=999,
)
# fmt: on
