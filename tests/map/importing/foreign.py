"""Small files from other programs."""

import gzip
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


def wxx(*columns, grid="COLUMNS", more=""):
    """Each column is its hexes from the top down: a terrain's number, or a whole line."""
    lines = [[f"{n}\t1\t0\t0\t0\tZ" if isinstance(n, int) else n for n in each] for each in columns]
    rows = "".join("<tilerow>\n" + "\n".join(each) + "\n</tilerow>\n" for each in lines)
    return (
        f"<?xml version='1.1' encoding='utf-16'?>\n<map type='WORLD' hexOrientation='{grid}'>"
        "<terrainmap>Blank\t0\tClassic/Flat Farmland\t1\tHills Forest\t2\tWater Sea\t3</terrainmap>"
        f"<tiles viewLevel='WORLD' tilesWide='{len(columns)}' tilesHigh='{len(columns[0])}'>"
        f"{rows}</tiles>{more}</map>"
    )


def gzipped(text):
    return gzip.compress(f"\ufeff{text}".encode("utf-16-be"))


def square(x, y, side=1):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]


def feature(name, *rings, kind="Polygon", **properties):
    geometry = {"type": kind, "coordinates": rings}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def load(folder, text, tolerance=0):
    """The map and its warnings. The file's name says nothing of its kind."""
    (folder / "club.txt").write_bytes(text.encode() if isinstance(text, str) else text)
    return read_with_warnings(folder / "club.txt", tolerance)


def borders(map):
    return {"-".join(sorted(pair)) for pair in map.graph.edges}
