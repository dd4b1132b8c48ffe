"""What a rule set asks of a map, and what it makes use of. Both follow from its map checks."""

from forlorn.campaign.ruleset import RuleSet
from forlorn.map.words import some
from forlorn.rules.games.detachments.spire.layout import HOLDERS, no_room
from forlorn.rules.games.locations.places import LOCATION_RULES, not_the_five
from forlorn.rules.mechanics.expansion.draft import FLAGS_EACH, too_small
from forlorn.rules.mechanics.territory.features import unknown_features


def needs(rules: RuleSet) -> str:
    places = list(LOCATION_RULES.shipped().places)
    sentences = {
        too_small: f"{rules.title} needs {FLAGS_EACH} territories for each player.",
        unknown_features: "It uses any features and planet rules. Spaceports link the landmasses.",
        no_room: (
            f"{rules.title} needs one landmass, with a territory for each player and "
            f"{HOLDERS + 1} more. It uses any start positions, Spire and artefact holders."
        ),
        not_the_five: f"{rules.title} needs just these territories: {some(places, len(places))}.",
    }
    return " ".join(words for check, words in sentences.items() if check in rules.map_checks)


def uses_features(rules: RuleSet) -> bool:
    return unknown_features in rules.map_checks


def uses_starts(rules: RuleSet) -> bool:
    return no_room in rules.map_checks


def takes_any_map(rules: RuleSet) -> bool:
    return not_the_five not in rules.map_checks
