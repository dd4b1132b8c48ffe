"""A campaign that bots have played part of."""

from random import Random, SystemRandom
from typing import Final

from forlorn.campaign.asking import Asked
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import MAX_NAME, MAX_PLAYERS, Entrant
from forlorn.campaign.records import DEFINITION, PUBLIC
from forlorn.campaign.ruleset import RuleSet
from forlorn.map.model import Map
from forlorn.map.progress import report
from forlorn.rules.mechanics.fixtures.fixing import ChooseFixtures
from forlorn.rules.mechanics.orders.sealing import IN_TURN, ORDERS_GIVEN
from forlorn.rules.mechanics.turns.calendar import TURNS
from forlorn.rules.tools.bots.play import play

ARMIES: Final = (
    *("Iron Wardens", "Ashen Covenant", "Sunspire League", "Pale Choir", "Thornback Brood"),
    *("Rust Legion", "Void Corsairs", "Verdant Swarm", "Silent Dynasty", "Dusk Cabal"),
    *("Red Reavers", "Drowned Host"),
)
_PEOPLE: Final = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")


def demo_campaign(
    rules: RuleSet,
    map: Map | None = None,
    *,
    players: int = 5,
    turns: int = 3,
    seed: int | None = None,
    until: str = "",
) -> Campaign:
    """Bots play that many whole turns, and then on to the phase `until` if one is named."""
    phases = [phase.id for phase in rules.phases]
    if until and until not in phases:
        raise Refusal(f"There is no phase “{until}”. The phases: {', '.join(phases)}.")
    needed = turns + bool(until)
    if turns < 0 or needed > TURNS.high:
        raise Refusal(f"A demo plays 0 to {TURNS.high} turns, counting one that is only begun.")
    if not 0 < players <= MAX_PLAYERS:
        raise Refusal(f"A campaign takes {rules.fewest_players} to {rules.most_players} players.")
    # With no map and no set length, dice decide when it ends, which might be too soon.
    usual = int(rules.options[TURNS.name].default or (0 if rules.map else TURNS.default))
    options: dict[str, int | str] = {TURNS.name: max(usual, needed)} if usual else {}
    if ORDERS_GIVEN.name in rules.options and until not in ("", phases[0], "battles"):
        options[ORDERS_GIVEN.name] = IN_TURN  # sealed orders would run through that phase
    founding = Founding(
        name=rules.title[:MAX_NAME] if DEFINITION in rules.kept else "The Forlorn Reach",
        rules=rules,
        map=map or rules.usual_map(players),
        entrants=[
            Entrant(_army(seat), person=_PEOPLE[seat] if seat < len(_PEOPLE) else "")
            for seat in range(players)
        ],
        options=options,
    )
    generator = Random(seed)
    campaign = Campaign.found(founding, generator=generator)

    def far_enough(asked: Asked) -> bool:
        clock = campaign.view().clock
        report("Playing the first turns…", clock.turn, turns + 2)
        if clock.turn != turns + 1 or not until:
            return clock.turn > turns
        # The private steps that open the Battles phase complete its sheets, as do the fixtures.
        preparing = asked.seat != PUBLIC or isinstance(asked.step, ChooseFixtures)
        unready = clock.phase == "battles" and preparing
        return phases.index(clock.phase) >= phases.index(until) and not unready

    play(campaign, generator, far_enough)
    campaign.generator = SystemRandom()
    return campaign


def _army(seat: int) -> str:
    lap, index = divmod(seat, len(ARMIES))
    return f"{ARMIES[index]} {lap + 1}" if lap else ARMIES[index]
