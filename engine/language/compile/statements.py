"""The compiling of statements, which notes for each line what the rule might still do from there."""

import ast
from typing import NamedTuple

from engine.language.compile import effects as does
from engine.language.compile.calls import allow
from engine.language.compile.effects import ME, Effect, Effects
from engine.language.compile.expressions import Expressions, steps_in
from engine.language.compile.scope import Compiled, refuse
from engine.language.parts import kinds
from engine.language.parts.kinds import Kind, joined
from engine.language.parts.names import PIECES, TrackSlot, identifier
from engine.words import quote, suggest

_CHECK_BOUNDS = "if t > 1000000000 or t < -1000000000: bounded(t)"  # Python compares small numbers quickest
_AT_RANDOM = "return options[floor(state.random() * len(options))]"
DEEPEST_LOOPS = 12


class Line(NamedTuple):
    text: str
    source: int  # its line in the rule
    rest: Effects = frozenset()


class Statements:
    def __init__(self, x: Expressions) -> None:
        self.x, self.scope, self.names = x, x.scope, x.names
        self.returns: Kind = kinds.NOTHING
        self.assigned: dict[str, ast.AST] = {}

    def block(self, body: list[ast.stmt]) -> tuple[list[Line], Effects]:
        pieces = [self._statement(node) for node in body]
        lines: list[Line] = []
        later: Effects = frozenset()
        for own, effects in reversed(pieces):
            lines[:0] = [line._replace(rest=line.rest | later) for line in own]
            later |= effects
        return lines, later

    def _statement(self, node: ast.stmt) -> tuple[list[Line], Effects]:
        self.scope.effects = set()
        if isinstance(node, ast.If):
            return self._if(node)
        if isinstance(node, ast.For | ast.While):
            return self._loop(node)
        texts = self._simple(node)
        effects = frozenset(self.scope.effects)
        return [Line(text, node.lineno, effects) for text in texts], effects

    def _indented(self, body: list[ast.stmt]) -> tuple[list[Line], Effects]:
        lines, effects = self.block(body)
        return [line._replace(text=f" {line.text}") for line in lines], effects

    def _if(self, node: ast.If) -> tuple[list[Line], Effects]:
        chain = [node]
        while len(other := chain[-1].orelse) == 1 and isinstance(other[0], ast.If):
            chain.append(other[0])
        branches = []
        for link in chain:
            self.scope.effects = set()
            head = f"{'if' if link is node else 'elif'} {self.x(link.test).text}:"
            branches.append((head, link.lineno, frozenset(self.scope.effects), *self._indented(link.body)))
        if other:
            branches.append(("else:", other[0].lineno, frozenset(), *self._indented(other)))
        lines: list[Line] = []
        later: Effects = frozenset()
        for head, number, in_test, body, in_body in reversed(branches):
            later |= in_test | in_body
            lines[:0] = [Line(head, number, later), *body]
        return lines, later

    def _loop(self, node: ast.For | ast.While) -> tuple[list[Line], Effects]:
        scope = self.scope
        if scope.loops >= DEEPEST_LOOPS:
            refuse(node, "This is nested too deeply. Split it up, or use a helper.")
        if isinstance(node, ast.For):
            if not isinstance(node.target, ast.Name) or node.target.id not in scope.own:
                refuse(
                    node,
                    "After for, write a name of the rule's own. "
                    f"{quote(ast.unparse(node.target))} has a meaning already.",
                )
            subject = self.x.walked(node.iter, steps_in(node))
            is_passing = any(ast.unparse(line).startswith("pass_on(") for line in node.body)
            if is_passing and subject.kind == kinds.PLAYER and self.names.script.calls("pass_on"):
                refuse(node, "pass_on() passes everybody's pile at once. Take it out of this loop.")
            self._note_own(node.target.id, subject.kind)
            heads = [f"for v_{node.target.id} in {subject.text}:"]
            scope.loops += 1
        else:
            scope.loops += 1
            heads = [f"while {self.x(node.test).text}:", f" spend(state, {steps_in(node)})"]
            scope.is_counted = True
        in_head = frozenset(scope.effects)
        body, in_body = self._indented(node.body)
        scope.loops -= 1
        lines = [*(Line(head, node.lineno) for head in heads), *body]
        return [line._replace(rest=in_head | in_body) for line in lines], in_head | in_body

    def _simple(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Assign(targets=[target]):
                compiled = self.x if self._is_own(target) else self.x.unbounded
                self._check_word(target, node.value)
                return self._assign(target, compiled(node.value))
            case ast.Assign():
                value = self.x(node.value)
                shared = value._replace(text="shared")
                return [
                    f"shared = {value.text}",
                    *(text for target in node.targets for text in self._assign(target, shared)),
                ]
            case ast.AugAssign():
                return self._augment(node)
            case ast.Expr(value=ast.Call(func=ast.Name(id="prefer")) as call) if (
                self.scope.role == "strategy"
            ):
                return self._prefer(call)
            case ast.Expr(value=ast.Call()):
                self.scope.lone_call = node.value
                text = self.x(node.value).text
                return ["state.turn_ended = True" if text == "end_turn(state)" else text]
            case ast.Expr(value=ast.Constant(value=str())) | ast.Pass():
                return ["pass"]
            case ast.Expr():
                self.x(node.value)
                hint = (
                    "To set a value, write = instead of ==."
                    if isinstance(node.value, ast.Compare)
                    else "Assign it, or remove it."
                )
                refuse(node, f"This line does nothing. {hint}")
            case ast.Break() | ast.Continue():
                if not self.scope.loops:
                    refuse(node, "break and continue belong inside a loop.")
                return [ast.unparse(node)]
            case ast.Return():
                return self._return(node)
        refuse(node, "A def belongs in helpers.")

    def _check_word(self, target: ast.expr, value: ast.expr) -> None:
        field = target.value if isinstance(target, ast.Subscript) else target
        name = field.attr if isinstance(field, ast.Attribute) else ast.unparse(field)
        if not self._is_own(target) and (track := self.names.tracks.get(name)):
            self.x.check_word(value, track.part.values)

    def _return(self, node: ast.Return) -> list[str]:
        value = self.x(node.value or ast.Constant(None))
        self.returns = joined(self.returns, value.kind)
        if self.scope.role == "strategy" and not self.scope.in_helper:
            return [value.text, _AT_RANDOM] if node.value else [_AT_RANDOM]
        return [f"return {value.text}"]

    def _prefer(self, node: ast.Call) -> list[str]:
        if len(node.args) != 1 or node.keywords:
            refuse(node, "Write prefer(x), with one option or a list of them.")
        value, take = self.x(node.args[0]), "raise Preferred({})" if self.scope.in_helper else "return {}"
        self.x.check_spelling(node.args[0], self.names.words)
        if self.scope.in_helper:
            allow(self.x, node, does.PREFERS)
        if isinstance(node.args[0], ast.Constant):
            return [f"if {value.text} in options: {take.format(value.text)}"]
        self.scope.is_counted = True
        return [f"for t in prefer(state, {value.text}, options): {take.format('t')}"]

    def _augment(self, node: ast.AugAssign) -> list[str]:
        first: list[str] = []
        held: dict[str, Kind] = {}
        self.scope.inner.append(held)

        def once(owner: ast.expr) -> ast.expr:
            """Have whose track it is worked out only once, under a name that no rule can write."""
            if isinstance(owner, ast.Name):
                return owner
            value, name = self.x(owner), str(len(held))
            held[name] = value.kind
            first.append(f"v_{name} = {value.text}")
            return ast.copy_location(ast.Name(name), owner)

        target: ast.expr = node.target
        match target:
            case ast.Attribute(owner, name):
                target = ast.copy_location(ast.Attribute(once(owner), name), target)
            case ast.Subscript(ast.Attribute(owner, name) as field, player) if self.x.pieces_named(target):
                field = ast.copy_location(ast.Attribute(once(owner), name), field)
                target = ast.copy_location(ast.Subscript(field, once(player)), target)
        value = self.x.arithmetic(node, node.op, self.x(target), self.x.unbounded(node.value))
        texts = first + self._assign(
            target, self.x.bounded(node.op, value) if self._is_own(target) else value
        )
        del self.scope.inner[:]
        return texts

    def _is_own(self, target: ast.expr) -> bool:
        """Tell whether the target is one of the rule's own names.

        Any other checks its bounds as it is stored.
        """
        return isinstance(target, ast.Name) and target.id in self.scope.own

    def _note_own(self, name: str, kind: Kind) -> None:
        self.scope.own[name] = joined(self.scope.own[name], kind)
        self.scope.effects.add(Effect("name", name))

    def _assign(self, target: ast.expr, value: Compiled) -> list[str]:
        if isinstance(target, ast.Attribute):
            return self._assign_field(target, value)
        match target:
            case ast.Subscript(ast.Attribute() as field, player) if pieces := self.x.pieces_named(target):
                self.x(target)
                allow(
                    self.x, target, Effect(PIECES, pieces.at, self.x.whose(player), self.x.whose(field.value))
                )
                where = self.x.pieces_of(pieces, self.x(field.value), self.x(player))
                return self._store(target, where, pieces, value)
        if not isinstance(target, ast.Name):
            refuse(
                target,
                "Lists never change, so only a name or a field can be set. Make a new list, or use a track.",
            )
        name, x = target.id, self.x
        if name in self.scope.own:
            self.assigned.setdefault(name, target)
            self._note_own(name, value.kind)
            return [f"v_{name} = {value.text}"]
        if track := self.names.tracks.get(name):
            allow(x, target, Effect(track.part.per, track.at, ME))
            return self._store(target, x.own_track(target, track), track, value)
        if (
            name == "bonus"
            and name in self.scope.given
            and name not in {*self.names.constants, *self.names.piles}
        ):
            allow(x, target, Effect("bonus"))
            return [f"state.bonus = stored({x.as_number(target, value)}, None, None)"]
        if (
            name == "place"
            and name in x.built_in()
            and name not in {*self.names.constants, *self.names.piles}
        ):
            allow(x, target, Effect("place", 0, ME))
            return [f"{x(target).text} = as_place({value.text})"]
        if name in self.names.piles:
            refuse(
                target,
                f"{quote(name)} is a pile, which only draw() and move() change. "
                "For a value of your own, choose another name.",
            )
        refuse(target, f"{quote(name)} can't be changed. For a value of your own, choose another name.")

    def _assign_field(self, target: ast.Attribute, value: Compiled) -> list[str]:
        x, owner, track = self.x, self.x(target.value), self.names.tracks.get(target.attr)
        x.field_kind(target, owner.kind, target.attr)
        player = owner.text if owner.kind == kinds.PLAYER else f"player({owner.text})"
        if track and track.part.per == "player":
            allow(x, target, Effect("player", track.at, x.whose(target.value)))
            return self._store(target, f"state.values[{player}.at][{track.at}]", track, value)
        if track and track.part.per == "space":
            allow(x, target, Effect("space", track.at, where=x.whose(target.value)))
            space = owner.text if owner.kind == self.names.space_kind else f"a_space({owner.text})"
            return self._store(target, f"state.on_spaces[{track.at}][{space}.at]", track, value)
        if track and track.part.per == PIECES:
            allow(x, target, Effect(PIECES, track.at, ME, x.whose(target.value)))
            return self._store(target, x.pieces_of(track, owner, x.acting(target)), track, value)
        if track and track.part.per == "card":
            allow(x, target, Effect("card", track.at, x.whose(target.value)))
            return self._store(target, f"card_tracks_to_set(state, {owner.text})[{track.at}]", track, value)
        if target.attr != "place" or "place" in self.names.piles or "place" not in x.built_in():
            refuse(target, f"{quote(target.attr)} can't be changed. Only a track or a place can.")
        allow(x, target, Effect("place", 0, x.whose(target.value)))
        return [f"state.places[{player}.at] = as_place({value.text})"]

    def _store(self, node: ast.AST, where: str, track: TrackSlot, value: Compiled) -> list[str]:
        if track.part.values:
            if self.scope.is_final and value.kind in (*kinds.NUMBERS, kinds.PLAYER):
                refuse(
                    node,
                    f"{quote(track.part.name)} holds one of its values or None, and not {value.kind.name}.",
                )
            return [f"{where} = as_word({value.text}, {identifier(track.part.name)!r})"]
        if value.kind == kinds.PLAYER and self.scope.is_final:
            refuse(node, "A track holds a number. For a player, keep their seat, as in me.seat.")
        low, high = track.part.min, track.part.max
        self.x.as_number(node, value)
        if self.x.careful or value.kind != kinds.WHOLE or self.x.track_kind != kinds.WHOLE:
            return [f"{where} = stored({value.text}, {low}, {high})"]
        if (
            value.text.isdigit()
            and (low is None or int(value.text) >= low)
            and (high is None or int(value.text) <= high)
        ):
            return [f"{where} = {value.text}"]
        clamps = [
            f"if t {sign} {bound}: t = {bound}"
            for sign, bound in (("<", low), (">", high))
            if bound is not None
        ]
        return [f"t = {value.text}", _CHECK_BOUNDS, *clamps, f"{where} = t"]

    def check_all_are_read(self) -> None:
        for name, node in self.assigned.items():
            if name not in self.scope.read and name != "_" and name not in self.scope.given:
                others = [other for other in self.x.known_names() if other != name]
                hint = suggest(name, others)
                fix = hint if hint.startswith("Did") else "To keep it, declare it as a track."
                if name in self.names.script.fields_only:
                    fix = f"Say of which space, as in place.{name}."
                refuse(node, f"{quote(name)} is set but never used, and is gone when the rule ends. {fix}")
