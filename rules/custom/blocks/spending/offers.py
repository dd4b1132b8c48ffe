"""Buildings, wares and actions alike: what one costs, where it may go, and the form to pick it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import filterfalse
from typing import Final, Protocol

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Place, Select
from forlorn.campaign.records import EVERYONE, RuleData
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View, common, common_for, for_now
from forlorn.rules.custom.blocks.income import money, pays
from forlorn.rules.custom.blocks.spending.items import add_items, owned
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.economy import Action, Building, Ware
from forlorn.rules.custom.sentences.amounts import (
    banned,
    figure,
    has_bans,
    holds,
    is_modified,
    worth,
)
from forlorn.rules.custom.sentences.effects import fire, set_off
from forlorn.rules.custom.sentences.scene import Scene, defined, of_kind, said, territories
from forlorn.rules.mechanics.territory.control import (
    explaining,
    featured,
    features,
    flags_of,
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
        self._deed = "act" if isinstance(thing, Action) else "buy"
        fixed = _fixed_price(view, (id, self._deed))
        self._varies = fixed is None  # from site to site
        self._prices = {} if fixed is None else {"": fixed}
        self._shortfalls: dict[str, str] = {}
        self._sites: list[str] | None = None

    def at(self, site: str) -> Scene:
        return self.scene.but(here=site) if site else self.scene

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

    def _ground(self) -> Sequence[str]:
        if self.sited and isinstance(self.thing, Action):
            return territories(self.view, self.scene, whose=self.thing.whose)
        return flags_of(self.view, self.scene.you) if self.sited else ("",)

    def _has_too_many(self) -> bool:
        view, thing = self.view, self.thing
        if isinstance(thing, Action) or not thing.limit:
            return False
        if isinstance(thing, Ware):
            return owned(view, self.scene.you, self.id) >= thing.limit
        return len(of_kind(view, self.id).intersection(self._ground())) >= thing.limit

    def fault(self, site: str) -> str:
        if self._sites and site in self._sites:
            return ""
        if self.sited and site not in self._ground():
            return said(self.view, "It cannot be done on that <territory>, given who holds it.")
        return _first_fault(self._checks(), site) or ("" if self.ahead else self.shortfall(site))

    def _checks(self) -> list[Callable[[str], str]]:
        """Each says what is wrong with a site, besides the price. Only those that could fail."""
        view, thing = self.view, self.thing
        checks: list[Callable[[str], str]] = [self._away] if isinstance(thing, Action) else []
        if self._has_too_many():
            checks.append(lambda _: "You have as many as you may.")
        if isinstance(thing, Building):
            there, no_room = featured(view), _no_room_for(view, self.id)
            checks.append(lambda site: no_room(there.get(site, ())))
        if thing.only_if or has_bans(view, self._deed):
            checks.append(self._unmet)
        return checks

    def _away(self, site: str) -> str:
        view, holder = self.view, owner(self.view, site)
        is_away = holder not in ("", self.scene.you) and is_absent(view, holder)
        return away_reason(view, holder) if is_away else ""

    def _unmet(self, site: str) -> str:
        if ban := banned(self.view, self._deed, scene := self.at(site), self.id):
            return f"Not allowed: {ban}."
        if not holds(self.view, self.thing.only_if, scene):
            return f"Its conditions are not met{' there' * self.sited}. {self.thing.text}".strip()
        return ""

    @property
    def sites(self) -> list[str]:
        if self._sites is None:
            if not (self.ahead or self._varies) and self.shortfall(""):
                self._sites = []
            else:
                sites: Iterable[str] = self._ground()
                for check in self._checks() + [self.shortfall] * (self._varies and not self.ahead):
                    sites = filterfalse(check, sites)
                self._sites = list(sites)
        return self._sites

    @property
    def _about(self) -> str:
        return _about(self.view, self.id) if isinstance(self.thing, Building) else self.thing.text

    @property
    def choice(self) -> Choice:
        sites, thing = self.sites, self.thing
        price, about = money(self.view, self.price(sites[0])) if sites else "", self._about
        detail = f"{price}. {about}" if price and about else price or about
        return Choice(self.id, thing.name, detail, "" if sites else self._why_not(), thing.icon)

    def _why_not(self) -> str:
        """Money is the reason worth giving, where it is the only one somewhere."""
        checks, first = self._checks(), ""
        for site in self._ground():
            if not (fault := _first_fault(checks, site)):
                return self.shortfall(site)
            first = first or fault
        return first or "There is nowhere for it."

    @property
    def on_a_menu(self) -> str:
        price = money(self.view, self.price(next(iter(self.sites or self._ground()), "")))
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


@common_for(RuleData)
def _fixed_price(view: View, which: tuple[str, str]) -> dict[str, int] | None:
    """Given an id, and the deed: "act" or "buy". None if it has to be worked out."""
    id, deed = which
    price = (defined(view).actions if deed == "act" else _goods(view))[id].price
    fixed = {currency: max(0, n) for currency, n in price.items() if isinstance(n, int)}
    return fixed if len(fixed) == len(price) and not is_modified(view, "price") else None


@common(RuleData)
def _goods(view: View) -> dict[str, Building | Ware]:
    return {**defined(view).buildings, **defined(view).shop}


@common_for(RuleData)
def _about(view: View, id: str) -> str:
    building = defined(view).buildings[id]
    income = pays(view, building)
    return f"{income}. {building.text}".strip() if income else building.text


def _first_fault(checks: Iterable[Callable[[str], str]], site: str) -> str:
    for check in checks:
        if fault := check(site):
            return fault
    return ""


@common_for(RuleData)
def _no_room_for(view: View, building: str) -> Callable[[tuple[str, ...]], str]:
    """Given a territory's features."""
    return cache(partial(_no_room, defined(view), building))


def _no_room(definition: Definition, id: str, there: tuple[str, ...]) -> str:
    if id in there:
        return "There is one there already."
    if old := definition.buildings[id].upgrades:
        return "" if old in there else f"It is an upgrade of: {definition.buildings[old].name}."
    slots = definition.economy.slots
    if sum(each in definition.buildings for each in there) >= slots:
        return f"No room: a {definition.words.territory} takes {count(slots, 'building')}."
    return ""


def short_of(view: View, player: str, price: Mapping[str, int]) -> str:
    """Why they cannot pay it, or ""."""
    missing = {
        id: due - has for id, due in price.items() if due and due > (has := view.total(player, id))
    }
    return f"You are {money(view, missing)} short." if missing else ""


def price_notes(view: View, player: str, price: dict[str, int]) -> Iterator[Note]:
    if cost := money(view, price):
        short = short_of(view, player, price)
        left = money(view, {id: view.total(player, id) - due for id, due in price.items()})
        text = f"{short} It fails unless that comes in first." if short else ""
        text = text or f"That leaves {left or 'nothing'}."
        yield Note(f"Costs {cost}", text, icon="cash-minus", tone="bad" if short else "plain")


@for_now
def for_sale(view: View, scene: Scene, *, ahead: bool = False) -> list[Offer]:
    return [Offer(view, scene, id, each, ahead) for id, each in _goods(view).items() if each.price]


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
    merit: Callable[[str], float] | None = None,
) -> Form | None:
    """Answered with "what" and, if that goes on a territory, "where". None if nothing is open."""
    able = {offer.id: offer for offer in offers if offer.sites}
    if not able:
        return None
    choices = [*(offer.choice for offer in offers), Choice(PASS, "Nothing", icon="close")]
    fields: list[Field] = [
        Select(key="what", label="What", choices=choices, default=PASS, spelt_out=True)
    ]
    best = {id: max(x.sites, key=merit) if merit else x.sites[0] for id, x in able.items()}
    if sited := {id: best[id] for id, offer in able.items() if offer.sited}:
        fields.append(
            Place(
                key="where",
                label=said(view, "<Territory>"),
                legal=list(dict.fromkeys([site for id in sited for site in able[id].sites])),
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
