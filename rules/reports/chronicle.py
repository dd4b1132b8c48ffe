"""The whole campaign as a story, from nothing but what is public."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Section
from forlorn.campaign.past import Past
from forlorn.campaign.records import PUBLIC, LogLine
from forlorn.campaign.view import View
from forlorn.map.progress import tracked
from forlorn.rules.mechanics.album import Photo, photos
from forlorn.rules.mechanics.battles.battle import Battle, battles_since, summary
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Banner, Board, Clash
from forlorn.rules.mechanics.display.naming import banner_of, banners, turn_name
from forlorn.rules.mechanics.display.sheets import Heading, Standings
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.reports.overview import board, standings, whereabouts
from forlorn.rules.reports.status_json import battle_rows


class Fight(Struct, frozen=True, kw_only=True):
    turn: int
    number: int  # on that turn's map, or 0
    title: str
    where: str
    players: tuple[Banner, ...]
    winners: tuple[str, ...]
    result: str  # "played", "forfeit", "void", "dice", or "" if it is still to play
    report: str  # in the players' own words
    mission: str  # unless the title names it
    scores: dict[str, int]  # by name, if they were kept
    photos: tuple[bytes, ...] = ()  # JPEGs
    told: str = ""  # the headline that would only repeat it


class Chapter(Struct, frozen=True, kw_only=True):
    """A turn as it ended, or as far as it has got."""

    turn: int
    title: str
    board: Board  # with its battles marked
    standings: Standings
    fights: tuple[Fight, ...]
    news: tuple[LogLine, ...]


class Chronicle(Struct, frozen=True, kw_only=True):
    heading: Heading
    banners: dict[str, Banner]  # of the players, their sides, and anyone the organiser played
    winners: tuple[Banner, ...]
    standings: Standings
    records: dict[str, tuple[int, int, int]]  # games won, drawn and lost
    chapters: tuple[Chapter, ...]
    epilogue: tuple[Section, ...]  # once it is over


def chronicle(campaign: Campaign) -> Chronicle:
    now, past = campaign.view(), Past(campaign, PUBLIC)
    flown, fought = banners(now), battles_since(now)
    sent, rows = photos(now), zip(fought, battle_rows(now), strict=True)
    fights = [_fight(now, battle, row, sent.get(battle.id, [])) for battle, row in rows]
    met = [banner for fight in fights for banner in fight.players]
    closing = hooks.EPILOGUE(now) if now.clock.finished else []
    turns = tracked(range(now.turn + 1), "Reading each turn…")
    ends = (past.at(past.stops_in(turn)[-1]).view() for turn in turns)
    return Chronicle(
        heading=heading(now),
        banners={each.id: each for each in (*board(now).banners.values(), *met)},
        winners=tuple(flown[player] for player in now.clock.winners),
        standings=standings(now),
        records={player: _record(banner, fights) for player, banner in flown.items()},
        chapters=tuple(_chapter(end, now, fought, fights) for end in ends),
        epilogue=tuple(each for each in closing if each.notes),
    )


def _chapter(end: View, now: View, fought: Sequence[Battle], fights: Sequence[Fight]) -> Chapter:
    turn = end.turn
    own = tuple(fight for fight in fights if fight.turn == turn)
    told = {fight.told for fight in own}
    clashes = (Clash(b.number, b.territory, b.sides) for b in fought if b.turn == turn)
    # Today's names and colours throughout, so that a player can be followed from turn to turn.
    pieces, table = board(end), standings(end)
    flown = pieces.banners | banners(now)
    rows = tuple(replace(row, banner=flown[row.banner.id]) for row in table.rows)
    under_way = turn == now.turn and not now.clock.finished
    return Chapter(
        turn=turn,
        title=f"{turn_name(turn, now.rules.turn_word)}, so far"
        if under_way
        else turn_name(turn, now.rules.turn_word),
        board=replace(pieces, banners=flown, clashes=tuple(c for c in clashes if c.territory)),
        standings=replace(table, rows=rows),
        fights=own,
        news=tuple(x for x in end.filed(LogLine, since=turn) if x.headline and x.text not in told),
    )


def _fight(view: View, battle: Battle, row: dict[str, Any], sent: list[Photo]) -> Fight:
    mission = row["mission"] or ""
    return Fight(
        turn=battle.turn,
        number=battle.number if battle.territory else 0,
        title=row["title"],
        where=whereabouts(view, battle.territory) if battle.territory else "",
        players=tuple(banner_of(view, side) for side in battle.sides),
        winners=(battle.winner,) if battle.winner else (),
        result=battle.result.how if battle.result else "",
        report=battle.report,
        mission="" if mission in row["title"] else mission,
        scores=row["scores"],
        photos=tuple(each.jpeg for each in sent),
        told=f"{battle.title}: {summary(view, battle)}.",
    )


def _record(player: Banner, fights: Sequence[Fight]) -> tuple[int, int, int]:
    def outcomes() -> Iterator[str]:
        for fight in fights:
            if fight.result and player in fight.players:
                yield "won" if player.id in fight.winners else "lost" if fight.winners else "drew"

    games = list(outcomes())
    return games.count("won"), games.count("drew"), games.count("lost")
