"""What can be done for a campaign file that does not open, or is not whole."""

from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from forlorn.campaign.audit import faults
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.storage.agreement import disagreements
from forlorn.campaign.storage.backups import Backup, backups_of
from forlorn.campaign.storage.connection import in_memory
from forlorn.campaign.storage.save import Save
from forlorn.campaign.storage.schema import create_tables
from forlorn.campaign.storage.tables import Tables
from forlorn.map.files import MapError

REBUILDABLE = "It has no backup to go back to, but a new file can be built from its history."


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


def rebuilt(path: Path, rule_sets: Mapping[str, RuleSet]) -> bytes | None:
    """A whole file from a damaged one's history, if all of that can be read and adds up."""
    with suppress(SaveError, MapError), closing(Save(path)) as old, closing(in_memory()) as db:
        old.contents(rule_sets)
        old.formers()
        create_tables(db)
        new = Tables(db, path.name)
        new.rebuild(old)
        if old.damage and not any(disagreements(new)):
            return bytes(db.conn.serialize())
    return None


def offer(backup: Backup) -> str:
    return f"Its latest whole backup: {backup.why}, {backup.time:%d %B %Y, %H:%M}."
