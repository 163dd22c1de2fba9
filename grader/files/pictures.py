"""Pictures of pages, in one form for readers, models and the review page: an upright JPEG."""

import io
import math
import warnings
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, ImageSequence

from grader.files import limits
from grader.files.limits import DAMAGED, Unreadable

PIXELS = 3_000_000  # a letter page at 180 dots an inch
LONGEST_SIDE = 4000

_SKIMMED = 400  # pixels across a page, at which a letter's strokes are one or two wide
_STROKES_IN_A_ROW = 12
_STROKES_OF_A_PASSAGE, _STROKES_OF_A_PAGE = 400, 2000  # some three lines, and twelve
_FORMATS = ("JPEG", "PNG", "GIF", "TIFF", "WEBP", "AVIF")
_TOO_LARGE = (
    f"The picture is larger than the limit of {limits.PICTURE_PIXELS:,} pixels. "
    "Save a smaller copy."
)
_IPHONE = "It is a HEIC photo. Open it and export it as JPEG, or ask for a JPEG or PDF."


def pages_of_picture(data: bytes) -> list[bytes]:
    """One page; or from a TIFF, each of its pages."""
    is_heic = data[4:11] in (b"ftyphei", b"ftypmif")
    with (
        limits.unreadable_on_error(_IPHONE if is_heic else DAMAGED),
        warnings.catch_warnings(action="ignore"),  # about sizes, which are checked here
    ):
        try:
            with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
                return list(_pages(picture))
        except Image.DecompressionBombError as error:
            raise Unreadable(_TOO_LARGE) from error


def as_jpeg(picture: Image.Image) -> bytes:
    """Only the pixels are kept: a phone also records where the photo was taken."""
    width, height = picture.size
    scale = min(1, math.sqrt(PIXELS / (width * height)), LONGEST_SIDE / max(width, height))
    if picture.mode.startswith("I"):  # 16 bits of grey
        picture = picture.convert("I").point(lambda level: level / 256)
    shown = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    shown = shown.resize((math.ceil(width * scale), math.ceil(height * scale)))
    page, saved = Image.new("RGB", shown.size, "white"), io.BytesIO()
    page.paste(shown, mask=shown if shown.mode == "RGBA" else None)
    page.save(saved, "JPEG", quality=85)
    return saved.getvalue()


def is_picture_of_writing(data: bytes) -> bool:
    try:
        picture = Image.open(io.BytesIO(pages_of_picture(data)[0]))
    except Unreadable:  # a drawing, such as a chart
        return False
    picture.thumbnail((_SKIMMED, 2 * _SKIMMED))
    return is_writing(np.asarray(picture))


def is_writing(pixels: NDArray[np.uint8]) -> bool:
    """A page of writing has row on row of short, thin strokes. Charts and photos have few."""
    if min(pixels.shape[:2]) < 5:
        return False
    grey = pixels[:, :, 1].astype(np.int16)
    beside = np.minimum(grey[:, :-4], grey[:, 4:])
    thin = (grey[:, 2:-2] < beside - 12) & (beside > 110)
    thin &= thin.mean(axis=0) < 0.3  # not the lines of a grid
    strokes = (thin[:, 1:] & ~thin[:, :-1]).sum(axis=1)
    in_rows = int(strokes[strokes >= _STROKES_IN_A_ROW].sum())
    return in_rows > _STROKES_OF_A_PAGE or in_rows > max(_STROKES_OF_A_PASSAGE, strokes.sum() / 2)


def _pages(picture: Image.Image) -> Iterator[bytes]:
    frames = ImageSequence.Iterator(picture) if picture.format == "TIFF" else [picture]
    for number, frame in enumerate(frames, start=1):
        limits.check_pages(number, scanned=True)
        frame.draft("RGB", (2000, 2000))  # a large JPEG is then unpacked at a smaller size
        if frame.width * frame.height > limits.PICTURE_PIXELS:
            raise Unreadable(_TOO_LARGE)
        yield as_jpeg(ImageOps.exif_transpose(frame))
