"""Hazards and resources. Only those who have been there know them, until a flag goes up."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.records import EVERYONE, Audience, Record, may_see, only
from forlorn.campaign.ruleset import DICE
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.armies.detachment_rules import DETACHMENT_RULES
from forlorn.rules.mechanics.display.board import Symbol
from forlorn.rules.mechanics.display.hooks import BATTLEFIELD, MARKS, PROSPECTS, TERRITORY_NOTES
from forlorn.rules.mechanics.territory.control import features, owner
from forlorn.rules.mechanics.territory.hooks import FLAG_RAISED
from forlorn.rules.mechanics.words import capitalised

module = Module()


class Survey(Record, frozen=True, kw_only=True, tag="survey"):
    """What exploring a territory found."""

    resource: int = 0  # RP a turn
    hazard: str = ""  # an effect of the hazard table


def resource_in(view: View, territory: str) -> int:
    survey = view.find(Survey, territory)
    return survey.resource if survey else 0


def is_broken_ground(view: View, territory: str) -> bool:
    survey = view.find(Survey, territory)
    return survey is not None and survey.hazard == "broken_ground"


def is_unexplored(view: View, territory: str) -> bool:
    """As far as this seat knows."""
    return not (owner(view, territory) or features(view, territory) or view.find(Survey, territory))


def explore(tx: Transaction, player: str, territory: str, audience: Audience) -> None:
    """Roll for the territory if nobody has yet, and tell the audience what is there."""
    survey = tx.find(Survey, territory)
    first = survey is None
    if first and features(tx, territory):
        return
    if survey is None:
        survey = _roll(tx, player, territory, audience)
    elif all(may_see(seat, survey.audience) for seat in audience):
        return
    tx.update(survey, audience=EVERYONE if audience == EVERYONE else only(player, *survey.audience))
    name = tx.name(player)
    if found := survey_note(tx, survey):
        made_known = not first and audience == EVERYONE
        how = f"The flag on {tx.map.called(territory)} showed what is there" if made_known else ""
        text = (
            f"{how or f'{name} explored {tx.map.called(territory)}'}. {found.title}: {found.text}"
        )
        tx.log(audience, text, player=player, territory=territory)
    elif first or audience != EVERYONE:
        text = f"{name} explored {tx.map.called(territory)} and found nothing."
        tx.log(audience, text, player=player, territory=territory)


def _roll(tx: Transaction, player: str, territory: str, audience: Audience) -> Survey:
    rules = DETACHMENT_RULES(tx)
    found = rules.exploration.roll(
        tx, audience, f"Explore {tx.map.called(territory)}", player, territory
    )
    hazard = ""
    if found.effect == "hazard":
        purpose = f"The hazard in {tx.map.called(territory)}"
        hazard = rules.hazards.roll(tx, audience, purpose, player, territory).effect
    elif audience != EVERYONE and DICE(tx) == "typed":
        # Or rivals would know a hazard by the second roll that it takes.
        purpose = "No hazard, but roll again so that rivals cannot tell"
        tx.roll(audience, rules.hazards.dice, purpose, by=player, subject=territory)
    return Survey(id=territory, audience=audience, resource=found.amount, hazard=hazard)


class ExploreClaim(Step, frozen=True, tag="detachments.explore_claim"):
    player: str
    territory: str

    def run(self, tx: Transaction) -> None:
        explore(tx, self.player, self.territory, EVERYONE)


@module.on(FLAG_RAISED)
def _explore_when_flagged(tx: Transaction, player: str, territory: str, former: str) -> None:
    if not former:
        tx.then(ExploreClaim(player, territory))


def survey_note(view: View, survey: Survey) -> Note | None:
    for row in DETACHMENT_RULES(view).hazards.rows:
        if row.effect == survey.hazard:
            title, _, text = row.text.partition(": ")
            text = capitalised(text)
            return Note(title, text, label="Hazard", icon="alert", tone="bad", territory=survey.id)
    if survey.resource:
        text = f"+{survey.resource} RP in each Supply."
        icon = "diamond-stone"
        return Note("Resource", text, label="Explored", icon=icon, tone="good", territory=survey.id)
    return None


@module.adds(MARKS)
def _marks(view: View) -> Iterator[tuple[str, Symbol]]:
    for survey in view.all(Survey):
        if survey.hazard:
            yield survey.id, Symbol("Hazard", "alert")
        elif survey.resource:
            yield survey.id, Symbol("Resource", "diamond-stone")


@module.adds(PROSPECTS)
@module.adds(TERRITORY_NOTES)
def _notes(view: View, territory: str) -> Iterator[Note]:
    survey = view.find(Survey, territory)
    if found := survey and survey_note(view, survey):
        yield found
    elif is_unexplored(view, territory):
        text = "It may hide a hazard or a resource (house table)."
        yield Note("Unexplored", text, label="Ground", icon="help-circle-outline")


@module.adds(BATTLEFIELD)
def _hazard(view: View, territory: str) -> Iterator[Note]:
    survey = view.find(Survey, territory)
    if (
        survey
        and survey.hazard not in ("", "broken_ground")
        and (found := survey_note(view, survey))
    ):
        yield found
