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
    """Copy a campaign's latest whole backup, or else rebuild it, to a new file. Returns that."""
    file = Path(path)
    if backup := rescue.latest_whole_backup(file, RULE_SETS):
        return backups.recover(file, backup)
    if content := rescue.rebuilt(file, RULE_SETS):
        return backups.copy_beside(file, content, "rebuilt")
    raise ForlornError(f"{file} has no whole backup beside it.")


def with_a_way_back(path: Path, fault: Exception) -> ForlornError:
    if isinstance(fault, Unavailable):
        return ForlornError(str(fault))
    if backup := rescue.latest_whole_backup(path, RULE_SETS):
        way = f"{rescue.offer(backup)} For a copy of that"
    elif rescue.rebuilt(path, RULE_SETS):
        way = f"{rescue.REBUILDABLE} For that"
    else:
        return ForlornError(str(fault))
    # Both of Windows' shells take double quotes, which no file's name there can hold.
    command = "forlorn recover " + (
        f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
    )
    return ForlornError(f"{fault} {way}, run: {command}")
