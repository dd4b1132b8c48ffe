"""A campaign that nobody will look back on."""

from collections.abc import Iterable, Sequence
from random import Random

from forlorn.campaign.asking import Asked
from forlorn.campaign.dice import Cup, Face
from forlorn.campaign.engine import Campaign, Work
from forlorn.campaign.journal import Entry, Filed, Head, Journal, Terms
from forlorn.campaign.prompts import Answer
from forlorn.campaign.records import Record
from forlorn.campaign.ruleset import RuleSet
from forlorn.campaign.runner import Runner
from forlorn.campaign.storage.memory import MemoryJournal
from forlorn.map.model import Map


class Simulation(Campaign):
    """It plays as any campaign does, but makes no entries, keeps no log and rolls every die.

    So it cannot be undone, amended or saved. Make one with `found`.
    """

    def __init__(
        self, rules: RuleSet, map: Map, journal: Journal, generator: Random | None = None
    ) -> None:
        self._archive = _Archive()
        super().__init__(rules, map, self._archive, generator)
        self._state.keeps_log = False

    def _enter_answer(
        self,
        asked: Asked,
        answer: Answer,
        work: Work,
        cup: Cup,
        terms: Terms | None,
        undoable: bool,
    ) -> None:
        self._transact(asked.actor, work, cup, self._file)

    def _cup(self, faces: Iterable[Face], *, typed: bool | None = None) -> Cup:
        return Cup(faces, self.generator)

    def _file(self, runner: Runner) -> Head:
        tx = runner.tx
        self._archive.file(head := Head(tx.number, tx.actor, floor=tx.number), tx.filing)
        return head


class _Archive(MemoryJournal):
    """Only the facts that a rule may look up, such as earlier battles."""

    def append(self, head: Head, entry: Entry[Record], filed: Sequence[Filed]) -> None:
        self.file(head, filed)

    def file(self, head: Head, filed: Sequence[Filed]) -> None:
        self._head = head
        for each in filed:
            self._by_kind[type(each.fact)].append(each)
