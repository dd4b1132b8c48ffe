"""Opposing players arrange as many battles as they like, wherever they agree."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Place, Select
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.locations.drada import attackers_underground
from forlorn.rules.games.locations.ground import traits
from forlorn.rules.games.locations.places import DRADA, DRAKKAS, LOCATION_RULES
from forlorn.rules.games.locations.sides import FIRST, SECOND
from forlorn.rules.games.locations.terms import Terms
from forlorn.rules.games.locations.wordings import RUINED_CITY, wording
from forlorn.rules.mechanics.battles.battle import Battle, battles, numbered, summary
from forlorn.rules.mechanics.battles.entry import EnterResult
from forlorn.rules.mechanics.battles.hooks import BATTLE_SETTLED, BATTLES_OPENED
from forlorn.rules.mechanics.battles.terms import arrange, draft_battle
from forlorn.rules.mechanics.events.effects import in_brief
from forlorn.rules.mechanics.teams.team import Team, teams
from forlorn.rules.mechanics.territory.control import explaining
from forlorn.rules.mechanics.turns.attendance import present
from forlorn.rules.mechanics.words import listed

KIND = "contest"
TOPIC = "Arranging battles"

module = Module()


class CallArrangements(Step, frozen=True, tag="locations.call_arrangements"):
    def run(self, tx: Transaction) -> None:
        for side in teams(tx):
            if not _fighters(tx, side):
                tx.log(EVERYONE, f"No battle can be arranged: nobody is here for {side.name}.")
        _offer(tx)
        tx.then(StartBattles(ORGANISER))


@module.on(BATTLES_OPENED)
def _offer(tx: Transaction) -> None:
    """It comes first for as long as someone has nobody to play, until the battles start."""
    pressing = tx.clock.phase != "battles" and bool(_idle(tx))
    tx.offer(ArrangeBattle(ORGANISER), optional=not pressing)


@module.on(BATTLE_SETTLED)
def _forget_terms(tx: Transaction, battle: Battle) -> None:
    tx.discard(Terms, battle.id)


class StartBattles(Question, frozen=True, tag="locations.start_battles"):
    def ask(self, view: View) -> Form:
        waiting = listed(map(view.name, _idle(view)))
        idle = f"No battle yet: {waiting}. " if waiting else ""
        return Form(
            title="Go on to the battles",
            text=f"{idle}More can be arranged until the Battles phase closes.",
            topic=TOPIC,
            about=[
                Note(f"{each.number}. {each.title}", summary(view, each), icon="sword-cross")
                for each in battles(view)
            ],
            confirm="Start the battles",
        )


class ArrangeBattle(Question, frozen=True, tag="locations.arrange"):
    def ask(self, view: View) -> Form | None:
        if not all(_fighters(view, side) for side in teams(view)):
            return None
        return Form(
            title="Arrange a battle",
            text="Pick its location on the map.",
            topic=TOPIC,
            fields=list(_fields(view)),
            confirm="Arrange it",
            preview=lambda answer: _foresee(view, answer),
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        false_fire = _false_fire(tx, answer.get("false_fire"))
        battle = _draft(tx, answer)
        tx.put(_terms(tx, battle, answer, false_fire=false_fire))
        if tx.clock.phase == "battles":
            tx.offer(EnterResult(ORGANISER, battle.id), optional=False)
        text = f"{battle.title} was arranged: {summary(tx, battle)}."
        tx.log(EVERYONE, text, territory=battle.territory)
        arrange(tx, battle)
        _offer(tx)


def _games(view: View) -> list[str]:
    """Each player, once for every battle that they have."""
    return [player for battle in battles(view) for player in battle.sides]


def _idle(view: View) -> list[str]:
    busy = _games(view)
    return [player for player in present(view) if player not in busy]


def _fighters(view: View, side: Team) -> list[str]:
    return [player for player in present(view) if player in side.players]


def _fields(view: View) -> Iterator[Field]:
    rules, places = LOCATION_RULES(view), list(view.map.territories)
    yield Place(key="where", label="Location", legal=places, why_not=explaining(view, str))
    for side in teams(view):
        fighters = _fighters(view, side)
        players = [Choice(each, view.name(each), player=each) for each in fighters]
        # Whoever has the fewest battles is the likeliest to want one.
        default = min(fighters, key=_games(view).count)
        yield Select(key=side.id, label=f"For {side.name}", choices=players, default=default)
    underground = attackers_underground(view) is not None
    yield Select(
        key="attacker",
        label="Who attacks?",
        choices=[Choice(side.id, side.name) for side in teams(view)],
        default=FIRST,
        when=("where", [place for place in places if place != DRADA]) if underground else None,
    )
    if underground:
        vaults = rules.underground
        yield Number(
            key="points",
            label="The attacker's points",
            low=vaults.fewest_points,
            high=vaults.most_points,
            default=vaults.fewest_points,
            step=250,
            when=("where", [DRADA]),
        )
    ways = {"roll": f"On a {rules.false_fire_on}+", "yes": "Yes", "no": "No"}
    yield Select(
        key="false_fire",
        label="Is there false fire in the fog?",
        choices=[Choice(*way) for way in ways.items()],
        default="roll",
        when=("where", [DRAKKAS]),
    )


def _draft(view: View, answer: Answer) -> Battle:
    below = attackers_underground(view) if "points" in answer else None
    attacking = below.id if below else answer["attacker"]
    players = answer[attacking], answer[SECOND if attacking == FIRST else FIRST]
    label = "Underground battle" if below else "Contest"
    battle = draft_battle(view, KIND, label, answer["where"], *players)
    ids = (f"{battle.id} {game}" for game in count(1))  # the same two may meet there again
    free = next(id for id in ids if not view.find(Battle, id))
    return numbered(view, replace(battle, id=free))


def _terms(view: View, battle: Battle, answer: Answer, *, false_fire: bool) -> Terms:
    return Terms(
        id=battle.id,
        audience=EVERYONE,
        false_fire=false_fire,
        ruined=battle.territory == DRAKKAS and bool(wording(view, RUINED_CITY)),
        points=answer.get("points", 0),
    )


def _false_fire(tx: Transaction, agreed: str | None) -> bool:
    if agreed != "roll":
        return agreed == "yes"
    needed = LOCATION_RULES(tx).false_fire_on
    key = [(f"{needed}+", "it is in effect")]
    face = tx.roll(EVERYONE, "D6", "False fire", by=ORGANISER, subject=DRAKKAS, key=key)
    verdict = "is" if face >= needed else "is no"
    tx.log(EVERYONE, f"There {verdict} false fire in this battle at {DRAKKAS}.", territory=DRAKKAS)
    return face >= needed


def _foresee(view: View, answer: Answer) -> Iterator[Note]:
    battle = _draft(view, answer)
    terms = _terms(view, battle, answer, false_fire=answer.get("false_fire") == "yes")
    attacker, defender = map(view.name, battle.sides)
    if terms.points:
        theirs = LOCATION_RULES(view).underground.defenders_points(terms.points)
        size = f"{attacker} attacks with {terms.points:,} points. {defender} has {theirs:,}."
        yield Note(battle.title, size, icon="sword-cross")
    else:
        rules = listed(note.title for note in traits(view, battle.territory, terms))
        yield Note(
            f"{attacker} attacks at {view.map.called(battle.territory)}", rules, icon="sword-cross"
        )
    for player, edges in battle.edges.items():
        if benefits := in_brief(edges):
            yield Note(listed(benefits), player=player, tone="good")
        if penalties := in_brief(edges, bad=True):
            yield Note(listed(penalties), player=player, tone="bad")
