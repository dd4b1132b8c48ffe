"""A campaign in a file, with phones that reach its pages through no socket."""

from html.parser import HTMLParser
from random import Random
from urllib.parse import urlsplit

from werkzeug.datastructures import MultiDict
from werkzeug.test import Client

from forlorn.app.printing.phone_art import PhoneArt
from forlorn.app.web.door import Door
from forlorn.app.web.links import Links
from forlorn.campaign.engine import Campaign
from forlorn.campaign.founding import Founding
from forlorn.campaign.orders.sitting import yet_to_seal
from forlorn.campaign.players import Entrant
from forlorn.campaign.seat import Seat
from forlorn.rules.catalogue import RULE_SETS, map_for
from forlorn.rules.tools.bots.play import play


def at_a_sitting(names=("Ann", "Bob", "Cy"), turn=1):
    """A `forlorn` campaign whose players have yet to give any of that turn's sealed orders."""
    rules, generator = RULE_SETS["forlorn"], Random(1)
    founding = Founding(
        name="Club night",
        rules=rules,
        map=map_for(rules),
        entrants=[Entrant(name) for name in names],
        options={"orders": "sealed"},
    )
    campaign = Campaign.found(founding, generator=generator)
    view = campaign.view()
    play(campaign, generator, lambda _: view.turn == turn and bool(yet_to_seal(view)))
    return campaign


class Club:
    """`campaign` is the organiser's, and the door opens the file again for itself."""

    def __init__(self, campaign, folder, *, shared=False):
        campaign.save_as(folder / "club.forlorn")
        self._campaign = campaign
        self.art = PhoneArt({}, b"ground", sizes=dict.fromkeys(campaign.map.territories, 1))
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
        return Phone(Client(self.door), self.links.paths()[seat])

    def close(self):
        self.door.close()
        self._campaign.close()


class Phone:
    def __init__(self, client, link):
        self.client, self.link = client, link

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
