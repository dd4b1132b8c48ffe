"""The public board, for a television or a projector."""

from flask import Blueprint, render_template

pages = Blueprint("board", __name__)


@pages.get("/")
def board() -> str:
    return render_template("board.html")
