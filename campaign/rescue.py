"""What can be done for a campaign file that does not open, or is not whole."""

from collections.abc import Mapping
from pathlib import Path

from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.storage.backups import Backup, backups_of


def damage_to(path: Path, rule_sets: Mapping[str, RuleSet]) -> SaveError | None:
    """What is wrong with a file, if anything."""
    try:
        with Campaign.open(path, rule_sets) as campaign:
            if campaign.damage:
                return SaveError(campaign.damage)
            found = faults(campaign)
    except SaveError as error:
        return error
    return SaveError(f"{path.name} is not whole. {' '.join(found)}") if found else None


def latest_whole_backup(path: Path, rule_sets: Mapping[str, RuleSet]) -> Backup | None:
    """Damage that went unnoticed for a while is in the latest backups too."""
    try:
        return next((b for b in backups_of(path) if not damage_to(b.path, rule_sets)), None)
    except (OSError, ValueError):  # no folder can have such a name
        return None


def offer(backup: Backup) -> str:
    return f"Its latest whole backup: {backup.why}, {backup.time:%d %B %Y, %H:%M}."
