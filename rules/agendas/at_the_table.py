"""Agendas that are revealed in a battle, and recorded with its result."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache

from forlorn.campaign.prompts import Answer, Choice, Choose, Field, Number, Select, Text
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.ruleset import Module
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.agendas.book import BOOK, PERSONAL, AgendaBook, Upgrade
from forlorn.rules.agendas.warlords import current, reveal, unspent
from forlorn.rules.battles.battle import FRIENDLY, Battle
from forlorn.rules.battles.entry import (
    RESULT_DETAILS,
    RESULT_ENTERED,
    RESULT_FIELDS,
    RESULT_WITHDRAWN,
)
from forlorn.rules.battles.results import BATTLE_FOUGHT
from forlorn.rules.core.effects import Edge, give_effect
from forlorn.rules.core.words import count
from forlorn.rules.reports.questions import WRITE_INS

GROUP = "Agendas revealed"
NOTHING = "none"
BOUNTY, SPIES, LOST_TECHNOLOGY = "bounty_hunter", "gather_intelligence", "lost_technology"

module = Module()


class Declaration(Record, frozen=True, kw_only=True, tag="declaration"):
    """An agenda that a result says was revealed. Its id is the battle, the player and the list."""

    battle: str
    player: str
    list: str
    aim: str
    score: int = 0  # the bounty's D6, or the units that spied
    upgrade: str = NOTHING
    held: bool = True  # False if the player has no such agenda


def _in_play(view: View, battle: Battle) -> Sequence[tuple[str, str, str]]:
    """Each role, player and list that has an agenda left to reveal."""
    if battle.kind == FRIENDLY:
        return ()
    roles, sealed = battle.roles.items(), unspent(view)
    return [(role, player, list) for role, player in roles for list in sealed.get(player, ())]


@common(Declaration)
def _declarations(view: View) -> Mapping[tuple[str, str], Sequence[Declaration]]:
    """By player and list."""
    made: dict[tuple[str, str], list[Declaration]] = {}
    for each in view.all(Declaration):
        made.setdefault((each.player, each.list), []).append(each)
    return made


@module.adds(RESULT_FIELDS)
def _fields(view: View, battle: Battle) -> Sequence[Field]:
    """The form is public, so it offers every agenda, and knows nothing of which is held."""
    book, declarations = BOOK(view), _declarations(view)
    fields: tuple[Field, ...] = ()
    for role, player, list in _in_play(view, battle):
        name, entered, spent = view.name(player), None, ""
        for each in declarations.get((player, list), ()):
            if each.battle == battle.id:
                entered = each
            elif each.held and not spent and (other := view.find(Battle, each.battle)):
                spent = f"{name} revealed their {list} agenda in battle {other.number}."
        so_far = (entered.aim, entered.score, entered.upgrade) if entered else ()
        fields += _boxes(book, role, name, list, spent, *so_far)
    return fields


@lru_cache(maxsize=512)
def _boxes(
    book: AgendaBook,
    role: str,
    name: str,
    list: str,
    spent: str,
    entered: str = NOTHING,
    score: int = 0,
    upgrade: str = NOTHING,
) -> tuple[Field, ...]:
    """For one player's agenda from one list. `spent` says why it cannot be revealed here."""
    choices = (
        aim.choice(id, spent if aim.moment == "battle" else aim.wrong_time)
        for id, aim in book.listed(list).items()
    )
    agenda = Select(
        key=f"{role}_{list}_agenda",
        label=f"{name}: {list} agenda",
        choices=(Choice(NOTHING, "Not revealed"), *choices),
        default=NOTHING if spent else entered,
        group=GROUP,
        folded=True,
    )
    boxes = agenda, _score_field(role, agenda.key, list == PERSONAL, score)
    if list == PERSONAL:
        return *boxes, _upgrade_field(role, agenda.key, book.upgrades, upgrade)
    return boxes


@lru_cache(maxsize=64)
def _score_field(role: str, agenda_key: str, personal: bool, score: int) -> Number:
    return Number(
        key=f"{role}_bounty" if personal else f"{role}_spies",
        label="The bounty's D6" if personal else "Units near the enemy's edge",
        help="0 if the enemy warlord survived." if personal else "Within 12 inches of it.",
        high=6 if personal else 50,
        default=score,
        group=GROUP,
        when=(agenda_key, [BOUNTY if personal else SPIES]),
    )


@lru_cache(maxsize=64)
def _upgrade_field(role: str, agenda_key: str, upgrades: tuple[Upgrade, ...], found: str) -> Select:
    choices = [Choice(upgrade.id, upgrade.text) for upgrade in upgrades]
    return Select(
        key=f"{role}_upgrade",
        label="The warlord's upgrade",
        choices=[Choice(NOTHING, "They did not reach the token"), *choices],
        default=found,
        spelt_out=True,
        group=GROUP,
        when=(agenda_key, [LOST_TECHNOLOGY]),
    )


@module.adds(WRITE_INS)
def _on_paper(view: View, battle: Battle) -> Iterator[Field]:
    if _in_play(view, battle):
        yield Text(
            key="agendas", label="Whose and which, with any roll, count or upgrade", group=GROUP
        )


def _declared(view: View, battle: Battle, answer: Answer) -> Iterator[Declaration]:
    for role, player, list in _in_play(view, battle):
        if (aim := answer.get(f"{role}_{list}_agenda", NOTHING)) != NOTHING:
            scores = {BOUNTY: answer.get(f"{role}_bounty"), SPIES: answer.get(f"{role}_spies")}
            yield Declaration(
                id=f"{battle.id}/{player}/{list}",
                audience=EVERYONE,
                battle=battle.id,
                player=player,
                list=list,
                aim=aim,
                score=scores.get(aim) or 0,
                upgrade=answer[f"{role}_upgrade"] if aim == LOST_TECHNOLOGY else NOTHING,
            )


def _worth(view: View, declaration: Declaration) -> int:
    return declaration.score * (BOOK(view).aim(declaration.aim).vp or 1)


@module.adds(RESULT_DETAILS)
def _details(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    for each in _declared(view, battle, answer):
        entered = view.find(Declaration, each.id)
        if entered and entered.aim == each.aim and not entered.held:
            yield _not_held(view, each)
            continue
        gain = f" for {_worth(view, each)} VP" if each.score else ""
        if each.upgrade != NOTHING:
            gain = " and found it"
        yield f"{view.name(each.player)} revealed {BOOK(view).aim(each.aim).title}{gain}."


def _not_held(view: View, declaration: Declaration) -> str:
    title = BOOK(view).aim(declaration.aim).title
    return f"{view.name(declaration.player)} does not hold {title}, so it is left out."


@module.on(RESULT_ENTERED)
def _check_against_the_envelope(tx: Transaction, battle: Battle, answer: Answer) -> None:
    """A wrong name goes in the log and cannot be undone. A refusal would allow quiet guesses."""
    declared = list(_declared(tx, battle, answer))
    _take_back(tx, battle, keeping=[(each.id, each.aim) for each in declared])
    for declaration in declared:
        tx.revealing = True
        agenda = current(tx, declaration.player, declaration.list)
        if agenda and agenda.aim == declaration.aim:
            tx.put(declaration)
        else:
            tx.update(declaration, held=False)
            tx.offer(NoteTheSlip(ORGANISER, battle.id), optional=False)


@module.on(RESULT_WITHDRAWN)
def _withdrawn(tx: Transaction, battle: Battle) -> None:
    _take_back(tx, battle, keeping=())


def _take_back(tx: Transaction, battle: Battle, keeping: Container[tuple[str, str]]) -> None:
    tx.close(NoteTheSlip(ORGANISER, battle.id))
    for old in tx.all(Declaration):
        if old.battle == battle.id and (old.id, old.aim) not in keeping:
            tx.delete(old)
            if old.held:
                text = f"{BOOK(tx).aim(old.aim).title} of {tx.name(old.player)} is unspent again."
                tx.log(EVERYONE, text, player=old.player)


class NoteTheSlip(Question, frozen=True, tag="agendas.note_the_slip"):
    """So that a bounty is not lost to a slip that nobody saw in the log."""

    battle: str

    def ask(self, view: View) -> Choose:
        battle = view.get(Battle, self.battle)
        wrong = (d for d in view.all(Declaration) if d.battle == battle.id and not d.held)
        return Choose(
            title=f"An agenda was left out of battle {battle.number}",
            text=" ".join(_not_held(view, each) for each in wrong),
            topic="Recording an agenda with the result",
            choices=[Choice("noted", "Noted", "If it was a slip, change that battle's result")],
        )


@module.on(BATTLE_FOUGHT)
def _spend(tx: Transaction, battle: Battle) -> None:
    for declaration in tx.all(Declaration):
        if declaration.battle != battle.id:
            continue
        agenda = current(tx, declaration.player, declaration.list)
        if not (declaration.held and agenda):
            tx.delete(declaration)
            continue
        reveal(tx, agenda, f" in battle {battle.number}")
        for upgrade in BOOK(tx).upgrades:
            if upgrade.id == declaration.upgrade:
                _upgrade_warlord(tx, declaration.player, upgrade.text)


def _upgrade_warlord(tx: Transaction, player: str, text: str) -> None:
    edge = Edge(key=f"upgrade/{tx.turn}", title="Warlord's upgrade", text=text, icon="chip")
    give_effect(tx, player, edge, lasting=True)
    news = f"The warlord of {tx.name(player)} keeps an upgrade. {text}"
    tx.log(EVERYONE, news, player=player, headline=True)


class ScoreDeclarations(Step, frozen=True, tag="agendas.score_declarations"):
    """Like a win, these score as the turn ends, so they do not change the order of expansion."""

    def run(self, tx: Transaction) -> None:
        for declaration in tx.all(Declaration):
            tx.delete(declaration)
            if declaration.score:
                title, player = BOOK(tx).aim(declaration.aim).title, declaration.player
                how = count(declaration.score, "unit") if declaration.aim == SPIES else "the bounty"
                vp = _worth(tx, declaration)
                tx.award(player, "vp", vp, "agenda", f"{title}: {how}")
                tx.log(EVERYONE, f"{title} gave {tx.name(player)} {vp} VP.", player=player)
