"""A ZIP of images, in a folder for each class."""

from __future__ import annotations

import io
import zipfile
from collections import Counter
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
from PIL import Image, ImageOps

from agfrr.core.errors import DataError
from agfrr.io import limits
from agfrr.io.arrays import attach_columns
from agfrr.io.classes import natural_order
from agfrr.io.table import Table
from agfrr.io.wording import counted, listed

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "PPM", "WEBP")
LARGEST_IMAGE = 128 * 128


def read_images(archive: zipfile.ZipFile, members: list[str]) -> Table:
    members = sorted(members, key=natural_order)
    sizes = {name: size for name in members if (size := _measure(archive, name))}
    if not sizes:
        raise DataError(
            "The ZIP file holds no table and no image that can be read. Put PNG or "
            "JPEG images into it, with a folder for each class."
        )
    usual = Counter(sizes.values()).most_common(1)[0][0]
    shrink = min(1, (LARGEST_IMAGE / (usual[0] * usual[1])) ** 0.5)
    width, height = (max(1, int(side * shrink)) for side in usual)
    limits.check_shape(len(sizes), width * height)

    pixels, has_colour = {}, False
    for name in sizes:
        try:
            image = _open(archive, name)
            has_colour |= image.mode in ("RGB", "RGBA", "CMYK")
            pixels[name] = _to_grey(image, (width, height))
        except (OSError, SyntaxError):  # Pillow's words for a damaged image
            continue
    if not pixels:
        raise DataError("The images in the ZIP file are damaged. Make the ZIP file again.")
    notes = ["Turned the colour images grey."] * has_colour
    if resized := sum(size != (width, height) for size in sizes.values()):
        notes.append(f"Resized {counted(resized, 'image')} to {width} by {height} pixels.")
    if skipped := [name for name in members if name not in pixels]:
        notes.append(f"Skipped {listed(skipped)}: no image that can be read.")
    beside = {"file name": np.array(list(pixels))}
    folders = [PurePosixPath(name.replace("\\", "/")).parent for name in pixels]
    # The innermost folder that differs: "train/cat" and "test/cat" are one class.
    for depth in range(1, max(len(folder.parts) for folder in folders) + 1):
        classes = ["".join(folder.parts[::-1][depth - 1 : depth]) for folder in folders]
        if len(set(classes)) > 1:
            beside["class"] = np.array(classes)
            break
    table = attach_columns(np.array(list(pixels.values()), float), beside)
    return replace(table, notes=tuple(notes), image_shape=(height, width))


def _open(archive: zipfile.ZipFile, name: str) -> Image.Image:
    return Image.open(io.BytesIO(archive.read(name)), formats=FORMATS)


def _measure(archive: zipfile.ZipFile, name: str) -> tuple[int, int] | None:
    """The upright size, from the image's header alone."""
    try:
        image = _open(archive, name)
        is_on_side = image.format == "JPEG" and image.getexif().get(0x0112, 1) > 4
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
    if image.width * image.height > limits.MAX_CELLS:
        return None
    return image.size[::-1] if is_on_side else image.size


def _to_grey(image: Image.Image, size: tuple[int, int]) -> np.ndarray:
    image.draft("L", (max(size), max(size)))  # photographs decode much faster at a smaller size
    image = ImageOps.exif_transpose(image)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    is_deep = image.mode.startswith(("I", "F"))
    grey = image.convert("F" if is_deep else "L").resize(size, Image.Resampling.BILINEAR)
    return np.asarray(grey).ravel() / (257 if image.mode.startswith("I") else 1)
