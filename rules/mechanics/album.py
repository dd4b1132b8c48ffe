"""What the club keeps for its book: photos of battles, and the organiser's introduction."""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from forlorn.campaign.acts import ACTS, Act
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errands import PHOTO, photo_id
from forlorn.campaign.modules import Module
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Form, Select, Text
from forlorn.campaign.records import EVERYONE, ORGANISER, Record
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import Battle, battles_since, summary
from forlorn.rules.mechanics.display.naming import turn_name
from forlorn.rules.mechanics.result_reports import Reports

MOST_ADDED: Final = 8  # by the organiser to one battle
LONGEST_INTRODUCTION: Final = 6000

module = Module()


class Introduction(Record, frozen=True, kw_only=True, tag="album.introduction"):
    text: str


class Added(Record, frozen=True, kw_only=True, tag="album.added"):
    """The organiser's photos of a battle, under its id. It outlasts the battle's filing."""

    photos: tuple[str, ...]


class Photo(Struct, frozen=True):
    id: str
    sender: str  # a side, or "" for the organiser
    jpeg: bytes


def introduction(view: View) -> str:
    written = view.find(Introduction, "")
    return written.text if written else ""


def photos(view: View, battle: str = "") -> dict[str, list[Photo]]:
    """By battle: each side's latest, then the organiser's. `battle` is one of this turn's."""
    reports = (*(() if battle else view.filed(Reports)), *view.all(Reports))
    named = [
        *((each.id, ids[-1], side) for each in reports for side, ids in each.photos.items()),
        *((each.id, id, "") for each in view.all(Added) for id in each.photos),
    ]
    found: dict[str, dict[str, Photo]] = {}
    for of, id, sender in named:
        if battle in ("", of) and (jpeg := view.photo(id)):
            found.setdefault(of, {}).setdefault(id, Photo(id, sender, jpeg))
    return {of: list(each.values()) for of, each in found.items()}


def album(view: View) -> list[tuple[Battle, list[Photo]]]:
    """The battles that have photos, the latest first."""
    kept = photos(view)
    return [(b, kept[b.id]) for b in battles_since(view) if b.id in kept][::-1] if kept else []


def add_photo(campaign: Campaign, battle: str, jpeg: bytes) -> None:
    answer = {"battle": battle, PHOTO.key: photo_id(jpeg)}
    prompt = campaign.act_prompt(ADD_PHOTO.id).prompt
    assert prompt
    prompt.check(answer)
    campaign.keep_photo(photo_id(jpeg), jpeg)
    campaign.act(ADD_PHOTO.id, answer)


def remove_photo(campaign: Campaign, id: str) -> None:
    """The picture itself goes, so that no undo, look back or old address can show it again."""
    campaign.keep_photo(id, b"")


def _added(view: View, battle: str) -> tuple[str, ...]:
    added = view.find(Added, battle)
    return added.photos if added else ()


class AddPhoto(Act, frozen=True, tag="album.add_photo"):
    def ask(self, view: View) -> Form:
        def fault(answer: Answer) -> str:
            kept = filter(view.photo, _added(view, answer.get("battle", "")))
            if len({*kept} - {answer.get(PHOTO.key)}) >= MOST_ADDED:
                return f"You have added {MOST_ADDED} photos to this battle. Remove one first."
            return ""

        choices = [
            Choice(b.id, f"{turn_name(b.turn, view.rules.turn_word)}: {b.title}", summary(view, b))
            for b in battles_since(view)[::-1]
        ]
        which = Select(key="battle", label="Battle", choices=choices, default=choices[0].id)
        return Form(title="Add a photo", fields=[which, PHOTO], fault=fault, confirm="Add")

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        battle, photo = answer["battle"], answer[PHOTO.key]
        if photo and photo not in (added := _added(tx, battle)):
            tx.put(Added(id=battle, audience=EVERYONE, photos=(*added, photo)))


class Introduce(Act, frozen=True, tag="album.introduce"):
    def listing(self, view: View) -> Note:
        return Note("The chronicle’s introduction")

    def ask(self, view: View) -> Form:
        words = Text(
            key="text",
            label="Introduction",
            default=introduction(view),
            longest=LONGEST_INTRODUCTION,
            lines=14,
        )
        return Form(
            title="The chronicle’s introduction",
            text="It opens the book of the campaign, which everyone may read.",
            fields=[words],
            confirm="Keep it",
        )

    def resolve(self, tx: Transaction, answer: Answer) -> None:
        tx.put(Introduction(id="", audience=EVERYONE, text=answer["text"]))


ADD_PHOTO: Final = AddPhoto(ORGANISER)
INTRODUCE: Final = Introduce(ORGANISER)


@module.adds(ACTS)
def _acts(view: View) -> Iterator[Act]:
    yield INTRODUCE
    if view.all(Battle) or view.filed(Battle, last=1):
        yield ADD_PHOTO
