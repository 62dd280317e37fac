"""In this app the bots play fewer games, which is enough to test the pages around them.

The whole runs are the benchmark's to make.
"""

import sys

from playtrace import APP_ROOT
from playtrace.cli import main

if __name__ == "__main__":
    sys.path[0] = str(APP_ROOT)
    from engine.bots.practised.shelf import SHELF
    from engine.lab.advice import chances
    from engine.lab.cure import confirmation
    from engine.lab.cure import search as cure
    from engine.lab.cure.candidates import variants
    from pages.parts.lab import experiments, what_if

    changes = [{"heal_cost": 2}, {"steal_on_win": True, "crystal_income": "passive"}]
    cure.first_field = lambda baseline, *_: variants(baseline, changes)
    cure.HEATS, confirmation.GAMES = ((200, 2),), 3
    chances.GAMES, what_if.GAMES, experiments.GAMES_OF_AN_IDEA = 30, 100, 100
    SHELF.effort = 15_000
    sys.exit(main())
