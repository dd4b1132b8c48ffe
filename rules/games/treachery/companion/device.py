"""The device: secret notes of sabotage, and what comes of them."""

from typing import ClassVar, Final

from forlorn.campaign.notes import Note
from forlorn.campaign.prompts import Answer, Choice, Choose
from forlorn.rules.games.treachery.companion.hazards import in_words, roll_wounds
from forlorn.rules.games.treachery.companion.secrets import keep, kept, reveal, show
from forlorn.rules.games.treachery.companion.table import TablePlay, TablePlaying, TableQuestion
from forlorn.rules.mechanics.words import count, listed

_SABOTAGE: Final = "sabotage"


def investigate(play: TablePlaying, player: str) -> None:
    play.log(f"{play.view.name(player)} investigated the device.", player)
    play.ask(WriteNote, player)


class WriteNote(TableQuestion, frozen=True, tag="treachery.write_note"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Sabotage notes"

    def prompt(self, play: TablePlay) -> Choose:
        return Choose(
            title="your secret note",
            text="Your latest note is shown to all when someone activates the device.",
            choices=[Choice("nothing", "Do nothing"), Choice(_SABOTAGE, "Sabotage the device")],
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        deed = "sabotaged the device" if answer == _SABOTAGE else "did nothing"
        turn = play.order.index(self.actor) + 1
        keep(play, "note", self.actor, f"{deed} in round {self.round}, turn {turn}", 0, answer)


def activate(play: TablePlaying, player: str) -> None:
    tx, notes = play.view, reveal(play, "note")
    shown = listed(f"{tx.name(writer)} {note.words}" for writer, note in notes.items())
    play.log(f"{tx.name(player)} activated the device. {shown or 'Nobody has a note'}.", player)
    if saboteurs := sum(_SABOTAGE in note.choices for note in notes.values()):
        wounds = sum(roll_wounds(play, play.rules.sabotage, saboteurs, player))
        play.log(f"the sabotage dealt {in_words([wounds])}.", player, roll="Sabotage")
    else:
        [healed] = play.throw("D6", "Wounds regained", player)
        play.log(f"the CHARACTER regains {count(healed, 'lost wound')}.", player, roll="The device")


def repair(play: TablePlaying, player: str) -> None:
    for note in kept(play, "note"):
        show(play, note, player)
    play.ask(JudgeNotes, player)


class JudgeNotes(TableQuestion, frozen=True, tag="treachery.judge_notes"):
    private: ClassVar[bool] = True
    topic: ClassVar[str] = "Sabotage notes"

    def prompt(self, play: TablePlay) -> Choose:
        notes = [
            Note(play.view.name(note.player), f"They {note.words}.", player=note.player)
            for note in kept(play, "note")
            if note.player != self.actor
        ]
        return Choose(
            title="your repair",
            text="Only you see these. Everyone learns what you decide.",
            about=notes or [Note("Nobody else has a note")],
            choices=[
                Choice("keep", "Everyone keeps their notes"),
                Choice("destroy", "Everyone destroys their notes", "Yours too"),
            ],
        )

    def settle(self, play: TablePlaying, answer: Answer) -> None:
        if answer == "destroy":
            for note in kept(play, "note"):
                play.view.delete(note)
        fate = "destroyed" if answer == "destroy" else "kept"
        name = play.view.name(self.actor)
        play.log(f"{name} repaired the device and read the notes. All were {fate}.", self.actor)
