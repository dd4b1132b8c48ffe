"""Tiled's XML, turned into the tree that its JSON would give."""

import io
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from forlorn.map.importing.tiled import check_hexagonal
from forlorn.map.limits import MapError, check_depth

Tree = dict[str, Any]


def read_tmx(text: str) -> Tree:
    root = _parse(text.lstrip())
    tilesets = [
        {**each.attrib, "tiles": [tile.attrib for tile in each.findall("tile")]}
        for each in root.findall("tileset")
    ]
    return {**root.attrib, "tilesets": tilesets, "layers": _layers(root)}


def _parse(text: str) -> Element:
    depth, element = 0, Element("")
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            if depth == 0:
                if element.tag != "map":
                    raise MapError("This XML is not a Tiled map. Give the map's .tmx file.")
                check_hexagonal(element.get("orientation", ""))
            depth += 1 if event == "start" else -1
            check_depth(depth)
    except ParseError as error:
        raise MapError(f"This is not a Tiled map, or it is cut short: {error}.") from None
    except DefusedXmlException:
        raise MapError("This XML declares entities, which a Tiled map never does.") from None
    return element  # the last to end is the root


def _layers(parent: Element) -> list[Tree]:
    layers: list[Tree] = []
    for child in parent:
        if child.tag == "group":
            layers.append({"layers": _layers(child)})
        elif child.tag == "layer" and (data := child.find("data")) is not None:
            layer = {**child.attrib, **data.attrib}
            if chunks := data.findall("chunk"):
                parts = [{**chunk.attrib, "data": _tiles(chunk, data)} for chunk in chunks]
                layers.append({**layer, "chunks": parts})
            else:
                layers.append({**layer, "data": _tiles(data, data)})
    return layers


def _tiles(holder: Element, data: Element) -> str | list[str]:
    if data.get("encoding"):
        return holder.text or ""
    return [tile.get("gid", "0") for tile in holder.findall("tile")]
