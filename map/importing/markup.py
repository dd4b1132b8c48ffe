"""XML, within limits."""

import io
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from forlorn.map.limits import MapError, check_depth, check_pieces
from forlorn.map.progress import report


def parse_xml(text: str) -> Element:
    check_pieces(text.count("<"), 1_000_000, "XML tags")
    depth, element = 0, Element("")
    try:
        events = iterparse(io.StringIO(text.lstrip()), ("start", "end"))
        for count, (event, element) in enumerate(events):  # noqa: B007
            depth += 1 if event == "start" else -1
            check_depth(depth)
            if count % 10_000 == 0:
                report("Reading the map…")
    except ParseError as error:
        raise MapError(f"This is not a map, or it is cut short: {error}.") from None
    except DefusedXmlException:
        raise MapError("This XML declares entities, which a map never does.") from None
    return element  # the last to end is the root
