"""The turn pack: which documents it holds, and saving them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from forlorn.app.printing.folder import (
    PRIVATE,
    SHARED,
    campaign_mark,
    old_pages,
    private_pages,
    stamp,
)
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.map_picture import map_picture
from forlorn.app.printing.names import file_stems
from forlorn.app.printing.output import pdf_bytes
from forlorn.app.printing.pages.army import army_pages
from forlorn.app.printing.pages.battle import battle_pages
from forlorn.app.printing.pages.briefing import briefing_pages
from forlorn.app.printing.pages.ending import ending_pages
from forlorn.app.printing.pages.league import league_pages
from forlorn.app.printing.pages.poster import needs_sheets, poster_pages, poster_sheets
from forlorn.app.printing.pages.slip import slip_pages
from forlorn.app.printing.templates import render
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.records import EVERYONE, PUBLIC, UMPIRE, Audience, only
from forlorn.campaign.view import View
from forlorn.resources.disk import write_file, write_files
from forlorn.rules import reports
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS
from forlorn.rules.reports.league import league
from forlorn.rules.tools.one_off import is_one_off

Layout = Callable[[Paper], list[Page]]


@dataclass(frozen=True, eq=False)
class Document:
    file_name: str
    title: str
    audience: Audience
    content: Callable[[Paper], bytes]
    pages: Layout | None = None  # None for a file that is for sharing, not for printing


class Pack:
    """A campaign's documents. Each is laid out when it is first wanted."""

    title = "Turn pack"

    def __init__(self, campaign: Campaign, links: Mapping[str, str] = {}) -> None:
        """`links` are the players' own addresses, for their briefings."""
        self._public = campaign.view()
        sheets = list(_battle_sheets(campaign.view(UMPIRE)))
        # One game needs only its own sheets, for as long as it has any.
        news = [] if sheets and is_one_off(self._public) else _public_documents(self._public)
        self.documents = [*_briefings(campaign, links), *sheets, *news]

    def folder_in(self, parent: Path) -> Path:
        """This turn's own. If the organiser has picked just that, there is no second inside it."""
        view = self._public
        turn = "final" if view.clock.finished else f"turn-{view.turn}" if view.turn else "set-up"
        name = f"{file_stems([view.charter.name])[0]}-{turn}"
        inside = parent.parent if parent.name in (PRIVATE, SHARED) else parent
        return inside if inside.name == name else parent / name

    def place_of(self, document: Document) -> str:
        """Within the turn's folder."""
        return f"{SHARED if document.audience == EVERYONE else PRIVATE}/{document.file_name}"

    def save(self, folder: Path, files: Mapping[str, bytes]) -> list[Path]:
        """Write some or all of the documents, and clear out pages that no longer apply."""
        return write_files(folder, files, self._stale(folder, files))

    def _stale(self, folder: Path, files: Collection[str]) -> Iterator[Path]:
        """Lazily, so that an unreadable file is reported like any other failure to save."""
        view, current = self._public, {each.file_name for each in self.documents}
        apart = any("/" in name for name in files)
        for place in (folder / PRIVATE, folder / SHARED) if apart else (folder,):
            for path, campaign, turn in old_pages(place):
                applies = path.name in current and turn == view.turn
                replaced = any(_is_same(path, folder / name) for name in files)
                if campaign == campaign_mark(view) and not applies and not replaced:
                    yield path


def write_pack(
    campaign: Campaign,
    folder: Path,
    paper: str = "a4",
    *,
    public: bool = False,
    links: Mapping[str, str] = {},
) -> list[Path]:
    size, pack = paper_called(paper), Pack(campaign, links)
    if public and (private := private_pages(folder)):
        raise CampaignError(
            f"{folder} holds private pages, such as {private[0].relative_to(folder)}, so it is "
            "not safe to share. Choose another folder."
        )
    documents = [each for each in pack.documents if each.audience == EVERYONE or not public]
    return pack.save(folder, {each.file_name: each.content(size) for each in documents})


def _is_same(old: Path, new: Path) -> bool:
    """Some disks take names that differ in case for one file."""
    return new.exists() and new.samefile(old)


def write_map_pdf(view: View, path: Path, paper: str = "a4") -> None:
    """The map as the view's seat sees it."""
    if not path.parent.is_dir():
        raise CampaignError(f"There is no folder {path.parent}. Choose another place.")
    size, parts = paper_called(paper), [_poster(view), *_wall(view)]
    pages = [page for each in parts if each.pages for page in each.pages(size)]
    write_file(path, pdf_bytes(pages, size, parts[0].title, stamp(view)))


def recap_markdown(view: View) -> str:
    """The public news, whoever's view it is."""
    recap = reports.recap(view.public())
    return render(
        "recap.md", heading=recap.heading, standings=recap.standings, sections=recap.sections
    )


def _briefings(campaign: Campaign, links: Mapping[str, str]) -> Iterator[Document]:
    players = campaign.view().players
    for player, stem in zip(players, file_stems(each.name for each in players), strict=True):
        if player.gone:
            continue
        view = campaign.view(player.id)
        title, reader = f"Briefing for {player.name}", only(player.id)
        if not is_one_off(view):
            layout: Layout = partial(
                briefing_pages, reports.briefing(view), view.map, link=links.get(player.id, "")
            )
            yield _pdf(view, f"briefing-{stem}.pdf", title, reader, layout)
        for army in ARMY_SHEETS(view):
            title, layout = f"{army.called} {player.name}", partial(army_pages, army)
            yield _pdf(view, f"{army.stem}-{stem}.pdf", title, EVERYONE, layout)
        if slip := reports.slip(view):
            title, layout = f"Secrets of {player.name}", partial(slip_pages, slip)
            yield _pdf(view, f"secrets-{stem}.pdf", title, reader, layout)


def _battle_sheets(umpire: View) -> Iterator[Document]:
    for sheet in reports.battle_sheets(umpire):
        title = f"Battle {sheet.number}: {sheet.title}"
        readers = only(*(army.banner.id for army in sheet.armies))
        layout = partial(battle_pages, sheet, umpire.map)
        yield _pdf(umpire, f"battle-{sheet.number}.pdf", title, readers, layout)


def _public_documents(view: View) -> Iterator[Document]:
    recap = recap_markdown(view).encode()
    if ending := reports.ending(view):
        yield _pdf(view, "final.pdf", "Final standings", EVERYONE, partial(ending_pages, ending))
    yield _poster(view)
    yield from _wall(view)
    if view.rules.map:
        yield Document(
            "map.png", "Map in colour, to share", EVERYONE, lambda _: public_picture(view)
        )
    yield Document("recap.md", "Recap for the club’s chat", EVERYONE, lambda _: recap)


def _poster(view: View) -> Document:
    if not view.rules.map:
        fixtures = partial(league_pages, league(view.public()))
        return _pdf(view, "fixtures.pdf", "Fixtures and table", EVERYONE, fixtures)
    facts = reports.heading(view), view.map, reports.board(view), reports.standings(view)
    layout = partial(poster_pages, *facts, viewer=_viewer(view))
    return _pdf(view, "map.pdf", "Map and standings", (view.seat,), layout)


def _wall(view: View) -> Iterator[Document]:
    if view.rules.map and needs_sheets(view.map):
        facts = reports.heading(view), view.map, reports.board(view)
        layout = partial(poster_sheets, *facts, viewer=_viewer(view))
        yield _pdf(view, "poster.pdf", "Map as a poster, to trim and glue", (view.seat,), layout)


def _viewer(view: View) -> str:
    return "" if view.seat in (PUBLIC, UMPIRE) else view.seat


def public_picture(view: View) -> bytes:
    heading = reports.heading(view := view.public())
    title = f"{heading.campaign} · {heading.turn}"
    return map_picture(view.map, reports.board(view), ".png", title=title)


def _pdf(view: View, file_name: str, title: str, audience: Audience, layout: Layout) -> Document:
    pages, creator = cache(layout), stamp(view)

    def content(paper: Paper) -> bytes:
        return pdf_bytes(pages(paper), paper, title, creator)

    return Document(file_name, title, audience, content, pages)


def paper_called(name: str) -> Paper:
    try:
        return Paper(name)
    except ValueError:
        choices = " or ".join(paper.value for paper in Paper)
        raise CampaignError(f"There is no paper called “{name}”. Choose {choices}.") from None
