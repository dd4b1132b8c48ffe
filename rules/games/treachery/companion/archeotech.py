"""The hidden die that says which marker hides the archeotech."""

from typing import ClassVar

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Form
from forlorn.campaign.records import EVERYONE, NOBODY, ORGANISER, Audience, only
from forlorn.campaign.ruleset import DICE
from forlorn.rules.games.treachery.companion.secrets import Secret, keep, kept, reveal, show
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion


def _die(play: TablePlaying, audience: Audience, by: str) -> Secret:
    """A real die waits under its cup, and is typed in by whoever first looks at it."""
    if known := kept(play, "die"):
        return known[0]
    [face] = play.throw("D6", "The hidden die", by, audience=audience)
    return keep(play, "die", "", f"marker {face}", face)


def hide_the_die(play: TablePlaying) -> None:
    if not play.mission.hidden_die:
        return
    if DICE(play.view) == "typed":
        play.log("shake a D6 under a cup, and leave it there unseen.")
    else:
        _die(play, NOBODY, ORGANISER)
        play.log("the archeotech's die was rolled unseen.")


def search(play: TablePlaying, player: str) -> None:
    show(play, _die(play, only(player), player), player)
    play.log(f"{play.view.name(player)} searched, and saw the hidden die.", player)
    play.ask(SeeTheDie, player)


class SeeTheDie(TableQuestion, frozen=True, tag="treachery.see_the_die"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "The hidden archeotech"

    def prompt(self, play: TablePlay) -> Form:
        [die] = kept(play, "die")
        return Form(
            title="your search",
            text="Tell the others whatever you like.",
            about=[Note(f"The archeotech is at {die.words}", icon="treasure-chest")],
            confirm="Hide it again",
        )


def lift_the_cup(play: TablePlaying) -> None:
    if play.mission.hidden_die:
        _die(play, EVERYONE, ORGANISER)


def reveal_the_die(play: TablePlaying) -> None:
    for die in reveal(play, "die").values():
        play.log(f"the archeotech was at {die.words}.")
