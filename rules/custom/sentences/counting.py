"""What each count counts."""

from collections import Counter
from collections.abc import Mapping
from itertools import takewhile

from forlorn.campaign.records import Record
from forlorn.campaign.view import View, common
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
    whom,
)
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.territory.control import flags_of, owner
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
    known = defined(view).features
    return sum(known[id].numbers.get(part.number, 0) for t in found for id in standing_on(view, t))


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


@counts(count.Battles)
def _battles(view: View, part: count.Battles, scene: Scene) -> int:
    history, grades = _history(view)
    # Results take effect one by one, so a streak is not read from games that come after this.
    if (now := view.find(Battle, scene.battle)) and now.stage == "final":
        history = [
            x for x in history if x.stage == "settled" or x.turn < now.turn or x.place <= now.place
        ]
    turn = {"this_turn": view.turn, "last_turn": view.turn - 1}.get(part.during)
    against = set(holders(view, part.against, scene) if part.against != "any" else ())
    total = 0
    for player in whom(view, part.whose, scene):

        def matches(battle: Battle, player: str = player) -> bool:
            graded = part.grade in ("", grades.get(battle.id))
            rival = part.against == "any" or not against.isdisjoint(battle.rivals(player))
            return graded and rival and part.outcome in ("fought", outcome_for(battle, player))

        theirs = [
            battle
            for battle in reversed(history)
            if player in battle.sides
            and turn in (None, battle.turn)
            and (battle.played or part.how != "on_the_table")
        ]
        found = list((takewhile if part.during == "in_a_row" else filter)(matches, theirs))
        rivals = Counter(rival for battle in found for rival in battle.rivals(player))
        total += len(rivals if part.different else found)
    return total


@counts(count.Balance)
def _balance(view: View, part: count.Balance, scene: Scene) -> int:
    return sum(view.total(player, part.currency) for player in whom(view, part.whose, scene))


def as_player(scene: Scene, player: str) -> Scene:
    """The same scene, seen by someone else."""
    if player == scene.you:
        return scene
    opponent = scene.you if player == scene.opponent else scene.opponent
    return scene.but(you=player, opponent=opponent, army="")


@counts(count.Figure)
def _figure(view: View, part: count.Figure, scene: Scene) -> int:
    players = whom(view, part.whose, scene)
    return sum(figure(view, part.figure, as_player(scene, player)) for player in players)


@counts(count.Times)
def _times(view: View, part: count.Times, scene: Scene) -> int:
    found = (view.find(Happened, f"{p}/{part.moment}") for p in whom(view, part.whose, scene))
    if part.during == "ever":
        return sum(each.ever for each in found if each)
    return sum(each.that_turn for each in found if each and each.turn == view.turn)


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
