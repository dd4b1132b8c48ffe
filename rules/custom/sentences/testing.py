"""When each condition holds."""

from forlorn.campaign.view import View
from forlorn.rules.custom.schema import conditions as it
from forlorn.rules.custom.sentences.amounts import holds, tests, worth
from forlorn.rules.custom.sentences.counting import outcome_for
from forlorn.rules.custom.sentences.scene import (
    Condition,
    Graded,
    Scene,
    defined,
    edges_between,
    has_kind,
    holders,
    home_of,
    in_season,
    subjects,
    territories,
    whom,
)
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.teams.team import team_of
from forlorn.rules.mechanics.territory.control import owner
from forlorn.rules.mechanics.turns.attendance import is_absent

_HOW = {"played": "on_the_table", "dice": "by_dice", "forfeit": "by_forfeit", "void": ""}


@tests(it.Compare)
def _compare(view: View, part: it.Compare, scene: Scene) -> bool:
    amount = worth(view, part.of, scene)
    if part.at_least is not None and amount < worth(view, part.at_least, scene):
        return False
    return part.at_most is None or amount <= worth(view, part.at_most, scene)


@tests(it.Holds)
def _holding(view: View, part: it.Holds, scene: Scene) -> bool:
    return bool(territories(view, scene, of=part.of, whose=part.whose))


@tests(it.HereIs)
def _here(view: View, part: it.HereIs, scene: Scene) -> bool:
    return has_kind(view, scene.here, part.of)


@tests(it.HeldBy)
def _held(view: View, part: it.HeldBy, scene: Scene) -> bool:
    return bool(scene.here) and owner(view, scene.here) in holders(view, part.by, scene)


@tests(it.Home)
def _home(view: View, part: it.Home, scene: Scene) -> bool:
    return bool(scene.here) and scene.here in (home_of(view, p) for p in whom(view, part.of, scene))


@tests(it.Beside)
def _beside(view: View, part: it.Beside, scene: Scene) -> bool:
    theirs = holders(view, part.whose, scene)
    return any(
        owner(view, other) in theirs
        and has_kind(view, other, part.of)
        and part.edge in ("", *edges_between(view, scene.here, other))
        for other in (view.map.neighbours(scene.here) if scene.here else ())
    )


@tests(it.CutOff)
def _cut_off(view: View, part: it.CutOff, scene: Scene) -> bool:
    """The territory itself may be anyone's, so that an army on the border is in supply."""
    if not scene.here:
        return False
    ours = territories(view, scene, whose="team" if defined(view).teams.passage else "you")
    line, home = view.map.steps(scene.here, within=ours), home_of(view, scene.you)
    sources = (each for each in ours if each == home or (part.of and has_kind(view, each, part.of)))
    return line.keys().isdisjoint(sources)


@tests(it.InState)
def _state(view: View, part: it.InState, scene: Scene) -> bool:
    ids = (f"{part.state}/{each}" for each in subjects(view, part.state, part.who, scene))
    found = filter(None, (view.find(Condition, id) for id in ids))
    return any(part.set_by == "any" or each.by in whom(view, part.set_by, scene) for each in found)


@tests(it.InSeason)
def _season(view: View, part: it.InSeason, scene: Scene) -> bool:
    return in_season(view, [part.season])


@tests(it.InPhase)
def _phase(view: View, part: it.InPhase, scene: Scene) -> bool:
    return view.clock.phase == part.phase


@tests(it.OnTeam)
def _team(view: View, part: it.OnTeam, scene: Scene) -> bool:
    teams = (team_of(view, player) for player in whom(view, part.who, scene))
    return any(team and team.id == part.team for team in teams)


def _sides(view: View, scene: Scene) -> list[str]:
    """From the id of a battle that is only being considered, which has no record yet."""
    battle = view.find(Battle, scene.battle)
    return list(battle.sides) if battle else scene.battle.split("/")[1:3]


@tests(it.Attacking)
def _attacking(view: View, part: it.Attacking, scene: Scene) -> bool:
    return scene.you in _sides(view, scene) and not _defending(view, part, scene)


@tests(it.Defending)
def _defending(view: View, part: it.Condition, scene: Scene) -> bool:
    battle = view.find(Battle, scene.battle)
    return battle.defends(scene.you) if battle else _sides(view, scene)[1:2] == [scene.you]


@tests(it.Crowded)
def _crowded(view: View, part: it.Crowded, scene: Scene) -> bool:
    return len(_sides(view, scene)) > 2


@tests(it.Outcome)
def _outcome(view: View, part: it.Outcome, scene: Scene) -> bool:
    battle, graded = view.find(Battle, scene.battle), view.find(Graded, scene.battle)
    if not (battle and battle.result):
        return False
    return (
        part.outcome in ("fought", outcome_for(battle, scene.you).replace("drawn", "drew"))
        and part.grade in ("", graded and graded.grade)
        and part.how in ("anyhow", _HOW[battle.result.how])
    )


@tests(it.Double)
def _double(view: View, part: it.Double, scene: Scene) -> bool:
    return any(scene.faces.count(face) >= part.alike for face in scene.faces)


@tests(it.Away)
def _away(view: View, part: it.Away, scene: Scene) -> bool:
    return any(is_absent(view, player) for player in whom(view, part.who, scene))


@tests(it.AnyOf)
def _any(view: View, part: it.AnyOf, scene: Scene) -> bool:
    return any(holds(view, [each], scene) for each in part.of)
