"""What working features give in battle and away from it."""

from collections.abc import Iterator, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import RuleData
from forlorn.campaign.view import View, common_for
from forlorn.rules.mechanics.battles.battle import Bonus
from forlorn.rules.mechanics.battles.hooks import SEIZE
from forlorn.rules.mechanics.display.hooks import STANDING_NOTES
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.hooks import EDGES
from forlorn.rules.mechanics.expansion.hooks import FREE_PASSAGE
from forlorn.rules.mechanics.features.uses import BattleUse, in_battle_use
from forlorn.rules.mechanics.territory.control import Disruption, body_of, owner
from forlorn.rules.mechanics.territory.features import (
    FEATURE_RULES,
    Feature,
    by_features_held,
    earnings,
    held,
    summary,
    working,
)
from forlorn.rules.mechanics.words import listed

module = Module()


@module.adds(FREE_PASSAGE)
def _passage(view: View, player: str) -> list[str]:
    kinds = FEATURE_RULES(view).features
    return [id for id in working(view, player) if kinds[id].passage]


@module.adds(SEIZE)
def _seize(view: View, player: str, territory: str, attacks: bool) -> Iterator[Bonus]:
    kinds = FEATURE_RULES(view).features
    for id in working(view, player):
        feature = kinds[id]
        if feature.seize:
            yield Bonus(feature.seize, f"for a {feature.name.lower()}")


@module.adds(EDGES)
@by_features_held(BattleUse)
def _edges(view: View, player: str) -> Sequence[Edge]:
    edges = []
    kinds = FEATURE_RULES(view).features
    for id, territories in working(view, player).items():
        feature = kinds[id]
        if feature.vp_or_battle:
            territories = [each for each in territories if in_battle_use(view, each, id)]
        if not feature.reminder or not territories:
            continue
        # Nominations count for each one held. Anything else counts once.
        groups = [[each] for each in territories] if feature.units else [territories]
        for group in groups:
            parts = held(view, player, id) if feature.size > 1 else group
            made, key = _edges_of(view, id), tuple(parts)
            if key not in made:
                made[key] = feature_edge(view, id, feature, parts)
            edges.append(made[key])
    return edges


@common_for(RuleData)
def _edges_of(view: View, feature: str) -> dict[tuple[str, ...], Edge]:
    """By its territories, as each is first wanted."""
    return {}


def feature_edge(view: View, id: str, feature: Feature, territories: Sequence[str]) -> Edge:
    territory = territories[0]
    body = body_of(view, territory)
    where = {"body": f", on {view.map.bodies[body].name} only", "territory": ", in that hex only"}
    places = ", ".join(map(view.map.called, territories))
    return Edge(
        key=f"{id}/{territory}",
        title=f"{feature.name} ({places}){where.get(feature.scope, '')}",
        name=feature.name,
        text=feature.reminder,
        icon=feature.icon,
        expires="End of this turn" if feature.vp_or_battle else "While held",
        body=body if feature.scope == "body" else "",
        territory=territory if feature.scope == "territory" else "",
        units=feature.units,
        uses=feature.uses,
        table=feature.table,
    )


@module.adds(STANDING_NOTES)
def _off_the_table(view: View) -> Iterator[Note]:
    """What no battle sheet shows still belongs on its owner's briefing."""
    for id, territories in working(view, view.seat).items():
        feature = FEATURE_RULES(view).features[id]
        territories = [each for each in territories if not in_battle_use(view, each, id)]
        pays = feature.vp_or_battle or earnings(view, feature)
        if territories and (pays or feature.seize or feature.passage):
            places = listed(map(view.map.called, territories))
            title, text = f"{feature.name} ({places})", summary(view, feature)
            yield Note(title, text, aside="While held", icon=feature.icon, tone="good")
    for disruption in view.all(Disruption):
        if owner(view, disruption.id) == view.seat:
            yield Note(
                f"{view.map.called(disruption.id)} is disrupted",
                "It scores its VP, but gives you nothing else.",
                aside=f"After turn {disruption.until}'s battles",
                icon="flash-off",
                tone="bad",
            )
