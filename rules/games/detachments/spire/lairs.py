"""Set-up: the three territories that the organiser defends, and each player's start."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.players import Character
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.detachments.spire.artefact_rules import SPIRE_RULES, Guardian
from forlorn.rules.games.detachments.spire.layout import HOLDER, SPIRE, lay_out, left_off
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import FEATURE_SYMBOLS
from forlorn.rules.mechanics.movement.hooks import GUARDED
from forlorn.rules.mechanics.territory.control import Flag, features, set_features
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.territory.hooks import UNCLAIMABLE

module = Module(data=[SPIRE_RULES])


class Lair(Record, frozen=True, kw_only=True, tag="lair"):
    """Its id is the territory."""

    artefact: str  # that its holder guards; "" for the Spire


class Artefact(Record, frozen=True, kw_only=True, tag="artefact"):
    home: str
    bearer: str = ""  # a detachment, or "" while its holder has it


def guardian(view: View, lair: Lair) -> Guardian:
    rules = SPIRE_RULES(view)
    return rules.artefacts[lair.artefact].holder if lair.artefact else rules.spire


def garrison(view: View, lair: Lair) -> int:
    garrisons = SPIRE_RULES(view).garrisons
    return garrisons.holder_points if lair.artefact else garrisons.spire_points


def place_lairs(tx: Transaction, spire: str, holders: Sequence[str]) -> None:
    homes = dict(zip(SPIRE_RULES(tx).artefacts, holders, strict=True))
    for artefact, home in homes.items():
        tx.put(Artefact(id=artefact, audience=EVERYONE, home=home))
    for artefact, home in {**homes, "": spire}.items():
        lair = Lair(id=home, audience=EVERYONE, artefact=artefact)
        guard = guardian(tx, lair)
        tx.put(lair)
        tx.put(Character(id=guard.id, audience=EVERYONE, name=guard.name))
        set_features(tx, home, [HOLDER if artefact else SPIRE])


class SetOutTheCity(Step, frozen=True, tag="spire.set_out"):
    def run(self, tx: Transaction) -> None:
        layout = lay_out(tx.map, len(tx.players))
        played = FEATURE_RULES(tx).features
        for id, territory in tx.map.territories.items():
            if territory.features:
                set_features(tx, id, (each for each in features(tx, id) if each in played))
        for why, _ in left_off(tx.map):
            tx.log(EVERYONE, why)
        place_lairs(tx, layout.spire, layout.holders)
        for player, start in zip(tx.players, layout.starts, strict=True):
            tx.put(Flag(id=start, audience=EVERYONE, owner=player.id, since=0))
            tx.log(
                EVERYONE,
                f"{player.name} landed at {tx.map.called(start)}.",
                player=player.id,
                territory=start,
            )


@module.adds(GUARDED)
def _guarded(view: View) -> Iterator[str]:
    return (lair.id for lair in view.all(Lair))


@module.adds(UNCLAIMABLE)
def _never_claimed(view: View, player: str) -> Iterator[tuple[str, str]]:
    for lair in view.all(Lair):
        yield lair.id, f"{guardian(view, lair).place} is never claimed."


@module.adds(FEATURE_SYMBOLS)
def _symbols(view: View) -> Iterator[tuple[str, Symbol]]:
    for lair in view.all(Lair):
        guard = guardian(view, lair)
        yield lair.id, Symbol(guard.place, guard.icon)
