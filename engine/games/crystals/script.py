"""The names and moments that Crystals gives to a designer's rules."""

from engine.games.crystals.cards import BY_BATTLE_RULE, BY_RULE, EFFECTS, JACK, SPELLINGS, Deck
from engine.games.crystals.settings import CrystalsSettings
from engine.language.parts import kinds
from engine.language.parts.declarations import AddedCard, BoardPart, CardPart, TrackPart
from engine.language.parts.names import MOMENTS, Moment, Script
from engine.words import fold, quote, repeated

BATTLE_CARD = "battle card"  # the row of one whose rule asks something
ROWS = ("move", "stay", "fight", "retreat", "buy", "heal", "play", "crystal", "suppose", BATTLE_CARD)
TRACKS = ("health", "energy", "crystals", "beads", "crystal", "closed", "place")
HEALTH, ENERGY, HELD = range(3)
CRYSTAL, CLOSED, WALL = range(3)
MOST_COPIES = 100

_OUTCOME = {"opponent": kinds.PLAYER, "damage": kinds.WHOLE}
_MOMENTS = {
    **MOMENTS,
    "lands": Moment("After a move that starts no fight"),
    "claims": Moment("On taking a crystal from the board"),
    "fight_roll": Moment(
        "Before the dice of a fight",
        gives={"opponent": kinds.PLAYER, "attacking": kinds.TRUTH, "bonus": kinds.WHOLE},
    ),
    "wins_fight": Moment("On winning a fight", gives=_OUTCOME),
    "loses_fight": Moment("On losing a fight", gives=_OUTCOME),
    "falls": Moment("On going out"),
}


def script_of(rules: CrystalsSettings) -> Script:
    added, taken = _added_cards(rules), {track.name for track in rules.add_tracks}
    of_spaces = [name for name in ("crystal", "closed", "wall") if name not in taken]
    return Script(
        [
            TrackPart(name="health", min=0, max=rules.max_health),
            TrackPart(name="energy", min=0),
            TrackPart(name="crystals", min=0, max=1000),
            *(TrackPart(name=name, min=0, max=1, per="space", chart=False) for name in of_spaces),
            *rules.add_tracks,
        ],
        rules.dials,
        rules.with_dials_told(rules.add_actions),
        [
            (added.get(name) or CardPart(name=name)).model_copy(update={"copies": {}})
            for name in dict.fromkeys([*EFFECTS, *added])
        ],
        rules.with_dials_told(rules.add_triggers),
        rules.helpers,
        rules.strategies,
        rules.max_players,
        board=BoardPart(
            grid=[rules.rows, rules.columns],
            diagonal=rules.diagonal_moves,
            zones={"energy_tiles": [*rules.energy_tiles], "healing_tiles": [*rules.healing_tiles]},
        ),
        moments=_MOMENTS,
        fields_only=frozenset(of_spaces),
        built_in_cards=frozenset(EFFECTS.keys() - added.keys()),
        spoken={"energy": "beads"},
        names_the_fallen=True,
    )


def _added_cards(rules: CrystalsSettings) -> dict[str, AddedCard]:
    names = [SPELLINGS.get(fold(card.name), card.name) for card in rules.add_cards]
    if (twice := repeated(names)) is not None:
        raise ValueError(f"Two cards are called {quote(twice)}. Rename one.")
    cards = {
        name: card.model_copy(update={"name": name})
        for name, card in zip(names, rules.with_dials_told(rules.add_cards), strict=True)
    }
    if rules.jack_effect in cards and JACK not in cards:
        cards[JACK] = cards[rules.jack_effect].model_copy(update={"name": JACK, "copies": None})
    return cards


def deck_of(rules: CrystalsSettings) -> Deck:
    copies, dealt, texts = {**rules.deck}, dict[str, int](), {**EFFECTS}
    effects: dict[str, str] = {} if rules.jack_effect == "none" else {JACK: rules.jack_effect}
    texts[JACK] = EFFECTS[effects.get(JACK, JACK)]
    for name, card in _added_cards(rules).items():
        given = copies.get(name, int(name not in EFFECTS)) if card.copies is None else card.copies
        piles = given if isinstance(given, dict) else {"deck": given}
        if piles.keys() - {"deck", "hand"} or any(number > MOST_COPIES for number in piles.values()):
            raise ValueError(f"Give {quote(name)} up to {MOST_COPIES} copies, in the deck or in each hand.")
        if card.when not in ("", "fight_roll") or card.asks:
            raise ValueError(
                f'The card {quote(name)} is played in a turn, or with when = "fight_roll" in a fight. '
                "It can have no other when, and no asks."
            )
        copies[name], effects[name] = piles.get("deck", 0), BY_BATTLE_RULE if card.when else BY_RULE
        dealt |= {name: piles["hand"]} if piles.get("hand") else {}
        texts[name] = card.text
    return Deck(copies, dealt, effects, texts, SPELLINGS | {fold(name): name for name in copies})
