"""The way back from a damaged campaign file."""

import shlex
import sys
from pathlib import Path

from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.campaign import rescue
from forlorn.campaign.errors import Unavailable
from forlorn.campaign.storage import backups
from forlorn.rules.catalogue import RULE_SETS


@plain_errors()
def recover(path: str | Path) -> Path:
    """Copy a campaign's latest whole backup to a new file beside it. Returns that file."""
    file = Path(path)
    backup = rescue.latest_whole_backup(file, RULE_SETS)
    if backup is None:
        raise ForlornError(f"{file} has no whole backup beside it.")
    return backups.recover(file, backup)


def with_a_way_back(path: Path, fault: Exception) -> ForlornError:
    spoilt = not isinstance(fault, Unavailable)
    backup = rescue.latest_whole_backup(path, RULE_SETS) if spoilt else None
    if backup is None:
        return ForlornError(str(fault))
    # Both of Windows' shells take double quotes, which no file's name there can hold.
    command = "forlorn recover " + (
        f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
    )
    return ForlornError(f"{fault} {rescue.offer(backup)} For a copy of that, run: {command}")
