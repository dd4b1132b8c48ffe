"""The rules of a battle as notes, for the companion and the printed sheet alike."""

from collections.abc import Iterator

from forlorn.campaign.notes import Note
from forlorn.campaign.view import View
from forlorn.rules.games.treachery.battle import is_crusade, mission_of, rounds_of, size_of
from forlorn.rules.games.treachery.battle_rules import TREACHERY_RULES, Mission, Size
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.dice_tables import Table
from forlorn.rules.mechanics.words import count, listed

HOUSE = "House rule"


def size_in_words(view: View, size: Size) -> str:
    points = size.power * TREACHERY_RULES(view).sizes.points_per_power
    return (
        f"{size.power} Power ({points:,} pts), {size.command_points} CP, "
        f'{size.width}" × {size.length}", about {count(size.hours, "hour")}'
    )


def mission_rules(view: View, mission: Mission) -> Iterator[Note]:
    if mission.roles:
        text = (
            f"As the first Alliance step begins, choose in secret: {listed(mission.roles, 'or')}. "
            "Then declare a role in turn order. You may lie."
        )
        yield Note("Secret roles", text)
    yield from (Note(rule.title, rule.text) for rule in mission.rules)
    for id in mission.house_rules:
        rule = TREACHERY_RULES(view).lost_rules.rows[id]
        yield Note(rule.title, rule.text, label=HOUSE)


def dice_tables(view: View, mission: Mission) -> list[Table]:
    rules = TREACHERY_RULES(view)
    rolled_for = {
        "sniper_fire": [rules.sniper_fire],
        "swarm": [rules.swarm],
        "activate": [rules.sabotage],
        "debris": [rules.debris_fall, rules.debris_harm],
    }
    return [table for use in (*mission.deeds, mission.hazard) for table in rolled_for.get(use, ())]


def sequence(view: View, table: Battle, *stages: str) -> Iterator[Note]:
    """The steps of those stages, or of all, as they apply at this table."""
    size, mission = size_of(view, table), mission_of(view, table)
    settled = {"Select battle size": size.title, "Determine the mission": mission.title}
    particulars = {
        "Select Agendas": f"You have {size.agendas} each, from those on your slip of secrets.",
        "Create the battlefield": f'It measures {size.width}" × {size.length}".',
        "Place objective markers": f"Follow the diagram. {mission.markers}".strip(),
        "Declare reserves and transports": "This mission lifts both limits." * mission.halves,
    }
    usual = count(TREACHERY_RULES(view).rounds, "round")
    for step in TREACHERY_RULES(view).sequence:
        applies = is_crusade(table) or step.stage not in ("agendas", "cards")
        if applies and (step.stage in stages or not stages):
            text = step.text.replace(usual, count(rounds_of(view, table), "round"))
            if step.title in settled:
                text = f"This is {settled[step.title]}."
            parts = text, step.crusade * is_crusade(table), particulars.get(step.title, "")
            yield Note(step.title, " ".join(filter(None, parts)))
