"""What the players' pages and the public board have in common: templates, files and errors."""

from functools import cache
from itertools import groupby
from typing import Any, Final

from flask import (
    Blueprint,
    Flask,
    Response,
    abort,
    g,
    render_template,
    request,
    send_file,
    send_from_directory,
    url_for,
)
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from markupsafe import Markup
from msgspec.structs import astuple, replace
from werkzeug.exceptions import HTTPException

from forlorn.app.painting.map_parts import counters
from forlorn.app.web import limits
from forlorn.app.web.overlay import overlay
from forlorn.app.web.visit import visit
from forlorn.campaign.crests import Crest
from forlorn.campaign.errors import CampaignError, Refusal
from forlorn.campaign.players import Player
from forlorn.map.direction import isolated
from forlorn.resources import FOLDER
from forlorn.rules import reports
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.display.figure import figure
from forlorn.rules.mechanics.display.naming import banner_of
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.territory.control import place_name
from forlorn.rules.mechanics.words import listed

_A_YEAR: Final = 365 * 24 * 3600
_TROUBLES: Final = {
    404: "There is no such page.",
    413: f"That is too large. A file may have {limits.MOST_BYTES // 10**6} MB, "
    f"and a form’s text {limits.MOST_TEXT_BYTES // 10**6} MB.",
    500: "Forlorn could not finish that. Tell the organiser.",
}

_files = Blueprint("files", __name__)


@cache  # a site holds no campaign, and its templates take a second to compile
def make_site(*blueprints: Blueprint) -> Flask:
    site = Flask(__name__)
    site.config.update(
        MAX_CONTENT_LENGTH=limits.MOST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.MOST_TEXT_BYTES,
        MAX_FORM_PARTS=limits.MOST_BOXES,
    )
    site.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    site.jinja_env.filters.update(
        words=_words,
        listed=listed,
        name_of=lambda player: visit().view.name(player),
        place_name=lambda territory: place_name(visit().view, territory),
        worded=lambda text: worded(visit().view, text),
        short_name=lambda territory: visit().view.map.called(territory),
        runs=lambda boxes: [
            (group, list(run)) for group, run in groupby(boxes, lambda box: box.field.group)
        ],
    )
    site.jinja_env.globals.update(
        visit=visit,
        too_large=_TROUBLES[413],  # waitress refuses in words of its own
        request=request,
        reports=reports,
        overlay=overlay,
        figure=figure,
        counter=counters,
        banner_of=_banner,
        crest_address=_crest_address,
        glyph=lambda icon: visit().art.glyph(icon),
    )
    site.before_request(_keep_to_the_limits)
    site.context_processor(_for_every_page)
    site.register_error_handler(HTTPException, _http_trouble)
    site.register_error_handler(CampaignError, _campaign_trouble)
    for blueprint in (_files, *blueprints):
        site.register_blueprint(blueprint)
    return site


def _keep_to_the_limits() -> None:
    """Flask's own limits on text and boxes hold only for a form that can carry a file."""
    if request.mimetype != "multipart/form-data":
        request.max_content_length = limits.MOST_TEXT_BYTES
        if sum(map(len, request.form.listvalues())) > limits.MOST_BOXES:
            abort(413)


def _words(text: str) -> Markup:
    """Text to be read, as against a value that a form sends back."""
    return Markup.escape(isolated(text))


def _banner(side: str) -> Banner:
    view = visit().view
    if view.find(Player, side):
        return banner_of(view, side)
    return next(
        (t.banner for t in reports.standings(view).teams if t.banner.id == side), None
    ) or banner_of(view, side)


def _crest_address(banner: Banner) -> str:
    """It names every part, so that a browser can keep the picture for good."""
    known: dict[Banner, str] = g.setdefault("crests", {})  # a map shows each a score of times
    if banner not in known:
        crest = banner.crest if banner.picture else replace(banner.crest, photo="")
        parts = (banner.colour, banner.emblem, *astuple(crest))
        known[banner] = url_for("files.crest", parts="-".join(parts).replace("#", ""))
    return known[banner]


def _for_every_page() -> dict[str, Any]:
    view = visit().view
    return {"view": view, "heading": reports.heading(view), "alert": ""}


def _http_trouble(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return render_template("trouble.html", trouble=_TROUBLES.get(status, error.description)), status


def _campaign_trouble(error: CampaignError) -> ResponseReturnValue:
    if isinstance(error, Refusal):
        return render_template("trouble.html", trouble=str(error)), 409
    # Its own words may name the organiser's folders.
    trouble = "The campaign could not be saved, so nothing has changed. Try again."
    return render_template("trouble.html", trouble=trouble), 503


@_files.get("/ground/<version>.jpg")
def ground(version: str) -> Response:
    response = Response(visit().art.ground, mimetype="image/jpeg")
    if version == visit().art.version:  # or the land has changed since the page was sent
        response.cache_control.max_age = _A_YEAR
    return response


@_files.get("/photo/<id>.jpg")
def photo(id: str) -> Response:
    response = Response(visit().view.photo(id) or abort(404), mimetype="image/jpeg")
    response.cache_control.max_age = _A_YEAR
    return response


@_files.get("/crest/<parts>.svg")
def crest(parts: str) -> Response:
    try:
        colour, emblem, shape, division, second, photo = parts.split("-")
        made = Crest(shape, division, second and f"#{second}", photo)
        picture = (visit().view.photo(photo) or abort(404)) if photo else b""
        svg = visit().art.crests.svg(Banner("", "", f"#{colour}", emblem, made, picture))
    except (ValueError, Refusal):
        abort(404)
    response = Response(svg, mimetype="image/svg+xml")
    response.cache_control.max_age = _A_YEAR
    return response


@_files.get("/icon.svg")
def icon() -> Response:
    return send_file(FOLDER / "icon.svg", max_age=_A_YEAR)


@_files.get("/fonts/icons.ttf")
def icons() -> Response:
    return send_file(visit().art.icon_font, max_age=_A_YEAR)


@_files.get("/fonts/<name>")
def font(name: str) -> Response:
    return send_from_directory(FOLDER / "fonts", name, max_age=_A_YEAR)
