"""Own games written in the rule language: the bundled ones, and some that only tests know."""

import tomllib
from pathlib import Path

from engine.bots.playing import play
from engine.language.run.answers import JOINERS
from engine.replay import Replay
from engine.rulesets import bundled, game_for, resolve
from scripts.browser import ROOT
from tests.support.tabletop import rows_of


def _read(*paths):
    return {
        path.stem: resolve({"id": path.stem, **tomllib.loads(path.read_text("utf-8"))}, {}) for path in paths
    }


TEST_GAMES = _read(
    *sorted((Path(__file__).parent / "games").glob("*.toml")), ROOT / "docs/examples/noughts.toml"
)
# These are long games, which only some of the tests play.
MECHANISMS = _read(
    *(ROOT / "docs/examples" / path.name for path in sorted(ROOT.glob("scripts/benchmark/long_way/*")))
)
EXAMPLES = (
    "pig",
    "five-tricks",
    "guild-decks",
    "high-water",
    "village-work",
    "skirmish",
    "night-market",
    "mill-valley",
    "border-clans",
    "hedge-mages",
)
SCRIPTED = {name: bundled()[name] for name in EXAMPLES} | TEST_GAMES
ADDED = {
    path.stem: resolve({"id": path.stem, **tomllib.loads(path.read_text(encoding="utf-8"))}, bundled())
    for path in sorted((Path(__file__).parent / "added").glob("*.toml"))
}

# Settings for `own`. The Lions always win, and the other two houses tie.
HOUSES = {
    "do": "points += 2 if 'Lions' in house else 1",
    "can_pass": False,
    "end_after_round": 3,
    "max_players": 3,
    "piles": [{"name": "free houses"}, {"name": "house", "per": "player", "role": True}],
    "cards": [{"name": name, "copies": {"free houses": 1}} for name in ("Lions", "Mice", "Voles")],
    "triggers": [
        {
            "name": "houses",
            "when": "setup",
            "do": "for p in players:\n    move(choose(free_houses, by=p), free_houses, p.house)",
        }
    ],
}


def own(do="", **settings):
    """A game whose one action, `go`, does this."""
    tracks = [{"name": "points"}, {"name": "gold"}]
    plain = {"id": "mine", "game": "custom", "tracks": tracks, "actions": [{"name": "go", "do": do}]}
    return game_for(resolve(plain | settings, {}))


def told(game, script, players="Ada Bo"):
    game = game_for((SCRIPTED | MECHANISMS)[game]) if isinstance(game, str) else game
    tracks = [track.key for track in (*game.tracks, *game.table_tracks)]
    seats = "".join(f"{name} seat;" for name in players.split())
    return Replay.of_rows(game, rows_of(seats + script, tracks), scenes=True)


def played_both_ways(game, players=2, seed=0, styles=("random",)):
    """The outcome and the rows, having checked that the whole-game loop and single steps agree."""
    rows = []
    outcome = play(game, players, seed, rows, styles)
    assert play(game, players, seed, None, styles) == outcome
    return outcome, rows


def erased(game, rows, rng, share):
    """With that share of the dice, draws and choices unseen."""
    kept = []
    for row in rows:
        cells = dict(row.cells)
        for cell in sorted(cells.keys() & {*JOINERS, "card"}):
            joiner = JOINERS.get(cell, ";")
            parts = ["?" if rng.random() < share else part for part in cells[cell].split(joiner)]
            cells[cell] = joiner.join(parts) * (set(parts) != {"?"})
        if not (
            game.notation.all_actions[row.action].trigger and not any(cells.values()) and rng.random() < 0.5
        ):
            kept.append(
                row.model_copy(update={"cells": {cell: text for cell, text in cells.items() if text}})
            )
    return kept
