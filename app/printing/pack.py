"""The turn pack: which documents it holds, and saving them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from forlorn.app.painting.map_painter import MapPainter
from forlorn.app.painting.palette import COLOUR_PAPER, PAPER, Palette
from forlorn.app.printing.bulletin.picture import bulletin_image
from forlorn.app.printing.bulletin.text import bulletin_markdown
from forlorn.app.printing.folder import (
    PRIVATE,
    SHARED,
    campaign_mark,
    old_pages,
    private_pages,
    stamp,
)
from forlorn.app.printing.kit.page import Page, Paper
from forlorn.app.printing.map_picture import map_image
from forlorn.app.printing.meanwhile import meanwhile
from forlorn.app.printing.names import file_stems
from forlorn.app.printing.output import open_pdf, pdf_bytes
from forlorn.app.printing.pages.army import army_pages
from forlorn.app.printing.pages.battle import battle_pages
from forlorn.app.printing.pages.briefing import briefing_pages, slip_pages
from forlorn.app.printing.pages.ending import ending_pages
from forlorn.app.printing.pages.league import league_pages
from forlorn.app.printing.pages.poster import MOST_SHEETS, needs_sheets, poster_pages, poster_sheets
from forlorn.app.printing.png import png_bytes
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import CampaignError
from forlorn.campaign.past import Past
from forlorn.campaign.records import EVERYONE, PUBLIC, UMPIRE, Audience, only
from forlorn.campaign.view import View
from forlorn.map.progress import report, tracked
from forlorn.resources.disk import write_file, write_files
from forlorn.rules import reports
from forlorn.rules.mechanics.units.army_sheet import ArmySheet
from forlorn.rules.mechanics.units.hooks import ARMY_SHEETS
from forlorn.rules.reports.league import league
from forlorn.rules.tools.one_off import is_one_off
from forlorn.rules.tools.week.bulletin import bulletin

MAKING = "Making the pages…"
_PDFS_A_PICTURE = 8  # take about as long to finish as it takes to draw

Layout = Callable[[Paper], list[Page]]


@dataclass(frozen=True, eq=False)
class Document:
    file_name: str
    title: str
    audience: Audience
    content: Callable[[Paper], bytes]
    pages: Layout | None = None  # None for a file that is for sharing, not for printing
    behind: str = ""  # the file whose sheet it shares, when both are printed
    unchanged: bool = False  # since the last turn's pack
    picture: Callable[[], QImage] | None = None  # for a PNG, what is in it
    opened: Callable[[Paper], AbstractContextManager[QBuffer]] | None = None  # see `open_pdf`


class Pack:
    """A campaign's documents. Each is laid out when it is wanted."""

    title = "Turn pack"

    def __init__(
        self,
        campaign: Campaign,
        links: Mapping[str, str] = {},
        *,
        colour: bool = False,
        sheets: int = 0,
    ) -> None:
        """`links` are the players' own addresses, for their briefings.

        `sheets` is the most for the wall map, or 0 for as many as it needs to be read.
        """
        if not 0 <= sheets <= MOST_SHEETS:
            raise CampaignError(f"The wall map takes from 1 to {MOST_SHEETS} sheets.")
        self._public, palette = campaign.view(), COLOUR_PAPER if colour else PAPER
        report(MAKING)
        self.documents = [*_battle_sheets(campaign.view(UMPIRE), palette)]
        # One game needs only its own sheets, for as long as it has any.
        if not (self.documents and is_one_off(self._public)):
            self.documents += _public_documents(self._public, palette, sheets)
            self.documents += _bulletin(campaign)
        self.documents[:0] = _players_documents(campaign, links, palette)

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
        kinds = {name.partition("-")[0] for name in current if "-" in name}
        apart = any("/" in name for name in files)
        for place in (folder / PRIVATE, folder / SHARED) if apart else (folder,):
            for path, campaign, turn in old_pages(place, kinds):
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
    colour: bool = False,
    sheets: int = 0,
) -> list[Path]:
    size, pack = paper_called(paper), Pack(campaign, links, colour=colour, sheets=sheets)
    if public and (private := private_pages(folder)):
        raise CampaignError(
            f"{folder} holds private pages, such as {private[0].relative_to(folder)}, so it is "
            "not safe to share. Choose another folder."
        )
    documents = [each for each in pack.documents if each.audience == EVERYONE or not public]
    made = contents(documents, size)
    return pack.save(folder, {each.file_name: made[each] for each in documents})


def contents(documents: Collection[Document], paper: Paper) -> dict[Document, bytes]:
    """Another thread draws each picture while Qt finishes some PDFs, and then compresses it."""
    pictures = {each: each.picture for each in documents if each.picture}
    others = tracked([each for each in documents if each not in pictures], MAKING)
    made, pdfs, pngs = {}, {}, {}
    with ThreadPoolExecutor(1) as thread:
        for picture, draw in pictures.items():
            with ExitStack() as unfinished:
                for each in islice(others, _PDFS_A_PICTURE):
                    if each.opened:
                        unfinished.callback(report)
                        pdfs[each] = unfinished.enter_context(each.opened(paper))
                    else:
                        made[each] = each.content(paper)
                with meanwhile(thread, draw) as drawing:
                    unfinished.close()
            pngs[picture] = thread.submit(png_bytes, drawing.result())
        made |= {each: each.content(paper) for each in others}
    made |= {each: bytes(buffer.data().data()) for each, buffer in pdfs.items()}
    return made | {each: png.result() for each, png in pngs.items()}


def print_runs(documents: Iterable[Document], paper: Paper) -> Iterator[list[Page]]:
    """The pages that may share sheets: a document's, and those of the one behind it."""
    run: list[Page] = []
    last = None
    for document in documents:
        if run and document.behind != last:
            yield run
            run = []
        run += document.pages(paper) if document.pages else []
        last = document.file_name
    if run:
        yield run


def _is_same(old: Path, new: Path) -> bool:
    """Some disks take names that differ in case for one file."""
    return new.exists() and new.samefile(old)


def write_map_pdf(view: View, path: Path, paper: str = "a4") -> None:
    """The map as the view's seat sees it."""
    if not path.parent.is_dir():
        raise CampaignError(f"There is no folder {path.parent}. Choose another place.")
    size, parts = paper_called(paper), [_poster(view, PAPER), *_wall(view, PAPER, 0)]
    pages = [page for each in parts if each.pages for page in each.pages(size)]
    write_file(path, pdf_bytes(pages, size, parts[0].title, stamp(view)))


def _players_documents(
    campaign: Campaign, links: Mapping[str, str], palette: Palette
) -> Iterator[Document]:
    players = campaign.view().players
    stems, earlier = file_stems(each.name for each in players), cache(partial(_earlier, campaign))
    # Only the last is kept: a club's worth of pages would have the garbage collector stall.
    laid_out = lru_cache(maxsize=1)(lambda layout, paper: layout(paper))
    for player, stem in zip(tracked(players, MAKING), stems, strict=True):
        if player.gone:
            continue
        view = campaign.view(player.id)
        yield from _own_sheet(view, stem, links.get(player.id, ""), palette, laid_out)
        for army in ARMY_SHEETS(view):
            layout = partial(army_pages, army, palette=palette)
            title = f"{army.called} {player.name}"
            sheet = _pdf(view, f"{army.stem}-{stem}.pdf", title, EVERYONE, layout)
            unchanged = any(was.units == army.units for was in earlier().get(player.id, ()))
            # Blank cards are filled in by hand and kept, so they have a sheet of their own.
            behind = f"briefing-{stem}.pdf" if any(unit.name for unit in army.units) else ""
            yield replace(sheet, behind=behind, unchanged=unchanged)


def _earlier(campaign: Campaign) -> dict[str, list[ArmySheet]]:
    """Each player's armies as the last turn began."""
    past, turn = Past(campaign, UMPIRE), campaign.view().turn
    stops = past.stops_in(turn - 1) if turn > 1 else ()
    if not stops:
        return {}
    then = past.at(stops[0])
    return {each.id: [*ARMY_SHEETS(then.view(each.id))] for each in then.view().players}


def _own_sheet(
    view: View, stem: str, link: str, palette: Palette, laid_out: Callable[..., list[Page]]
) -> Iterator[Document]:
    """One layout in two files: its first page, and the rest if there are secrets among it."""
    name, reader, slip = view.name(view.seat), only(view.seat), reports.slip(view, fresh=True)
    front = partial(_pdf, view, f"briefing-{stem}.pdf", f"Briefing for {name}", reader)
    back = partial(_pdf, view, f"secrets-{stem}.pdf", f"Secrets of {name}", reader)
    if is_one_off(view):
        yield from [back(partial(slip_pages, slip, palette=palette))] if slip else []
        return
    facts, secrets = (reports.briefing(view, fresh=True), view.map), slip.sections if slip else ()
    layout = partial(briefing_pages, *facts, secrets=secrets, link=link, palette=palette)
    pages = partial(laid_out, layout)
    yield (briefing := front(lambda paper: pages(paper)[: 1 if slip else None]))
    if slip:
        yield replace(back(lambda paper: pages(paper)[1:]), behind=briefing.file_name)


def _battle_sheets(umpire: View, palette: Palette) -> Iterator[Document]:
    for sheet in reports.battle_sheets(umpire):
        title = f"Battle {sheet.number}: {sheet.title}"
        readers = only(*(army.banner.id for army in sheet.armies))
        layout = partial(battle_pages, sheet, umpire.map, palette=palette)
        yield _pdf(umpire, f"battle-{sheet.number}.pdf", title, readers, layout)


def _public_documents(view: View, palette: Palette, sheets: int) -> Iterator[Document]:
    if ending := reports.ending(view):
        layout = partial(ending_pages, ending, palette=palette)
        yield _pdf(view, "final.pdf", "Final standings", EVERYONE, layout)
    yield _poster(view, palette)
    yield from _wall(view, palette, sheets)
    if view.rules.map:
        yield _png("map.png", "Map in colour, to share", partial(_public_picture, view))


def _bulletin(campaign: Campaign) -> Iterator[Document]:
    report()
    facts = campaign.view(), bulletin(campaign)
    yield _png("bulletin.png", "Bulletin: picture", partial(bulletin_image, *facts))
    yield Document(
        "recap.md", "Bulletin: text", EVERYONE, lambda _: bulletin_markdown(*facts).encode()
    )


def _poster(view: View, palette: Palette) -> Document:
    if not view.rules.map:
        fixtures = partial(league_pages, league(view.public()), palette=palette)
        return _pdf(view, "fixtures.pdf", "Fixtures and table", EVERYONE, fixtures)
    facts = reports.heading(view), _drawn(view, palette), reports.standings(view)
    layout = partial(poster_pages, *facts)
    return _pdf(view, "map.pdf", "Map and standings", (view.seat,), layout)


def _wall(view: View, palette: Palette, sheets: int) -> Iterator[Document]:
    if view.rules.map and (sheets > 1 or (not sheets and needs_sheets(view.map))):
        layout = partial(poster_sheets, reports.heading(view), _drawn(view, palette), sheets)
        yield _pdf(view, "poster.pdf", "Map as a poster, to trim and glue", (view.seat,), layout)


def _drawn(view: View, palette: Palette) -> MapPainter:
    viewer = "" if view.seat in (PUBLIC, UMPIRE) else view.seat
    return MapPainter(view.map, reports.board(view), palette, viewer=viewer)


def _public_picture(view: View) -> QImage:
    heading = reports.heading(view := view.public())
    title = f"{heading.campaign} · {heading.turn}"
    return map_image(view.map, reports.board(view), title)


def _png(file_name: str, title: str, picture: Callable[[], QImage]) -> Document:
    return Document(file_name, title, EVERYONE, lambda _: png_bytes(picture()), picture=picture)


def _pdf(view: View, file_name: str, title: str, audience: Audience, layout: Layout) -> Document:
    creator = stamp(view)

    def content(paper: Paper) -> bytes:
        return pdf_bytes(layout(paper), paper, title, creator)

    def opened(paper: Paper) -> AbstractContextManager[QBuffer]:
        return open_pdf(layout(paper), paper, title, creator)

    return Document(file_name, title, audience, content, layout, opened=opened)


def paper_called(name: str) -> Paper:
    try:
        return Paper(name)
    except ValueError:
        choices = " or ".join(paper.value for paper in Paper)
        raise CampaignError(f"There is no paper called “{name}”. Choose {choices}.") from None
