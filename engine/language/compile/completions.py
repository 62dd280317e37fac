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
    entries |= {name: words for name, words in (board | given | _BUILT_IN).items() if name not in entries}
    entries |= {f"{name}(": f"{name}({function.signature})" for name, function in FUNCTIONS.items()}
    return [
        *entries.items(),
        *_KEYS.items(),
        *((when, f"a when: {m.words.lower()}") for when, m in names.script.moments.items()),
    ]
