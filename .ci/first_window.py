"""Launch the installed window on a campaign, see that it has what was packed with it, and quit."""

import sys

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from forlorn import resources
from forlorn.app.cli import main
from forlorn.app.desktop.start.about import AboutDialog
from forlorn.app.desktop.window.main_window import MainWindow


def look_and_quit(application):
    sys.excepthook = sys.__excepthook__
    [window] = [each for each in application.topLevelWidgets() if isinstance(each, MainWindow)]
    assert resources.FOLDER.is_relative_to(sys.prefix)
    assert QTest.qWaitForWindowExposed(window) and window.campaign_screen
    assert not window.windowIcon().pixmap(32).isNull()
    window.show_rules()
    AboutDialog(window).grab()
    print(f"The window opened on {application.platformName()}: {window.windowTitle()}")
    return 0


QApplication.exec = look_and_quit
sys.exit(main())
