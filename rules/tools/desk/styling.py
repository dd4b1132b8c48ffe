"""A player's names, colour and crest, as the organiser or the player themselves may change them."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import Final

from forlorn.campaign.acts import Act
from forlorn.campaign.colours import COLOUR_NAMES, COLOURS, HEX, likeness
from forlorn.campaign.crests import DIVISIONS, EMBLEMS, SHAPES, Crest, usual_crest
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errands import PHOTO, Errand, photo_id
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.players import MAX_NAME, Entrant, Player, new_player
from forlorn.campaign.prompts import Answer, Choice, Field, Form, Select, Text, Toggle
from forlorn.campaign.records import EVERYONE, ORGANISER
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View

MENU: Final = "People"
OWN: Final = "own"
SHADE: Final = "shade"

When = tuple[str, list[str]] | None


def banner_fields(view: View, player: Player | None, when: When = None) -> list[Field]:
    """Names, a colour and a crest: that player's, or else ones that nobody has."""
    colour, emblem = (player.colour, player.emblem) if player else _rarest_banner(view)
    crest = player.crest if player else usual_crest(len(view.players))
    stays = player if not when else None

    def one_of(key: str, known: tuple[str, ...], default: str) -> Select:
        choices = [Choice(each, each.capitalize()) for each in known]
        return Select(key=key, label=key.capitalize(), choices=choices, default=default, when=when)

    parts = [
        one_of("emblem", EMBLEMS, emblem),
        one_of("shape", SHAPES, crest.shape),
        one_of("division", DIVISIONS, crest.division),
        *_colour_fields(
            "second", "Second colour", crest.second or SHADE, {SHADE: "A shade of the first"}, when
        ),
    ]
    return [
        Text(
            key="name",
            label="Faction",
            longest=MAX_NAME,
            default=stays.name if stays else "",
            sample=f"Newcomer {player.id if player else len(view.players) + 1}",
            when=when,
        ),
        Text(
            key="person",
            label="Played by",
            longest=MAX_NAME,
            default=stays.person if stays else "",
            when=when,
        ),
        *_colour_fields("colour", "Colour", colour, {}, when),
        *(part if stays else part.but(group="Crest", folded=True) for part in parts),
    ]


def _colour_fields(
    key: str, label: str, worn: str, more: dict[str, str], when: When
) -> Iterator[Field]:
    names = {worn: "As it is"} if worn not in {*more, *COLOURS} else {}
    names |= more | COLOUR_NAMES | {OWN: "Another"}
    choices = [Choice(id, name) for id, name in names.items()]
    yield Select(key=key, label=label, choices=choices, default=worn, when=when)
    yield Text(
        key=f"own_{key}",
        label="That colour",
        default=COLOURS[0] if worn in more else worn,
        pattern=HEX,
        help="Write it like #56B4E9.",
        when=(key, [OWN]),
    )


def _rarest_banner(view: View) -> tuple[str, str]:
    taken = [(player.colour.upper(), player.emblem) for player in view.players]
    uses = Counter(chain.from_iterable(taken))
    free = (banner for banner in product(COLOURS, EMBLEMS) if banner not in taken)
    return min(free, key=lambda banner: uses[banner[0]] + uses[banner[1]])


def entered(answer: Answer, player: Player | None) -> Entrant:
    """Who those fields describe, in a new seat or in that player's."""
    colour, second = (answer.get(f"own_{key}", answer[key]) for key in ("colour", "second"))
    kept = player.crest.photo if player and answer.get("keep_picture") else ""
    crest = Crest(
        answer["shape"],
        answer["division"],
        "" if second == SHADE else second,
        answer.get(PHOTO.key) or kept,
    )
    return Entrant(answer["name"], colour, answer["emblem"], person=answer["person"], crest=crest)


def colour_answer(key: str, colour: str) -> dict[str, Answer]:
    """From a colour's name or its #RRGGBB. A second colour may be blank."""
    if key == "second" and colour in ("", SHADE):
        return {key: SHADE}
    by_name = {name.casefold(): id for id, name in COLOUR_NAMES.items()}
    return {key: OWN, f"own_{key}": by_name.get(colour.casefold(), colour)}


def answer_for(entrant: Entrant) -> dict[str, Answer]:
    """The answer to `restyling` that describes them, but for any picture."""
    crest = entrant.crest or Crest()
    return {
        "name": entrant.name,
        "person": entrant.person,
        **colour_answer("colour", entrant.colour),
        "emblem": entrant.emblem,
        "shape": crest.shape,
        "division": crest.division,
        **colour_answer("second", crest.second),
        "keep_picture": False,
    }


def seated(view: View, answer: Answer, player: Player | None) -> Player:
    others = [other for other in view.players if other != player]
    return new_player(entered(answer, player), others, player.seat if player else None)


def banner_fault(view: View, player: Player | None) -> Callable[[Answer], str]:
    def fault(answer: Answer) -> str:
        try:
            if "name" in answer:
                seated(view, answer, player)
        except Refusal as refusal:
            return str(refusal)
        return ""

    return fault


def colour_warnings(view: View, answer: Answer, player: Player | None) -> Iterator[Note]:
    new = entered(answer, player)
    colours = {each.name: each.colour for each in view.players if each != player and not each.gone}
    if warning := likeness(colours | {new.name: new.colour}, of=new.name):
        yield Note(warning, icon="eye-outline", tone="bad")


def restyling(view: View, player: Player) -> Form:
    keep = Toggle(key="keep_picture", label="Keep the picture", default=bool(player.crest.photo))
    return Form(
        title=f"Names and crest of {player.name}",
        text="Old lines of the log keep the name that they were written with.",
        fields=[*banner_fields(view, player), keep, PHOTO],
        fault=banner_fault(view, player),
        preview=lambda answer: colour_warnings(view, answer, player),
        confirm="Change",
    )


def _restyle(tx: Transaction, player: str, answer: Answer) -> None:
    old = tx.get(Player, player)
    new = seated(tx, answer, old)
    tx.update(
        old, name=new.name, person=new.person, colour=new.colour, emblem=new.emblem, crest=new.crest
    )
    if new.name != old.name:
        tx.log(EVERYONE, f"{old.name} is now called {new.name}.", player=old.id, headline=True)
    if new.person and new.person != old.person:
        tx.log(EVERYONE, f"{new.person} leads {new.name}.", player=old.id)
    if (new.colour, new.emblem, new.crest) != (old.colour, old.emblem, old.crest):
        tx.log(EVERYONE, f"{new.name} changed their colours.", player=old.id)


class Restyle(Act, frozen=True, tag="desk.restyle"):
    player: str

    def listing(self, view: View) -> Note:
        return Note(view.name(self.player), label=f"{MENU} › Names and crest", player=self.player)

    def ask(self, view: View) -> Form:
        return restyling(view, view.get(Player, self.player))

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _restyle(tx, self.player, answer)


class RestyleOwn(Errand, frozen=True, tag="desk.restyle_own"):
    def ask(self, view: View) -> Form:
        return restyling(view, view.get(Player, self.actor))

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        _restyle(tx, self.actor, answer)


def restyle(campaign: Campaign, player: str, changes: dict[str, Answer], png: bytes = b"") -> None:
    """The organiser's act, with a picture that the campaign may have yet to keep."""
    view, answer = campaign.view(), {**changes, PHOTO.key: photo_id(png)}
    restyling(view, view.get(Player, player)).check(answer)
    if png and not view.photo(photo_id(png)):
        campaign.keep_photo(photo_id(png), png)
    campaign.act(Restyle(ORGANISER, player).id, answer)
