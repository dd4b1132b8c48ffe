"""The Alliance step: deals first, and then the underdogs."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Number, Select, Several
from forlorn.rules.games.treachery.battle_rules import Bonus, by_id
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.words import count, listed

_DEALS = ("deal", ["swap", "pay"])


def _swapped(play: TablePlay, answer: Answer) -> tuple[str, ...]:
    places = {answer["from"]: answer["to"], answer["to"]: answer["from"]}
    return tuple(places.get(player, player) for player in play.order)


class MakeDeal(TableQuestion, frozen=True, tag="treachery.alliance"):
    topic: ClassVar[str] = "The Alliance step"

    def prompt(self, play: TablePlay) -> Form:
        command, players, name = play.state.command, play.players(), play.view.name
        richest = max(command.values())
        deals = [
            Choice("none", "No more deals"),
            Choice("swap", "Swap places in the turn order"),
            Choice("pay", "Hand over Command points"),
        ]

        def fault(answer: Answer) -> str:
            if answer["deal"] == "none":
                return ""
            if answer["from"] == answer["to"]:
                return "A deal needs two players."
            if answer["cp"] > (held := command[answer["from"]]):
                return f"{name(answer['from'])} has only {held} CP."
            return "Say how many CP." if answer["deal"] == "pay" and not answer["cp"] else ""

        def preview(answer: Answer) -> Iterator[Note]:
            if answer["deal"] == "swap":
                yield Note("New turn order", f"{', '.join(map(name, _swapped(play, answer)))}.")
            elif answer["deal"] == "none":
                for player, why in underdogs(play).items():
                    text = f"Underdog: {listed(why)}."
                    yield Note(name(player), text, aside=f"+{len(why)}", player=player)

        return Form(
            title=f"Alliance step {self.round}",
            text="Bargain as you please. Enter any deal that moves turn order or CP.",
            fields=[
                Select(key="deal", label="What is agreed?", choices=deals, default="none"),
                Select(key="from", label="Who pays or asks", choices=players, when=_DEALS),
                Select(
                    key="to", label="With whom", choices=players, default=players[1].id, when=_DEALS
                ),
                Number(key="cp", label="They pay", unit="CP", high=richest, when=_DEALS),
            ],
            fault=fault,
            confirm="Go on",
            preview=preview,
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        if answer["deal"] == "none":
            return
        tx = play.view
        play.update(again=True)
        play.add("command", {answer["from"]: -answer["cp"], answer["to"]: answer["cp"]})
        giver, taker, paid = tx.name(answer["from"]), tx.name(answer["to"]), f"{answer['cp']} CP"
        if answer["deal"] == "swap":
            play.update(order=_swapped(play, answer))
            price = f" for {paid}" if answer["cp"] else ""
            play.log(f"{giver} swapped places with {taker}{price}.", answer["from"])
        else:
            play.log(f"{giver} gave {taker} {paid}.", answer["from"])


def underdogs(play: TablePlay) -> dict[str, list[str]]:
    """Who gains underdog points as things stand, with a reason for each point."""
    losses, cap = play.state.losses, play.rules.mission_cap
    points = {player: min(scored, cap) for player, scored in play.totals.items()}
    reasons = {}
    for player in play.order:
        others = [lost for other, lost in losses.items() if other != player]
        claims = {
            "last in turn order": player == play.order[-1],
            "fewest VP": play.card.round > 1 and points[player] == min(points.values()),
            "heaviest losses": losses[player] > max(others),
        }
        if why := [reason for reason, holds in claims.items() if holds]:
            reasons[player] = why
    return reasons


def reward_underdogs(play: TablePlaying) -> None:
    for player, why in underdogs(play).items():
        play.add("underdog", {player: len(why)})
        gain = count(len(why), "underdog point")
        play.log(f"{play.view.name(player)} gained {gain}: {listed(why)}.", player)
    _call_spender(play, play.order)


def _call_spender(play: TablePlaying, players: Sequence[str]) -> None:
    if spenders := [each for each in players if play.state.underdog[each]]:
        play.ask(SpendUnderdogPoints, spenders[0])


class SpendUnderdogPoints(TableQuestion, frozen=True, tag="treachery.underdog"):
    topic: ClassVar[str] = "Underdogs"

    def prompt(self, play: TablePlay) -> Form:
        state, book = play.state, play.rules.underdogs
        held = state.underdog[self.actor]

        def blocked(bonus: Bonus) -> str:
            if bonus.id in state.taken:
                return f"{play.view.name(state.taken[bonus.id])} took it in this Alliance step."
            return f"{bonus.text} You have too few points." if bonus.cost > held else ""

        def fault(answer: Answer) -> str:
            cost = self._cost(play, answer)
            return f"That costs {cost}, and you have {held}." if cost > held else ""

        bonuses = [
            Choice(each.id, f"{each.title} ({each.cost})", each.text, blocked(each))
            for each in book.rows
        ]
        last = self.round == play.rules.rounds
        most = held // book.command_point_cost
        keeping = ". They are no use after this round" if last else " or keep"
        orders = f"Orders from Above ({book.command_point_cost} each)"
        return Form(
            title="underdog bonuses",
            text=f"You have {count(held, 'underdog point')} to spend{keeping}. House rules.",
            fields=[
                Several(key="bonuses", label="Bonuses", choices=bonuses, default=[]),
                Number(key="cp", label=orders, unit="CP", high=most),
            ],
            suggested={"cp": most} if last else {},
            fault=fault,
            confirm="Go on",
        )

    def _cost(self, play: TablePlay, answer: Answer) -> int:
        book = play.rules.underdogs
        orders: int = answer["cp"] * book.command_point_cost
        return orders + sum(by_id(book.rows, id).cost for id in answer["bonuses"])

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        play.add("underdog", {self.actor: -self._cost(play, answer)})
        play.add("command", {self.actor: answer["cp"]})
        play.change(taken=play.state.taken | dict.fromkeys(answer["bonuses"], self.actor))
        bought = [by_id(play.rules.underdogs.rows, id).title for id in answer["bonuses"]]
        if bought := bought + [f"{answer['cp']} CP"] * bool(answer["cp"]):
            play.log(f"{play.view.name(self.actor)} took {listed(bought)}.", self.actor)
        order = play.order
        _call_spender(play, order[order.index(self.actor) + 1 :])
