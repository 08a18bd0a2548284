"""What the gallery holds. Keys and option names are in stored links: never change one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any, Final

from agfrr.core.dataset import Dataset
from agfrr.data import controls, generators, places, real, scenes
from agfrr.settings import Parameter

Options = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Entry:
    key: str
    title: str
    sentence: str
    make: Callable[..., Dataset]
    n_clusters: Callable[[Options], int]
    """How many to look for, given the data's options."""
    controls: tuple[Parameter, ...] = ()
    credit: str = ""
    needs_download: bool = False
    """Build it only when asked to, never for a thumbnail."""


def _subspace_controls(*shape: Parameter, **defaults: Any) -> tuple[Parameter, ...]:
    return _with_defaults(
        controls.N_SUBSPACES,
        controls.DIMENSION,
        *shape,
        controls.ANGLE,
        controls.AMBIENT_DIMENSION,
        controls.N_SAMPLES,
        controls.NOISE,
        **defaults,
    )


def _with_defaults(*own: Parameter, **defaults: Any) -> tuple[Parameter, ...]:
    """A generator's own controls, then the two that all have, with some defaults replaced."""
    return tuple(
        replace(control, default=defaults.get(control.name, control.default))
        for control in (*own, controls.CORRUPTION, controls.SEED)
    )


_ENTRIES = (
    Entry(
        "subspaces",
        "Flat subspaces",
        "Flat subspaces that cross at the origin, with as much noise and corruption as you choose.",
        generators.subspaces,
        itemgetter("n_subspaces"),
        _subspace_controls(noise=0.3, corruption=0.05),
    ),
    Entry(
        "affine",
        "Shifted subspaces",
        "Flat subspaces that need not pass through the origin, known as affine subspaces.",
        generators.subspaces,
        itemgetter("n_subspaces"),
        _subspace_controls(controls.OFFSET, n_subspaces=4, dimension=3, noise=0.2),
    ),
    Entry(
        "curved",
        "Curved subspaces",
        "Sheets that can be bent until they are flat only from close up.",
        generators.subspaces,
        itemgetter("n_subspaces"),
        _subspace_controls(controls.CURVATURE, n_subspaces=4, dimension=2, angle=30.0),
    ),
    Entry(
        "lines-and-planes",
        "Lines and planes in 3-D",
        "Shapes that cross at one point, small enough to see whole.",
        generators.lines_and_planes,
        lambda options: options["n_lines"] + options["n_planes"],
        _with_defaults(
            controls.N_LINES,
            controls.N_PLANES,
            controls.ANGLE,
            controls.N_SAMPLES,
            controls.SLIGHT_NOISE,
            n_samples=300,
            noise=0.02,
        ),
    ),
    Entry(
        "light",
        "Objects under changing light",
        "Rendered pictures in which the lamp can change the pixels more than the object does.",
        scenes.lit_objects,
        itemgetter("n_objects"),
        _with_defaults(
            controls.N_OBJECTS,
            controls.LIGHT_ANGLE,
            replace(controls.N_SAMPLES, maximum=5000),
            controls.PIXEL_NOISE,
            n_samples=300,
        ),
    ),
    Entry(
        "motion",
        "Moving objects",
        "Points followed by a simulated camera, to be sorted by the object they sit on.",
        scenes.rigid_motions,
        itemgetter("n_motions"),
        _with_defaults(
            controls.N_MOTIONS,
            controls.N_FRAMES,
            controls.N_SAMPLES,
            controls.TRACKING_NOISE,
            n_samples=300,
        ),
    ),
    Entry(
        "fields",
        "Fields from the air",
        "A simulated scene with a spectrum at each pixel, to be sorted into a map of its crops.",
        places.fields,
        itemgetter("n_crops"),
        (
            controls.N_CROPS,
            controls.SIDE,
            replace(controls.PLANT_NOISE, default=0.3),
            controls.SEED,
        ),
    ),
    Entry(
        "activities",
        "A recording of exercises",
        "Simulated sensors on a person, to be cut into the stretches of each activity.",
        places.activities,
        itemgetter("n_activities"),
        (
            controls.N_ACTIVITIES,
            replace(controls.N_MOMENTS, default=800),
            replace(controls.SENSOR_NOISE, default=0.3),
            controls.SEED,
        ),
    ),
    Entry(
        "digits",
        "Handwritten digits",
        "1,797 real digits from 0 to 9, each a picture of 8 × 8 pixels.",
        real.digits,
        lambda _: 10,
        credit="E. Alpaydin and C. Kaynak, through scikit-learn",
    ),
    Entry(
        "wine",
        "Wines",
        "13 chemical measurements, in mixed units, of 178 real wines from three kinds of grape.",
        real.wine,
        lambda _: 3,
        credit="M. Forina and others, through scikit-learn",
    ),
    Entry(
        "faces",
        "Olivetti faces",
        "Ten photographs each of 40 people, downloaded the first time you ask for them.",
        real.olivetti_faces,
        lambda _: 40,
        credit="AT&T Laboratories Cambridge, through scikit-learn",
        needs_download=True,
    ),
    Entry(
        "rings",
        "Rings",
        "Rings around one centre: groups that are not subspaces, and that no straight line parts.",
        generators.rings,
        itemgetter("n_rings"),
        _with_defaults(
            controls.N_RINGS, controls.N_SAMPLES, controls.SLIGHT_NOISE, n_samples=300, noise=0.04
        ),
    ),
    Entry(
        "noise",
        "Pure noise",
        "Random numbers with no groups in them: any clusters found here are an illusion.",
        generators.pure_noise,
        lambda _: 4,
        (
            replace(controls.AMBIENT_DIMENSION, help="How many numbers describe a sample."),
            replace(controls.N_SAMPLES, help="How many samples there are."),
            controls.SEED,
        ),
    ),
)
GALLERY: Final[dict[str, Entry]] = {entry.key: entry for entry in _ENTRIES}
"""The first entry is the opening example."""
