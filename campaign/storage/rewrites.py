"""How data of an old format is restated, wherever a file holds it. The rules supply the cases.

A rewrite is handed plain JSON, and is chosen by the tag that the old format used. It must depend
on nothing but its arguments, or the records and their history would stop agreeing.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Final, TypeVar

from forlorn.campaign.journal import ROLL
from forlorn.campaign.storage.folding import Fold, Json

Rewrite = TypeVar("Rewrite", bound=Callable[[Any, str], Any])
Refiling = Callable[[Json, list[Json]], list[Json]]


class Rewrites:
    """Each function is given a value and the rule set's id, and returns the new value."""

    def __init__(self) -> None:
        self._functions: dict[tuple[str, str], list[Callable[[Any, str], Any]]] = defaultdict(list)
        self._filings: dict[str, Refiling] = {}
        self._fact_tags: dict[str, str] = {}
        self._step_tags: dict[str, str] = {}
        self.folds: list[Fold] = []
        # Given a rule set's id, it declares the kinds of record and step that its saves hold.
        self.import_rules: Callable[[str], object] = lambda _: None

    def rename_fact(self, old: str, new: str) -> None:
        self._fact_tags[old] = new

    def rename_step(self, old: str, new: str) -> None:
        self._step_tags[old] = new

    def option(self, name: str, value: int | str, *rule_sets: str) -> None:
        """Old campaigns of these rule sets play by this value, unless they chose one."""

        @self.fact("charter")
        def write(charter: Json, rules: str) -> Json:
            if rules in rule_sets:
                charter["options"].setdefault(name, value)
            return charter

    def fact(self, *tags: str) -> Callable[[Rewrite], Rewrite]:
        """Reshapes a record or an archived fact. It may return a list, to split or drop it."""
        return self._adding("fact", tags)

    def step(self, *tags: str) -> Callable[[Rewrite], Rewrite]:
        """Reshapes the arguments of a pending step."""
        return self._adding("step", tags)

    def answer(self, *tags: str) -> Callable[[Rewrite], Rewrite]:
        """Restates an answer to that step."""
        return self._adding("answer", tags)

    def given(self, *tags: str) -> Callable[[Rewrite], Rewrite]:
        """Reshapes whatever holds an answer to that step, with its "actor" and "answer"."""
        return self._adding("given", tags)

    def subject(self, *tags: str) -> Callable[[Rewrite], Rewrite]:
        """Restates what an answer to that step was about, if `Step.subject` has changed."""
        return self._adding("subject", tags)

    def fold(self, part: str, into: str) -> Callable[[Callable[[Json, Json], Json]], None]:
        """Makes one record part of another with its id, before any other rewrite."""
        return lambda merge: self.folds.append(Fold(part, into, merge))

    def filing(self, tag: str) -> Callable[[Refiling], Refiling]:
        """Given an old record that an entry wrote and its turn's new filings, returns those."""
        return lambda function: self._filings.setdefault(tag, function)

    def filed(self, entry: Json, old: list[tuple[int, Json]], rules: str) -> list[tuple[int, Json]]:
        """What an old entry files, each fact with its turn."""
        turns: dict[int, list[Json]] = defaultdict(list)
        for turn, fact in old:
            turns[turn] += self.facts(fact, rules)
        for change in entry["changes"]:
            if (after := change["after"]) and (refile := self._filings.get(after["record"])):
                turns[change["turn"]] = refile(after, turns[change["turn"]])
        return [(turn, fact) for turn in sorted(turns) for fact in turns[turn]]

    def facts(self, fact: Json, rules: str) -> list[Json]:
        """What takes the place of one old fact."""
        tag = fact["record"]
        if tag == "old_answer":
            self._restate(fact, rules)
            if during := fact["during"]:
                during[3] = self._apply("subject", during[1], during[3], rules)
                during[1] = self._step_tag(during[1])
        elif tag == "roll":
            fact["step"] = self._step_tag(fact["step"])
        elif tag != "rule_data":  # whose keys are not the engine's
            if tag == "queue" and (rolling := fact["rolling"]):
                step = rolling["step"]["step"]
                rolling["answer"] = self._apply("answer", step, rolling["answer"], rules)
            self._look_inside(fact, rules)
        fact["record"] = self._fact_tags.get(tag, tag)
        facts = [fact]
        for function in self._functions.get(("fact", tag), ()):
            results = [function(each, rules) for each in facts]
            facts = [f for each in results for f in (each if isinstance(each, list) else [each])]
        return facts

    def entry(self, entry: Json, rules: str) -> Json:
        if entry["step"] == ROLL:
            step, slash, subject = entry["subject"].partition("/")
            entry["subject"] = self._step_tag(step) + slash + subject
        self._restate(entry, rules)
        changes = []
        for change in entry["changes"]:
            before, after = (self._by_key(change[side], rules) for side in ("before", "after"))
            changes += [
                {"turn": change["turn"], "before": before.get(key), "after": after.get(key)}
                for key in before | after
                if before.get(key) != after.get(key)  # one part of a split record may not change
            ]
        return entry | {"changes": changes}

    def _adding(self, what: str, tags: tuple[str, ...]) -> Callable[[Rewrite], Rewrite]:
        def add(function: Rewrite) -> Rewrite:
            for tag in tags:
                self._functions[what, tag].append(function)
            return function

        return add

    def _apply(self, what: str, tag: str, value: Any, rules: str) -> Any:
        for function in self._functions.get((what, tag), ()):
            value = function(value, rules)
        return value

    def _step_tag(self, tag: str) -> str:
        return self._step_tags.get(tag, tag)

    def _restate(self, given: Json, rules: str) -> None:
        given |= self._apply("given", given["step"], given, rules)
        for what in ("answer", "subject"):
            given[what] = self._apply(what, given["step"], given[what], rules)
        given["step"] = self._step_tag(given["step"])

    def _by_key(self, record: Json | None, rules: str) -> dict[tuple[str, str], Json]:
        return {(r["record"], r["id"]): r for r in self.facts(record, rules)} if record else {}

    def _look_inside(self, holder: Any, rules: str) -> None:
        """Rewrite the steps and facts that are held at any depth."""
        for key, value in holder.items() if type(holder) is dict else enumerate(holder):
            if type(value) not in (dict, list) or key == "answer":
                continue
            # msgspec writes a tag first. Further on, such a key is only a field.
            first = next(iter(value), "") if type(value) is dict else ""
            tag = value[first] if first in ("record", "step") else None
            if first == "record" and type(tag) is str and "audience" in value:
                (holder[key],) = self.facts(value, rules)
                continue
            self._look_inside(value, rules)
            if first == "step" and type(tag) is str:
                value["step"] = self._step_tag(tag)
                holder[key] = self._apply("step", tag, value, rules)


FORMAT_1: Final = Rewrites()
