"""What a club does to its file. The same state always gives the same move, which is named."""

import time
from contextlib import closing, suppress
from functools import cached_property
from http.client import HTTPConnection
from io import BytesIO
from random import Random

from PIL import Image
from werkzeug import Request, Response
from werkzeug.test import Client

from forlorn.app.painting.crest_svg import CrestArt
from forlorn.app.printing.phone_art import PhoneArt
from forlorn.app.web.door import Door
from forlorn.app.web.links import Links
from forlorn.app.web.server import Server
from forlorn.campaign.amending.amendment import Amendment, OldQuestion
from forlorn.campaign.amending.rewriting import rewind
from forlorn.campaign.errors import Refusal
from forlorn.campaign.order_text.loading import Loading
from forlorn.campaign.order_text.writing import written
from forlorn.campaign.orders.sitting import Seal, yet_to_seal
from forlorn.campaign.records import ORGANISER, UMPIRE
from forlorn.campaign.seat import Seat
from forlorn.rules.mechanics.album import photos
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import ResultQuestion
from forlorn.rules.tools.bots.play import bot_answer
from forlorn.rules.tools.desk.preview import answers_given
from tests.app.web.club import Phone, question_page
from tests.campaign.order_text.test_loading import copy, plan_at_random
from tests.rules.random_play.player import archive, records

MOVES = ("answer", "turn’s end", "amendment", "rewind", "order", "last seal", "phone", "photo")


def plain_art(view):
    return PhoneArt(CrestArt({}), b"ground", sizes=dict.fromkeys(view.map.territories, 1))


def holdings(campaign):
    return records(campaign), archive(campaign), photos(campaign.view(UMPIRE))


class Mover:
    """Its phones reach a real server on this machine, which has the file open too."""

    def __init__(self, campaign):
        self.campaign = campaign

    @cached_property
    def site(self):
        """A WSGI application, and the campaign that it writes to."""
        server = Server(self.campaign, port=0)

        @Request.application
        def forward(request):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as line:
                kind = {"Content-Type": request.content_type or ""}
                line.request(request.method, request.full_path, request.get_data(), kind)
                reply = line.getresponse()
                return Response(reply.read(), reply.status, reply.getheaders())

        return forward, server._door._campaign

    @cached_property
    def links(self):
        return Links(self.campaign).paths()

    def move(self):
        campaign = self.campaign
        campaign.refresh()
        serial, view = campaign.head.serial, campaign.view()
        luck = campaign.generator = Random(serial)
        kind = self._now_and_then(asked := campaign.open_prompts().first(), luck)
        campaign.refresh()
        if campaign.head.serial != serial:
            return kind
        turn, is_last = view.turn, isinstance(asked.step, Seal) and len(yet_to_seal(view)) == 1
        campaign.answer(asked.id, bot_answer(campaign, asked, luck))
        if asked.unqueued:
            return "last seal" if is_last else "order"
        return "answer" if view.turn == turn else "turn’s end"

    def _now_and_then(self, asked, luck):
        """Something other than a bot's answer. It may be refused, or change nothing."""
        campaign, chance = self.campaign, luck.random()
        if chance < 0.12:
            with suppress(Refusal, IndexError):
                return self._go_back(luck)
        elif isinstance(asked.step, ResultQuestion) and chance < 0.7:
            self._report(campaign.view().get(Battle, asked.step.subject), luck)
            return "photo"
        elif asked.actor != ORGANISER and chance < 0.3:
            self._tap(asked, luck)
            return "phone"
        elif asked.slot and chance < 0.6:  # a whole post of them, which is one write
            plan_at_random(seat := Seat(copy(campaign), asked.actor), luck)
            Loading(campaign, asked.actor, written(seat.plan())).commit()
            return "order"
        return None

    def _go_back(self, luck):
        given = luck.choice([g for g in answers_given(self.campaign) if not g.is_roll][-3:])
        if luck.random() < 0.5:
            rewind(self.campaign, given.number)
            return "rewind"
        question = OldQuestion(self.campaign, given.number)
        Amendment(question, question.asked.prompt.random(luck)).commit("")
        return "amendment"

    def _phone(self, player, luck):
        application, served = self.site
        served.generator = luck
        return Phone(Client(application), self.links[player], self.campaign.map)

    def _tap(self, asked, luck):
        phone = self._phone(asked.actor, luck)
        if isinstance(asked.step, Seal):
            _post(phone.open("overview"), do="seal")
            return
        page, answer = question_page(phone, asked), asked.prompt.random(luck)
        chosen = str(answer[-1] if answer and isinstance(answer, list) else answer)
        _post(page, do="confirm", listed=chosen, choice=chosen)

    def _report(self, battle, luck):
        if (side := luck.choice(battle.sides)) not in self.links:
            return
        noise = Image.frombytes("L", (640, 480), luck.randbytes(640 * 480))  # which fills 40 pages
        noise.save(jpeg := BytesIO(), "JPEG")
        page = self._phone(side, luck).open(f"game/{battle.number}/report")
        boxes = {"f.winner": "attacker", "photo": (BytesIO(jpeg.getvalue()), "a.jpg")}
        if page.path.endswith("/report"):
            _post(page, do="confirm", **boxes)


def _post(page, **boxes):
    """The redirect is the acknowledgement, so it is not followed."""
    form = page.form.copy()
    for name, value in boxes.items():
        form[name] = value
    status = page.phone.client.post(page.path, data=form).status_code
    assert status in (303, 422), f"a phone's request got {status}"


class Twin(Mover):
    """It is never killed, and so says what the other file should hold at each serial."""

    def __init__(self, campaign):
        super().__init__(campaign)
        self.moves, self.seconds, self.serials, self.states = [], [], [campaign.head.serial], {}
        campaign.journal.disk.execute("PRAGMA synchronous = OFF")
        # One move can make several writes: a photo, its report, and then the agreed result.
        campaign.enter, campaign.keep_photo = map(
            self._noted, (campaign.enter, campaign.keep_photo)
        )
        self._note()

    @cached_property
    def site(self):
        return Door(lambda: self.campaign, plain_art(self.campaign.view())), self.campaign

    def play_until(self, count):
        while len(self.moves) < count and not self.campaign.view().clock.finished:
            start = time.process_time()
            self.moves.append(self.move())
            self.seconds.append(time.process_time() - start)
            self.serials.append(self.campaign.head.serial)
            self._note()

    def _note(self):
        if self.campaign.head.serial not in self.states:
            self.states[self.campaign.head.serial] = holdings(self.campaign)

    def _noted(self, write):
        def noting(*arguments, **options):
            write(*arguments, **options)
            self._note()

        return noting
