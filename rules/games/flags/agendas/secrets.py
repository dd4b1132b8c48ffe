"""Agendas on the slip, in the side panel, and laid open once the campaign is over."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.players import Player
from forlorn.campaign.records import EVERYONE, RuleData
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES, LISTS
from forlorn.rules.games.flags.agendas.warlords import Agenda, ChooseAgendas, Warlord, current
from forlorn.rules.mechanics.corrections.hooks import ASKED_AGAIN
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.turns.hooks import CAMPAIGN_ENDED
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports import turn_name

module = Module()


def _in_hand(view: View, player: str) -> dict[str, Agenda]:
    return {list: agenda for list in LISTS if (agenda := current(view, player, list))}


@module.adds(hooks.SECRETS)
def _slip(view: View) -> Iterator[Section]:
    notes = []
    for list, agenda in _in_hand(view, view.seat).items():
        aim, label = AGENDA_RULES(view).aim(agenda.aim), list.title()
        if agenda.revealed_in is not None:
            text = "You choose another after the next mega battle."
            notes.append(Note(aim.title, text, label, f"Spent in turn {agenda.revealed_in}"))
            continue
        if not aim.in_play:
            notes.append(
                Note(aim.title, "You choose another as you next play.", label, "Out of play")
            )
            continue
        lines = [f"Reveal it: {aim.when[:1].lower()}{aim.when[1:]}.", aim.text]
        if agenda.aim == "lost_technology":
            lines += [f"• {upgrade.text}" for upgrade in AGENDA_RULES(view).upgrades]
        notes.append(Note(aim.title, "\n".join(lines), label, icon=aim.icon))
    if notes:
        yield Section("Your agendas", tuple(notes))


@module.adds(hooks.SECRET_TITLES)
def _titles(view: View, player: str) -> Iterator[str]:
    for agenda in _in_hand(view, player).values():
        if agenda.revealed_in is None:
            yield AGENDA_RULES(view).aim(agenda.aim).title


@module.on(CAMPAIGN_ENDED)
def _open_the_envelope(tx: Transaction) -> None:
    for agenda in tx.all(Agenda):
        tx.update(agenda, audience=EVERYONE)


def _agendas_of(view: View, player: str, *, revealed: bool) -> list[str]:
    """Each with the turn it was revealed in, or else chosen in."""
    turns = [
        (turn, AGENDA_RULES(view).aim(agenda.aim).title)
        for agenda in view.public().all(Agenda)
        if agenda.owner == player
        and (agenda.revealed_in is not None) == revealed
        and (turn := agenda.revealed_in if revealed else agenda.chosen_in) is not None
    ]
    when = "" if revealed else "from "
    return [f"{title} ({when}{turn_name(turn).lower()})" for turn, title in sorted(turns)]


@module.adds(hooks.EPILOGUE)
def _never_revealed(view: View) -> Iterator[Section]:
    notes = (
        Note(player.name, f"{listed(kept)}.", player=player.id)
        for player in view.players
        if (kept := _agendas_of(view, player.id, revealed=False))
    )
    yield Section("Agendas never revealed", tuple(notes), "Every agenda was revealed.")


@module.adds(hooks.EPILOGUE)
@module.adds(hooks.NOTICES)
def _warlords(view: View) -> Iterator[Section]:
    yield _roll_of_warlords(view)


@common(Player, Warlord, Agenda, RuleData)
def _roll_of_warlords(view: View) -> Section:
    notes = []
    for player in view.players:
        warlord, shown = view.find(Warlord, player.id), _agendas_of(view, player.id, revealed=True)
        if warlord and (warlord.name or warlord.background or shown):
            lines = (warlord.background, f"Revealed: {listed(shown)}." if shown else "")
            title = f"{warlord.name or 'The warlord'} of {player.name}"
            notes.append(Note(title, "\n".join(filter(None, lines)), player=player.id))
    return Section("Warlords", tuple(notes))


@module.adds(ASKED_AGAIN)
def _can_wait(view: View, step: Step) -> Iterator[str]:
    if isinstance(step, ChooseAgendas):  # rivals would know what was chosen for them
        yield "They choose as a turn next begins"
