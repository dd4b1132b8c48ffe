"""The Alliance step, as the head of a round's form: deals first, and then the underdogs."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Number, Select
from forlorn.rules.games.treachery.battle_rules import Bonus
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying
from forlorn.rules.games.treachery.entry import HIGHEST_SCORE
from forlorn.rules.mechanics.words import count, listed

ANOTHER_DEAL: Final = Choice("deal", "Enter another deal", "Keeps the Alliance step open")
_DEALS: Final = ("deal", ["swap", "pay"])
_NOBODY: Final = Choice("nobody", "Nobody")
_REASONS: Final = 3  # for an underdog point


def command_fields(play: TablePlay) -> Iterator[Number]:
    """They are spent on the table, so the companion has to be told."""
    for player in play.players():
        yield Number(
            key=f"{player.id}_cp",
            label=player.label,
            group="Command points in hand, before any deal or bonus on this page",
            folded=True,
            high=max(HIGHEST_SCORE, play.state.command[player.id]),
            default=play.state.command[player.id],
        )


def deal_fields(play: TablePlay) -> Iterator[Field]:
    if play.state.rewarded:
        return
    players, group = [Choice(p.id, p.label) for p in play.players()], "A deal in the Alliance step"
    deals = [
        Choice("none", "No deal", "Promises and favours need no entry"),
        Choice("swap", "Swap places in the turn order", "It lasts until swapped again"),
        Choice("pay", "Hand over Command points"),
    ]
    yield Select(
        key="deal", label="What is agreed?", group=group, folded=True, choices=deals, default="none"
    )
    for key, label, usual in ("from", "Who pays or asks", 0), ("to", "With whom", 1):
        first = players[usual].id
        yield Select(key=key, label=label, group=group, choices=players, default=first, when=_DEALS)
    yield Number(
        key="cp", label="They pay", unit="CP", group=group, high=HIGHEST_SCORE, when=_DEALS
    )


def bonus_fields(play: TablePlay) -> Iterator[Field]:
    state, book = play.state, play.rules.underdogs
    # Until the deals are over, a swap could give anyone a point.
    most = {p: held + _REASONS * (not state.rewarded) for p, held in state.underdog.items()}
    spenders = [Choice(each.id, each.label) for each in play.players() if most[each.id]]
    group = "Spend underdog points, in turn order (house rules)"
    for bonus in book.rows if spenders else ():
        if bonus.id not in state.taken:
            yield Select(
                key=f"bonus_{bonus.id}",
                label=f"{bonus.title} ({bonus.cost})",
                help=bonus.text,
                group=group,
                folded=True,
                choices=[_NOBODY, *spenders],
                default=_NOBODY.id,
            )
    for player in spenders:
        yield Number(
            key=f"{player.id}_orders",
            label=f"{player.label}: Orders from Above ({book.command_point_cost} each)",
            unit="CP",
            group=group,
            folded=True,
            high=most[player.id] // book.command_point_cost,
        )


def _order(play: TablePlay, answer: Answer) -> tuple[str, ...]:
    swapping = answer.get("deal") == "swap"
    places = {answer["from"]: answer["to"], answer["to"]: answer["from"]} if swapping else {}
    return tuple(places.get(player, player) for player in play.order)


def _in_hand(play: TablePlay, answer: Answer) -> dict[str, int]:
    return {player: answer.get(f"{player}_cp", cp) for player, cp in play.state.command.items()}


def _gains(play: TablePlay, answer: Answer) -> dict[str, list[str]]:
    """Who gains underdog points as the deals end, with a reason for each point."""
    state, round, order = play.state, play.card.round, _order(play, answer)
    if state.rewarded or answer.get("then") == ANOTHER_DEAL.id:
        return {}
    # As the round began, whatever has been counted in it since.
    losses = {player: lost - state.lost.get(player, 0) for player, lost in state.losses.items()}
    totals, now = play.totals, play.scored(round)
    points = {p: min(totals[p] - now[p], play.rules.mission_cap) for p in order}
    reasons = {}
    for player in order:
        others = [lost for other, lost in losses.items() if other != player]
        claims = {
            "last in turn order": player == order[-1],
            "fewest VP": round > 1 and points[player] == min(points.values()),
            "heaviest losses": losses[player] > max(others),
        }
        if why := [reason for reason, holds in claims.items() if holds]:
            reasons[player] = why
    return reasons


class _Purchase(NamedTuple):
    bonuses: list[Bonus]
    orders: int
    cost: int


def _purchase(play: TablePlay, answer: Answer, player: str) -> _Purchase:
    book, orders = play.rules.underdogs, answer.get(f"{player}_orders", 0)
    bonuses = [each for each in book.rows if answer.get(f"bonus_{each.id}") == player]
    cost = orders * book.command_point_cost + sum(each.cost for each in bonuses)
    return _Purchase(bonuses, orders, cost)


def fault(play: TablePlay, answer: Answer) -> str:
    name, gains = play.view.name, _gains(play, answer)
    if answer.get("deal", "none") != "none":
        if answer["from"] == answer["to"]:
            return "A deal needs two players."
        if answer["cp"] > (held := _in_hand(play, answer)[answer["from"]]):
            return f"{name(answer['from'])} has only {held} CP."
        if answer["deal"] == "pay" and not answer["cp"]:
            return "Say how many CP."
    for player, saved in play.state.underdog.items():
        cost, points = _purchase(play, answer, player).cost, saved + len(gains.get(player, ()))
        if cost and answer["then"] == ANOTHER_DEAL.id:
            return "Underdog points are spent once the deals are over."
        if cost > points:
            return f"That costs {name(player)} {cost}, and they have {points}."
    return ""


def notes(play: TablePlay, answer: Mapping[str, Answer]) -> Iterator[Note]:
    """The turn order, and who has underdog points to spend, after any deal in this answer."""
    name, gains = play.view.name, _gains(play, answer)
    order = ", ".join(map(name, _order(play, answer)))
    yield Note(f"Turn order: {order}", icon="order-numeric-ascending")
    for player, saved in play.state.underdog.items():
        if points := saved + len(why := gains.get(player, [])):
            title = f"{name(player)} has {count(points, 'underdog point')}"
            yield Note(title, f"+{len(why)}: {listed(why)}." if why else "", player=player)


def settle(play: TablePlaying, answer: Answer) -> None:
    name, gains = play.view.name, _gains(play, answer)
    play.change(command=_in_hand(play, answer))
    if answer.get("deal", "none") != "none":
        _strike(play, answer)
    play.change(rewarded=play.state.rewarded or answer["then"] != ANOTHER_DEAL.id)
    for player, why in gains.items():
        play.add("underdog", {player: len(why)})
        play.log(
            f"{name(player)} gained {count(len(why), 'underdog point')}: {listed(why)}.", player
        )
    for player in play.order:
        bonuses, orders, cost = _purchase(play, answer, player)
        if cost:
            play.add("underdog", {player: -cost})
            play.add("command", {player: orders})
            play.change(taken=play.state.taken | {each.id: player for each in bonuses})
            bought = [each.title for each in bonuses] + [f"{orders} CP"] * bool(orders)
            play.log(f"{name(player)} took {listed(bought)}.", player)


def _strike(play: TablePlaying, answer: Answer) -> None:
    play.add("command", {answer["from"]: -answer["cp"], answer["to"]: answer["cp"]})
    giver, taker = play.view.name(answer["from"]), play.view.name(answer["to"])
    paid = f"{answer['cp']} CP"
    if answer["deal"] == "swap":
        play.update(order=_order(play, answer))
        price = f" for {paid}" if answer["cp"] else ""
        play.log(f"{giver} swapped places with {taker}{price}.", answer["from"])
    else:
        play.log(f"{giver} gave {taker} {paid}.", answer["from"])
