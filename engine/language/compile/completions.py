"""The names that a script's rules may use, each with a few words, for an editor to offer."""

from engine.language.compile.calls import FUNCTIONS
from engine.language.parts.names import Names

_BUILT_IN = {
    "me": "the acting player",
    "players": "all who are still in",
    "others": "the players but me",
    "round": "0 during set-up",
    "target": "what this action chose",
    "card": "the card being played",
    "action": "in after_action: its name",
    "options": "in a strategy: what may be chosen",
    "asking": 'in a strategy: "action", or the rule that asks',
    "question": "in a strategy: that call's ask",
    "seat": "of a player, from 1",
}
_KEYS = {
    "only_if": "when it is legal",
    "when": "of a trigger",
    "copies": "of a card",
    "free": "it uses up no action",
    "after": "of a trigger: the action that it follows",
}
_OF_AN_OWN_GAME = {
    "active": "the player whose turn it is",
    "order": "this round's players, in the order of their turns",
    "phase": "the present phase; of an action or card: when it is legal",
    "phases": "a setting: the parts of a turn, in order",
    "can_pass": "a setting, also of a phase",
    "together": "all who are asked choose at once",
    "per": "of a track or pile: who has one",
    "values": "of a track: the words that it may hold",
    "chart": "of a track or pile: false hides it",
    "hexes": "of the board: [rows, columns]",
    "grows": "of the board: it is drawn only as far as it is in use",
}
_OF_A_GAME_WITH_CARDS = {
    "while_in": "of a card: the pile in which its then runs",
    "then": "of a card: what it does while it stays in play",
    "on_any_turn": "of a card: its then runs in the others' turns too",
    "played_to": "a setting, also of a card: where it lands",
    "play_any_card": "a setting: a card with no rule can be played",
    "cards_from": "the name of the spreadsheet that lists the cards",
    "remove_cards": "in a variant: the cards to take out",
    "remove_actions": "in a variant: the actions to take out",
    "remove_triggers": "in a variant: the triggers to take out",
}


def completions(names: Names) -> list[tuple[str, str]]:
    board = {"place": "where the player stands", "spaces": "every space"} if names.terrain.spaces else {}
    given = {name: f"in {when}" for when, moment in names.script.moments.items() for name in moment.gives}
    given |= {"fallen": "all who are out"} if names.script.names_the_fallen else {}
    entries = {
        **{
            name: f"a track of {'the' if slot.part.per == 'table' else 'each'} {slot.part.per}"
            for name, slot in names.tracks.items()
        },
        **{name: "a dial" if name in names.script.dials else "a zone" for name in names.constants},
        **{
            name: f"a pile of {'the' if pile.per == 'table' else 'each'} {pile.per}"
            for name, pile in names.piles.items()
        },
        **dict.fromkeys(names.card_fields, "a card's field"),
    }
    others = board | given | _BUILT_IN | _KEYS
    if names.script.is_own_game:
        others |= _OF_AN_OWN_GAME
    if names.script.is_own_game and names.cards:
        others |= _OF_A_GAME_WITH_CARDS
    entries |= {name: words for name, words in others.items() if name not in entries}
    entries |= {f"{name}(": f"{name}({function.signature})" for name, function in FUNCTIONS.items()}
    return [
        *entries.items(),
        *((when, f"a when: {m.words.lower()}") for when, m in names.script.moments.items()),
    ]
