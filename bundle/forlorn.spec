# PyInstaller's recipe, for all three systems. `python3 run.py bundle` runs it.

import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from forlorn.resources import FOLDER, icon_font_file

HERE, DIST = Path(SPECPATH), Path(DISTPATH)
ICON = FOLDER / "icon.svg"


def icon_picture():
    """PyInstaller makes each system's own kind of icon from a PNG."""
    reader, picture = QImageReader(str(ICON)), Path(workpath, "icon.png")
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(picture))
    return str(picture)


def program(name, *, console):
    return EXE(
        modules,
        found.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=None if sys.platform == "linux" else icon_picture(),
        argv_emulation=not console and sys.platform == "darwin",  # a file from the Finder
    )


font = icon_font_file()
found = Analysis(
    [str(HERE / "start.py")],
    # Much is imported only when it is used, and a save names its steps by tag.
    hiddenimports=[*collect_submodules("forlorn"), "qtawesome"],
    datas=[
        *collect_data_files("forlorn"),
        *copy_metadata("forlorn", recursive=True),  # the version, and every library's licence
    ],
    excludes=["tkinter", "qtpy", "setuptools", "pip"],
)
# Of qtawesome, only one font is used.
found.datas = [
    (name, source, kind)
    for name, source, kind in found.datas
    if Path(source).parent != font.parent or Path(source).name.startswith("materialdesignicons6-")
]
modules = PYZ(found.pure)

if sys.platform == "linux":
    programs = [program("forlorn", console=True)]
else:  # where a program has either a console or none
    programs = [program("forlorn-commands", console=True), program("Forlorn", console=False)]
folder = COLLECT(*programs, found.binaries, found.datas, name="Forlorn")
shutil.copy(HERE.parent / "LICENSE", DIST / "Forlorn")

if sys.platform == "darwin":
    kind = "org.forlorn.campaign"
    BUNDLE(
        folder,
        name="Forlorn.app",
        icon=icon_picture(),
        version=version("forlorn"),
        bundle_identifier="org.forlorn.Forlorn",
        info_plist={
            "CFBundleExecutable": "Forlorn",
            "LSBackgroundOnly": False,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Forlorn campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSItemContentTypes": [kind],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["forlorn"]},
                }
            ],
        },
    )
elif sys.platform == "win32":
    shutil.copytree(HERE / "windows", DIST / "Forlorn", dirs_exist_ok=True)
    shutil.make_archive(str(DIST / "Forlorn-windows"), "zip", DIST, "Forlorn")
else:
    shutil.copytree(HERE / "linux", DIST / "Forlorn", dirs_exist_ok=True)
    shutil.copy(ICON, DIST / "Forlorn" / "forlorn.svg")
    shutil.make_archive(str(DIST / "Forlorn-linux"), "gztar", DIST, "Forlorn")
