"""Small files from other programs."""

import json

from forlorn.map.files import read_with_warnings


def tmx(*layers, axis="y", index="odd", more=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" {more}>\n'
        f"{''.join(layers)}</map>\n"
    )


def layer(data, width=2, height=2, how='encoding="csv"'):
    return f'<layer name="Land" width="{width}" height="{height}"><data {how}>{data}</data></layer>'


def tmj(*layers, **keys):
    head = {"type": "map", "orientation": "hexagonal", "staggeraxis": "y", "staggerindex": "odd"}
    return json.dumps(head | {"layers": layers} | keys)


def square(x, y, side=1):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]


def feature(name, *rings, kind="Polygon", **properties):
    geometry = {"type": kind, "coordinates": rings}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def load(folder, text, tolerance=0):
    """The map and its warnings. The file's name says nothing of its kind."""
    (folder / "club.txt").write_text(text, encoding="utf-8")
    return read_with_warnings(folder / "club.txt", tolerance)


def borders(map):
    return {"-".join(sorted(pair)) for pair in map.graph.edges}
