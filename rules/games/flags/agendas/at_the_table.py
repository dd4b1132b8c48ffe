"""Agendas that are revealed in a battle, and recorded with its result."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from forlorn.campaign.modules import Module
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Number, Select, Text
from forlorn.campaign.records import EVERYONE, Record
from forlorn.campaign.steps import Question, Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common
from forlorn.rules.games.flags.agendas.agenda_list import (
    AGENDA_RULES,
    PERSONAL,
    AgendaRules,
    Upgrade,
)
from forlorn.rules.games.flags.agendas.warlords import current, reveal, unspent
from forlorn.rules.mechanics.battles import hooks
from forlorn.rules.mechanics.battles.battle import FRIENDLY, Battle
from forlorn.rules.mechanics.events.edge import Edge
from forlorn.rules.mechanics.events.effects import give_effect
from forlorn.rules.mechanics.words import count

GROUP = "Agendas revealed"
NOTHING = "none"
MOST_UNITS = 50  # where no roster says how many were fielded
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
    held: bool = True  # False while the player is to put it right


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


@module.adds(hooks.RESULT_FIELDS)
def _fields(view: View, battle: Battle) -> Sequence[Field]:
    """The form is public, so it offers every agenda, and knows nothing of which is held."""
    rules, declarations = AGENDA_RULES(view), _declarations(view)
    fields: tuple[Field, ...] = ()
    for role, player, list in _in_play(view, battle):
        name, entered, spent = view.name(player), None, ""
        for each in declarations.get((player, list), ()):
            if each.battle == battle.id:
                entered = each
            elif each.held and not spent and (other := view.find(Battle, each.battle)):
                spent = f"{name} revealed their {list} agenda in battle {other.number}."
        so_far = (entered.aim, entered.score, entered.upgrade) if entered else ()
        fields += _boxes(rules, role, name, list, spent, *so_far)
    return fields


@lru_cache(maxsize=512)
def _boxes(
    rules: AgendaRules,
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
        for id, aim in rules.listed(list).items()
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
        return *boxes, _upgrade_field(role, agenda.key, rules.upgrades, upgrade)
    return boxes


@lru_cache(maxsize=64)
def _score_field(role: str, agenda_key: str, personal: bool, score: int) -> Number:
    return Number(
        key=f"{role}_bounty" if personal else f"{role}_spies",
        label="The bounty's D6" if personal else "Units near the enemy's edge",
        help="0 if the enemy warlord survived." if personal else "Within 12 inches of it.",
        high=6 if personal else MOST_UNITS,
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


@module.adds(hooks.WRITE_INS)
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
    return declaration.score * (AGENDA_RULES(view).aim(declaration.aim).vp or 1)


@module.adds(hooks.RESULT_DETAILS)
def _details(view: View, battle: Battle, answer: Answer) -> Iterator[str]:
    for each in _declared(view, battle, answer):
        gain = f" for {_worth(view, each)} VP" if each.score else ""
        if each.upgrade != NOTHING:
            gain = " and found it"
        yield f"{view.name(each.player)} revealed {AGENDA_RULES(view).aim(each.aim).title}{gain}."


@module.on(hooks.RESULT_ENTERED)
def _take_down(tx: Transaction, battle: Battle, answer: Answer) -> None:
    """Nothing is checked until the result is final, so trying names at the screen tells nothing."""
    _take_back(tx, battle)
    for declaration in _declared(tx, battle, answer):
        tx.put(declaration)


@module.on(hooks.RESULT_WITHDRAWN)
def _take_back(tx: Transaction, battle: Battle) -> None:
    for old in tx.all(Declaration):
        if old.battle == battle.id:
            tx.delete(old)


def _most_spies(view: View, battle: Battle, player: str) -> int:
    return len(hooks.UNITS(view, battle, player)) or MOST_UNITS


@module.on(hooks.BATTLES_CLOSED)
def _check_against_the_envelope(tx: Transaction) -> None:
    for each in tx.all(Declaration):
        battle, agenda = tx.get(Battle, each.battle), current(tx, each.player, each.list)
        too_many = each.aim == SPIES and each.score > _most_spies(tx, battle, each.player)
        if battle.stage == "final" and (too_many or not agenda or agenda.aim != each.aim):
            tx.update(each, held=False)
            tx.then(PutRight(each.player, battle.id, each.list))


class PutRight(Question, frozen=True, tag="agendas.note_the_slip"):
    """A slip in a result costs its player nothing: they say what they revealed."""

    private = True

    battle: str
    list: str = ""

    def _slip(self, view: View) -> Declaration | None:
        return view.find(Declaration, f"{self.battle}/{self.actor}/{self.list}")

    def ask(self, view: View) -> Form | None:
        slip, agenda = self._slip(view), current(view, self.actor, self.list)
        if not (slip and agenda):
            return None
        rules, battle = AGENDA_RULES(view), view.get(Battle, self.battle)
        aim, most = rules.aim(agenda.aim), _most_spies(view, battle, self.actor)
        miscounted = slip.aim == agenda.aim
        fault = f"counts {slip.score} units, and you fielded {most}"
        if not miscounted:
            fault = f"says that you revealed {rules.aim(slip.aim).title}, which you do not hold"
        blocked = "" if aim.moment == "battle" else aim.wrong_time
        if any(each.held for each in _declarations(view)[self.actor, self.list]):
            blocked = "You revealed it in another battle."
        role = "attacker" if self.actor == battle.attacker else "defender"
        named, score, *upgrade = _boxes(rules, role, view.name(self.actor), self.list, "")
        assert isinstance(named, Select) and isinstance(score, Number)
        named = named.but(choices=(named.choices[0], aim.choice(agenda.aim, blocked)))
        if self.list != PERSONAL:
            score = score.but(high=most, default=min(slip.score, most) if miscounted else 0)
        named = named.but(default=agenda.aim if miscounted and not blocked else NOTHING)
        return Form(
            title=f"Your agenda in battle {battle.number}",
            text=f"The result {fault}. Say what happened.",
            topic="Recording an agenda with the result",
            fields=[each.but(folded=False) for each in (named, score, *upgrade)],
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, slip = tx.get(Battle, self.battle), self._slip(tx)
        assert slip
        tx.delete(slip)
        for declaration in _declared(tx, battle, answer):
            tx.put(declaration)
        said = " ".join(_details(tx, battle, answer)) or f"Their {self.list} agenda stays sealed."
        text = f"{tx.name(self.actor)} corrected the result of battle {battle.number}. {said}"
        tx.log(EVERYONE, text, player=self.actor, headline=True)


@module.on(hooks.BATTLE_FOUGHT)
def _spend(tx: Transaction, battle: Battle) -> None:
    for declaration in tx.all(Declaration):
        if declaration.battle != battle.id:
            continue
        agenda = current(tx, declaration.player, declaration.list)
        if not (declaration.held and agenda):
            tx.delete(declaration)
            continue
        reveal(tx, agenda, f" in battle {battle.number}")
        for upgrade in AGENDA_RULES(tx).upgrades:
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
                title, player = AGENDA_RULES(tx).aim(declaration.aim).title, declaration.player
                how = count(declaration.score, "unit") if declaration.aim == SPIES else "the bounty"
                vp = _worth(tx, declaration)
                tx.award(player, "vp", vp, "agenda", f"{title}: {how}")
                tx.log(EVERYONE, f"{title} gave {tx.name(player)} {vp} VP.", player=player)
