"""Giving a player a benefit or a penalty, or taking one away."""

from collections.abc import Iterator

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Form, Select, Text, Toggle
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.corrections.correction import Correction, player_field
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import Effect, give_effect
from forlorn.rules.mechanics.own_words import worded

module = Module()


class GiveEffect(Correction, frozen=True, tag="desk.give_effect"):
    def form(self, view: View) -> Form:
        tones = [Choice("good", "A benefit"), Choice("bad", "A penalty")]
        return Form(
            title="Give a benefit or penalty",
            text="It goes on their briefing, and on the sheet of the next battle to be arranged.",
            fields=[
                player_field(view),
                Select(key="tone", label="It is", choices=tones, default="good"),
                Text(
                    key="title",
                    label="Its name",
                    pattern=".+",
                    help="Give it a short name.",
                    sample="Lucky",
                ),
                Text(key="text", label="What it does", longest=300),
                Toggle(key="lasting", label="It lasts for the whole campaign"),
            ],
        )

    def effect(self, view: View, answer: Answer) -> str:
        span = "for good" if answer["lasting"] else "for their next battle"
        return f"{view.name(answer['player'])} has “{answer['title']}” {span}."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        title, text, tone = answer["title"], answer["text"], answer["tone"]
        edge = Edge(key=f"given/{title}", title=title, text=text, icon="pencil", tone=tone)
        give_effect(tx, answer["player"], edge, lasting=answer["lasting"])


class RemoveEffect(Correction, frozen=True, tag="desk.remove_effect"):
    def form(self, view: View) -> Form:
        effects = [
            Choice(e.id, f"{view.name(e.owner)}: {e.edge.title}", e.edge.text, player=e.owner)
            for e in view.all(Effect)
        ]
        return Form(
            title="Remove a benefit or penalty",
            text=worded(
                view, "One that comes with a territory goes with its owner or its features instead."
            ),
            fields=[Select(key="effect", label="Which?", choices=effects)],
        )

    def effect(self, view: View, answer: Answer) -> str:
        effect = view.get(Effect, answer["effect"])
        return f"{view.name(effect.owner)} no longer has “{effect.edge.title}”."

    def apply(self, tx: Transaction, answer: Answer) -> None:
        effect = tx.get(Effect, answer["effect"])
        tx.delete(effect)
        if battle := tx.find(Battle, effect.battle):
            left = tuple(edge for edge in battle.edges[effect.owner] if edge != effect.edge)
            tx.update(battle, edges={**battle.edges, effect.owner: left})


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    if not view.clock.finished:
        yield GiveEffect(ORGANISER)
        if view.all(Effect):
            yield RemoveEffect(ORGANISER)
