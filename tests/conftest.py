import os

from forlorn.app.tuning import tune

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
tune()
