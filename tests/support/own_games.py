"""Own games written in the rule language: the bundled ones, and some that only tests know."""

import tomllib
from pathlib import Path

from engine.replay import Replay
from engine.rulesets import bundled, game_for, resolve
from scripts.browser import ROOT
from tests.support.tabletop import rows_of

TEST_GAMES = {
    path.stem: resolve({"id": path.stem, **tomllib.loads(path.read_text(encoding="utf-8"))}, {})
    for path in [
        *sorted((Path(__file__).parent / "games").glob("*.toml")),
        ROOT / "docs/examples/noughts.toml",
    ]
}
EXAMPLES = ("pig", "five-tricks", "guild-decks", "high-water", "village-work", "skirmish")
SCRIPTED = {name: bundled()[name] for name in EXAMPLES} | TEST_GAMES


def own(do="", **settings):
    """A game whose one action, `go`, does this."""
    tracks = [{"name": "points"}, {"name": "gold"}]
    plain = {"id": "mine", "game": "custom", "tracks": tracks, "actions": [{"name": "go", "do": do}]}
    return game_for(resolve(plain | settings, {}))


def told(game, script, players="Ada Bo"):
    game = game_for(SCRIPTED[game]) if isinstance(game, str) else game
    tracks = [track.key for track in (*game.tracks, *game.table_tracks)]
    seats = "".join(f"{name} seat;" for name in players.split())
    return Replay.of_rows(game, rows_of(seats + script, tracks), scenes=True)
