"""Tiled's XML, turned into the tree that its JSON would give."""

from typing import Any
from xml.etree.ElementTree import Element

Tree = dict[str, Any]


def read_tmx(root: Element) -> Tree:
    tilesets = [
        {**each.attrib, "tiles": [tile.attrib for tile in each.findall("tile")]}
        for each in root.findall("tileset")
    ]
    return {**root.attrib, "tilesets": tilesets, "layers": _layers(root)}


def _layers(parent: Element) -> list[Tree]:
    layers: list[Tree] = []
    for child in parent:
        if child.tag == "group":
            layers.append({**child.attrib, "layers": _layers(child)})
        elif child.tag == "objectgroup":
            layers.append({**child.attrib, "objects": [each.tag for each in child.iter("object")]})
        elif child.tag == "imagelayer":
            layers.append({**child.attrib, "type": child.tag})
        elif child.tag == "layer":
            data = next(child.iter("data"), Element("data"))
            layer = {**child.attrib, **data.attrib}
            if chunks := data.findall("chunk"):
                parts = [{**chunk.attrib, "data": _tiles(chunk, data)} for chunk in chunks]
                layers.append({**layer, "chunks": parts})
            else:
                layers.append({**layer, "data": _tiles(data, data)})
    return layers


def _tiles(holder: Element, data: Element) -> str | list[str]:
    if data.get("encoding"):
        return (holder.text or "").strip()
    return [tile.get("gid", "0") for tile in holder.findall("tile")]
