"""Which detachments are named to fight, and which are free."""

from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.forces import Detachment, Fielded, detachments_of
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.results import is_held_over


class Engagement(Record, frozen=True, kw_only=True, tag="engagement"):
    """One side's fighting detachment. Its id is the battle's, then the player's."""

    battle: str
    detachment: str  # "" for a force that is only lent


class Contest(Record, frozen=True, kw_only=True, tag="contest"):
    """Attackers who wait their turn to fight for a territory."""

    waiting: tuple[str, ...]


class Muster(Record, frozen=True, kw_only=True, tag="muster"):
    """What one side brings, which only the two players know. Its id is the engagement's."""

    battle: str
    points: int
    support: str = ""  # a detachment
    support_points: int = 0  # the most that it adds
    stratagems: tuple[str, ...] = ()


class LineUp(Record, frozen=True, kw_only=True, tag="line_up"):
    """A muster's units, which stay between the two players when its points are made public."""

    battle: str
    units: tuple[Fielded, ...]
    reserves: tuple[Fielded, ...] = ()

    @property
    def fielded(self) -> tuple[Fielded, ...]:
        return self.units + self.reserves


class Lock(Record, frozen=True, kw_only=True, tag="lock"):
    """A carried-over battle holds this detachment as it is, whether it fights or supports."""

    battle: str
    overrun: bool = False  # the ground was taken under it, so it retreats once that battle applies


def engage(tx: Transaction, battle: Battle, player: str, detachment: str) -> None:
    id = f"{battle.id}/{player}"
    tx.put(Engagement(id=id, audience=EVERYONE, battle=battle.id, detachment=detachment))


def fighter(view: View, battle: Battle, player: str) -> Detachment | None:
    engagement = view.find(Engagement, f"{battle.id}/{player}")
    return view.find(Detachment, engagement.detachment) if engagement else None


def muster_of(view: View, battle: Battle, player: str) -> Muster | None:
    return view.find(Muster, f"{battle.id}/{player}")


def line_up_of(view: View, battle: Battle, player: str) -> LineUp | None:
    return view.find(LineUp, f"{battle.id}/{player}")


def battles_of(view: View, detachment: Detachment) -> list[Battle]:
    """Those that it has been named to fight this turn."""
    named = (each for each in view.all(Engagement) if each.detachment == detachment.id)
    return [view.get(Battle, engagement.battle) for engagement in named]


def supported_by(view: View, detachment: Detachment) -> Battle | None:
    musters = (each for each in view.all(Muster) if each.support == detachment.id)
    return next((view.get(Battle, muster.battle) for muster in musters), None)


def is_locked(view: View, detachment: Detachment) -> bool:
    lock = view.find(Lock, detachment.id)
    return lock is not None and is_held_over(view.get(Battle, lock.battle))


def is_waiting(view: View, detachment: Detachment) -> bool:
    contest = view.find(Contest, detachment.territory)
    return contest is not None and detachment.owner in contest.waiting


def free_detachments(view: View, player: str, *, needed_at: str = "") -> list[Detachment]:
    engaged = [each.detachment for each in view.all(Engagement)]
    engaged += [lock.id for lock in view.all(Lock)]
    # Where attackers wait their turn, whoever stands there may yet have to fight.
    held_up = [
        contest.id
        for contest in view.all(Contest)
        if player in contest.waiting or (contest.waiting and contest.id != needed_at)
    ]
    return [
        each
        for each in detachments_of(view, player)
        if each.territory and each.id not in engaged and each.territory not in held_up
    ]
