"""Every request comes in here. Its link decides whose pages it reaches, if anyone's."""

import secrets
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Final
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment
from wsgiref.util import shift_path_info

from werkzeug import Request, Response

from forlorn.app.printing.phone_art import PhoneArt
from forlorn.app.web import board, limits, player
from forlorn.app.web.links import Links
from forlorn.app.web.site import make_site
from forlorn.app.web.visit import VISIT, Tickets, Visit
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Displaced, SaveError
from forlorn.campaign.journal import Head
from forlorn.campaign.records import PUBLIC
from forlorn.campaign.seat import Seat

_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_MOST_REMEMBERED: Final = 2_000  # pages

NOT_FOUND: Final = "There is nothing here. If this was your link, ask the organiser for a new one."


class Door:
    """A WSGI application for one thread. It alone holds the campaign: pages get a `Visit`."""

    def __init__(self, open: Callable[[], Campaign], art: PhoneArt) -> None:
        self._open, self._art, self._campaign = open, art, open()
        self._players_site = make_site(*player.BLUEPRINTS)
        self._public_site = make_site(board.pages)
        self._allowance = limits.Allowance()
        self._secret = secrets.token_bytes()
        self._tickets: dict[str, Tickets] = {}
        self._seen: dict[str, float] = {}
        self._etags: dict[str, str] = {}  # by address, until the campaign moves on
        self._etags_at = self._campaign.head
        self._drawn_at = Head()
        self._newsreel, self._filmed_at = board.Newsreel(), Head()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        response = self._respond(environ)
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response(environ, start)

    def joined(self) -> dict[str, float]:
        return {player: monotonic() - when for player, when in self._seen.copy().items()}

    def close(self) -> None:
        self._campaign.close()

    def _respond(self, environ: WSGIEnvironment) -> Response:
        # With the link moved out of the path, `url_for` keeps it and Flask's log never has it.
        token, request = shift_path_info(environ) or "", Request(environ)
        try:
            self._catch_up()
            seat = Links(self._campaign).seat_of(token)
        except SaveError:
            return _plain(503, "The campaign cannot be read just now. Try again in a moment.")
        visitor, most = token, limits.FOR_THE_BOARD if seat == PUBLIC else limits.FOR_A_PLAYER
        if seat is None:
            visitor, most = f"from {request.remote_addr}", limits.FOR_A_STRANGER
        if not self._allowance.admits(visitor, most):
            refusal = _plain(429, "That is too many requests. Wait a few seconds.")
            refusal.retry_after = limits.SPELL_SECONDS
            return refusal
        if seat is None:
            return _plain(404, NOT_FOUND)
        if request.method not in ("GET", "HEAD") and _is_from_another_site(request):
            return _plain(403, "Another site cannot answer for you. Nothing has changed.")
        if self._drawn_at != self._campaign.head:
            self._art = self._art.following(self._campaign.view())
            self._drawn_at = self._campaign.head
        site: WSGIApplication = self._public_site
        if seat == PUBLIC:
            view, head = self._campaign.view(), self._campaign.head
            if head != self._filmed_at:
                self._newsreel.follow(view, head.undone_at)
                self._filmed_at = head
            visit = Visit(view, self._art, reveal=self._newsreel.latest)
        else:
            self._seen[seat] = monotonic()
            site, own = self._players_site, Seat(self._campaign, seat)
            tickets = self._tickets.setdefault(token, Tickets(self._secret + token.encode()))
            visit = Visit(own.view, self._art, own, tickets, self._campaign.keep_trying)
        environ[VISIT] = visit
        return self._unless_unchanged(request, site)

    def _catch_up(self) -> None:
        try:
            self._campaign.refresh()
        except Displaced:  # what it held has been kept beside the file
            displaced, self._campaign = self._campaign, self._open()
            displaced.close()
            self._etags.clear()

    def _unless_unchanged(self, request: Request, site: WSGIApplication) -> Response:
        """A page polls itself. Its tag is a hash of its own bytes, so it can tell no secret."""
        if self._etags_at != self._campaign.head or len(self._etags) > _MOST_REMEMBERED:
            self._etags, self._etags_at = {}, self._campaign.head
        polled = request.method == "GET"
        if polled and (etag := self._etags.get(request.url)) and etag in request.if_none_match:
            return Response(status=304)
        response = Response.from_app(site, request.environ)
        if polled and response.status_code == 200 and response.mimetype == "text/html":
            response.add_etag()
            self._etags[request.url] = etag = response.get_etag()[0] or ""
            if etag in request.if_none_match:
                return Response(status=304)
        return response


def _is_from_another_site(request: Request) -> bool:
    """Over plain HTTP a browser may say nothing of use. Then it is the ticket that stops it."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site != "same-origin"
    return request.origin not in (None, "null", request.host_url.rstrip("/"))


def _plain(status: int, text: str) -> Response:
    return Response(text, status, mimetype="text/plain")
