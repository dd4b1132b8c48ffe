import gzip

import pytest

from forlorn.map.files import MapError, read_map

AZGAAR = b"1.99|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|"
FILES = [
    ("a.hxm", b"anything", "Hexographer.*Worldographer"),
    ("a.wonderdraft_map", b"GCPF", "Wonderdraft.*PNG"),
    ("a.ink", b"{}", "Inkarnate.*PNG"),
    ("a", b"FCW (FastCAD for Windows) 6.20", "Campaign Cartographer.*PNG"),
    ("a.map", AZGAAR, "Azgaar.*GeoJSON"),
    ("a.gz", gzip.compress(AZGAAR, mtime=0), "Azgaar.*GeoJSON"),
    ("a", b"\0\0\x27\x0a\0\0", "shapefile.*GeoJSON"),
    ("a.zip", b"PK\x03\x04" + bytes(26) + b"shires.shp", "shapefile.*GeoJSON"),
    ("a.zip", b"PK\x03\x04" + bytes(26) + b"club.tmx", "zip archive.*Unpack"),
    ("a", b'<?xml version="1.0"?>\n<kml>', "KML.*GeoJSON"),
    ("a", b"SQLite format 3\0" + bytes(52) + b"GPKG", "GeoPackage.*GeoJSON"),
    ("a", b'<?xml version="1.0"?>\n<!-- Inkscape -->\n<svg>', "SVG.*PNG"),
    ("a", b"%PDF-1.7", "PDF.*PNG"),
    ("a", b"\xff\xd8\xff\xe0", "picture.*Picture tool"),
]


@pytest.mark.parametrize(("name", "data", "message"), FILES, ids=[each[2] for each in FILES])
def test_a_format_that_is_not_read_is_named_with_what_to_do(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(MapError, match=message):
        read_map(tmp_path / name)
