"""A rule book as one campaign plays it. The page's own marks say what depends on what.

The marks are HTML comments, so the page still reads as the manual: see docs/house-rules.md.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Final

from forlorn.campaign.ruleset import RuleSet, shipped_data
from forlorn.rules.mechanics.words import capitalised, count
from forlorn.rules.tools.house_rules import own
from forlorn.rules.tools.house_rules.change import option_words, setting_words
from forlorn.rules.tools.house_rules.choices import HouseRules
from forlorn.rules.tools.house_rules.settings import Setting, settings
from forlorn.rules.tools.house_rules.sheet import table_rows

_TEST = r"(?P<key>[\w.]+)(?P<not>!?)=(?P<values>[\w,]+)"
FIGURE: Final = re.compile(r"<!--(?P<key>[\w.]+)(?: (?P<noun>[a-zA-Z ]+))?-->[^<]*<!---->")
TABLE: Final = re.compile(r"<!--table: (?P<key>[\w.]+)-->\n\n(?P<head>\|.*\n\|.*\n)(?:\|.*\n)+")
_OTHER_WORDS = re.compile(rf"<!--{_TEST}:\s?(?P<other>[^>]*)-->(?P<usual>[^<]*)<!---->")
_BLANK = re.compile(r"\{(?P<key>[\w.]+)(?: (?P<noun>[a-zA-Z ]+))?\}")
_ROW = re.compile(rf"^(?P<row>\|.*)<!--only {_TEST}--> \|\n", re.MULTILINE)
_ENTRY = re.compile(r"^(?P<row>\|.*)<!--entry (?P<key>[\w.]+)--> \|\n", re.MULTILINE)
_SECTION = re.compile(rf"<!--only {_TEST}-->\n\n")
_HEADING = re.compile(r"^(?=#+ )", re.MULTILINE)


class Edition:
    """The books of a rule set, under these options and house rules."""

    def __init__(self, rules: RuleSet, ours: HouseRules) -> None:
        self.rules, self.ours = rules, ours
        self._values = {"rules": rules.id, **ours.house, **ours.options}
        for entry, parts in _entries(rules).items():
            same = all(ours.house[each.key] == each.usual for each in parts)
            in_play = ours.house[f"{entry}.in_play"]
            self._values[entry] = "usual" if same else "changed" if in_play else "off"

    def book(self, name: str) -> str:
        """In Markdown. A mark for what this rule set does not have leaves the page's own words."""
        page = self.rules.page(name, self.ours.options)
        page = _ROW.sub(lambda mark: f"{mark['row']} |\n" * self._holds(mark, True), page)
        page = TABLE.sub(self.table, _ENTRY.sub(self._entry, "".join(self._sections(page))))
        page = _OTHER_WORDS.sub(self._words, FIGURE.sub(self.figure, page))
        return page + "".join(self._additions()) * (name == self.rules.books[0])

    def options(self) -> str:
        rows = (
            _row(option.label, option_words(option, self.ours.options[name]))
            for name, option in self.rules.options.items()
        )
        return f"\n## Options\n\n| Option | Played as |\n|---|---|\n{''.join(rows)}"

    def figure(self, mark: re.Match[str]) -> str:
        value = next((self._values[k] for k in self._values if _names(mark["key"], k)), None)
        if value is None:
            return re.sub("<!--.*?-->", "", mark[0])
        if (option := self.rules.options.get(mark["key"])) and option.choices:
            return _escaped(option_words(option, value))
        if isinstance(value, int):
            return count(value, mark["noun"]) if mark["noun"] else f"{value:,}"
        return _escaped(value["dice"] if isinstance(value, dict) else value)

    def table(self, mark: re.Match[str]) -> str:
        key, head, house = mark["key"], mark["head"], self.ours.house
        if setting := settings(self.rules).get(key):
            rows = (
                _row(totals, capitalised(f"{text} ({acts})" if acts else text))
                for totals, text, acts in table_rows(setting, house[key])
            )
            return f"| {house[key]['dice']} |{head.split('|', 2)[2]}{''.join(rows)}"
        parts = [each for each in house if each.startswith(f"{key}.")]
        entries = groupby(parts, lambda each: each.rpartition(".")[0])
        return head + "".join(_row(*(house[part] for part in entry)) for _, entry in entries)

    def _entry(self, mark: re.Match[str]) -> str:
        """A feature's or an agenda's row gives way to the club's words."""
        if (state := self._values.get(mark["key"], "usual")) != "changed":
            return f"{mark['row']} |\n" if state == "usual" else ""
        parts, house = _entries(self.rules)[mark["key"]], self.ours.house
        first = parts[0]  # its name
        ours = {str(each.path[-1]): house[each.key] for each in parts}
        name = house[first.key] + f" ({first.usual})" * (house[first.key] != first.usual)
        if "when" in ours:
            unsaid = "vp" in ours and f"{ours['vp']} VP" not in ours["text"]
            return _row(name, ours["when"], ours["text"] + f" ({ours.get('vp')} VP each)" * unsaid)
        ours["uses"] = [house[each.key] for each in parts if "uses" in each.path]
        tables = (setting_words(x, house[x.key]) for x in parts if x.kind == "table")
        fixed = shipped_data("features")["features"][first.path[-2]]
        return _row(name, " ".join([*own.gives(fixed | ours), *(f"Roll {x}." for x in tables)]))

    def _additions(self) -> Iterator[str]:
        for setting in (x for x in settings(self.rules).values() if x.kind == "own"):
            if added := own.in_words(self.rules, self.ours.house, setting.key):
                yield f"\n## {setting.topic}\n\n| Name | Rule |\n|---|---|\n"
                yield from (_row(*entry) for entry in added)

    def _holds(self, mark: re.Match[str], unknown: bool) -> bool:
        if mark["key"] not in self._values:
            return unknown
        return (str(self._values[mark["key"]]) in mark["values"].split(",")) != bool(mark["not"])

    def _words(self, mark: re.Match[str]) -> str:
        return _BLANK.sub(self.figure, mark["other"]) if self._holds(mark, False) else mark["usual"]

    def _sections(self, page: str) -> Iterator[str]:
        """One that is left out takes its subsections along. "Options" lists every value."""
        left_out = ""
        for section in filter(None, _HEADING.split(page)):
            level = section.partition(" ")[0]
            if left_out and len(level) > len(left_out):
                continue
            mark = _SECTION.search(section)
            if section.startswith("## Options\n") or (mark and not self._holds(mark, False)):
                left_out = level
            else:
                left_out = ""
                yield _SECTION.sub("", section)


@cache
def _entries(rules: RuleSet) -> dict[str, list[Setting]]:
    """The settings of each feature and agenda."""
    known = settings(rules)
    entries = (key.removesuffix(".in_play") for key in known if key.endswith(".in_play"))
    return {each: [x for key, x in known.items() if key.startswith(f"{each}.")] for each in entries}


def _names(mark: str, key: str) -> bool:
    """A mark may leave out the start of a long key."""
    return key == mark or ("." in mark and key.endswith(f".{mark}"))


def _escaped(value: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~]", r"\\\g<0>", " ".join(str(value).split()))


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(_escaped, cells))} |\n"
