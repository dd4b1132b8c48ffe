"""A player's page with the map: its size, and its cost beside that of the view which it shows."""

from contextlib import closing

from werkzeug.test import Client

from forlorn.app.printing.phone_art import phone_art
from forlorn.app.web import limits
from forlorn.app.web.door import Door
from forlorn.app.web.links import Links
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.seat import Seat
from forlorn.rules import reports
from tests.benchmarks.figures import Figure, in_turns
from tests.benchmarks.saves import USUAL


def measure(saves):
    limits.FOR_A_PLAYER = 10**6
    campaign = saves.open(USUAL)
    with closing(Door(lambda: campaign, phone_art(campaign.view()))) as door:
        while not yet_to_seal(campaign.view()):
            asked = campaign.open_prompts().first()
            campaign.answer(asked.id, asked.example())
        link, phone = Links(campaign).paths()["p1"], Client(door)

        def forget():
            """As after any answer, when nothing that was worked out is left."""
            campaign._state.replace_records(list(campaign._state.records()))
            campaign._asked = None

        def view():
            forget()
            seat = Seat(campaign, "p1")
            return seat.prompts(), seat.plan(), reports.board(seat.view), reports.heading(seat.view)

        for name, page in {"plan": "", "move": "order/combat"}.items():

            def serve(page=page):
                forget()
                reply = phone.get(link + page)
                assert b'class="map' in reply.data
                return reply

            served, built = in_turns(25, serve, view)
            yield Figure(
                f"A phone’s page of a {name}", served, "ms", "the seat’s view", built, times=3
            )
            yield Figure("… its size", len(serve().data) / 1000, "kB", under=150)
