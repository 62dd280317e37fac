"""The app with a short search for a cure. The whole search is the benchmark's to run."""

import sys

from playtrace import APP_ROOT
from playtrace.cli import main

if __name__ == "__main__":
    sys.path[0] = str(APP_ROOT)
    from engine.lab import confirmation, cure

    cure.HEATS, confirmation.GAMES = ((5, 12), (50, 3), (500, 3)), 4
    cure.shelf = lambda game: {}
    sys.exit(main())
