"""The compiling of expressions. Each name becomes a place in the state, so a rule can reach nothing else."""

import ast
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache

from engine.language.compile.effects import ANYONE, ME, Effect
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
from engine.language.parts.names import PIECES, Names, PileSlot, TrackSlot, identifier
from engine.language.run.operations import PEEKING
from engine.words import is_typo_of, listing, quote, suggest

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


class Expressions:
    def __init__(
        self,
        names: Names,
        scope: Scope,
        call: Callable[["Expressions", ast.Call], Compiled],
        *,
        careful: bool,
        track_kind: Kind,
    ) -> None:
        self.names, self.scope, self._call, self.careful, self.track_kind = (
            names,
            scope,
            call,
            careful,
            track_kind,
        )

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
                return self._name(node)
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

    # Names.

    def me(self, node: ast.AST, what: str) -> str:
        if not self.scope.has_me:
            refuse(
                node,
                f"This rule belongs to the table, so it has no player for {what}. Name one, as in: "
                "for p in players:",
            )
        self.scope.uses_me = True
        return "me"

    def built_in(self) -> list[str]:
        of_a_board = ["place", "spaces"] if self.names.terrain.spaces else []
        return ["me", "players", "others", "round", *of_a_board]

    def later_names(self) -> dict[str, Compiled]:
        """Return the names that came after the first release. A rule's own value of such a name stands."""
        script = self.names.script
        found = {
            "active": Compiled("active(state)", kinds.PLAYER),
            "order": Compiled("this_order(state)", list_of(kinds.PLAYER)),
        }
        if script.phases:
            found["phase"] = Compiled("this_phase(state)", kinds.TEXT, words=[p.name for p in script.phases])
        return found if script.is_own_game else {}

    def known_names(self) -> Iterable[str]:
        scope, names = self.scope, self.names
        return (
            *scope.own,
            *scope.given,
            *names.tracks,
            *names.constants,
            *names.piles,
            *self.built_in(),
            *self.later_names(),
        )

    def _name(self, node: ast.Name) -> Compiled:
        name, scope, names = node.id, self.scope, self.names
        for table in (*reversed(scope.inner), scope.own):
            if name in table:
                scope.read.add(name)
                return Compiled(f"v_{name}", table[name])
        if (track := names.tracks.get(name)) and name not in names.constants:
            return self.of_track(self.own_track(node, track), track)
        if name in names.constants:
            value, kind = names.constants[name]
            return Compiled(
                f"c_{[*names.constants].index(name)}" if isinstance(value, list) else f"({value!r})", kind
            )
        if pile := names.piles.get(name):
            return self.own_pile(node, pile)
        if name == "bonus" and name in scope.given:
            return Compiled("state.bonus", self.track_kind)
        if name in self.built_in():
            return self._built_in(node, name)
        if name == "fallen" and names.script.names_the_fallen:
            return Compiled("fallen(state)", list_of(kinds.PLAYER))
        if later := self.later_names().get(name):
            return later
        hint = (
            {
                "phase": "Give the game phases.",
                "target": "A target is known only in the do of an action or card that has one.",
                "card": "A card is known only in a card's own rules, and in after_action.",
                "action": "The action is known only in after_action.",
                "place": "Give the game a board.",
                "spaces": "Give the game a board.",
            }.get(name)
            or self._known_only_at(name)
            or suggest(name, self.known_names())
        )
        refuse(node, f"There is no name {quote(name)}. {hint}")

    def _known_only_at(self, name: str) -> str:
        whens = [when for when, moment in self.names.script.moments.items() if name in moment.gives]
        return f"It is known only with when = {listing(map(quote, whens), 'or')}." if whens else ""

    def _built_in(self, node: ast.AST, name: str) -> Compiled:
        match name:
            case "me":
                return Compiled(self.me(node, "me"), kinds.PLAYER)
            case "players":
                return Compiled("living(state)" if self.careful else "state.players", list_of(kinds.PLAYER))
            case "others":
                return Compiled(f"others(state, {self.me(node, 'others')})", list_of(kinds.PLAYER))
            case "round":
                return Compiled("this_round(state)" if self.careful else "state.round", WHOLE)
            case "place":
                return Compiled(f"state.places[{self.me(node, 'place')}.at]", self.names.space_kind)
        return Compiled("all_spaces", list_of(self.names.space_kind))

    def _check_it_needs_no_owner(self, node: ast.AST, name: str, per: str) -> None:
        if per not in ("player", "table"):
            owner = "card" if per == "card" else "place"
            refuse(
                node, f"{quote(name)} is kept for each {per}. Say whose, as in {owner}.{identifier(name)}."
            )

    def kind_held(self, track: TrackSlot) -> Kind:
        return kinds.TEXT if track.part.values else self.track_kind

    def of_track(self, text: str, track: TrackSlot) -> Compiled:
        return Compiled(text, self.kind_held(track), words=track.part.values)

    def own_track(self, node: ast.AST, track: TrackSlot) -> str:
        self._check_it_needs_no_owner(node, track.part.name, track.part.per)
        if track.part.per == "table":
            return f"state.table[{track.at}]"
        self.me(node, quote(track.part.name))
        return f"mine[{track.at}]"

    def own_pile(self, node: ast.AST, pile: PileSlot) -> Compiled:
        self._check_it_needs_no_owner(node, pile.name, pile.per)
        return self._pile(pile, f"{self.me(node, quote(pile.name))}.at" if pile.per == "player" else "", ME)

    def _pile(self, pile: PileSlot, holder: str, whose: str) -> Compiled:
        at, each = self.names.pile_at(pile, 0), len(self.names.piles_per[pile.per])
        text, effect = (
            f"state.piles[{at} + {each} * {holder}]" if holder else f"state.piles[{at}]",
            Effect("pile", pile.name, whose),
        )
        if self.scope.role == "strategy" and pile.seen_by != "all" and (pile.seen_by, whose) != ("owner", ME):
            return Compiled(f"look({text}, me)", kinds.PILE, effect, sealed=pile.seen_by == "nobody")
        if self.careful and pile.seen_by != "all":
            return Compiled(f"peek(state, {text})", kinds.PILE, effect, unread=text)
        return Compiled(text, kinds.PILE, effect)

    # Fields.

    def whose(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Name) or any(node.id in inner for inner in self.scope.inner):
            return ANYONE
        if node.id == "me":  # unless a helper has taken the name for somebody else
            return ANYONE if "me" in self.scope.own else ME
        return node.id if node.id in self.scope.own else ANYONE

    def fields(self) -> dict[Kind, dict[str, Kind]]:
        names, board = self.names, self.names.terrain.board
        held: dict[str, dict[str, Kind]] = {per: {} for per in names.tracks_per}
        for name, track in names.tracks.items():
            held[track.part.per][name] = self.kind_held(track)
        for name, pile in names.piles.items():
            held[pile.per].setdefault(name, kinds.PILE)
        place = {"place": names.space_kind} if names.terrain.spaces else {}
        where = {"number": WHOLE} if names.terrain.is_track else {"name": kinds.TEXT} if place else {}
        where |= {"row": WHOLE, "column": WHOLE} if board.rows_and_columns else {}
        return {
            kinds.PLAYER: {"seat": WHOLE, **place, **held["player"]},
            kinds.CARD: names.card_fields | held["card"],
            names.space_kind: where | held["space"] | held[PIECES],
        }

    def field_kind(self, node: ast.AST, owner: Kind, name: str) -> Kind:
        fields = self.fields()
        found = [
            table[name]
            for kind, table in fields.items()
            if name in table and (owner == kind or owner not in fields)
        ]
        if not found and (self.scope.is_final or all(name not in table for table in fields.values())):
            known = fields.get(owner) or [other for table in fields.values() for other in table]
            track = self.names.tracks.get(name)
            hint = (
                f"It is the table's, so write {name} alone."
                if track and track.part.per == "table"
                else suggest(name, known)
            )
            lacks = f"{owner.name.capitalize()} has no" if owner in fields else "Nothing has"
            refuse(node, f"{lacks} {quote(name)}. {hint}")
        if owner.item and self.scope.is_final:
            refuse(
                node,
                f"{owner.name.capitalize()} has no {quote(name)}. Take one of its items first, as in [0].",
            )
        return joined(*found)

    def ranked_by(self, node: ast.AST, owner: Kind, name: str) -> None:
        """Check a field that is named in quotes."""
        self.field_kind(node, owner, name)
        if self._pieces(owner, name):
            self.me(node, quote(name))

    def _pieces(self, owner: Kind, name: str) -> TrackSlot | None:
        """Return the track for each player and space that a field is, unless it may be a card's field."""
        track = self.names.tracks.get(name)
        may_be_a_card = name in self.names.card_fields and owner != self.names.space_kind
        return track if track and track.part.per == PIECES and not may_be_a_card else None

    def pieces_of(self, track: TrackSlot, space: Compiled, player: Compiled) -> str:
        at = space.text if space.kind == self.names.space_kind else f"a_space({space.text})"
        seat = player.text if player.kind == kinds.PLAYER else f"player({player.text})"
        return f"state.pieces[{seat}.at][{track.at}][{at}.at]"

    def acting(self, node: ast.Attribute) -> Compiled:
        return Compiled(self.me(node, f"{quote(node.attr)}. Say whose, as in s.{node.attr}[p]"), kinds.PLAYER)

    def a_player(self, node: ast.expr) -> Compiled:
        player = self(node)
        if self.scope.is_final and player.kind not in (kinds.PLAYER, ANY, kinds.FLAT, NOTHING):
            refuse(node, f"This needs a player, and gets {player.kind.name}.")
        return player

    def pieces_named(self, node: ast.expr) -> TrackSlot | None:
        """Return the track in `s.armies[p]`, or None for any other expression."""
        if isinstance(node, ast.Subscript) and isinstance(field := node.value, ast.Attribute):
            track = self.names.tracks.get(field.attr)
            is_a_list = not is_flat(
                self.names.card_fields.get(field.attr, NOTHING)
            )  # of a card, by that name
            if track and track.part.per == PIECES and not isinstance(node.slice, ast.Slice) and not is_a_list:
                return track
        return None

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
        if pieces := self._pieces(owner.kind, name):
            return self.of_track(self.pieces_of(pieces, owner, self.acting(node)), pieces)
        if owner.kind == kinds.CARD:
            return Compiled(f"{owner.text}.f_{name}", kind)
        if owner.kind == kinds.PLAYER:
            if track and per == "player":
                return self.of_track(f"state.values[{owner.text}.at][{track.at}]", track)
            if pile and pile.per == "player":
                return self._pile(pile, f"{owner.text}.at", self.whose(node.value))
            return Compiled(
                f"({owner.text}.at + 1)" if name == "seat" else f"state.places[{owner.text}.at]", kind
            )
        if owner.kind == self.names.space_kind and track and per == "space":
            return self.of_track(f"state.on_spaces[{track.at}][{owner.text}.at]", track)
        if owner.kind == self.names.space_kind and pile and pile.per == "space":
            return self._pile(pile, f"{owner.text}.at", ANYONE)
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
