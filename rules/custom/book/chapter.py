"""What the chapters of a rule book share."""

from collections.abc import Iterable, Iterator
from typing import Any

from forlorn.rules.custom.book.english import English
from forlorn.rules.custom.book.markdown import bullets, heading
from forlorn.rules.custom.book.settings import MEANINGS
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule

Sentence = Rule | Modifier | Ban


class Writer(English):
    """It writes one book, and gives each sentence once, in the first chapter that it bears on."""

    def __init__(self, definition: Definition) -> None:
        super().__init__(definition)
        self.phases = {phase.does for phase in definition.calendar.phases}
        self.left: list[Sentence] = [*definition.rules, *definition.modifiers, *definition.bans]

    def means(self, block: Any, *fields: str) -> str:
        texts = (MEANINGS[type(block), each].get(getattr(block, each), "") for each in fields)
        return self.say(" ".join(filter(None, texts)))

    def sentences(self, *subjects: str) -> str:
        """Those about these moments, figures, deeds or kinds of phase."""
        kinds = {phase.key: phase.does for phase in self.definition.calendar.phases}

        def subject(each: Sentence) -> str:
            if isinstance(each, Rule):
                return kinds.get(each.of, "turn_begins") if "phase_" in each.when else each.when
            return each.to if isinstance(each, Modifier) else each.cannot

        taken = [each for each in self.left if not subjects or subject(each) in subjects]
        self.left = [each for each in self.left if each not in taken]
        return bullets((each.name, self.sentence(each)) for each in taken)

    def chapter(self, title: str, parts: Iterable[str], level: int = 2) -> Iterator[str]:
        """One with nothing to say is left out."""
        if body := list(filter(None, parts)):
            yield from (heading(level, title), *body)
