"""The registry. Nothing outside this folder asks which game it has."""

from engine.contract.game import AnyGame
from engine.games.crystals.game import Crystals
from engine.games.own.game import OwnGame
from engine.games.race.game import Race

GAMES: dict[str, type[AnyGame]] = {game.key: game for game in (Crystals, Race, OwnGame)}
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
    """The ruleset of a game that is known only by the numbers that it keeps."""
    return {"game": OwnGame.key, "tracks": [{"name": name} for name in tracks]}
