"""The pages that are only read: the map, armies, the table, battle sheets and the rules."""

from functools import lru_cache

from flask import Blueprint, abort, render_template, request
from markdown_it import MarkdownIt
from markupsafe import Markup

from forlorn.app.web.player.tapping import home_ground, tapped
from forlorn.app.web.visit import visit
from forlorn.campaign.records import LogLine
from forlorn.rules import reports
from forlorn.rules.mechanics.album import album
from forlorn.rules.reports.league import league
from forlorn.rules.tools.house_rules.books import Edition
from forlorn.rules.tools.house_rules.choices import in_force
from forlorn.rules.tools.house_rules.sheet import house_sheets, is_changed, option_sheet

pages = Blueprint("reading", __name__)


@pages.route("/map", methods=["GET", "POST"])
def whole_map() -> str:
    view = visit().view
    if not view.rules.map:
        abort(404)
    asked_for = request.form.get("at", "")
    known = asked_for if asked_for in view.map.territories else ""
    selected = tapped("at") or known
    card = reports.territory_card(view, selected) if selected else None
    return render_template("map.html", card=card, focus=home_ground(view))


@pages.get("/table")
def table() -> str:
    view = visit().view
    since = max(view.turn - 1, 0)
    ledgers = [reports.ledger(view, view.seat, each, since) for each in view.rules.currencies]
    log = view.filed(LogLine, last=60)
    ours = None if view.rules.map else league(view)
    return render_template("table.html", ledgers=ledgers, log=log, album=album(view), league=ours)


@pages.get("/battle/<int:place>")
def battle(place: int) -> str:
    """The first of this player's battles, the second, and so on."""
    sheets = reports.battle_sheets(visit().view)
    if not 0 < place <= len(sheets):
        abort(404, "That battle is no longer to be played.")
    return render_template("battle.html", sheet=sheets[place - 1])


@pages.get("/rules")
def rules() -> str:
    view = visit().view
    edition = Edition(view.rules, in_force(view))
    titles = {name: edition.book(name).partition("\n")[0].lstrip("# ") for name in view.rules.books}
    sections = [option_sheet(view), *filter(is_changed, house_sheets(view))]
    return render_template("rules.html", titles=titles, sections=sections)


@pages.get("/rules/<name>")
def book(name: str) -> str:
    view = visit().view
    if name not in view.rules.books:
        abort(404)
    return render_template(
        "book.html", text=_as_html(Edition(view.rules, in_force(view)).book(name))
    )


@lru_cache(maxsize=16)
def _as_html(book: str) -> Markup:
    """A club's own words may be in it, so it has no markup of its own, links or pictures."""
    markdown = MarkdownIt("js-default").disable(["image", "autolink"])
    for rule in ("link_open", "link_close"):
        markdown.add_render_rule(rule, lambda *_: "")
    # The policy forbids the style that would align a column, and a wide table scrolls by itself.
    markdown.add_render_rule("th_open", lambda *_: "<th>")
    markdown.add_render_rule("td_open", lambda *_: "<td>")
    markdown.add_render_rule("table_open", lambda *_: '<table tabindex="0">')
    return Markup(markdown.render(book))
