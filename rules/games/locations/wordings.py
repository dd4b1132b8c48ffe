"""The three rules that the campaign leaves for its organiser to write."""

from typing import Final

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Form, Text
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.steps import Question
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.locations.benefits import armorium_holder
from forlorn.rules.games.locations.control import battles_played_at
from forlorn.rules.games.locations.places import DRADA, DRAKKAS, LOCATION_RULES, VOSCH
from forlorn.rules.mechanics.battles.hooks import BATTLES_OPENED

BLAST, ARMORIUM, RUINED_CITY = "blast", "armorium", "ruined_city"
ALL = ""

TITLES: Final = {BLAST: "Blast profile", ARMORIUM: "The Armorium", RUINED_CITY: "Ruined city"}
_PLACES: Final = {BLAST: VOSCH, ARMORIUM: DRADA, RUINED_CITY: DRAKKAS}

module = Module()


class Wording(Record, frozen=True, kw_only=True, tag="locations.wording"):
    text: str


def wording(view: View, rule: str) -> str:
    written = view.find(Wording, rule)
    return written.text if written else ""


@module.on(BATTLES_OPENED)
def _offer(tx: Transaction) -> None:
    tx.offer(WriteRule(ORGANISER, RUINED_CITY), optional=True)
    tx.offer(WriteRule(ORGANISER, ALL), optional=True)


class WriteRule(Question, frozen=True, tag="locations.write"):
    """Asks for one rule when it is first needed, or for `ALL`, to change them."""

    rule: str

    def ask(self, view: View) -> Form | None:
        if self.rule != ALL and wording(view, self.rule):
            return None
        if (words := _request(view, self.rule)) is None:
            return None
        written = [RUINED_CITY] if wording(view, RUINED_CITY) else []
        return Form(
            title=words[0],
            text=words[1],
            topic="The organiser's own rules",
            territory=_PLACES.get(self.rule, ""),
            fields=[
                Text(
                    key=rule, label=TITLES[rule], default=wording(view, rule), longest=600, lines=3
                )
                for rule in ([self.rule] if self.rule else [BLAST, ARMORIUM, *written])
            ],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        for rule, text in answer.items():
            if text != wording(tx, rule):
                tx.put(Wording(id=rule, audience=EVERYONE, text=text))
                news = f"{TITLES[rule]} at {_PLACES[rule]}: {text or 'withdrawn.'}"
                tx.log(EVERYONE, news, territory=_PLACES[rule], headline=True)
        if tx.clock.phase == "battles":
            _offer(tx)


def _request(view: View, rule: str) -> tuple[str, str] | None:
    """A title and a text, if it is time to ask."""
    if rule == ALL:
        return "Change your own rules", "They are printed on the battle sheets."
    if rule == BLAST:
        return (
            f"Write {VOSCH}'s blast",
            "Give the attack that a heat blast makes on each model under it, such as its Strength "
            "and AP. You may leave it blank for now.",
        )
    if rule == ARMORIUM and (side := armorium_holder(view)):
        return (
            "Write the Armorium",
            f"{side.name} won the vaults. What does it give them?",
        )
    fought = battles_played_at(view, DRAKKAS)
    if rule == RUINED_CITY and fought >= LOCATION_RULES(view).ruined_after:
        return (
            f"Leave {DRAKKAS} in ruins?",
            f"It has seen {fought} battles. Write your rules for a broken ruinscape and "
            "treacherous ruins. They apply to battles that are arranged there from now on.",
        )
    return None
