"""Campaign agendas that are revealed as a turn ends."""

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES, CAMPAIGN
from forlorn.rules.games.flags.agendas.at_the_table import ScoreDeclarations
from forlorn.rules.games.flags.agendas.warlords import Agenda, current, is_unspent, reveal
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.territory.features import working
from forlorn.rules.mechanics.turns.attendance import is_absent, present, remaining
from forlorn.rules.mechanics.turns.calendar import last_turn

HEIRLOOM, WEALTH, HOMEWORLD = "lost_heirloom", "personal_wealth", "homeworld"

module = Module()


def counted(view: View, player: str, id: str) -> int:
    """How many the player holds of what this agenda counts.

    Disrupted ground is still held, but its feature does not count.
    """
    if id == HOMEWORLD:
        worlds = [body.id for body in view.map.bodies.values() if body.kind != "asteroids"]
        return sum(map(set(flags_of(view, player)).issuperset, map(view.map.on_body, worlds)))
    feature = AGENDA_RULES(view).campaign[id].counts
    return len(working(view, player).get(feature, ()) if feature else flags_of(view, player))


def _heirloom_needs(ruins: int) -> int:
    return min(2 * ruins, 6)


class CallAgendas(Step, frozen=True, tag="agendas.turn_end"):
    """Everyone with a sealed campaign agenda is asked, or the asking would tell which it is."""

    def run(self, tx: Transaction) -> None:
        sealed = (player for player in present(tx) if is_unspent(tx, player, CAMPAIGN))
        tx.then(ScoreDeclarations(), *map(RevealAgenda, sealed))
        if tx.turn == last_turn(tx):
            tx.then(*(RevealFor(player) for player in remaining(tx) if is_absent(tx, player)))


def can_score(view: View, agenda: Agenda) -> bool:
    aim = AGENDA_RULES(view).campaign[agenda.aim]
    due = aim.in_play and aim.moment == "turn" and agenda.revealed_in is None
    return due and counted(view, agenda.owner, agenda.aim) > 0


def _reveal_and_score(tx: Transaction, agenda: Agenda, how: str) -> None:
    aim = AGENDA_RULES(tx).campaign[agenda.aim]
    player = agenda.owner
    scores = can_score(tx, agenda)
    reveal(tx, agenda, how)
    if scores:
        tx.then(ScoreAgenda(player, agenda.aim, aim.vp * counted(tx, player, agenda.aim)))
    else:
        tx.log(EVERYONE, f"{aim.title} gave {tx.name(player)} no VP.", player=player, headline=True)


class RevealFor(Step, frozen=True, tag="agendas.reveal_for"):
    """A player who misses the last turn has no later chance."""

    player: str

    def run(self, tx: Transaction) -> None:
        if (agenda := current(tx, self.player, CAMPAIGN)) and can_score(tx, agenda):
            _reveal_and_score(tx, agenda, ", though away, as the last turn ended")


class RevealAgenda(Question, frozen=True, tag="agendas.reveal"):
    private = True

    def ask(self, view: View) -> Choose | None:
        if not (agenda := current(view, self.actor, CAMPAIGN)):
            return None
        aim, number = AGENDA_RULES(view).campaign[agenda.aim], counted(view, self.actor, agenda.aim)
        worth, blocked = f"{aim.vp * number} VP now", ""
        if aim.moment != "turn":
            blocked = aim.wrong_time
        elif agenda.aim == HOMEWORLD:
            worth, blocked = "2D6 VP now", "" if number else aim.wrong_time
        elif agenda.aim == HEIRLOOM and number:
            worth = f"{aim.vp * number} VP on a D6 of {_heirloom_needs(number)} or less"
        last = view.turn == last_turn(view)
        later = "This is the last turn, so it will score nothing" if last else "It may score later"
        if last and blocked:  # or the example would tell who can score
            worth, blocked = "It cannot score", ""
        keep = Choice("keep", "Keep it secret", later, icon="email-lock")
        show = Choice("reveal", "Reveal it", worth, blocked, "email-open")
        return Choose(
            title="Reveal your campaign agenda?",
            text="Revealing spends it, whatever it scores.",
            topic="Campaign agendas",
            about=[Note(aim.title, aim.text, icon=aim.icon)],
            choices=[show, keep] if last else [keep, show],
            decline=keep.id,
            blind=show.id if last else "",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, agenda = self.actor, current(tx, self.actor, CAMPAIGN)
        if answer == "keep" or agenda is None:
            tx.log(EVERYONE, f"{tx.name(player)} revealed no agenda.", player=player)
            return
        _reveal_and_score(tx, agenda, "")

    def in_line(self, view: View) -> Note:
        return Note("Agenda", icon="email-lock")


class ScoreAgenda(Step, frozen=True, tag="agendas.score"):
    """A step of its own, so that the agenda is public before its dice are called for."""

    player: str
    aim: str
    vp: int

    def run(self, tx: Transaction) -> None:
        player, title, vp = self.player, AGENDA_RULES(tx).campaign[self.aim].title, self.vp
        if self.aim == HOMEWORLD:
            vp = tx.roll(EVERYONE, "2D6", f"VP from {title}", by=player, subject=self.aim)
        elif self.aim == HEIRLOOM and vp:
            needs = _heirloom_needs(counted(tx, player, self.aim))
            key, purpose = [(f"{needs} or less", f"{vp} VP")], "Search for the heirloom"
            if tx.roll(EVERYONE, "D6", purpose, by=player, subject=self.aim, key=key) > needs:
                vp = 0
        tx.award(player, "vp", vp, "agenda", title)
        text = f"{title} gave {tx.name(player)} {vp or 'no'} VP."
        tx.log(EVERYONE, text, player=player, headline=True)


def above_suspicion(view: View, player: str) -> str:
    """Why no rumour can touch this player this turn, if that is so."""
    agenda = current(view, player, CAMPAIGN)
    wealthy = agenda and (agenda.aim, agenda.revealed_in) == (WEALTH, view.turn)
    return AGENDA_RULES(view).campaign[WEALTH].title if wealthy else ""
