"""The public board, for a television or a projector."""

import hashlib
from typing import Final

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from forlorn.app.web.overlay import Arrow, overlay
from forlorn.app.web.visit import visit
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.records import LogLine
from forlorn.campaign.view import View
from forlorn.rules import reports
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.companion.scoreboard import scoreboard
from forlorn.rules.reports.reveal import Reveal, Scene, is_under_way, reveal, scene
from forlorn.rules.tools.week.deadlines import day_name, due

_MOST_AT_A_GLANCE: Final = 120  # territories. On a larger map a beat goes to where it happens

pages = Blueprint("board", __name__)


class Newsreel:
    """It keeps the latest reveal, from the scenes that the board has seen."""

    def __init__(self) -> None:
        self.latest: Reveal | None = None
        self._before: Scene | None = None
        self._undone_at = 0

    def follow(self, view: View, undone_at: int) -> None:
        if undone_at != self._undone_at:  # going back is no news
            self.latest, self._before, self._undone_at = None, None, undone_at
        if self._before and is_under_way(self._before, view):
            return
        if self._before and (news := reveal(self._before, view)).is_a_spectacle:
            self.latest = news
        self._before = scene(view)


def _key(news: Reveal) -> str:
    told = [news.after.turn, *(beat.caption for beat in news.beats)]
    return hashlib.sha256(repr(told).encode()).hexdigest()[:12]


@pages.get("/")
def board() -> ResponseReturnValue:
    """A screen's address says which reveal it has shown."""
    view, news = visit().view, visit().reveal
    if news and request.args.get("seen") != _key(news):
        return redirect(url_for(".beat", key=_key(news), number=1))
    sitting, day = open_sitting(view), due(view)
    games = (scoreboard(view, b) for b in view.all(Battle) if b.stage == "open" and not b.result)
    return render_template(
        "board.html",
        drawn=overlay() if view.rules.map else None,
        table=reports.standings(view),
        waiting=yet_to_seal(view),
        sealed=sitting.sealed if sitting else (),
        games=[each for each in games if each and each.begun],
        deadline=f"Due {day_name(day)}" if day else "",
        news=view.filed(LogLine, last=4),
    )


@pages.get("/reveal/<key>/<int:number>")
def beat(key: str, number: int) -> ResponseReturnValue:
    view, news = visit().view, visit().reveal
    if not (news and key == _key(news) and 0 < number <= len(news.beats)):
        return redirect(url_for(".board", seen=key))
    now, drawn = news.beats[number - 1], None
    if view.rules.map:
        drawn = overlay(
            board=now.board,
            lit=now.places,
            arrows=[Arrow(now.places)] if now.kind == "move" else [],
            focus=now.places if len(view.map.territories) > _MOST_AT_A_GLANCE else (),
        )
    return render_template(
        "reveal.html",
        drawn=drawn,
        table=(news.after if now.kind == "score" else news.before).standings,
        beats=news.beats[:number],
        total=len(news.beats),
        onward=url_for(".beat", key=key, number=number + 1),
    )
