"""The app with a short search for a cure. The whole search is the benchmark's to run."""

import sys

from playtrace import APP_ROOT
from playtrace.cli import main

if __name__ == "__main__":
    sys.path[0] = str(APP_ROOT)
    from engine.lab.cure import confirmation
    from engine.lab.cure import search as cure
    from engine.rulesets import changed

    changes = [{"heal_cost": 2}, {"steal_on_win": True, "crystal_income": "passive"}]
    cure.candidates = lambda baseline: [changed(baseline, change) for change in changes]
    cure.HEATS, confirmation.GAMES = ((200, 2),), 3
    sys.exit(main())
