"""The bulletin as Markdown, cut down until it is one message in a chat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from typing import Final

from msgspec.structs import replace

from forlorn.app.printing.templates import render
from forlorn.campaign.engine import Campaign
from forlorn.campaign.view import View
from forlorn.map.progress import report
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.words import listed, ordinal, signed
from forlorn.rules.reports.story.events import Event, Fixture
from forlorn.rules.reports.story.wording import headline, paragraph, sentence
from forlorn.rules.tools.week.bulletin import Bulletin, bulletin

MOST_LETTERS: Final = 2_000  # in a message on Discord
OPENING: Final = 3  # events that make the first paragraph
_ALL: Final = 48  # rows, with every player and every team


@dataclass(frozen=True)
class _Room:
    """How many of each thing there is room for."""

    events: int = 9
    reports: int = 2
    notices: int = _ALL
    corrections: int = _ALL
    games: int = _ALL
    rows: int = _ALL
    trimmings: int = 1  # of a fixture: its mission, and its people's own names
    quote: int = 240  # letters of somebody's own words
    name: int = 60  # letters of a name, outside the table
    table_name: int = 60


# What gives way: each of these in turn shrinks to that much. A list goes a line at a time.
_CUTS: Final = (
    *(("reports", 1), ("events", 6), ("quote", 120), ("trimmings", 0), ("name", 30)),
    *(("events", 4), ("reports", 0), ("notices", 1), ("rows", 16), ("name", 20), ("events", 3)),
    *(("quote", 60), ("notices", 0), ("table_name", 30), ("events", 2), ("table_name", 20)),
    *(("corrections", 4), ("name", 14), ("games", 6), ("rows", 12), ("events", 1)),
    *(("table_name", 14), ("corrections", 1), ("rows", 3), ("games", 0), ("events", 0)),
    ("corrections", 0),
)


def recap_markdown(campaign: Campaign) -> str:
    return bulletin_markdown(campaign.view(), bulletin(campaign))


def bulletin_markdown(view: View, news: Bulletin) -> str:
    for room in _rooms():
        report()
        text = _written(view, news, room)
        # An emoji counts twice, which is safe however Discord counts it.
        if len(text.encode("utf-16-le")) // 2 <= MOST_LETTERS:
            break
    return text


def fixture_line(view: View, game: Fixture, names: Sequence[str]) -> str:
    where = f" at {view.map.called(game.territory)}" if game.territory else ""
    mission = f": {game.mission}" if game.mission and not where else ""
    return f"{listed(names) if names[2:] else ' v '.join(names)}{where}{mission}"


def _rooms() -> Iterator[_Room]:
    yield (room := _Room())
    for what, least in _CUTS:
        while (left := getattr(room, what)) > least:
            step = left if what in ("quote", "name", "table_name") else 1
            yield (room := changed(room, **{what: max(least, left - step)}))


def _written(view: View, news: Bulletin, room: _Room) -> str:
    story = news.story
    everyone = list(story.board.banners.values())
    short, in_table = _shortened(everyone, room.name), _shortened(everyone, room.table_name)

    def brief(event: Event) -> Event:
        players, rivals = (
            tuple(replace(each, name=short.get(each.id, each.name)) for each in side)
            for side in (event.players, event.rivals)
        )
        text = _cut(event.text, room.quote) if event in news.corrections else event.text
        return replace(event, players=players, rivals=rivals, text=text)

    def game(fixture: Fixture) -> str:
        sides = (replace(each, name=short.get(each.id, each.name)) for each in fixture.sides)
        if room.trimmings:
            return fixture_line(view, fixture, [each.in_full for each in sides])
        return fixture_line(view, replace(fixture, mission=""), [each.name for each in sides])

    told = [brief(event) for event in news.events[: room.events]]
    return render(
        "recap.md",
        news=news,
        headline=headline(view, replace(story, events=tuple(map(brief, story.events[:12])))),
        opening=paragraph(view, told[:OPENING]),
        besides=[sentence(view, event) for event in told[OPENING:]],
        reports=[(title, _cut(text, room.quote)) for title, text in news.reports[: room.reports]],
        table=story.table[: room.rows],
        names=in_table,
        corrections=[sentence(view, brief(each)) for each in news.corrections[: room.corrections]],
        games=[game(each) for each in news.fixtures[: room.games]],
        notices=news.notices[: room.notices],
        ordinal=ordinal,
        signed=signed,
    )


def _shortened(everyone: Sequence[Banner], most: int) -> dict[str, str]:
    """Names that begin alike keep their ends, and any that would still be alike stay whole."""
    names = {each.id: each.name for each in everyone}
    short = {id: _cut(name, most) for id, name in names.items()}
    half = most // 2
    for shorten in (lambda name: f"{name[: half - 1].rstrip()}…{name[-half:]}", str):
        alike = Counter(short.values())
        short |= {id: shorten(names[id]) for id, name in short.items() if alike[name] > 1}
    return short


def _cut(text: str, most: int) -> str:
    """At the end of a word, if there is one near."""
    if len(text := " ".join(text.split())) <= most:
        return text
    words = text[:most].rpartition(" ")[0]
    return (words if len(words) > most // 2 else text[: most - 1]).rstrip(" ,.") + "…"
