"""A ruleset's rules, compiled and ready, and the table that they start from."""

import re
from functools import cached_property

from engine.language.compile.compiler import Compiler, Function
from engine.language.compile.effects import Effects, outside
from engine.language.compile.rules import Rules, held_to_limits
from engine.language.parts import kinds
from engine.language.parts.names import PIECES, Names, Script
from engine.language.parts.values import PLAYERS, Mistake
from engine.language.run.copies import among_copies
from engine.language.run.journal import Journal
from engine.language.run.knowledge import starting_piles
from engine.language.run.state import Policy, ScriptState, copy_of, new_pile
from engine.words import quote


class Program:
    """A compiled script.

    It is checked as it is made, and the bots' fast rules are compiled when first needed.
    """

    def __init__(self, script: Script) -> None:
        self.script, self.names = script, Names(script)
        self._track_kind = kinds.NUMBER if _may_have_fractions(script) else kinds.WHOLE
        self.careful = Rules(self.names, self._track_kind, careful=True)
        self._piles = starting_piles(self.names, 1)
        self._compiled_strategies(self.careful.compiler)
        self.careful.compiler.check_unused_helpers()
        self.needs_memory = script.calls("seen")
        texts = " ".join([*script.rules(), *script.strategies.values()])
        self._has_piles = bool(
            script.cards or self.does("pile") or any(name in texts for name in self.names.piles)
        )

    @cached_property
    def fast(self) -> Rules:
        return Rules(self.names, self._track_kind, careful=False)

    @cached_property
    def strategies(self) -> dict[str, Policy]:
        functions = self._compiled_strategies(self.fast.compiler)
        policies = {name: held_to_limits(function) for name, function in functions.items()}
        if self.names.has_card_tracks:
            return {name: among_copies(policy) for name, policy in policies.items()}
        return policies

    def _compiled_strategies(self, compiler: Compiler) -> dict[str, Function]:
        return {
            name: compiler.strategy(f"The strategy {quote(name)}", code)
            for name, code in self.script.strategies.items()
        }

    @cached_property
    def effects(self) -> Effects:
        rules = self.careful
        return rules.of_cards.union(
            *(outside(each.effects) for each in rules.actions), *(outside(t.effects) for t in rules.triggers)
        )

    def does(self, what: str) -> bool:
        return any(effect.what == what for effect in self.effects)

    def explain(self, error: Exception) -> Mistake | None:
        return self.careful.compiler.explain(error) or self.fast.compiler.explain(error)

    def lay_out(self, state: ScriptState) -> None:
        state.table = self.names.starts["table"].copy()
        state.on_spaces = [[start] * len(self.names.terrain.spaces) for start in self.names.starts["space"]]
        if self._has_piles:
            state.piles = [*map(copy_of, self._piles[: len(self.names.shared_piles)])]
            state.journal = Journal() if self.names.cards else None

    def seat(self, state: ScriptState) -> None:
        at, start = len(state.values), self.names.terrain.start
        state.values.append(self.names.starts["player"].copy())
        state.places.append(start[at % len(start)])
        state.players = [*state.players, PLAYERS[at]]
        if starts := self.names.starts[PIECES]:
            state.pieces.append([[start] * len(self.names.terrain.spaces) for start in starts])
        for pile in self._piles[len(self.names.shared_piles) :] if self._has_piles else ():
            cards = [card.another() for card in pile] if self.names.has_copies else pile
            state.piles.append(own := new_pile(len(state.piles), cards))
            if own.at in self.names.role_piles:
                state.note_role(at, own)


def _may_have_fractions(script: Script) -> bool:
    """Tell from the script's text whether a track might come to hold a fraction. It errs towards yes."""
    numbers = [
        script.dials,
        *((t.start, t.min, t.max) for t in script.tracks if not t.values),
        *((p.cost, p.gain) for p in script.actions),
    ]
    numbers += [(part.cost, part.gain, part.fields) for part in script.cards]
    return bool(re.search(r"(?<!/)/(?!/)|\d[.eE]|\.\d", " ".join([*script.rules(), repr(numbers)])))
