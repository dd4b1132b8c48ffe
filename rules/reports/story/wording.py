"""An event as a sentence, or as a headline. The facts and the turn choose the words.

A name may be one person's or a whole army's, so no verb has to agree with one: sentences are in
the past, and a headline's subject is a place or nobody.
"""

from collections.abc import Sequence
from typing import Final

from forlorn.campaign.view import View
from forlorn.rules.mechanics.display.board import Banner
from forlorn.rules.mechanics.own_words import worded
from forlorn.rules.mechanics.words import listed
from forlorn.rules.reports.story import phrases
from forlorn.rules.reports.story.events import Event, Story

_NUMBERS: Final = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS: Final = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_MOST_NAMED: Final = 3
_ENDS: Final = (".", "!", "?", "…", ".”", "!”", "?”")


def sentence(view: View, event: Event) -> str:
    return paragraph(view, [event])


def paragraph(view: View, events: Sequence[Event]) -> str:
    """Two sentences in a row do not begin with the same name."""
    told: list[str] = []
    subject: tuple[Banner, ...] = ()
    for event in events:
        way = _chosen(event, phrases.SENTENCES[_case(event)])
        begins = event.players if way.startswith("{who} ") else ()
        if begins and begins == subject:
            way, begins = way.replace("{who}", "They", 1), ()
        text, subject = _fill(view, event, way), begins
        told.append(text if text.endswith(_ENDS) else f"{text}.")
    return " ".join(told)


def headline(view: View, story: Story) -> str:
    """Of the weightiest event, with no full stop."""
    if not story.turn:
        return "The lines are drawn" if story.handovers else "The campaign begins"
    events = [each for each in story.events if each.kind not in ("news", "correction")]
    if not events:
        return worded(view, "A quiet turn")
    first = events[0]
    between = [x for x in events[::-1] if (x.players, x.rivals) == (first.players, first.rivals)]
    if {"lead", "taken"} <= (blows := {each.kind: each for each in between}).keys():
        return _say(view, blows["taken"], phrases.HEADLINES["taken with the lead"])
    answers = (
        x for x in events if x.how and (x.rivals, x.players) == (first.players, first.rivals)
    )
    case = "traded" if first.kind == "won" and not first.is_upset and any(answers) else _case(first)
    return _say(view, first, phrases.HEADLINES.get(case) or phrases.HEADLINES[first.kind])


def spelt(number: int) -> str:
    """Small ones are spelt out, as in print."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def _case(event: Event) -> str:
    """The first of its kind's cases that fits the facts."""
    facts = {
        "shared": len(event.players) > 1,
        "unopposed": not event.battle,
        "forfeit": event.how == "forfeit",
        "dice": event.how == "dice",
        "upset": event.is_upset,
        "at last": event.run > 1,
        "crowd": len(event.players) + len(event.rivals) > 2,
        "rout": event.is_a_rout,
        "close": event.is_close,
        "first": not event.rivals,
        "tied": not event.amount,
        "honoured": bool(event.text),
        "start": not event.turn,
        "down": event.amount < 0,
    }
    cases = (case for case in phrases.SENTENCES if case.startswith(f"{event.kind}, "))
    fitting = (case for case in cases if all(facts[each] for each in case.split(", ")[1:]))
    return next(fitting, event.kind)


def _chosen(event: Event, ways: Sequence[str]) -> str:
    return ways[event.variant % len(ways)]


def _say(view: View, event: Event, ways: Sequence[str]) -> str:
    return _fill(view, event, _chosen(event, ways))


def _fill(view: View, event: Event, way: str) -> str:
    place = view.map.called(event.places[0]) if event.places else ""
    prized = _prized(event.prize, place)
    others = [view.map.called(each) for each in event.places[1:]]
    ours, theirs = event.armies or (0, 0)
    is_plain = event.name.startswith("The ") and event.name[4:].islower()
    mission = event.name.lower() if is_plain else event.name
    where = f" at {place}" if place else f" in {mission}" if mission else ""
    # The club's words go in before the names do, since a name must stay as it is.
    return worded(view, way).format(
        who=_names(event.players),
        whom=_names(event.rivals),
        place=place,
        prized=prized,
        ground=_ground(view, prized, place, others),
        where=where,
        score=" " + "–".join(map(str, event.scores[:2])) if event.scores else "",
        top=f" with {event.scores[0]}" if event.scores else "",
        ours=f"{ours:,}",
        theirs=f"{theirs:,}",
        amount=f"{abs(event.amount):,}",
        many=spelt(event.amount),
        run=spelt(event.run),
        Run=spelt(event.run).capitalize(),
        nth=_ORDINALS[event.run - 1] if 0 < event.run <= len(_ORDINALS) else "latest",
        name=event.name,
        text=event.text,
    )


def _prized(prize: str, place: str) -> str:
    """ "the spaceport at Vharn". A name with capitals of its own keeps them."""
    if not prize or prize.casefold() in place.casefold():
        return place
    name = prize.removeprefix("The ")
    return f"the {name.lower() if prize == name.capitalize() else name} at {place}"


def _names(side: Sequence[Banner]) -> str:
    names = [each.name for each in side]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{spelt(len(names) - _MOST_NAMED + 1)} others"]
    return listed(names)


def _ground(view: View, prized: str, place: str, others: Sequence[str]) -> str:
    if len(others) >= _MOST_NAMED:
        return f"{prized} and {spelt(len(others))} more {worded(view, 'territories')}"
    # First, a prize would seem to stand in them all.
    return listed([place, *others] if prized == place else [*others, prized])
