"""What the bundle's programs run."""

import multiprocessing
import os
import sys

# Before anything else: a worker of the lab starts as this program too, and never returns from here.
multiprocessing.freeze_support()

if sys.platform == "linux":
    # The browser and the file manager that Forlorn opens must load the system's libraries, not
    # the bundle's. The lab's workers then have to find the bundle's afresh.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)

from forlorn.app.cli import main  # noqa: E402

sys.exit(main())
