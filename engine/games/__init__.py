"""The registry. Nothing outside this folder asks which game it has."""

from engine.contract.game import AnyGame
from engine.games.crystals.bots import CrystalsBots
from engine.games.crystals.game import Crystals
from engine.games.own.bots import BY_AMOUNTS, BY_PRACTICE
from engine.games.own.game import OwnGame
from engine.games.race.bots import RaceBots
from engine.games.race.game import Race

GAMES: dict[str, type[AnyGame]] = {game.key: game for game in (Crystals, Race, OwnGame)}
# What the games' own bots are called. Nobody of such a name is taken for a tester.
BOT_STYLES = frozenset(
    style
    for mixes in (CrystalsBots.mixes, RaceBots.mixes, BY_AMOUNTS, BY_PRACTICE)
    for mix in mixes.values()
    for style in mix
)
STARTER_RULESET = "score-pad"  # what a game of one's own is made from


EXAMPLES = {
    "pig": "Dice",
    "five-tricks": "Trick-taking",
    "guild-decks": "Deck-building",
    "high-water": "Co-operative",
    "village-work": "Worker placement",
    "skirmish": "A skirmish",
}


def score_pad_settings(tracks: list[str]) -> dict[str, object]:
    """Return the ruleset of a game that is known only by the numbers that it keeps."""
    return {"game": OwnGame.key, "tracks": [{"name": name} for name in tracks]}
