"""What the gallery holds. Keys and option names are in stored links: never change one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Final

from agfrr.data import controls, generators, real, scenes
from agfrr.data.dataset import Dataset
from agfrr.settings import Parameter

Options = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Entry:
    key: str
    title: str
    sentence: str
    make: Callable[..., Dataset]
    start: Callable[[Options], dict[str, Any]]
    """From the data's options to good `Settings` overrides for it."""
    controls: tuple[Parameter, ...] = ()
    credit: str = ""
    needs_download: bool = False
    """Build it only when asked to, never for a thumbnail."""

    @property
    def settings(self) -> dict[str, Any]:
        """The starting settings with every control at its default."""
        return self.start({control.name: control.default for control in self.controls})


def _start(n_clusters: int, rank: int, scale: str, affinity: str, **more: Any) -> dict[str, Any]:
    return {"n_clusters": n_clusters, "rank": rank, "scale": scale, "affinity": affinity} | more


def _start_subspaces(options: Options) -> dict[str, Any]:
    count = options["n_subspaces"]
    each = options["dimension"] + bool(options.get("offset") or options.get("curvature"))
    rank = min(count * each, options["ambient_dimension"]) + 1
    return _start(count, rank, "unit", "neighbors")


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
        "Noisy samples from flat subspaces that cross at the origin, a few of them corrupted.",
        generators.subspaces,
        _start_subspaces,
        _subspace_controls(noise=0.3, corruption=0.05),
    ),
    Entry(
        "affine",
        "Shifted subspaces",
        "Flat subspaces moved away from the origin, which are known as affine subspaces.",
        generators.subspaces,
        _start_subspaces,
        _subspace_controls(controls.OFFSET, n_subspaces=4, dimension=3, noise=0.2),
    ),
    Entry(
        "curved",
        "Curved subspaces",
        "Bent sheets, which are flat only from close up.",
        generators.subspaces,
        _start_subspaces,
        _subspace_controls(controls.CURVATURE, n_subspaces=4, dimension=2, angle=30.0),
    ),
    Entry(
        "lines-and-planes",
        "Lines and planes in 3-D",
        "Shapes that cross at one point, small enough to see whole.",
        generators.lines_and_planes,
        lambda options: _start(options["n_lines"] + options["n_planes"], 4, "unit", "neighbors"),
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
        "Rendered pictures in which the lamp changes the pixels more than the object does.",
        scenes.lit_objects,
        lambda options: _start(options["n_objects"], 5 * options["n_objects"], "unit", "neighbors"),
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
        lambda options: _start(options["n_motions"], 4 * options["n_motions"], "global", "cosine"),
        _with_defaults(
            controls.N_MOTIONS,
            controls.N_FRAMES,
            controls.N_SAMPLES,
            controls.TRACKING_NOISE,
            n_samples=300,
        ),
    ),
    Entry(
        "digits",
        "Handwritten digits",
        "1,797 real digits from 0 to 9, each a picture of 8 × 8 pixels.",
        real.digits,
        lambda _: _start(10, 20, "unit", "neighbors"),
        credit="E. Alpaydin and C. Kaynak, through scikit-learn",
    ),
    Entry(
        "wine",
        "Wines",
        "13 chemical measurements, in mixed units, of 178 real wines from three kinds of grape.",
        real.wine,
        lambda _: _start(3, 4, "standard", "neighbors"),
        credit="M. Forina and others, through scikit-learn",
    ),
    Entry(
        "faces",
        "Olivetti faces",
        "Ten photographs each of 40 people, downloaded the first time you ask for them.",
        real.olivetti_faces,
        lambda _: _start(40, 80, "unit", "neighbors"),
        credit="AT&T Laboratories Cambridge, through scikit-learn",
        needs_download=True,
    ),
    Entry(
        "rings",
        "Rings",
        "Groups that are plain to the eye but are not subspaces, so the method is the wrong tool.",
        generators.rings,
        lambda options: _start(options["n_rings"], 3, "global", "neighbors"),
        _with_defaults(
            controls.N_RINGS, controls.N_SAMPLES, controls.SLIGHT_NOISE, n_samples=300, noise=0.04
        ),
    ),
    Entry(
        "noise",
        "Pure noise",
        "Random numbers with no groups in them: any clusters found here are an illusion.",
        generators.pure_noise,
        lambda _: _start(4, 12, "unit", "neighbors"),
        (
            replace(controls.AMBIENT_DIMENSION, help="How many numbers describe a sample."),
            replace(controls.N_SAMPLES, help="How many samples there are."),
            controls.SEED,
        ),
    ),
)
GALLERY: Final[dict[str, Entry]] = {entry.key: entry for entry in _ENTRIES}
"""The first entry is the opening example."""
