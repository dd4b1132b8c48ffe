"""The public board."""

from forlorn.campaign.records import PUBLIC
from forlorn.rules.reports.reveal import reveal, scene
from tests.app.web.club import at_a_sitting


def march(club):
    """Everyone moves, and seals."""
    for player in ("p1", "p2", "p3"):
        seat = club.seat(player)
        routes = seat.plan().order("combat").prompt.routes
        seat.give("combat", list(next(route for route in routes.values() if route)))
        seat.seal()


def test_it_says_who_has_yet_to_seal(club):
    board = club.phone(PUBLIC)
    assert "Yet to seal: 3" in board.open().text
    club.seat("p2").seal()
    assert "Yet to seal: 2" in (text := board.open().text) and "Bob sealed" in text


def test_it_tells_each_beat_of_the_reveal_once(host):
    club = host(at_a_sitting(turn=2))
    board, before = club.phone(PUBLIC), scene(club.campaign.view())
    board.open()
    march(club)
    beats, page = reveal(before, club.campaign.view()).beats, board.open()
    assert len(beats) > 2
    for beat in beats:
        [onward] = (given["data-onward"] for _, given in page.tags if "data-onward" in given)
        assert beat.caption in page.text
        page = board.open(onward)
    assert page.path == board.link and "data-onward" not in page.html
