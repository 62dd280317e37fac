"""The compiling of expressions."""

import ast
import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from engine.language.compile.effects import ANYONE, Effect
from engine.language.compile.naming import Naming
from engine.language.compile.scope import Compiled, Scope, refuse
from engine.language.parts import kinds
from engine.language.parts.kinds import (
    ANY,
    NOTHING,
    NUMBERS,
    TRUTH,
    WHOLE,
    Kind,
    is_flat,
    item_of,
    joined,
    list_of,
)
from engine.language.parts.limits import NODES_IN_A_STEP
from engine.language.parts.names import Names
from engine.language.run.operations import PEEKING
from engine.words import is_typo_of, quote, suggest

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "==",
    ast.IsNot: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_SMALL_DICE = re.compile(r"(?:[-+() ]|\d{1,6}\b|floor\(random\(\) \*)*")  # and constants, added up
_NO_NUMBERS = (kinds.TEXT, kinds.CARD, kinds.PLAYER, kinds.SPACE)


def steps_in(node: ast.AST) -> int:
    return 1 + sum(1 for _ in ast.walk(node)) // NODES_IN_A_STEP


class Expressions(Naming):
    def __init__(
        self,
        names: Names,
        scope: Scope,
        call: Callable[["Expressions", ast.Call], Compiled],
        *,
        careful: bool,
        track_kind: Kind,
    ) -> None:
        super().__init__(names, scope, careful=careful, track_kind=track_kind)
        self._call = call

    def __call__(self, node: ast.expr) -> Compiled:
        compiled = self.unbounded(node)
        return self.bounded(node.op, compiled) if isinstance(node, ast.BinOp) else compiled

    def bounded(self, sign: ast.operator, result: Compiled) -> Compiled:
        is_sum = result.kind in NUMBERS and isinstance(sign, ast.Add | ast.Sub | ast.FloorDiv)
        may_grow = is_sum and not _SMALL_DICE.fullmatch(result.text)
        return result._replace(text=f"bounded({result.text})") if may_grow else result

    def unbounded(self, node: ast.expr) -> Compiled:
        """Compile an expression with no check of its size, for a number that is compared or stored."""
        match node:
            case ast.Constant(value=value):
                return Compiled(repr(value), kinds.kind_of(value))
            case ast.Name():
                return self.name(node)
            case ast.Attribute():
                return self._field(node)
            case ast.Call():
                return self._call(self, node)
            case ast.BinOp():
                return self.arithmetic(node, node.op, self.unbounded(node.left), self.unbounded(node.right))
            case ast.UnaryOp(op=ast.Not()):
                return Compiled(f"(not {self(node.operand).text})", TRUTH)
            case ast.UnaryOp():
                sign = ast.Sub() if isinstance(node.op, ast.USub) else ast.Add()
                return self.arithmetic(node, sign, Compiled("0", WHOLE), self.unbounded(node.operand))
            case ast.BoolOp():
                parts, word = [*map(self, node.values)], " and " if isinstance(node.op, ast.And) else " or "
                return Compiled(
                    f"({word.join(part.text for part in parts)})", joined(*(p.kind for p in parts))
                )
            case ast.IfExp():
                test, one, other = map(self, (node.test, node.body, node.orelse))
                return Compiled(
                    f"({one.text} if {test.text} else {other.text})", joined(one.kind, other.kind)
                )
            case ast.Compare():
                return self._comparison(node)
            case ast.List():
                parts = [*map(self, node.elts)]
                return self._made(
                    f"[{', '.join(part.text for part in parts)}]", joined(*(p.kind for p in parts))
                )
            case ast.Subscript():
                return self._subscript(node)
            case ast.ListComp() | ast.GeneratorExp():
                text, kind = self.comprehension(node)
                return self._made(f"[{text}]", kind, may_be_long=len(node.generators) > 1)
        refuse(node, "This piece of Python is not part of the rule language.")

    def counted(self, text: str, kind: Kind) -> Compiled:
        self.scope.is_counted = True
        return Compiled(text, kind)

    def _made(self, text: str, item: Kind, *, may_be_long: bool = False) -> Compiled:
        if is_flat(item) and not may_be_long:
            return Compiled(text, list_of(item))
        return self.counted(f"made(state, {text}, {not is_flat(item)})", list_of(item))

    def a_player(self, node: ast.expr) -> Compiled:
        player = self(node)
        if self.scope.is_final and player.kind not in (kinds.PLAYER, ANY, kinds.FLAT, NOTHING):
            refuse(node, f"This needs a player, and gets {player.kind.name}.")
        return player

    def _field(self, node: ast.Attribute) -> Compiled:
        owner, name = self(node.value), node.attr
        kind, track, pile = (
            self.field_kind(node, owner.kind, name),
            self.names.tracks.get(name),
            self.names.piles.get(name),
        )
        per = track.part.per if track else ""
        if track and per == "card" and owner.kind not in (kinds.PLAYER, self.names.space_kind):
            return self.of_track(f"card_tracks(state, {owner.text})[{track.at}]", track)
        if pieces := self.pieces(owner.kind, name):
            return self.of_track(self.pieces_of(pieces, owner, self.acting(node)), pieces)
        if owner.kind == kinds.CARD:
            return Compiled(f"{owner.text}.f_{name}", kind)
        if owner.kind == kinds.PLAYER:
            if track and per == "player":
                return self.of_track(f"state.values[{owner.text}.at][{track.at}]", track)
            if pile and pile.per == "player":
                return self.pile(pile, f"{owner.text}.at", self.whose(node.value))
            return Compiled(
                f"({owner.text}.at + 1)" if name == "seat" else f"state.places[{owner.text}.at]", kind
            )
        if owner.kind == self.names.space_kind and track and per == "space":
            return self.of_track(f"state.on_spaces[{track.at}][{owner.text}.at]", track)
        if owner.kind == self.names.space_kind and pile and pile.per == "space":
            found = self.pile(pile, f"{owner.text}.at", ANYONE)
            return found._replace(pile=Effect("pile", pile.name, where=self.whose(node.value)))
        if owner.kind == self.names.space_kind and name in ("number", "row", "column"):
            return Compiled(f"{owner.text}.{'at' if name == 'number' else name}", kind)
        is_strategy = self.scope.role == "strategy"
        effect = Effect("pile", pile.name, self.whose(node.value)) if pile and kind == kinds.PILE else None
        return Compiled(f"field(state, {owner.text}, {name!r}, me, {is_strategy})", kind, effect)

    # Operations.

    def as_number(self, node: ast.AST, value: Compiled) -> str:
        if value.kind in NUMBERS:
            return value.text
        if self.scope.is_final and (value.kind in _NO_NUMBERS or value.kind.item):
            refuse(node, f"This needs a number, and gets {value.kind.name}.")
        return f"number({value.text})"

    def arithmetic(self, node: ast.AST, sign: ast.operator, left: Compiled, right: Compiled) -> Compiled:
        if isinstance(sign, ast.Add) and not (is_flat(left.kind) or is_flat(right.kind)):
            for side in (left, right):
                self.check_items(node, side)
            items = joined(item_of(left.kind), item_of(right.kind))
            return self.counted(
                f"added(state, {left.text}, {right.text})",
                list_of(items) if left.kind.item or right.kind.item else ANY,
            )
        if isinstance(sign, ast.Add) and NOTHING in (left.kind, right.kind) and not self.scope.is_final:
            return Compiled("None", NOTHING)  # a later pass will know
        is_whole = not isinstance(sign, ast.Div) and {left.kind, right.kind} <= {
            WHOLE,
            TRUTH,
            kinds.NUMBERED_SPACE,
            NOTHING,
        }
        text = f"({self.as_number(node, left)} {_SIGNS[type(sign)]} {self.as_number(node, right)})"
        may_leap = isinstance(sign, ast.Mult | ast.Div) or (isinstance(sign, ast.FloorDiv) and not is_whole)
        return Compiled(f"bounded{text}" if may_leap else text, WHOLE if is_whole else kinds.NUMBER)

    def check_items(self, node: ast.AST, value: Compiled) -> str:
        if value.sealed:
            refuse(node, PEEKING)
        if self.scope.is_final and is_flat(value.kind) and value.kind not in (NOTHING, kinds.FLAT):
            refuse(node, f"This needs a list, and gets {value.kind.name}.")
        return value.text

    def walked(self, node: ast.expr, each: int) -> Compiled:
        """Compile the subject of a loop, each turn of which costs `each` steps."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id == "range":
            value = self(node)
            if value.text.startswith("span(state, 0,"):
                return self.counted(value.text.replace("0", str(each), 1), WHOLE)
        value = self(node)
        return self.counted(f"scan(state, {self.check_items(node, value)}, {each})", item_of(value.kind))

    def comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> tuple[str, Kind]:
        clauses, scope = [], self.scope
        own: dict[str, Kind] = {}
        scope.inner.append(own)
        scope.loops += 1
        for clause in node.generators:
            if not isinstance(clause.target, ast.Name):
                refuse(node, "After for, write one plain name.")
            subject = self.walked(clause.iter, steps_in(node))
            if clause.target.id in own.keys() - {"_"}:
                refuse(node, f"{quote(clause.target.id)} is used for two loops here. Rename one.")
            own[clause.target.id] = ANY if clause.target.id == "_" else subject.kind
            clauses += [
                f"for v_{clause.target.id} in {subject.text}",
                *(f"if {self(test).text}" for test in clause.ifs),
            ]
        item = self(node.elt)
        scope.inner.pop()
        scope.loops -= 1
        return f"{item.text} {' '.join(clauses)}", item.kind

    def _subscript(self, node: ast.Subscript) -> Compiled:
        if (track := self.pieces_named(node)) and isinstance(node.value, ast.Attribute):
            self.field_kind(node, (space := self(node.value.value)).kind, node.value.attr)
            return self.of_track(self.pieces_of(track, space, self.a_player(node.slice)), track)
        value = self(node.value)
        items = self.check_items(node, value)
        if isinstance(node.slice, ast.Slice):
            bounds = (
                self(bound).text if bound else "None"
                for bound in (node.slice.lower, node.slice.upper, node.slice.step)
            )
            return self.counted(f"sliced(state, {items}, {', '.join(bounds)})", list_of(item_of(value.kind)))
        return self.counted(f"item(state, {items}, {self(node.slice).text})", item_of(value.kind))

    def _comparison(self, node: ast.Compare) -> Compiled:
        nodes = [node.left, *node.comparators]
        sides = [*map(self.unbounded, nodes)]
        if isinstance(node.ops[0], ast.Is | ast.IsNot) and [side.text for side in sides[1:]] == ["None"]:
            test = f"is_none({sides[0].text})" if self.careful else f"({sides[0].text} is None)"
            return Compiled(test if isinstance(node.ops[0], ast.Is) else f"(not {test})", TRUTH)
        if (
            isinstance(node.ops[0], ast.Is | ast.IsNot)
            and len(sides) == 2
            and (same := self._sameness(sides))
        ):
            negation = "not " if isinstance(node.ops[0], ast.IsNot) else ""
            return self.counted(f"({negation}{same}(state, {sides[0].text}, {sides[1].text}))", TRUTH)
        is_a_search = (
            len(sides) == 2 and isinstance(node.ops[0], ast.In | ast.NotIn) and is_flat(sides[0].kind)
        )
        if self.careful and is_a_search and (sides[1].kind == ANY or item_of(sides[1].kind) == kinds.CARD):
            self._check_name(nodes[0], item_of(sides[1].kind))
            test = f"holds(state, {sides[0].text}, {self.check_items(node, sides[1])})"
            return self.counted(test if isinstance(node.ops[0], ast.In) else f"(not {test})", TRUTH)
        text = self._side(node, sides[0], sides[1])
        for at, sign in enumerate(node.ops, 1):
            left, right = sides[at - 1 : at + 1]
            self.check_word(nodes[at], left.words)
            self.check_word(nodes[at - 1], right.words)
            if isinstance(sign, ast.In | ast.NotIn):
                self._check_name(nodes[at - 1], item_of(right.kind))
                if is_flat(left.kind) and isinstance(nodes[at], ast.List):
                    shown = right.text
                else:
                    search = "searched" if is_flat(left.kind) else "searched_deeply"
                    shown = self.counted(f"{search}(state, {self.check_items(node, right)})", TRUTH).text
            else:
                self._check_name(nodes[at - 1], right.kind)
                self._check_name(nodes[at], left.kind)
                shown = self._side(node, right, left if at == len(node.ops) else right)
            text += f" {_SIGNS[type(sign)]} {shown}"
        return Compiled(f"({text})", TRUTH)

    def _sameness(self, sides: list[Compiled]) -> str:
        """Return the function that works out `is`, or nothing where it means the same as `==`."""
        may_be_cards = all(side.kind in (kinds.CARD, kinds.FLAT, ANY) for side in sides)
        if may_be_cards and self.names.tells_copies_apart:
            return "is_same_copy"
        return "" if any(is_flat(side.kind) for side in sides) else "is_same"

    def check_word(self, node: ast.expr, words: Sequence[str]) -> None:
        """Refuse text in quotes that a named value can never be."""
        for each in node.elts if isinstance(node, ast.List) else [node]:
            if words and isinstance(each, ast.Constant) and each.value not in (*words, None):
                refuse(each, f"This can never be {quote(str(each.value))}. {suggest(str(each.value), words)}")

    def _side(self, node: ast.AST, side: Compiled, other: Compiled) -> str:
        if is_flat(side.kind) or is_flat(other.kind):
            return side.text
        return self.counted(f"compared(state, {self.check_items(node, side)})", side.kind).text

    def _check_name(self, node: ast.expr, kind: Kind) -> None:
        if kind in (kinds.CARD, kinds.SPACE):
            self.check_spelling(node, self.names.cards if kind == kinds.CARD else self.names.terrain.spaces)

    def check_spelling(self, node: ast.expr, known: Collection[str]) -> None:
        """Refuse quoted text that nearly matches a known name.

        Only a near miss is refused, since a version may leave out a card that its rules mention.
        """
        text = node.value if isinstance(node, ast.Constant) else None
        is_due = self.careful and self.scope.is_final  # once is enough, and there may be a thousand names
        if (
            is_due
            and isinstance(text, str)
            and text not in known
            and (name := _near_miss(text, tuple(known)))
        ):
            refuse(node, f"Nothing is called {quote(text)}. Did you mean {quote(name)}?")


@lru_cache(maxsize=256)
def _near_miss(text: str, known: tuple[str, ...]) -> str:
    folded, is_word = text.casefold(), len(text) > 3 and text.isalpha()
    names = map(str, known)
    return next(
        (name for name in names if name.casefold() == folded or (is_word and is_typo_of(text, name))), ""
    )
