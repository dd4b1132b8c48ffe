"""An answer in the making, to any kind of prompt. All of it travels in the form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from flask import request

from forlorn.app.web.overlay import Arrow
from forlorn.app.web.player.boxes import Box, fill, pressed, values
from forlorn.app.web.player.tapping import tapped
from forlorn.app.web.visit import visit
from forlorn.campaign.errors import Refusal
from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choose, Form, PickPath, PickTerritory, Prompt, RollDice
from forlorn.campaign.prompts.base import open_choices

_UNREAD: Final = "Your list has yet to be read. Press a button under it, or take it away."


@dataclass(frozen=True)
class Alternative:
    """An answer that has a button of its own."""

    label: str
    answer: Answer
    blocked: str = ""


@dataclass
class Draft:
    prompt: Prompt
    answer: Answer = None
    unfinished: str = ""  # what has yet to be done
    alternatives: Sequence[Alternative] = ()
    boxes: Sequence[Box] = ()
    # On the map: the first choice and then each fallback, as the territories entered.
    picks: list[list[str]] = field(default_factory=list)
    lit: Sequence[str] = ()
    why_not: str = ""  # of the territory that was just tapped

    @property
    def is_edited(self) -> bool:
        return any(box.value != box.field.default for box in self.boxes)

    @property
    def fallbacks(self) -> list[Answer]:
        return [_as_answer(self.prompt, pick) for pick in self.picks[1:] if pick]

    @property
    def arrows(self) -> list[Arrow]:
        start = [self.prompt.origin] if isinstance(self.prompt, PickPath) else []
        numbered = len(self.picks) > 1
        return [
            Arrow([*start, *pick], str(n + 1) if numbered else "", faint=n > 0)
            for n, pick in enumerate(self.picks)
            if pick
        ]

    def verdict(self) -> tuple[str, list[Note]]:
        """What is wrong with it, or else what it will lead to."""
        if self.unfinished:
            return self.unfinished, []
        latest = [self.answer, *self.fallbacks][-1]
        try:
            return "", list(self.prompt.preview(self.prompt.check(latest)))
        except Refusal as refusal:
            return str(refusal), []

    def submitted(self) -> tuple[Answer, list[Answer]] | None:
        """The answer and its fallbacks, if the button that was pressed gives one."""
        for number, alternative in enumerate(self.alternatives):
            if pressed() == f"other.{number}":
                return alternative.answer, []
        if pressed() != "confirm":
            return None
        if self.unfinished:
            raise Refusal(self.unfinished)
        return self.answer, self.fallbacks


def draft_of(prompt: Prompt, so_far: Sequence[Answer] = ()) -> Draft:
    """As it was posted, or else from an order's answer and fallbacks."""
    match prompt:
        case Form():
            boxes = fill(prompt.fields, "f", prompt.suggested)
            unread = _UNREAD if any(box.unread for box in boxes) else ""
            return Draft(prompt, values(boxes), unread, boxes=boxes)
        case Choose():
            chosen = request.form.get("choice", so_far[0] if so_far else None)
            if territory := tapped("map"):
                there = (each for each in prompt.choices if each.territory == territory)
                chosen = next(iter(open_choices(there)), chosen)
            return Draft(prompt, chosen, "" if chosen else "Choose one.")
        case RollDice():
            faces = [request.form.get(f"die.{n}", type=int) for n in range(len(prompt.labels))]
            unfinished = "Enter what each die shows." if None in faces else ""
            return Draft(prompt, faces, unfinished, [Alternative("Roll for me", None)])
        case PickPath():
            stay = [] if prompt.fault([]) else [Alternative(prompt.stay, [])]
            others = [Alternative(each.label, each.id, each.blocked) for each in prompt.shortcuts]
            draft = Draft(prompt, alternatives=stay + others, lit=list(prompt.routes))
            return _picked(draft, prompt, [each for each in so_far if isinstance(each, list)])
    assert isinstance(prompt, PickTerritory)
    decline = [Alternative(prompt.decline, None)] if prompt.decline else []
    draft = Draft(prompt, alternatives=decline, lit=prompt.legal)
    return _picked(draft, prompt, [[each] for each in so_far if each])


def _as_answer(prompt: Prompt, pick: list[str]) -> Answer:
    return pick if isinstance(prompt, PickPath) else pick[-1]


def _picked(draft: Draft, prompt: PickPath | PickTerritory, picks: list[list[str]]) -> Draft:
    if request.method == "POST":
        picks = [_posted_pick(n) for n in range(len(request.form.getlist("pick")[:20]))]
    picks = picks or [[]]
    listed = request.form.get("listed", "")  # the list is for those who cannot use the map
    if territory := tapped("map") or (
        listed if listed in draft.lit and [listed] != picks[-1][-1:] else ""
    ):
        try:
            picks[-1] = _after_a_tap(prompt, picks[-1], territory)
        except Refusal as refusal:
            draft.why_not = str(refusal)
    if pressed() == "fallback" and picks[-1]:
        picks.append([])
    draft.picks = [pick for n, pick in enumerate(picks) if pressed() != f"drop.{n}"] or [[]]
    if draft.picks[0]:
        draft.answer = _as_answer(prompt, draft.picks[0])
    else:
        draft.unfinished = "Tap a lit place." if draft.lit else "There is nowhere to choose."
    return draft


def _posted_pick(number: int) -> list[str]:
    return [
        each
        for each in request.form.getlist(f"pick.{number}")
        if each in visit().view.map.territories
    ]


def _after_a_tap(prompt: PickPath | PickTerritory, walked: list[str], territory: str) -> list[str]:
    if isinstance(prompt, PickTerritory):
        return [territory] if prompt.check(territory) else []
    if territory == prompt.origin:
        return []
    if request.form.get("stepwise"):
        kept = walked[: walked.index(territory)] if territory in walked else walked
        return list(prompt.check([*kept, territory]))
    if territory not in prompt.routes:
        raise Refusal(prompt.why_not(territory))
    return list(prompt.routes[territory])
