"""A club's armies: numbered tokens, all of whose facts are public."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Final

from msgspec import field

from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE, RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.custom.schema.armies import ArmyRules
from forlorn.rules.custom.sentences.amounts import banned
from forlorn.rules.custom.sentences.scene import Scene, defined, has_state, said, scene_of
from forlorn.rules.mechanics.armies.pieces import Piece, Pieces
from forlorn.rules.mechanics.battles.battle import Battle, SideRecord, unsettled
from forlorn.rules.mechanics.teams.friends import is_friend
from forlorn.rules.mechanics.territory.control import owner

COLLISION: Final = "collision"  # the kind of battle that armies fight
# What an army can be ordered to do, besides the club's own actions, whose ids have no hyphen.
MOVE, HOLD, SUPPORT = "on-the-move", "hold-ground", "give-support"
_NUMBER: Final = attrgetter("number")
_NONE: Final = ArmyRules(start=0, limit=0)


class Army(Piece, frozen=True, kw_only=True, tag="custom.army"):
    number: int
    name: str = ""  # if its player has given it one
    territory: str = ""  # "" while it waits to deploy
    losses: int = 0  # points
    new: bool = True  # it has yet to reach the map
    early: bool = False  # it deploys before the next moves, with no wait for a deployment phase
    speed: tuple[int, int] = (0, 0)  # the turn of its last roll for speed, and the total
    # The rest tell of the latest movement phase.
    origin: str = ""  # where it set out from, if it moved
    path: tuple[str, ...] = ()  # still to be walked
    bound_for: str = ""  # where it was going when an enemy came from there and met it
    order: str = ""  # MOVE, HOLD, SUPPORT or the id of an action

    @property
    def destination(self) -> str:
        """Where its order will leave it."""
        return self.path[-1] if self.path else self.territory


ARMIES: Final = Pieces(Army)
standing_in, enemies_in, put_in = ARMIES.standing_in, ARMIES.enemies_in, ARMIES.put_in


class Meeting(SideRecord, frozen=True, kw_only=True, tag="custom.meeting"):
    """The armies of each side of a battle, with its allies'. The first one leads."""

    fighting: dict[str, tuple[str, ...]]
    supporting: dict[str, tuple[str, ...]] = field(default_factory=dict)
    leaders: dict[str, str] = field(default_factory=dict)  # where a side has picked another

    def of(self, side: str) -> tuple[str, ...]:
        return (*self.fighting.get(side, ()), *self.supporting.get(side, ()))

    def leader(self, side: str) -> str:
        return self.leaders.get(side) or next(iter(self.of(side)), "")


@common(RuleData)
def army_rules(view: View) -> ArmyRules:
    return defined(view).armies or _NONE


def existing(view: View, ids: Iterable[str]) -> list[Army]:
    return [army for id in ids if (army := view.find(Army, id))]


@common_for(Army)
def armies_of(view: View, player: str) -> list[Army]:
    return sorted([army for army in view.all(Army) if army.owner == player], key=_NUMBER)


def rival_at(view: View, player: str, territory: str) -> str:
    """Its holder, unless that is a friend."""
    holder = owner(view, territory)
    return "" if not holder or is_friend(view, player, holder) else holder


def bound_to(view: View, territory: str) -> list[Army]:
    return destinations(view).get(territory, [])


@common(Army)
def destinations(view: View) -> Mapping[str, list[Army]]:
    bound: dict[str, list[Army]] = {}
    for army in view.all(Army):
        bound.setdefault(army.destination, []).append(army)
    return bound


def is_full(view: View, army: Army, territory: str) -> bool:
    """Counting friends where their orders will leave them."""
    if not (most := army_rules(view).stack):
        return False
    there = bound_to(view, territory)
    return sum(a.id != army.id and is_friend(view, army.owner, a.owner) for a in there) >= most


def battle_of(view: View, army: Army) -> Battle | None:
    """The unsettled one that it fights in or supports."""
    return _engagements(view).get(army.id)


@common(Battle, Meeting)
def _engagements(view: View) -> Mapping[str, Battle]:
    found: dict[str, Battle] = {}
    for battle in reversed(unsettled(view)):  # so that the first prevails
        if meeting := view.find(Meeting, battle.id):
            found |= {id: battle for side in battle.sides for id in meeting.of(side)}
    return found


def can_fight(view: View, armies: Sequence[Army]) -> bool:
    """Ground that defends itself needs no army."""
    return not armies or any(not banned(view, "fight", scene_for(army)) for army in armies)


def fielded(view: View, meeting: Meeting, side: str) -> list[Army]:
    """Those on the table. Where numbers decide, a game is between one army of each side."""
    one_fights = army_rules(view).support == "outnumbers"
    armies = existing(view, [meeting.leader(side)] if one_fights else meeting.fighting[side])
    return [army for army in armies if can_fight(view, [army])]


def scene_for(army: Army, here: str = "") -> Scene:
    return Scene(army.owner, here=here or army.territory, army=army.id)


def in_battle(battle: Battle, side: str, army: Army) -> Scene:
    """The army may be an ally's."""
    return scene_of(battle, side).but(you=army.owner, army=army.id)


def title(view: View, army: Army) -> str:
    return army.name or usual_title(view, army)


def usual_title(view: View, army: Army) -> str:
    """ "Fleet 2"."""
    return said(view, f"<Army> {army.number}")


def whose(view: View, army: Army) -> str:
    return f"{title(view, army)} of {view.name(army.owner)}"


def report(tx: Transaction, army: Army, deed: str, *, news: bool = False) -> None:
    tx.log(
        EVERYONE,
        lambda: f"{whose(tx, army)} {deed}.",
        player=army.owner,
        territory=army.territory,
        news_for=(army.owner,) if news else (),
    )


@common(RuleData)
def army_states(view: View) -> dict[str, str]:
    """Those that an army can be in, with their names."""
    return {id: state.name for id, state in defined(view).states.items() if state.on == "army"}


def army_note(view: View, army: Army, *more: str) -> Note:
    states = [name for id, name in army_states(view).items() if has_state(view, id, army.id)]
    short = said(view, f"{army.losses:,} <points> short") if army.losses else ""
    return Note(
        title(view, army),
        " · ".join(filter(None, (*more, *states, short))),
        icon=army_rules(view).icon,
        player=army.owner,
        territory=army.territory,
    )
