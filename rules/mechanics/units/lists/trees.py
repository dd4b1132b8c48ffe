"""BattleScribe's XML and New Recruit's JSON, as the same plain tree."""

from typing import Any, Final
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import errors

import msgspec
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from forlorn.rules.mechanics.units.lists.army import ListError, clean

Tree = dict[str, Any]

TEXT: Final = "$text"

_DEEPEST: Final = 100
_TOO_DEEP: Final = f"It is nested deeper than the limit of {_DEEPEST} levels."
_CUT_SHORT: Final = "It is cut short. Save or copy the whole list again."
_ENDED_EARLY: Final = {
    errors.codes[errors.XML_ERROR_NO_ELEMENTS],
    errors.codes[errors.XML_ERROR_UNCLOSED_TOKEN],
    errors.codes[errors.XML_ERROR_PARTIAL_CHAR],
    errors.codes[errors.XML_ERROR_UNCLOSED_CDATA_SECTION],
}
_OTHER_XML: Final = {
    "catalogue": "a BattleScribe catalogue, which lists what an army may take",
    "gameSystem": "a BattleScribe game system",
    "html": "a web page",
}


def from_xml(source: str | bytes) -> Tree:
    builder = _Builder()
    parser = DefusedXMLParser(target=builder)
    try:
        parser.feed(source)
        parser.close()
    except DefusedXmlException:
        raise ListError("It declares XML entities, which no army list does.") from None
    except ParseError as error:
        if error.code in _ENDED_EARLY:
            raise ListError(_CUT_SHORT) from None
        raise ListError(f"Its XML is damaged at line {error.position[0]:,}.") from None
    except (LookupError, ValueError):
        raise ListError("Its XML is in an encoding that cannot be read. Use UTF-8.") from None
    return builder.roster


def from_json(text: str) -> Tree:
    try:
        tree = msgspec.json.decode(text)
    except RecursionError:
        raise ListError(_TOO_DEEP) from None
    except ValueError as error:
        damaged = f"It is damaged or cut short ({error})."
        raise ListError(_CUT_SHORT if "truncated" in str(error) else damaged) from None
    _check_depth(tree)
    match tree:
        case {"roster": dict(roster)}:
            return roster
        case {"list": {"units": _}} | {"armyId": _}:
            raise ListError(
                "An Army Forge save holds ids only, with no names or costs. In Army Forge choose "
                "“Share as Text”, and paste or import that text export."
            )
        case {"game": _, "army": _}:
            raise ListError(
                "An Old World Builder save holds no unit’s total. In Old World Builder choose "
                "Export, copy the list as text, and paste that."
            )
    raise ListError("It is JSON, but not a New Recruit list: it has no “roster”.")


def _check_depth(tree: object) -> None:
    level = [tree]
    for _ in range(_DEEPEST):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
    if level:
        raise ListError(_TOO_DEEP)


class _Builder:
    """The levels alternate: <selections> is a list, and each <selection> in it an object."""

    def __init__(self) -> None:
        self.roster: Tree = {}
        self._open: list[Tree | list[Tree]] = []
        self._text: list[str] = []

    def start(self, tag: str, attributes: Tree) -> None:
        tag = tag.rpartition("}")[2]
        self._text.clear()
        if len(self._open) == _DEEPEST:
            raise ListError(_TOO_DEEP)
        if not self._open:
            if tag != "roster":
                what = _OTHER_XML.get(tag, f"XML that holds a “{clean(tag)}”")
                raise ListError(f"It is {what}, and not a roster.")
            self.roster = attributes
            self._open.append(attributes)
        elif isinstance(parent := self._open[-1], list):
            parent.append(attributes)
            self._open.append(attributes)
        else:
            parent[tag] = []
            self._open.append(parent[tag])

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        if isinstance(node := self._open.pop(), dict):
            node[TEXT] = "".join(self._text)

    def close(self) -> None:
        pass
