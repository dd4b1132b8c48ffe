"""Buildings, wares and actions alike: what one costs, where it may go, and the form to pick it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Final, Protocol

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Place, Select
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, for_now
from forlorn.rules.custom.blocks.income import money, pays
from forlorn.rules.custom.blocks.spending.items import add_items, owned
from forlorn.rules.custom.schema.economy import Action, Building, Ware
from forlorn.rules.custom.sentences.amounts import banned, figure, holds, is_modified, worth
from forlorn.rules.custom.sentences.effects import fire, set_off
from forlorn.rules.custom.sentences.scene import Scene, defined, said, standing_on, territories
from forlorn.rules.mechanics.territory.control import (
    explaining,
    features,
    owner,
    set_features,
)
from forlorn.rules.mechanics.turns.attendance import away_reason, is_absent
from forlorn.rules.mechanics.words import count

PASS: Final = "do-nothing"  # no id in a definition has a hyphen


class Offer:
    """One thing that a player might pay for. Its site is "" unless it goes on a territory."""

    def __init__(
        self, view: View, scene: Scene, id: str, thing: Building | Ware | Action, ahead: bool
    ) -> None:
        self.view, self.scene, self.id, self.thing, self.ahead = view, scene, id, thing, ahead
        # An army that acts does so where it stands.
        self.sited = not scene.army and (isinstance(thing, Building) or thing.on_territory)
        fixed = all(isinstance(amount, int) for amount in thing.price.values())
        self._varies = not fixed or is_modified(view, "price")  # from site to site
        self._prices: dict[str, dict[str, int]] = {}
        self._shortfalls: dict[str, str] = {}

    def at(self, site: str) -> Scene:
        return self.scene.but(here=site or self.scene.here)

    def price(self, site: str) -> dict[str, int]:
        if (site := site if self._varies else "") not in self._prices:
            self._prices[site] = self._price(site)
        return self._prices[site]

    def _price(self, site: str) -> dict[str, int]:
        view, scene = self.view, self.at(site)
        usual = {id: worth(view, amount, scene) for id, amount in self.thing.price.items()}
        if isinstance(self.thing, Action):
            return {id: max(0, each) for id, each in usual.items()}
        return {id: max(0, figure(view, "price", scene, n, self.id)) for id, n in usual.items()}

    def shortfall(self, site: str) -> str:
        if (site := site if self._varies else "") not in self._shortfalls:
            self._shortfalls[site] = short_of(self.view, self.scene.you, self.price(site))
        return self._shortfalls[site]

    @cached_property
    def _ground(self) -> Sequence[str]:
        whose = self.thing.whose if isinstance(self.thing, Action) else "you"
        return territories(self.view, self.scene, whose=whose) if self.sited else ("",)

    @cached_property
    def _too_many(self) -> bool:
        view, thing = self.view, self.thing
        if isinstance(thing, Action) or not thing.limit:
            return False
        if isinstance(thing, Ware):
            return owned(view, self.scene.you, self.id) >= thing.limit
        return len(territories(view, self.scene, of=self.id)) >= thing.limit

    def fault(self, site: str) -> str:
        view, thing = self.view, self.thing
        if self.sited and site not in self._ground:
            return said(view, "It cannot be done on that <territory>, given who holds it.")
        if (holder := owner(view, site)) not in ("", self.scene.you) and is_absent(view, holder):
            return away_reason(view, holder)
        if self._too_many:
            return "You have as many as you may."
        if isinstance(thing, Building) and (fault := self._no_room(thing, site)):
            return fault
        scene = self.at(site)
        if ban := banned(view, "act" if isinstance(thing, Action) else "buy", scene, self.id):
            return f"Not allowed: {ban}."
        if not holds(view, thing.only_if, scene):
            return f"Its conditions are not met{' there' * self.sited}. {thing.text}".strip()
        return "" if self.ahead else self.shortfall(site)

    def _no_room(self, building: Building, site: str) -> str:
        definition, there = defined(self.view), standing_on(self.view, site)
        if self.id in there:
            return "There is one there already."
        if building.upgrades:
            needed = definition.buildings[building.upgrades].name
            return "" if building.upgrades in there else f"It is an upgrade of: {needed}."
        slots = definition.economy.slots
        if sum(id in definition.buildings for id in there) >= slots:
            return said(self.view, f"No room: a <territory> takes {count(slots, 'building')}.")
        return ""

    @cached_property
    def sites(self) -> list[str]:
        return [site for site, fault in self._faults.items() if not fault]

    @cached_property
    def _faults(self) -> dict[str, str]:
        return {site: self.fault(site) for site in self._ground}

    @property
    def _about(self) -> str:
        income = pays(self.view, self.thing) if isinstance(self.thing, Building) else ""
        return f"{income}. {self.thing.text}".strip() if income else self.thing.text

    @property
    def choice(self) -> Choice:
        sites, thing = self.sites, self.thing
        faults = {} if sites else self._faults
        # Money is the reason worth giving, where it is the only one somewhere.
        short = (fault for fault in faults.values() if fault in self._shortfalls.values())
        blocked = "" if sites else next(chain(short, faults.values()), "There is nowhere for it.")
        price = money(self.view, self.price(sites[0])) if sites else ""
        detail = ". ".join(filter(None, (price, self._about)))
        return Choice(self.id, thing.name, detail, blocked, thing.icon)

    @property
    def on_a_menu(self) -> str:
        price = money(self.view, self.price(next(iter(self.sites or self._ground), "")))
        return f"{self.thing.name} ({price})" if price else self.thing.name

    def in_words(self, site: str) -> str:
        return f"{self.thing.name} at {self.view.map.called(site)}" if site else self.thing.name

    def notes(self, site: str) -> Iterator[Note]:
        yield Note(self.in_words(site), self._about, icon=self.thing.icon, territory=site)
        yield from price_notes(self.view, self.scene.you, self.price(site))

    def assume(self, tx: Transaction, site: str) -> None:
        """Pay for it and have it, though nothing follows from that."""
        thing, player = self.thing, self.scene.you
        for currency, amount in self.price(site).items():
            tx.award(player, currency, -amount, "purchase", self.in_words(site))
        if isinstance(thing, Building):
            kept = [id for id in features(tx, site) if id != thing.upgrades]
            set_features(tx, site, [*kept, self.id])
        elif isinstance(thing, Ware):
            add_items(tx, player, self.id, 1)

    def take(self, tx: Transaction, site: str) -> None:
        thing, player, price = self.thing, self.scene.you, money(tx, self.price(site))
        self.assume(tx, site)
        verb = {Building: "built", Ware: "bought", Action: "ordered"}[type(thing)]
        text = f"{tx.name(player)} {verb} {self.in_words(site)}{f', for {price}' * bool(price)}."
        tx.log(EVERYONE, text, player=player, territory=site, headline=bool(site))
        if not isinstance(thing, Building):
            set_off(tx, thing.then, self.at(site), thing.name)
        if not isinstance(thing, Action):
            fire(tx, "bought", self.at(site), self.id)


def short_of(view: View, player: str, price: Mapping[str, int]) -> str:
    """Why they cannot pay it, or ""."""
    missing = {id: max(0, due - view.total(player, id)) for id, due in price.items() if due}
    return f"You are {money(view, missing)} short." if any(missing.values()) else ""


def price_notes(view: View, player: str, price: dict[str, int]) -> Iterator[Note]:
    if cost := money(view, price):
        short = short_of(view, player, price)
        left = money(view, {id: view.total(player, id) - due for id, due in price.items()})
        text = f"{short} It fails unless that comes in first." if short else ""
        text = text or f"That leaves {left or 'nothing'}."
        yield Note(f"Costs {cost}", text, icon="cash-minus", tone="bad" if short else "plain")


@for_now
def for_sale(view: View, scene: Scene, *, ahead: bool = False) -> list[Offer]:
    things: dict[str, Building | Ware] = {**defined(view).buildings, **defined(view).shop}
    return [Offer(view, scene, id, thing, ahead) for id, thing in things.items() if thing.price]


def actions(view: View, scene: Scene, taken: str, *, ahead: bool = False) -> list[Offer]:
    every = defined(view).actions.items()
    return [Offer(view, scene, id, action, ahead) for id, action in every if action.taken == taken]


class Pickable(Protocol):
    """What `offer_form` needs of an offer."""

    id: str
    sited: bool

    @property
    def sites(self) -> list[str]: ...
    @property
    def choice(self) -> Choice: ...
    def fault(self, site: str) -> str: ...
    def shortfall(self, site: str) -> str: ...
    def notes(self, site: str) -> Iterator[Note]: ...


def offer_form(
    view: View,
    offers: Sequence[Pickable],
    *,
    title: str,
    text: str,
    merit: Callable[[str], float] = lambda _: 0,
) -> Form | None:
    """Answered with "what" and, if that goes on a territory, "where". None if nothing is open."""
    able = {offer.id: offer for offer in offers if offer.sites}
    if not able:
        return None
    choices = [*(offer.choice for offer in offers), Choice(PASS, "Nothing", icon="close")]
    fields: list[Field] = [
        Select(key="what", label="What", choices=choices, default=PASS, spelt_out=True)
    ]
    best = {id: max(offer.sites, key=merit) for id, offer in able.items()}
    if sited := {id: best[id] for id, offer in able.items() if offer.sited}:
        fields.append(
            Place(
                key="where",
                label=said(view, "<Territory>"),
                legal=list(dict.fromkeys(site for id in sited for site in able[id].sites)),
                why_not=explaining(view, able[next(iter(sited))].fault),
                default=next(iter(sited.values())),
                when=("what", tuple(sited)),
                follows=("what", sited),
            )
        )

    def fault(answer: Answer) -> str:
        offer = able.get(answer["what"])
        return offer.fault(answer.get("where", "")) if offer else ""

    def preview(answer: Answer) -> Iterator[Note]:
        if offer := able.get(answer["what"]):
            yield from offer.notes(answer.get("where", ""))

    first = next((id for id, offer in able.items() if not offer.shortfall(best[id])), PASS)
    return Form(
        title=title,
        text=text,
        fields=fields,
        fault=fault,
        preview=preview,
        suggested={"what": first} | ({"where": sited[first]} if first in sited else {}),
        blind={"what": PASS},
    )


def picked(offers: Sequence[Offer], answer: Answer) -> tuple[Offer | None, str]:
    return next((o for o in offers if o.id == answer["what"]), None), answer.get("where", "")
