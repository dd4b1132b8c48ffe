"""A photo from a phone, made fit to keep."""

import warnings
from io import BytesIO
from typing import IO, Final

from PIL import Image, ImageOps

from forlorn.campaign.errors import Refusal

LONGEST_SIDE: Final = 1280
MOST_PIXELS: Final = 52_000_000  # of a JPEG, which is unpacked at a fraction of its size
MOST_UNPACKED: Final = 16_000_000
_TOO_LARGE: Final = (
    f"That photo is too large. A JPEG may have {MOST_PIXELS // 10**6} megapixels, "
    f"and any other {MOST_UNPACKED // 10**6}."
)


def fit_to_keep(upload: IO[bytes]) -> bytes:
    """A small upright JPEG of its pixels alone, so with no place, time or camera."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of the size, which is checked here
            photo: Image.Image = Image.open(upload, formats=("JPEG", "PNG", "WEBP"))
        if photo.width * photo.height > MOST_PIXELS:
            raise Refusal(_TOO_LARGE)
        photo.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
        if photo.width * photo.height > MOST_UNPACKED:
            raise Refusal(_TOO_LARGE)
        photo = ImageOps.exif_transpose(photo).convert("RGB")
        photo.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That photo cannot be read. Send a JPEG, PNG or WebP.") from None
    photo.info.clear()
    photo.save(kept := BytesIO(), "JPEG", quality=75)
    return kept.getvalue()
