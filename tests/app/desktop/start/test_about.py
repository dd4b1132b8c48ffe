from importlib.metadata import requires
from tomllib import loads

from packaging.requirements import Requirement

from forlorn import resources
from forlorn.app.desktop.start.about import AboutDialog
from forlorn.app.desktop.start.brand import app_icon
from tests import ROOT
from tests.app import hands

PROJECT = loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def installed_with(requirements):
    for each in map(Requirement, requirements):
        if not each.marker or each.marker.evaluate({"extra": ""}):
            yield each.name
            yield from installed_with(requires(each.name) or ())


def test_every_library_and_font_is_credited(qtbot, themed):
    qtbot.addWidget(about := AboutDialog())
    about.show()
    credits = hands.words(about).lower().replace(" ", "").replace("-", "")
    fonts = (font.stem.partition("-")[0] for font in (resources.FOLDER / "fonts").glob("*.otf"))
    for work in {*installed_with(PROJECT["dependencies"]), *fonts} - {"pip", "colorama"}:
        assert (
            work.lower().replace("_", "-").removesuffix("-essentials").replace("-", "") in credits
        )


def test_the_icon_is_drawn_at_any_size(qapp):
    for side in (16, 256):
        picture = app_icon().pixmap(side).toImage()
        assert picture.width() == side and picture.pixelColor(side // 2, side // 2).alpha() == 255
