"""The rows of Crystals, and the words that people use for them."""

from engine.contract.actions import Action
from engine.contract.counting import PLACE
from engine.contract.notation import Notation
from engine.games.crystals.cards import FULL_NAMES

_FIGHT_CELLS = {
    "target": "Defender",
    "roll": "Attacker's die",
    "target_roll": "Defender's die",
    "card": "Attacker's card",
    "target_card": "Defender's card",
    "loser": "Loser",
    "damage": "Health lost",
    "loser_health": "Loser's health after",
    "to": "Tile",
}
_FIGHT_PHRASE = (
    "{player} attacks {target}[, {roll} against {target_roll}][, and {loser} loses][ {damage} health]"
)
_ACTIONS: dict[str, Action] = {
    "move": Action(
        "Move", {"roll": "Roll", "to": "To tile"}, phrase="{player}[ rolls {roll} and] moves[ to {to}]"
    ),
    "stay": Action("Stay", {"to": "On tile"}, phrase="{player} stays[ on {to}]"),
    "fight": Action(
        "Fight", _FIGHT_CELLS, phrase=_FIGHT_PHRASE, players_in=("target", "loser"), implies="move"
    ),
    "retreat": Action("Retreat", {"to": "To tile"}, in_turn=False, phrase="{player} retreats[ to {to}]"),
    "buy": Action(
        "Buy a card", {"card": "Card"}, phrase="{player} buys a card[: {card}]", secret_cells=("card",)
    ),
    "heal": Action("Heal", phrase="{player} heals"),
    "play": Action(
        "Play a card",
        {"card": "Card", "target": "Crystal's tile, for a 7", "to": "Its new tile"},
        phrase="{player} plays a card[: {card}]",
    ),
    "crystal": Action(
        "Place a crystal",
        {"to": "Tile", "roll": "Dice"},
        needs_player=False,
        in_turn=False,
        phrase="A crystal is placed[ on {to}][ by the dice {roll}]",
    ),
    "suppose": Action(
        "Suppose a tile",
        {"to": "Tile"},
        in_turn=False,
        phrase="Suppose that {player} is on {to}",
        by_program=True,
    ),
}
_SYNONYMS: dict[str, tuple[str, ...]] = {
    "move": ("go", "walk", "run", "head", "land", "step", "arrive", "travel", "limp", "return"),
    "stay": ("wait", "sit", "remain", "pass", "rest"),
    "fight": ("attack", "battle", "challenge", "engage", "duel"),
    "retreat": ("flee",),
    "buy": ("purchase",),
    "play": ("use", "reveal"),
    "health": ("hp", "life", "health point", "hit point"),
    "energy": ("bead", "cube"),
    "crystals": ("gem",),
    "A": ("ace",),
    "J": ("jack",),
    "Q": ("queen",),
    "K": ("king",),
    "$": ("energy tile", "dollar"),
    "healing station": ("health station", "heal station", "healing tile", "heal tile", "health tile"),
}

NOTATION = Notation(
    _ACTIONS, card_titles=FULL_NAMES, observed_cells={PLACE: "Tile"}, synonyms=_SYNONYMS, seat_label="Corner"
)
