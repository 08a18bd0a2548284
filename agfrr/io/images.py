"""A ZIP of images in a folder for each class, or a TIFF file with the bands of a scene."""

import io
import re
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

import numpy as np
from PIL import Image, ImageOps, ImageSequence

from agfrr.core.errors import DataError
from agfrr.io import limits
from agfrr.io.arrays import Arrays
from agfrr.io.categories import natural_order
from agfrr.io.frames import matrix_table
from agfrr.io.table import Content
from agfrr.io.wording import counted, listed

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "TIFF", "PPM", "WEBP")
SUFFIX = re.compile(r"(?i)\.(png|jpe?g|bmp|gif|tiff?|p[gpb]m|webp)$")
CLUTTER = re.compile(r"/$|(^|/)(\.\w|__MACOSX|Thumbs\.db)")
LARGEST_IMAGE = 128 * 128
DAMAGE = OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError


def read_bands(content: bytes) -> Content:
    image = Image.open(io.BytesIO(content), formats=["TIFF"])
    limits.check_cells(image.width * image.height * getattr(image, "n_frames", 1))
    size, pages = image.size, []
    for page in ImageSequence.Iterator(image):
        if page.size != size or len(page.getbands()) > 1:
            raise DataError(
                "A TIFF file must have a grey page of the same size for each band. "
                "Pictures to be clustered go into a ZIP file."
            )
        pages.append(np.asarray(page))
    return Arrays({"X": np.dstack(pages)}, from_matlab=True, is_cube=True)


def read_images(content: bytes) -> Content:
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = {
        _name(info): info for info in archive.infolist() if not CLUTTER.search(info.filename)
    }
    sizes, pages, notes = {}, {}, list[str]()
    for name in sorted(members, key=natural_order):
        with suppress(*DAMAGE):  # The upright size and the number of pages, from the header alone.
            image = Image.open(io.BytesIO(archive.read(members[name])), formats=FORMATS)
            is_on_side = image.format not in ("PNG", "TIFF") and image.getexif().get(0x0112, 1) > 4
            if image.width * image.height <= limits.MAX_CELLS:
                pages[name] = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
                sizes[name] = image.size[::-1] if is_on_side else image.size
            if image.mode in ("RGB", "RGBA", "CMYK"):
                notes = ["Turned the colour images grey."]
    n_decoded = sum(pages[name] * width * height for name, (width, height) in sizes.items())
    if n_decoded > 4 * limits.MAX_CELLS + 200 * len(content):
        raise limits.TooCostlyError
    usual = Counter(sizes.values()).most_common(1)[0][0] if sizes else (1, 1)
    shrink = min(1, (LARGEST_IMAGE / (usual[0] * usual[1])) ** 0.5)
    width, height = (max(1, int(side * shrink)) for side in usual)
    limits.check_shape(sum(pages.values()), width * height)

    pixels = {}
    for name, count in pages.items():
        with suppress(*DAMAGE):
            image = Image.open(io.BytesIO(archive.read(members[name])), formats=FORMATS)
            for page in range(count):
                image.seek(page)
                pixels[name, f", page {page + 1}" * (count > 1)] = _to_grey(image, (width, height))
    if not pixels:
        raise DataError(
            "The ZIP file holds no table and no image that can be read. Put PNG or JPEG images "
            "into it, with a folder for each class."
        )
    if resized := sum(size != (width, height) for size in sizes.values()):
        notes.append(f"Resized {counted(resized, 'image')} to {width} by {height} pixels.")
    if skipped := sorted(members.keys() - {name for name, _ in pixels}):
        notes.append(f"Skipped {listed(skipped)}: no image that can be read.")
    beside = {"file name": [name + page for name, page in pixels]}
    folders = [PurePosixPath(name.replace("\\", "/")).parent for name, _ in pixels]
    # The innermost folder that differs: "train/cat" and "test/cat" are one class.
    for depth in range(1, max(len(folder.parts) for folder in folders) + 1):
        classes = ["".join(folder.parts[::-1][depth - 1 : depth]) for folder in folders]
        if len(set(classes)) > 1:
            beside["class"] = classes
            break
    roles = {"file name": "name", "class": "label"}
    table = matrix_table(np.array(list(pixels.values()), float), beside, roles)
    return Content(replace(table, notes=tuple(notes), image_shape=(height, width)))


def _name(member: zipfile.ZipInfo) -> str:
    """Many programs write names in UTF-8 without saying so."""
    with suppress(UnicodeError):
        return member.filename.encode("cp437").decode()
    return member.filename


def _to_grey(image: Image.Image, size: tuple[int, int]) -> np.ndarray:
    image.draft("L", (max(size), max(size)))  # photographs decode much faster at a smaller size
    image = ImageOps.exif_transpose(image)
    is_deep = image.mode.startswith(("I", "F"))
    if image.has_transparency_data and not is_deep:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    grey = image.convert("F" if is_deep else "L").resize(size, Image.Resampling.BILINEAR)
    return np.asarray(grey).ravel() / (257 if image.mode.startswith("I") else 1)
