"""A photo or a crest's picture, made fit to keep."""

import warnings
from collections.abc import Callable
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import IO, Final

from PIL import Image, ImageOps

from forlorn.campaign.errors import Refusal

LONGEST_SIDE: Final = 1280
CREST_SIZE: Final = (204, 240)
MOST_PIXELS: Final = 52_000_000  # of a JPEG, which is unpacked at a fraction of its size
MOST_UNPACKED: Final = 16_000_000
_TOO_LARGE: Final = (
    f"is too large. A JPEG may have {MOST_PIXELS // 10**6} megapixels, "
    f"and any other {MOST_UNPACKED // 10**6}."
)


def fit_to_keep(upload: IO[bytes]) -> bytes:
    """A small upright JPEG of its pixels alone, so with no place, time or camera."""
    _pixels(upload, "photo", "RGB").save(kept := BytesIO(), "JPEG", quality=75)
    return kept.getvalue()


def fit_for_a_crest(upload: IO[bytes]) -> bytes:
    """A small PNG. A photo fills the shield; a badge on a clear ground is shown whole."""
    picture = _pixels(upload, "picture", "RGBA")
    if not (drawn := picture.getbbox()):
        raise Refusal("That picture is blank.")
    if picture.getchannel("A").histogram()[0]:
        width, height = CREST_SIZE
        scale = 0.66 * width / max((badge := picture.crop(drawn)).size)
        badge = badge.resize((ceil(badge.width * scale), ceil(badge.height * scale)))
        picture = Image.new("RGBA", CREST_SIZE)
        picture.paste(badge, ((width - badge.width) // 2, height * 9 // 20 - badge.height // 2))
    ImageOps.fit(picture, CREST_SIZE).save(kept := BytesIO(), "PNG", optimize=True)
    return kept.getvalue()


def photo_from(file: Path) -> bytes:
    return _from_file(file, fit_to_keep)


def crest_from(file: Path) -> bytes:
    return _from_file(file, fit_for_a_crest)


def _from_file(file: Path, fit: Callable[[IO[bytes]], bytes]) -> bytes:
    try:
        with file.open("rb") as upload:
            return fit(upload)
    except OSError as error:
        raise Refusal(f"{file.name} cannot be opened: {error.strerror}.") from None


def _pixels(upload: IO[bytes], what: str, mode: str) -> Image.Image:
    too_large = Refusal(f"That {what} {_TOO_LARGE}")
    try:
        with warnings.catch_warnings(action="ignore"):  # of the size, which is checked here
            photo: Image.Image = Image.open(upload, formats=("JPEG", "PNG", "WEBP"))
        if photo.width * photo.height > MOST_PIXELS:
            raise too_large
        photo.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        if photo.width * photo.height > MOST_UNPACKED:
            raise too_large
        photo = ImageOps.exif_transpose(photo)
        if photo.mode == "I;16":  # Pillow would clip these deep greys to white
            photo = photo.point(lambda grey: grey / 256)
        photo = photo.convert(mode)
        photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(f"That {what} cannot be read. Use a JPEG, PNG or WebP.") from None
    photo.info.clear()
    return photo
