"""The book of the campaign, from nothing but what is public."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from forlorn.campaign.dice import Roll
from forlorn.campaign.engine import Campaign
from forlorn.campaign.notes import Note, Section
from forlorn.campaign.view import View
from forlorn.map.progress import report, tracked
from forlorn.rules.mechanics.album import Photo, introduction, photos
from forlorn.rules.mechanics.battles.battle import Battle, battles_since
from forlorn.rules.mechanics.display import hooks
from forlorn.rules.mechanics.display.board import Banner, Board, Clash
from forlorn.rules.mechanics.display.naming import banner_of, turn_name
from forlorn.rules.mechanics.display.sheets import Heading, Progress, Standings
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.turns.heading import heading
from forlorn.rules.mechanics.units.hooks import FORCE_NAMES
from forlorn.rules.reports.league import LAST_GAMES
from forlorn.rules.reports.overview import board, standings
from forlorn.rules.reports.reveal import Place
from forlorn.rules.reports.status_json import battle_rows
from forlorn.rules.reports.story.awards import awards, famous_forces, famous_units
from forlorn.rules.reports.story.events import Story
from forlorn.rules.reports.story.prose import Narrator
from forlorn.rules.reports.story.rivalries import Rivalry, rivalries
from forlorn.rules.reports.story.turn import stories
from forlorn.rules.reports.story.turning_points import turning_points
from forlorn.rules.reports.tallies import progress

_HOW: Final = {"": "Still to play", "void": "Not played", "forfeit": "Forfeit", "dice": "By dice"}


class Side(Struct, frozen=True):
    banner: Banner
    score: str  # if it was kept
    won: bool


class Fight(Struct, frozen=True, kw_only=True):
    number: int  # on that turn's map, or 0
    title: str
    about: str  # its mission, and how it ended if that was not with a win on the table
    sides: tuple[Side, ...]
    report: str  # in the players' own words
    photos: tuple[Photo, ...]

    @property
    def is_told(self) -> bool:
        return bool(self.report or self.photos)


class Chapter(Struct, frozen=True, kw_only=True):
    """A turn as it ended, or as far as it has got. Names and colours are today's."""

    turn: int
    title: str  # "Turn 3"
    headline: str
    paragraphs: tuple[str, ...]
    board: Board  # with its battles marked
    table: tuple[Place, ...]
    fights: tuple[Fight, ...]
    dispatches: tuple[Note, ...]


class Chronicle(Struct, frozen=True, kw_only=True):
    heading: Heading
    figures: tuple[tuple[str, str], ...]  # ("6", "armies")
    introduction: str
    banners: dict[str, Banner]  # of the players, their sides, and anyone the organiser played
    winners: tuple[Banner, ...]
    chapters: tuple[Chapter, ...]
    race: Progress
    standings: Standings
    records: dict[str, str]  # battles won, drawn and lost, unless the standings say
    turning_points: Section
    rivalries: tuple[Rivalry, ...]
    units: Section
    awards: Section
    epilogue: tuple[Section, ...]  # once it is over

    @property
    def state(self) -> str:
        """Who has won, or how far it has got."""
        return self.heading.outcome or self.heading.turn

    @property
    def table_title(self) -> str:
        return "Final standings" if self.heading.outcome else "Standings"

    @property
    def has_scores(self) -> bool:
        """Whether there is anything to chart."""
        return any(any(scores[1:]) for _, scores in self.race.lines)

    @property
    def told(self) -> list[Chapter]:
        """A set-up in which nothing happened has a map, but no chapter to read."""
        return [each for each in self.chapters if each.turn or each.paragraphs or each.dispatches]


def chronicle(campaign: Campaign) -> Chronicle:
    report("Reading each turn…")
    now, told, forces = campaign.view(), list[Story](), dict[str, str]()
    for end, story in stories(campaign):
        told.append(story)
        forces |= {each.id: each.name for p in end.players for each in FORCE_NAMES(end, p.id)}
    report("Writing the chapters…")
    over, fought, sent = now.clock.finished, battles_since(now), photos(now)
    fights = {
        battle.id: _fight(now, battle, row, sent.get(battle.id, []))
        for battle, row in zip(fought, battle_rows(now), strict=True)
    }
    if now.turn and not over and _has_barely_begun(told[-1], fought):
        told.pop()
    # The table of a turn that is under way has yet to count for anything.
    whole = told if over else told[: now.turn]
    table = standings(now)
    has_records = any(column.title == "W" for column in table.columns)
    narrator, race = Narrator(now), progress(now)
    met = [side.banner for fight in fights.values() for side in fight.sides]
    flown = [banner for story in told for banner in story.board.banners.values()]
    closing = hooks.EPILOGUE(now) if over else []
    famous = [*famous_units(now, fought)] or famous_forces(now, forces, fought)
    written = tracked(told, "Writing the chapters…")
    return Chronicle(
        heading=heading(now),
        figures=tuple(_figures(now, told[-1].turn, fought)),
        introduction=introduction(now),
        banners={each.id: each for each in (*flown, *board(now).banners.values(), *met)},
        winners=tuple(banner_of(now, player) for player in now.clock.winners),
        chapters=tuple(_chapter(now, story, narrator, fought, fights) for story in written),
        race=replace(race, lines=tuple((b, each[: len(told)]) for b, each in race.lines)),
        standings=table,
        records={p.id: _record(p.id, fought) for p in now.players if not has_records},
        turning_points=Section("Turning points", tuple(turning_points(now, whole))),
        rivalries=tuple(rivalries(now, fought)),
        units=Section("They made a name", tuple(famous)),
        awards=Section("Awards" if over else "Awards, so far", tuple(awards(now, whole, fought))),
        epilogue=tuple(each for each in closing if each.notes and _is_news(each)),
    )


def _is_news(closing: Section) -> bool:
    """The book has its own account of the best units, and of the last games."""
    return not closing.lists_units and closing.title != LAST_GAMES


def _has_barely_begun(story: Story, fought: Sequence[Battle]) -> bool:
    moved = story.handovers or any(place.gained for place in story.table)
    return not moved and not any(battle.turn == story.turn for battle in fought)


def _figures(view: View, turns: int, fought: Sequence[Battle]) -> Iterator[tuple[str, str]]:
    for number, one, many in (
        (len(view.players), "army", "armies"),
        (turns, "turn", "turns"),
        (sum(battle.played for battle in fought), "game", "games"),
        (sum(len(roll.faces) for roll in view.filed(Roll)), "die", "dice"),
    ):
        if number:
            yield f"{number:,}", worded(view, one if number == 1 else many)


def _chapter(
    now: View, story: Story, narrator: Narrator, fought: Sequence[Battle], fights: dict[str, Fight]
) -> Chapter:
    own = [battle for battle in fought if battle.turn == story.turn]
    clashes = tuple(Clash(b.number, b.territory, b.sides) for b in own if b.territory)
    under_way = story.turn == now.turn and not now.clock.finished
    news = (each for each in story.events if each.kind == "news")
    if under_way:  # so that nobody is said to have ended it in front
        events = tuple(each for each in story.events if each.kind not in ("ahead", "level"))
        story = replace(story, events=events)
    waiting = under_way and story.turn and not any(battle.result for battle in own)
    return Chapter(
        turn=story.turn,
        title=turn_name(story.turn, now.rules.turn_word) + ", so far" * under_way,
        headline="Battle is about to be joined" if waiting and own else narrator.headline(story),
        paragraphs=tuple(narrator.paragraphs(story)),
        board=replace(story.board, clashes=clashes),
        table=story.table if story.turn else (),
        fights=tuple(fights[battle.id] for battle in own),
        dispatches=tuple(Note(e.text, player=e.players[0].id if e.players else "") for e in news),
    )


def _fight(view: View, battle: Battle, row: dict[str, Any], sent: list[Photo]) -> Fight:
    mission, how, scores = row["mission"] or "", row["result"] or "", battle.scores
    sides = sorted(battle.sides, key=lambda side: (side != battle.winner, -scores.get(side, 0)))
    drawn = battle.fought and not battle.winner
    about = "" if mission in row["title"] else mission, "A draw" * drawn, _HOW.get(how)
    return Fight(
        number=battle.number if battle.territory else 0,
        title=row["title"],
        about=" · ".join(filter(None, about)),
        sides=tuple(
            Side(banner_of(view, side), str(scores.get(side, "")), side == battle.winner)
            for side in sides
        ),
        report=battle.report,
        photos=tuple(sent),
    )


def _record(player: str, fought: Sequence[Battle]) -> str:
    games = [b for b in fought if player in b.sides and b.result]
    won = sum(battle.winner == player for battle in games)
    level = (b.result.leaders or b.sides for b in games if b.result and not b.winner)
    drawn = sum(player in each for each in level)
    return f"{won}–{drawn}–{len(games) - won - drawn}"
