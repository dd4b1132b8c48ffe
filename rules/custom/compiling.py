"""A definition becomes a rule set, made of the same mechanics as any other."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Final

import msgspec
from msgspec.structs import asdict, replace

from forlorn.campaign.modules import Module
from forlorn.campaign.records import DEFINITION, ORGANISER
from forlorn.campaign.ruleset import DICE, MapNeeds, Phase, RuleSet, shipped_data
from forlorn.map.model import Map
from forlorn.rules.common_modules import COMMON
from forlorn.rules.custom import CUSTOM, changing
from forlorn.rules.custom.blocks import (
    calendar,
    ending,
    ground,
    income,
    missions,
    muster,
    reminders,
    reporting,
    states,
    tables,
    teams,
)
from forlorn.rules.custom.blocks.armies import block as armies
from forlorn.rules.custom.blocks.assembly import Assembly
from forlorn.rules.custom.blocks.calendar import Announce, OpenTurn, PlayPhases
from forlorn.rules.custom.blocks.conquest import block as conquest
from forlorn.rules.custom.blocks.maps import own_map
from forlorn.rules.custom.blocks.spending import block as spending
from forlorn.rules.custom.book.rule_book import rule_book
from forlorn.rules.custom.files import from_plain, to_plain, to_toml
from forlorn.rules.custom.schema.calendar import Stage
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import MAX_ITEMS
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.custom.sentences import choosing, doing, testing  # noqa: F401 (they register)
from forlorn.rules.mechanics.fixtures.fixture_rules import GAMES_EACH
from forlorn.rules.mechanics.missions import pack
from forlorn.rules.mechanics.missions.scenario import OUR_MISSIONS
from forlorn.rules.mechanics.orders import sealing
from forlorn.rules.mechanics.orders.sealing import ORDERS_GIVEN, CallOrders
from forlorn.rules.mechanics.own_words import in_words
from forlorn.rules.mechanics.territory.features import FEATURE_RULES
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.mechanics.turns.calendar import TURNS, BeginTurn, PlayPhase
from forlorn.rules.mechanics.words import capitalised
from forlorn.rules.tools.judgement import Bot

_OWN_DICE: Final = "\n## Dice\n\nRoll real dice for the campaign, and type in what they show.\n"
# Their openings, the steps of a phase and their handlers all run in this order.
BLOCKS: Final[tuple[Assembly, ...]] = (
    teams.BLOCK,
    ground.BLOCK,
    income.BLOCK,
    tables.BLOCK,
    missions.BLOCK,
    muster.BLOCK,
    spending.BLOCK,
    armies.BLOCK,
    conquest.BLOCK,
    reporting.BLOCK,
    calendar.BLOCK,
    states.BLOCK,
    ending.BLOCK,
    reminders.BLOCK,
)
_ATTENDANCE: Final = Phase(
    "attendance", "Attendance", (TakeAttendance(ORGANISER), OpenTurn(), CallOrders())
)


@dataclass(frozen=True, kw_only=True, eq=False)
class CustomRules(RuleSet):
    definition: Definition

    @cached_property
    def kept(self) -> dict[str, dict[str, Any]]:
        features = {
            id: {"name": each.name, "icon": each.icon, "about": each.text}
            for id, each in self.definition.features.items()
        }
        own = {DEFINITION: to_plain(self.definition), FEATURE_RULES.name: {"features": features}}
        own[OUR_MISSIONS.name] = self.definition.missions.written
        return {name: shipped_data(name) for name in self.data} | own

    def defined_by(self, body: dict[str, Any]) -> RuleSet:
        return self if body == self.kept[DEFINITION] else _compiled(msgspec.json.encode(body))

    def page(self, book: str, options: Mapping[str, int | str]) -> str:
        """With what the campaign's options have made of the definition's figures."""
        plain, games = self.kept[DEFINITION], str(options.get(GAMES_EACH.name, 0))
        chosen = {
            "end": {"turns": min(int(options[TURNS.name]), MAX_ITEMS)},
            "who_acts": {"orders": options[ORDERS_GIVEN.name]},
            "battles": {"games_each": int(games) if games.isdigit() else 0},
        }
        played = from_plain(plain | {key: plain.get(key, {}) | chosen[key] for key in chosen})
        if book != CUSTOM:
            return super().page(book, options)
        return rule_book(played) + _OWN_DICE * (options.get(DICE.name) == "typed")

    def source(self) -> str:
        return to_toml(self.definition)

    def usual_map(self, players: int) -> Map:
        return _map(self, min(max(players, self.fewest_players), self.most_players))

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels to the lab's processes as its definition."""
        return _compiled, (msgspec.json.encode(self.kept[DEFINITION]),)


def compile_definition(definition: Definition) -> CustomRules:
    landmarks = tuple(
        (id, each.name, each.icon or "circle-small") for id, each in definition.features.items()
    )
    sentences: list[Rule | Modifier | Ban] = [
        *definition.rules,
        *definition.modifiers,
        *definition.bans,
    ]
    return CustomRules(
        id=CUSTOM,
        title=definition.title,
        summary=definition.summary,
        definition=definition,
        map=CUSTOM,
        map_needs=MapNeeds(
            words="needs room for what everyone begins with.",
            checks=(partial(ground.too_small, definition),),
            starts=True,
            landmarks=landmarks,
        ),
        books=(CUSTOM,),
        sentences=tuple(each.name for each in sentences),
        turn_word=definition.words.turn,
        fewest_players=definition.fewest_players,
        most_players=definition.most_players,
        currencies=tuple(definition.currencies),
        opening=(
            *(step for block in BLOCKS for step in block.opening(definition)),
            Announce("campaign_begins"),
            BeginTurn(),
        ),
        turn=(PlayPhase(_ATTENDANCE.id), PlayPhases()),
        phases=(_ATTENDANCE, *(_phase(definition, each) for each in definition.calendar.phases)),
        modules=(
            *(module for module in COMMON if definition.missions.pack or module is not pack.module),
            sealing.module,
            choosing.module,
            changing.module,
            *(module for block in BLOCKS for module in block.modules),
            _options(definition),
        ),
        bot=_bot,
    )


def _phase(definition: Definition, stage: Stage) -> Phase:
    makers = (block.phases[stage.does] for block in BLOCKS if stage.does in block.phases)
    steps = (step for make in makers for step in make(definition))
    # These two moments are never counted, so they need come only where a rule waits for them.
    awaited = {rule.when for rule in definition.rules if rule.of in ("", stage.key)}
    begins, ends = (
        [Announce(moment, stage.key)] * (moment in awaited)
        for moment in ("phase_begins", "phase_ends")
    )
    return Phase(stage.key, stage.title, (*begins, *steps, *ends))


def _options(definition: Definition) -> Module:
    """What the definition says is only the default of these."""
    label = f"{capitalised(definition.words.turns)} in the campaign, or 0 for no limit"
    options = [
        replace(TURNS, label=label, default=definition.end.turns, low=0),
        replace(ORDERS_GIVEN, default=definition.who_acts.orders),
    ]
    if games := definition.battles.games_each:
        choices = {str(games): f"At most {games}", **GAMES_EACH.choices}
        label = in_words(asdict(definition.words), GAMES_EACH.label)
        options.append(replace(GAMES_EACH, label=label, default=str(games), choices=choices))
    return Module(options=options)


@lru_cache(maxsize=8)  # a history that is looked back on passes through each of its definitions
def _compiled(body: bytes) -> CustomRules:
    return compile_definition(from_plain(msgspec.json.decode(body)))


@lru_cache(maxsize=8)
def _map(rules: CustomRules, players: int) -> Map:
    return own_map(rules.definition, players)


@cache
def _bot() -> Bot:
    from forlorn.rules.custom.blocks.armies.bot import bot as armies_bot
    from forlorn.rules.tools.bots.usual import USUAL

    return Bot(USUAL, armies_bot, *(block.bot for block in BLOCKS))
