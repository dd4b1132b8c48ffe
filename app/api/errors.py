"""The one error that scripts and commands see."""

from collections.abc import Iterator
from contextlib import contextmanager

from forlorn.campaign.errors import CampaignError
from forlorn.map.files import MapError
from forlorn.resources.disk import WriteError


class ForlornError(Exception):
    """Something could not be done, and nothing has changed. The message is fit to show."""


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except (CampaignError, MapError, WriteError) as error:
        raise ForlornError(str(error)) from error
    except OSError as error:
        raise ForlornError(
            f"{error.filename or 'A file'} cannot be used: {error.strerror}."
        ) from error
