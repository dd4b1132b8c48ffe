"""A campaign in a file, with phones that reach its pages through no socket."""

from html.parser import HTMLParser
from random import Random
from urllib.parse import urlsplit

from werkzeug.datastructures import MultiDict
from werkzeug.test import Client

from forlorn.app.painting.crest_svg import CrestArt
from forlorn.app.printing.phone_art import PhoneArt
from forlorn.app.web.door import Door
from forlorn.app.web.links import Links
from forlorn.app.web.player.acting import key_of
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.players import Entrant
from forlorn.campaign.prompts import Table
from forlorn.campaign.records import UMPIRE, tag_of
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS, map_for, rule_set
from forlorn.rules.games.treachery.companion.sitting import SelectAgendas
from forlorn.rules.mechanics.battles.battle import Battle
from forlorn.rules.mechanics.battles.entry import ResultQuestion
from forlorn.rules.tools.bots.play import play

NAMES = ("Ann", "Bob", "Cy")


def played(rules, names, until, **options):
    """Bots play, until that holds of the campaign and the prompt that comes next."""
    rules, generator = rule_set(rules), Random(1)
    founding = Founding(
        name="Club night",
        rules=rules,
        map=map_for(rules),
        entrants=[Entrant(name) for name in names],
        options=options,
    )
    campaign = Campaign.found(founding, generator=generator)
    play(campaign, generator, lambda asked: until(campaign.view(), asked))
    return campaign


def at_a_sitting(names=NAMES, turn=1):
    """A `forlorn` campaign whose players have yet to give any of that turn's sealed orders."""
    return played(
        "forlorn", names, lambda view, _: view.turn == turn and yet_to_seal(view), orders="sealed"
    )


def asked_for_a_list():
    """A campaign that waits for a player's army list, and that prompt."""

    def takes_a_list(_, asked):
        return any(isinstance(each, Table) for each in getattr(asked.prompt, "fields", ()))

    campaign = played("missions", NAMES[:2], takes_a_list)
    return campaign, campaign.prompts(UMPIRE)[0]


def at_the_bids():
    """A Treachery table in the companion, where everyone has a secret bid to make."""
    campaign = played("treachery", NAMES, lambda view, _: view.clock.phase == "battles")
    while not isinstance(campaign.open_prompts().first().step, SelectAgendas):
        prompts = campaign.prompts(UMPIRE)
        asked = next((a for a in prompts if tag_of(type(a.step)) == "treachery.start"), prompts[0])
        campaign.answer(asked.id, asked.example())
    return campaign


def at_a_battle(rules="forlorn", **options):
    """A campaign that waits for the result of a battle between players, and that battle."""

    def between_players(view, asked):
        if isinstance(asked.step, ResultQuestion):
            sides = view.get(Battle, asked.step.subject).sides
            return set(sides) <= {player.id for player in view.players}
        return False

    campaign = played(rules, (*NAMES, "Di"), between_players, **options)
    asked = next(a for a in campaign.prompts(UMPIRE) if between_players(campaign.view(), a))
    return campaign, campaign.view().get(Battle, asked.step.subject)


def question_page(phone, asked):
    return phone.open(f"order/{asked.slot.word}" if asked.slot else f"ask/{key_of(asked)}")


class Club:
    """`campaign` is the organiser's, and the door opens the file again for itself."""

    def __init__(self, campaign, folder, *, shared=False):
        campaign.save_as(folder / "club.forlorn")
        self._campaign = campaign
        self.art = PhoneArt(
            CrestArt({}), b"ground", sizes=dict.fromkeys(campaign.map.territories, 1)
        )
        self.door = Door(
            lambda: campaign if shared else Campaign.open(campaign.path, RULE_SETS), self.art
        )

    @property
    def campaign(self):
        self._campaign.refresh()
        return self._campaign

    @property
    def links(self):
        return Links(self.campaign)

    def seat(self, player):
        return Seat(self.campaign, player)

    def phone(self, seat):
        return Phone(Client(self.door), self.links.paths()[seat], self._campaign.map)

    def close(self):
        self.door.close()
        self._campaign.close()


class Phone:
    def __init__(self, client, link, map):
        self.client, self.link, self.map = client, link, map

    def open(self, page="", **more):
        path = page if page.startswith("/") else self.link + page
        return Page(self, self.client.get(path, follow_redirects=True, **more))


class Page(HTMLParser):
    """Its `form` is what a browser would send, untouched."""

    def __init__(self, phone, response):
        super().__init__()
        self.phone, self.response, self.status = phone, response, response.status_code
        self.path, self.html = urlsplit(response.request.url).path, response.text
        self.form, self.links, self.tags, self.text = MultiDict(), [], [], ""
        self._box = None
        self.feed(self.html)
        response.close()

    def send(self, button="", boxes=(), **more):
        """With no button, for a preview. A list is a box that is sent several times."""
        form = self.form.copy()
        for name, value in dict(boxes, do=button).items():
            form.setlist(name, value if isinstance(value, list) else [value])
        reply = self.phone.client.post(self.path, data=form, follow_redirects=True, **more)
        return Page(self.phone, reply)

    def tap(self, territory, on="map", **boxes):
        x, y = self.phone.map.territories[territory].centre
        return self.send("", {f"{on}.tap": f"{x} {y}", **boxes})

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.append((tag, given))
        kind, name = given.get("type"), given.get("name")
        if tag == "a":
            self.links.append(given["href"])
        elif "disabled" in given or kind == "file":
            pass
        elif tag == "input" and kind not in ("radio", "checkbox"):
            self.form.add(name, given.get("value", ""))
        elif tag == "input" and "checked" in given:
            self.form.add(name, given.get("value", "on"))
        elif tag in ("select", "textarea"):
            self._box = name
        elif tag == "option" and self._box and ("selected" in given or self._box not in self.form):
            self.form[self._box] = given["value"]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._box = None

    def handle_data(self, data):
        if self._box and self.lasttag == "textarea":
            self.form[self._box] = data.removeprefix("\n")
        self.text += data
