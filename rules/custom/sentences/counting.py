"""What each count counts."""

from collections.abc import Mapping

from msgspec.structs import replace

from forlorn.campaign.records import Record, RuleData
from forlorn.campaign.view import View, common, common_for
from forlorn.rules.custom.schema import counts as count
from forlorn.rules.custom.sentences.amounts import counts, figure, worth
from forlorn.rules.custom.sentences.scene import (
    Graded,
    Scene,
    defined,
    has_state,
    holders,
    home_of,
    standing_on,
    territories,
    where,
    whom,
)
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.territory.control import Site, flags_of, owner
from forlorn.rules.mechanics.turns.attendance import remaining

NO_WAY = 99


class Happened(Record, frozen=True, kw_only=True, tag="custom.happened"):
    """How often a moment has come for a player."""

    ever: int = 0
    turn: int = 0  # of the latest
    that_turn: int = 0


@counts(count.Territories)
def _territories(view: View, part: count.Territories, scene: Scene) -> int:
    found = territories(
        view, scene, of=part.of, without=part.without, whose=part.whose, within=part.within
    )
    if not part.number:
        return len(found)
    carried = _carried(view, part.number)
    return sum([carried[each] for each in found if each in carried])


@common_for(Site, RuleData)
def _carried(view: View, number: str) -> Mapping[str, int]:
    """How much of that number each territory has, if it has any."""
    features = defined(view).features.items()
    worths = {id: each.numbers[number] for id, each in features if number in each.numbers}
    return {
        territory: sum([worths.get(id, 0) for id in standing_on(view, territory)])
        for territory in where(view, worths.keys())
    }


@counts(count.Connected)
def _connected(view: View, part: count.Connected, scene: Scene) -> int:
    return sum(
        len(view.map.steps(home, within=flags_of(view, player)))
        for player in whom(view, part.whose, scene)
        if owner(view, home := home_of(view, player)) == player
    )


@counts(count.Distance)
def _distance(view: View, part: count.Distance, scene: Scene) -> int:
    steps = view.map.steps(scene.here) if scene.here else {}
    found = territories(view, scene, of=part.of, whose=part.whose)
    return min((steps[each] for each in found if each in steps), default=NO_WAY)


@counts(count.Regions)
def _regions(view: View, part: count.Regions, scene: Scene) -> int:
    theirs, places = holders(view, part.whose, scene), view.map.territories.values()
    broken = {place.region for place in places if owner(view, place.id) not in theirs}
    return len({place.region for place in places} - broken - {""})


@counts(count.Turn)
def _turn(view: View, part: count.Turn, scene: Scene) -> int:
    return view.turn


@counts(count.Players)
def _players(view: View, part: count.Players, scene: Scene) -> int:
    players = whom(view, part.whose, scene)
    return sum(not part.state or has_state(view, part.state, player) for player in players)


class Recent(Record, frozen=True, kw_only=True, tag="custom.recent"):
    """The latest turn's battles. The archive shows them only once the entry that files them is
    saved, and the winners are named before that."""

    battles: tuple[Battle, ...]
    grades: tuple[Graded, ...]


@common(Battle, Graded, Recent)
def _history(view: View) -> tuple[list[Battle], Mapping[str, str]]:
    """The battles that have a result for good, and their grades."""
    recent = view.find(Recent, "") or Recent(id="", audience=(), battles=(), grades=())
    graded = (*view.filed(Graded), *recent.grades, *view.all(Graded))
    grades = {each.id: each.grade for each in graded}
    every = {each.id: each for each in battles_since(view)}
    every |= {each.id: each for each in recent.battles if each.id not in every}
    decided = (each for each in every.values() if each.stage in ("final", "settled"))
    return [each for each in decided if each.result and each.result.how != "void"], grades


def outcome_for(battle: Battle, player: str) -> str:
    return "drawn" if not battle.winner else "won" if battle.winner == player else "lost"


@common_for(Battle, Graded, Recent)
def _record_of(view: View, player: str) -> list[tuple[Battle, str]]:
    """Their battles, latest first, each with its outcome."""
    theirs = (battle for battle in reversed(_history(view)[0]) if player in battle.sides)
    return [(battle, outcome_for(battle, player)) for battle in theirs]


@counts(count.Battles)
def _battles(view: View, part: count.Battles, scene: Scene) -> int:
    return sum([_battles_of(view, p, part, scene) for p in whom(view, part.whose, scene)])


def _battles_of(view: View, player: str, part: count.Battles, scene: Scene) -> int:
    # Results take effect one by one, so a streak is not read from games that come after this.
    now = view.find(Battle, scene.battle)
    now = now if now and now.stage == "final" else None
    turn = {"this_turn": view.turn, "last_turn": view.turn - 1}.get(part.during)
    against = None if part.against == "any" else set(holders(view, part.against, scene))
    found = []
    for battle, outcome in _record_of(view, player):
        if turn not in (None, battle.turn) or (part.how == "on_the_table" and not battle.played):
            continue
        if (
            now
            and battle.stage != "settled"
            and battle.turn >= now.turn
            and battle.place > now.place
        ):
            continue
        if (
            part.outcome in ("fought", outcome)
            and (not part.grade or part.grade == _history(view)[1].get(battle.id))
            and (against is None or not against.isdisjoint(battle.rivals(player)))
        ):
            found.append(battle)
        elif part.during == "in_a_row":
            break
    return len({rival for x in found for rival in x.rivals(player)} if part.different else found)


@counts(count.Balance)
def _balance(view: View, part: count.Balance, scene: Scene) -> int:
    return sum(view.total(player, part.currency) for player in whom(view, part.whose, scene))


def as_player(scene: Scene, player: str) -> Scene:
    """The same scene, seen by someone else."""
    if player == scene.you:
        return scene
    opponent = scene.you if player == scene.opponent else scene.opponent
    return replace(scene, you=player, opponent=opponent, army="")


@counts(count.Figure)
def _figure(view: View, part: count.Figure, scene: Scene) -> int:
    players = whom(view, part.whose, scene)
    return sum([figure(view, part.figure, as_player(scene, player)) for player in players])


@counts(count.Times)
def _times(view: View, part: count.Times, scene: Scene) -> int:
    total = 0
    for player in whom(view, part.whose, scene):
        if so_far := view.find(Happened, f"{player}/{part.moment}"):
            this_turn = so_far.that_turn if so_far.turn == view.turn else 0
            total += so_far.ever if part.during == "ever" else this_turn
    return total


@counts(count.Rolled)
def _rolled(view: View, part: count.Rolled, scene: Scene) -> int:
    return scene.roll if part.showing is None else scene.faces.count(part.showing)


@counts(count.Picked)
def _picked(view: View, part: count.Picked, scene: Scene) -> int:
    return scene.number


@counts(count.Gap)
def _gap(view: View, part: count.Gap, scene: Scene) -> int:
    others = remaining(view) if part.whom == "leader" else whom(view, "opponent", scene)
    own = worth(view, part.of, scene)
    return max([own, *(worth(view, part.of, as_player(scene, each)) for each in others)]) - own


@counts(count.Place)
def _place(view: View, part: count.Place, scene: Scene) -> int:
    def merit(player: str) -> int:
        return worth(view, part.of, as_player(scene, player)) * (1 if part.first == "most" else -1)

    best = max(map(merit, whom(view, part.whose, scene)), default=None)
    return 1 + sum(best is None or merit(each) > best for each in remaining(view))
