"""Each player names a warlord, and chooses their two agendas in secret."""

from collections.abc import Iterator, Mapping, Sequence

from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Field, Form, Select, Text
from forlorn.campaign.records import EVERYONE, Record, only
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.games.flags.agendas.agenda_list import AGENDA_RULES, LISTS
from forlorn.rules.mechanics.battles.battle import Battle, battles
from forlorn.rules.mechanics.battles.hooks import FIELDED
from forlorn.rules.mechanics.corrections.hooks import LEFT
from forlorn.rules.mechanics.mega_battles.hooks import AFTERWARDS, MEGA_BATTLE_OVER
from forlorn.rules.mechanics.turns.attendance import is_absent, remaining

module = Module(data=[AGENDA_RULES])


class Warlord(Record, frozen=True, kw_only=True, tag="warlord"):
    """Its id is the player's."""

    name: str
    background: str
    chosen_in: int | None  # the turn of their present agendas; None while they are to choose
    off: tuple[str, ...] = ()  # the agendas that were out of play when they last chose


class Agenda(Record, frozen=True, kw_only=True, tag="agenda"):
    """Its id is the player, the list and the turn it was chosen in."""

    owner: str
    aim: str
    chosen_in: int
    revealed_in: int | None = None


def current(view: View, player: str, list: str) -> Agenda | None:
    """Spent or not, if this seat may see it."""
    warlord = view.find(Warlord, player)
    return view.find(Agenda, f"{player}/{list}/{warlord.chosen_in}") if warlord else None


def is_unspent(view: View, player: str, list: str) -> bool:
    return list in unspent(view).get(player, ())


@common(Warlord, Agenda)
def unspent(public: View) -> Mapping[str, Sequence[str]]:
    """For each player, the lists whose agenda is yet to be revealed. Everyone knows this much."""
    # The public can see an agenda only once it is revealed.
    revealed = {agenda.id for agenda in public.all(Agenda)}
    return {
        each.id: [list for list in LISTS if f"{each.id}/{list}/{each.chosen_in}" not in revealed]
        for each in public.all(Warlord)
        if each.chosen_in is not None
    }


def reveal(tx: Transaction, agenda: Agenda, where: str) -> None:
    """Revealing spends it, whatever comes of it."""
    tx.update(agenda, audience=EVERYONE, revealed_in=tx.turn)
    text = f"{tx.name(agenda.owner)} revealed {AGENDA_RULES(tx).aim(agenda.aim).title}{where}."
    tx.log(EVERYONE, text, player=agenda.owner, headline=True)


def to_choose(view: View, player: str) -> list[str]:
    """All pick again from a list that has lost an agenda, or the asking would tell who had it."""
    warlord, book = view.find(Warlord, player), AGENDA_RULES(view)
    if warlord is None or warlord.chosen_in is None:
        return [*LISTS]
    return [
        list
        for list in unspent(view)[player]
        if book.listed(list, in_play=False).keys() - warlord.off
    ]


class CallAgendaChoices(Step, frozen=True, tag="agendas.choices"):
    """Whoever is away chooses on their return, unless they have a carried battle to play."""

    def run(self, tx: Transaction) -> None:
        fighting = {side for battle in battles(tx) if not battle.result for side in battle.sides}
        for player in remaining(tx):
            if to_choose(tx, player) and (player in fighting or not is_absent(tx, player)):
                tx.then(ChooseAgendas(player))


class ChooseAgendas(Question, frozen=True, tag="agendas.choose"):
    private = True

    def ask(self, view: View) -> Form:
        book, warlord = AGENDA_RULES(view), view.find(Warlord, self.actor)
        text = "Choose one from each list. Each is spent once you reveal it."
        if warlord and warlord.chosen_in is not None:
            text = "An agenda is out of play, so everyone chooses again. You may repeat a choice."
        agendas = [
            Select(
                key=list,
                label=f"{list.title()} agenda",
                choices=[aim.choice(id) for id, aim in book.listed(list).items()],
                group="Your secrets",
                spelt_out=True,
            )
            for list in to_choose(view, self.actor)
        ]
        about_them = _warlord_fields(warlord)
        return Form(
            title="Choose new agendas" if warlord else "Your warlord and agendas",
            text=text,
            topic="Choosing agendas",
            fields=[*agendas, *about_them] if warlord else [*about_them, *agendas],
            confirm="Seal them",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        player, book, old = self.actor, AGENDA_RULES(tx), tx.find(Warlord, self.actor)
        turn = old.chosen_in if old and old.chosen_in is not None else tx.turn
        lists = to_choose(tx, player)
        off = tuple(id for list in LISTS for id in book.listed(list, in_play=False))
        name, background = answer["name"], answer["background"]
        tx.put(
            Warlord(
                id=player,
                audience=EVERYONE,
                name=name,
                background=background,
                chosen_in=turn,
                off=off,
            )
        )
        for list in lists:
            id, aim = f"{player}/{list}/{turn}", answer[list]
            tx.put(Agenda(id=id, audience=only(player), owner=player, aim=aim, chosen_in=turn))
        sealed = "two agendas" if len(lists) > 1 else "an agenda"
        text = f"{tx.name(player)} sealed {sealed} for {name or 'their warlord'}."
        tx.log(EVERYONE, text, player=player)

    def in_line(self, view: View) -> Note:
        return Note("Agendas", icon="email-lock")


def _warlord_fields(warlord: Warlord | None) -> list[Field]:
    group, folded = "Your warlord, known to all", warlord is not None
    name, background = (warlord.name, warlord.background) if warlord else ("", "")
    return [
        Text(key="name", label="Name", group=group, folded=folded, default=name),
        Text(
            key="background",
            label="Background",
            group=group,
            folded=folded,
            default=background,
            longest=600,
            lines=3,
        ),
    ]


@module.on(LEFT)
def _choose_on_returning(tx: Transaction, player: str) -> None:
    """Rivals would know what was chosen for them."""
    tx.superseded[ChooseAgendas(player)] = None


@module.on(MEGA_BATTLE_OVER)
def _choose_afresh(tx: Transaction, battle: Battle) -> None:
    for warlord in tx.all(Warlord):
        tx.update(warlord, chosen_in=None)


@module.adds(AFTERWARDS)
def _new_agendas(view: View) -> Iterator[str]:
    yield "Everyone chooses new agendas."


@module.adds(FIELDED)
def _on_the_sheet(view: View, battle: Battle, player: str) -> Iterator[Note]:
    if (warlord := view.find(Warlord, player)) and warlord.name:
        yield Note(f"Warlord: {warlord.name}", icon="crown")
