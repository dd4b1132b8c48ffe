"""Who is at the screen, and what they are being asked. Nothing here draws."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from forlorn.campaign.asking import Asked, OpenPrompts
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import Refusal
from forlorn.campaign.journal import Head
from forlorn.campaign.orders.records import open_sitting
from forlorn.campaign.orders.sitting import Seal, yet_to_seal
from forlorn.campaign.past import READ_ONLY, Past
from forlorn.campaign.prompts import Answer, RollDice
from forlorn.campaign.records import ORGANISER, PUBLIC, UMPIRE, LogLine, may_see, tag_of
from forlorn.campaign.replay.replaying import answers_waiting, carry_on
from forlorn.campaign.seat import Seat
from forlorn.campaign.undoing import NOTHING_TO_UNDO
from forlorn.campaign.view import View
from forlorn.map.progress import Cancelled, report, reporting_to
from forlorn.rules.mechanics.turns.attendance import TakeAttendance
from forlorn.rules.reports.reveal import (
    Reveal,
    Scene,
    WeekInSum,
    is_under_way,
    reveal,
    scene,
)
from forlorn.rules.tools.week.bulletin import summed_up


class Session:
    def __init__(
        self, campaign: Campaign, working: Callable[[], AbstractContextManager[None]] = nullcontext
    ) -> None:
        """Long work is done inside `working`, which may cancel it."""
        self.present, self._working = campaign, working
        campaign.backups.in_background = True
        campaign.replay = self._replay
        self._replay_cancelled = False
        self.campaign = campaign  # on show: the present, or a copy of the past that cannot change
        self.stop: int | None = None  # of the past that is on show
        self.seat = PUBLIC
        self.by_organiser = False  # the organiser is in a player's seat, to answer for them
        self.curtain = ""  # the player it waits for; the seat is public while it is down
        self.lingering = False  # the seated player is reading a private outcome
        self.news: list[LogLine] = []  # what the last answer did
        self.reveal: Reveal | None = None  # the latest, to play again
        self.reveal_is_due = False
        self.week: WeekInSum | None = None  # that has just ended
        self.shared = False  # with the players' phones, which write at any moment
        self._chosen = ""
        self._orders_out = False  # the seated player has asked to see them
        self._held: Scene | None = None  # where a reveal begins that is not complete yet
        self._latest: tuple[Head, Scene] | None = None  # where one ended, and the next may begin
        self._past: Past | None = None
        self._seals_of: tuple[OpenPrompts | None, list[Asked]] = None, []
        self._prompts_of: tuple[OpenPrompts | None, str, list[Asked]] = None, PUBLIC, []
        self.move_on()
        if any(isinstance(asked.step, TakeAttendance) for asked in self.prompts):
            self._sum_up(self.view.turn - 1)

    @property
    def looking_back(self) -> bool:
        return self.stop is not None

    @property
    def replay_is_paused(self) -> bool:
        """Nothing is asked meanwhile, or an answer could overtake the old ones that wait."""
        return self._replay_cancelled and answers_waiting(self.present.view()) > 0

    @property
    def past(self) -> Past:
        """Read only when it is wanted, so that a long campaign opens as fast as a short one."""
        if not self._past or (self._past.head, self._past.seat) != (self.present.head, self.seat):
            self._past = Past(self.present, self.seat)
        return self._past

    @property
    def position(self) -> float:
        """Where the timeline stands, in turns."""
        turn = self.view.turn
        if self.stop is None:
            return turn
        stops = self.past.stops_in(turn)
        return turn - (stops[-1] - self.stop) / len(stops)

    @property
    def view(self) -> View:
        return self.campaign.view(self.seat)

    @property
    def player(self) -> str:
        """The player in the seat, or "" for the public and the organiser."""
        return "" if self.seat in (PUBLIC, UMPIRE) else self.seat

    @property
    def prompts(self) -> list[Asked]:
        """All of a player's orders are one task, which their seal stands for."""
        if self.looking_back or self.replay_is_paused:
            return []
        open = self.campaign.open_prompts()
        if self._prompts_of[:2] != (open, self.seat):
            pressing = sorted((*open.queued(), *self._seals()), key=lambda asked: asked.optional)
            self._prompts_of = open, self.seat, [asked.seen_from(self.seat) for asked in pressing]
        return self._prompts_of[2]

    @property
    def waiting(self) -> list[str]:
        """The players who have yet to seal their orders."""
        return yet_to_seal(self.campaign.view())

    @property
    def own_seat(self) -> Seat:
        return Seat(self.campaign, self.player)

    @property
    def is_planning(self) -> bool:
        """Whether the seated player's orders are on show."""
        if not self.player or self.looking_back or self.lingering:
            return False
        asked = self.current
        return self._orders_out or bool(asked and isinstance(asked.step, Seal))

    def get_orders_out(self) -> None:
        self._orders_out = True

    def put_orders_away(self) -> None:
        self._orders_out = False
        self.move_on()

    def is_a_seal(self, asked: Asked) -> bool:
        """Even in outline."""
        return any(seal.id == asked.id for seal in self._seals())

    def _seals(self) -> list[Asked]:
        """Every panel asks what is being asked, so they are built once for each entry."""
        open = self.campaign.open_prompts()
        if self._seals_of[0] is not open:
            seals = (open.ahead(tag_of(Seal), player, "") for player in self.waiting)
            self._seals_of = open, list(filter(None, seals))
        return self._seals_of[1]

    @property
    def current(self) -> Asked | None:
        """The prompt that was chosen, or else the seat's own, or else the most pressing."""
        prompts = self.prompts
        chosen = [asked for asked in prompts if asked.id == self._chosen]
        own = [a for a in prompts if self.player and a.seat == self.player and not a.optional]
        rest = [] if self.view.clock.finished else prompts
        return next(iter(chosen + own + rest), None)

    @property
    def secret_news(self) -> list[LogLine]:
        return [line for line in self.news if not may_see(PUBLIC, line.audience)]

    def look_back(self, stop: int) -> None:
        """The last stop, or any beyond it, is the present."""
        stop = max(stop, 0)
        if stop < len(self.past.stops) - 1:
            self.campaign, self.stop = self.past.at(stop), stop
        else:
            self._come_back()

    def choose(self, prompt_id: str) -> None:
        self._chosen = prompt_id

    def answer(self, prompt_id: str, answer: Answer) -> None:
        if self.looking_back:
            raise Refusal(READ_ONLY)
        asked = self.campaign.open_prompts().find(prompt_id)
        own = asked is not None and asked.actor == self.player
        self._follow(partial((self.own_seat if own else self.campaign).answer, prompt_id, answer))
        leaving = self.reveal_is_due or not self._seat_stays()
        # An answer that can be undone met no dice and no secret, so its news is only an echo.
        if self.secret_news and not self.campaign.undoable() and leaving:
            self.lingering = True
        else:
            self.move_on()

    def seal(self) -> None:
        """What their orders found is told at their next sitting, as it is to everyone else."""
        self._follow(self.own_seat.seal)
        self.leave()
        self.move_on()

    def resume_replay(self) -> None:
        self._follow(partial(self._replay, self.present))
        self.leave()
        self.move_on()

    def move_on(self) -> None:
        """Give the screen to whoever is asked next."""
        self._come_back()
        self.lingering = False
        if self.reveal_is_due or not self._seat_stays():  # everyone is about to look
            called = self.curtain
            self.leave()
            asked = self.current
            if asked and asked.seat not in (PUBLIC, UMPIRE):
                keeps = called in self.waiting and self.is_a_seal(asked)
                self.curtain = called if keeps else asked.seat

    def catch_up(self) -> bool:
        """Take in what another program has written to the file. Says whether there was any."""
        if not self.present.refresh():
            return False
        self.forget()
        self.move_on()
        return True

    def write(self, work: Callable[[], object]) -> None:
        """A phone's answer that gets in first is no obstacle to it."""
        if self.shared:
            self.present.refresh()
            self.present.keep_trying(work)
        else:
            work()

    def follow_phones(self, before: Scene, called: bool) -> None:
        """Nobody is unseated, and no curtain drops. `called` is whether play waited for it."""
        self.news = self.news if self.lingering else []
        if self.looking_back:
            return
        self.see_what_followed(self._held or before)
        self.reveal_is_due &= self.seat == PUBLIC
        if called and not self.is_due(self.curtain):
            self.leave()

    def is_due(self, player: str) -> bool:
        return any(asked.seat == player and not asked.optional for asked in self.prompts)

    def forget(self) -> None:
        """What the last answers did may not hold any more."""
        self.news, self.reveal_is_due = [], False
        self.reveal = self.week = self._held = self._latest = None

    def why_no_undo(self) -> str:
        if self.looking_back:
            return READ_ONLY
        if self.is_planning:
            return "" if self.own_seat.can_undo() else NOTHING_TO_UNDO
        entry = self.campaign.undoable()
        if entry is None:
            return NOTHING_TO_UNDO
        guarded = self.campaign.has_pin(entry.actor) or bool(self.waiting)
        if guarded and not may_see(self.seat, entry.audience):
            return f"The last answer is {self.view.name(entry.actor)}’s to undo, from their seat."
        return ""

    def undo(self) -> None:
        if reason := self.why_no_undo():
            raise Refusal(reason)
        if self.is_planning:
            self.write(self.own_seat.undo)
            return
        self.campaign.undo()
        self.forget()
        self._chosen = ""
        self.move_on()

    def last_to_answer(self) -> str:
        """Who could still undo their answer, or ""."""
        entry = self.campaign.undoable()
        # A sealed player goes back by their name, to unseal.
        return entry.actor if entry and not (self.waiting and entry.actor != ORGANISER) else ""

    def leave(self) -> None:
        self._sit(PUBLIC)

    def call(self, player: str) -> None:
        """Drop the curtain until this player lifts it."""
        self.leave()
        self.curtain = player

    def take_seat(self, player: str, pin: str = "") -> None:
        def take() -> None:
            if self.is_a_look(player):
                text = f"{self.view.name(player)}’s seat was taken out of turn, with no PIN."
                self.campaign.tell_of_look(text)
            self.campaign.take_seat(player, pin)

        self.write(take)
        self._sit(player)

    def is_a_look(self, player: str) -> bool:
        """Whether anyone at all could take this seat, though play does not call for it."""
        head = self.campaign.head
        # Anyone can undo a player's last answer, and so make it that player's turn again.
        reopened = head.actor == player and head.undone_at == head.serial
        return not self.campaign.has_pin(player) and (reopened or not self.is_due(player))

    def answer_for(self, player: str) -> None:
        what = f"{self.view.name(player)}’s orders, to answer for them"
        self.write(partial(self.campaign.look, what, player))
        self._sit(player, by_organiser=True)

    def look_at_secrets(self) -> None:
        self.write(partial(self.campaign.look, "everyone’s secrets"))
        self._sit(UMPIRE)

    def _follow(self, make_entry: Callable[[], None]) -> None:
        before = self._held or self._scene()
        with self._working():  # at a large campaign's turn's end, the two take over half a second
            with self.campaign.listening() as facts, reporting_to(None):
                self.write(make_entry)
            self.see_what_followed(before)
        # A replay can pass through many turns, which everyone has heard of already.
        recent = self.campaign.view().turn - 1
        lines = (fact for fact in facts if isinstance(fact, LogLine) and fact.turn >= recent)
        self.news = [line for line in lines if may_see(self.seat, line.audience)]
        self._chosen = ""

    def _replay(self, campaign: Campaign) -> None:
        self._replay_cancelled = False
        if answers_waiting(campaign.view()):
            try:
                with self._working():
                    carry_on(campaign)
            except Cancelled:
                self._replay_cancelled = True

    def _scene(self) -> Scene:
        if self._latest and self._latest[0] == self.campaign.head:
            return self._latest[1]
        return scene(self.view)

    def see_what_followed(self, before: Scene) -> None:
        """Make ready the reveal, and the week in sum, if there is any."""
        if self.replay_is_paused:  # it stands part way through a turn that the club has seen
            self.forget()
            return
        campaign, public, turn = self.campaign, self.campaign.view(), before.turn
        self._held = before if is_under_way(before, public) else None
        shown = reveal(before, public) if campaign.rules.map and not self._held else None
        self._latest = (campaign.head, shown.after) if shown else None
        if shown and shown.is_a_spectacle:
            self.reveal, self.reveal_is_due = shown, True
        self.week = None
        if turn < public.turn:
            self._sum_up(public.turn - 1)

    def _sum_up(self, turn: int) -> None:
        if turn > 0:
            with suppress(Cancelled):  # only the summary: the answer is saved
                report(f"Summing up the {self.view.rules.turn_word}…")
                self.week = summed_up(self.campaign, turn)
                report()

    def _come_back(self) -> None:
        self.campaign, self.stop = self.present, None

    def _sit(self, seat: str, *, by_organiser: bool = False) -> None:
        self._come_back()  # the stops are the old seat's
        self.seat, self.by_organiser = seat, by_organiser
        self.curtain, self.lingering = "", False
        sitting = open_sitting(self.campaign.view())
        self._orders_out = sitting is not None and seat in sitting.sealed
        self.news = [line for line in self.news if may_see(seat, line.audience)]

    def _seat_stays(self) -> bool:
        asked = self.current
        if asked is None or self.seat == PUBLIC:
            return False
        if self._orders_out:
            return True
        # A player's open roll in the middle of their orders does not unseat them.
        own_roll = asked.kind == RollDice.kind and asked.actor == self.seat
        return asked.seat == self.seat or own_roll
