"""The compiler turns each rule into a Python function, once, and traces a failure back to its line."""

import ast
import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from engine.language.compile.calls import FUNCTIONS, LATER_FUNCTIONS, call
from engine.language.compile.effects import PREFERS, Effects, outside
from engine.language.compile.expressions import Expressions, steps_in
from engine.language.compile.scope import Helper, Role, Scope, refuse
from engine.language.compile.statements import Line, Statements
from engine.language.compile.syntax import parse
from engine.language.parts import kinds
from engine.language.parts.kinds import Kind
from engine.language.parts.names import Names
from engine.language.parts.values import Mistake
from engine.language.run import operations
from engine.language.run.cards import CardLibrary
from engine.language.run.careful_cards import CarefulLibrary
from engine.words import quote

_PASSES = 6
_OPERATIONS = (
    "spend number bounded stored too_big scan compared searched searched_deeply made added item sliced "
    "is_none is_same length span total extreme absolute times_in distinct is_same_copy backwards holds any_is"
)
_LIBRARY = (
    "player a_space as_place field look best space distance within ahead living fallen others players_on "
    "after "
    "roll dice choose choose_some draw move play prefer say end_turn extra_turn skip_turn first_player "
    "eliminate win tie lose end_game milestone late_game this_round peek "
    "as_word card_tracks card_tracks_to_set ordered connected this_phase this_order active end_phase "
    "set_order put_on_top put_under top open_top shuffle show seen pass_on"
)


class Preferred(Exception):
    """An exception that carries a strategy's choice out of a helper."""


class Source(NamedTuple):
    title: str  # such as "The action 'roll', in do"
    code: str
    lines: list[Line]


class Function(NamedTuple):
    run: Callable[..., Any]
    kind: Kind  # of what it gives
    effects: Effects
    is_counted: bool
    asks: float
    title: str
    code: str


class Compiler:
    """A compiler for one script's rules.

    Rules that are compiled as `careful` ask, tell and bear gaps. The others are for bots that play on alone.
    """

    def __init__(self, names: Names, track_kind: Kind, *, careful: bool) -> None:
        self.names, self.track_kind, self.careful = names, track_kind, careful
        self.library = CarefulLibrary(names) if careful else CardLibrary(names)
        self.sources: dict[str, Source] = {}  # by the file name in a traceback
        self._helpers: dict[tuple[str, Role], Helper] = {}
        self._in_hand: list[str] = []
        self._globals: dict[str, Any] = {
            "__builtins__": {},
            **{name: getattr(operations, name) for name in _OPERATIONS.split()},
            **{name: getattr(self.library, name) for name in _LIBRARY.split()},
            **{f"c_{at}": value for at, (value, _) in enumerate(names.constants.values())},
            **{function.__name__: function for function in (min, max, any, all, len, math.floor, Preferred)},
            "all_spaces": names.terrain.spaces,
        }
        self._definitions = self._placed("helpers", names.script.helpers, self._read_helpers)

    def _placed(self, title: str, code: str, work: Callable[[], Any]) -> Any:
        try:
            return work()
        except Mistake as mistake:
            raise (mistake if mistake.rule else Mistake(mistake.problem, mistake.line, title, code)) from None
        except (RecursionError, MemoryError, SyntaxError):
            raise Mistake("This is too long or nested too deeply. Split it up.", 1, title, code) from None

    def _read_helpers(self) -> dict[str, ast.FunctionDef]:
        found: dict[str, ast.FunctionDef] = {}
        fixed = {"me", *self.names.constants}
        for node in parse(self.names.script.helpers):
            if not isinstance(node, ast.FunctionDef):
                refuse(node, "Helpers holds only defs. Move this line into one, or into a trigger.")
            parameters = [argument.arg for argument in node.args.args]
            if node.name in found or (node.name in FUNCTIONS and node.name not in LATER_FUNCTIONS):
                refuse(node, f"There is a function called {quote(node.name)} already. Choose another name.")
            if len(set(parameters)) < len(parameters):
                refuse(node, "Two of its names are the same. Rename one.")
            if any(
                isinstance(part, ast.Call) or (isinstance(part, ast.Name) and part.id not in fixed)
                for default in node.args.defaults
                for part in ast.walk(default)
            ):
                refuse(node, "A default must be a plain number, text, a dial or me.")
            found[node.name] = node
        return found

    def check_unused_helpers(self) -> None:
        for name, node in self._definitions.items():
            if all(name != used for used, _ in self._helpers):
                calls = {ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)}
                is_for_a_strategy = (calls - self._definitions.keys()) & {"prefer", "seen"}
                self._helper("strategy" if is_for_a_strategy else "do", node, name)

    def _helper(self, role: Role, at: ast.AST, name: str) -> Helper | None:
        if (node := self._definitions.get(name)) is None:
            return None
        if name in self._in_hand:
            refuse(at, f"{name}() can't call itself, even through another helper. Use a loop.")
        if (name, role) not in self._helpers:
            self._in_hand.append(name)
            parameters = [argument.arg for argument in node.args.args]
            scope = Scope(role, True, dict.fromkeys(parameters, kinds.ANY), in_helper=True)
            first = [f"spend(state, {steps_in(node)})"]
            function = self._function("helpers", self.names.script.helpers, lambda: node.body, scope, first)
            self._globals[label := f"h_{len(self._helpers)}"] = function.run
            defaults = dict(zip(reversed(parameters), reversed(node.args.defaults), strict=False))
            self._helpers[name, role] = Helper(
                label, parameters, defaults, function.kind, outside(function.effects), scope.uses_me
            )
            self._in_hand.pop()
        return self._helpers[name, role]

    def rule(self, title: str, code: str, given: Mapping[str, Kind], *, has_me: bool = True) -> Function:
        return self._function(title, code, lambda: parse(code), Scope("do", has_me, given))

    def test(self, title: str, code: str, given: Mapping[str, Kind], *, has_me: bool = True) -> Function:
        def body() -> list[ast.stmt]:
            (node,) = parse(code, expression=True)
            assert isinstance(node, ast.Expr)
            return [ast.copy_location(ast.Return(node.value), node)]

        return self._function(title, code, body, Scope("test", has_me, given))

    def strategy(self, title: str, code: str) -> Function:
        given = {"asking": kinds.TEXT, "question": kinds.TEXT}
        return self._function(
            title, code, lambda: [*parse(code), ast.Return(lineno=1)], Scope("strategy", True, given)
        )

    def _function(
        self,
        title: str,
        code: str,
        read: Callable[[], list[ast.stmt]],
        scope: Scope,
        first: list[str] | None = None,
    ) -> Function:
        def work() -> Function:
            body = read()
            lines, effects, returns = self._lines(body, scope)
            prologue = first or []
            if not first and (steps := steps_in(ast.Module(body, []))) > 3:
                prologue, scope.is_counted = [f"spend(state, {steps})"], True
            run = self._run(Source(title, code, self._framed(scope, prologue, lines, effects)))
            return Function(run, returns, effects, scope.is_counted, scope.asks, title, code)

        function: Function = self._placed(title, code, work)
        return function

    def _lines(self, body: list[ast.stmt], scope: Scope) -> tuple[list[Line], Effects, Kind]:
        """Compile a body again and again, until the kinds of the rule's own names stand still."""
        calling = partial(call, partial(self._helper, scope.role), list(self._definitions))
        x = Expressions(self.names, scope, calling, careful=self.careful, track_kind=self.track_kind)
        tracks = self.names.tracks.keys() - self.names.script.fields_only
        declared = {*tracks, *self.names.constants, *self.names.piles}
        given = {**({"options": kinds.list_of(kinds.ANY)} if scope.role == "strategy" else {}), **scope.given}
        scope.own = {
            name: kind for name, kind in given.items() if scope.in_helper or name not in {*declared, "bonus"}
        }
        taken = {*declared, *x.built_in(), *given}
        scope.own |= {name: kinds.NOTHING for name in _assigned_in(body) if name not in taken}
        for _ in range(_PASSES):
            before = scope.own.copy()
            Statements(x).block(body)
            if scope.own == before:
                break
        else:
            scope.own = dict.fromkeys(scope.own, kinds.ANY)
        scope.is_final, scope.asks, scope.is_counted = True, 0, False
        lines, effects = (statements := Statements(x)).block(body)
        statements.check_all_are_read()
        return lines, effects, statements.returns

    def _framed(self, scope: Scope, prologue: list[str], lines: list[Line], effects: Effects) -> list[Line]:
        is_strategy, used = scope.role == "strategy", "".join(line.text for line in lines)
        parameters = ["state", "me", "options"] if is_strategy else ["state", "me"]
        parameters += [f"v_{name}" for name in scope.given if scope.in_helper or name != "bonus"]
        prologue = prologue.copy()
        if "mine[" in used:
            prologue.append("mine = state.values[me.at]")
        if "floor(random()" in used:
            prologue.append("random = state.random")
        if is_strategy and "v_options" in used and "options" not in scope.given:
            prologue.append("v_options = options")
        if PREFERS in effects and not scope.in_helper:
            inner = [line._replace(text=f" {line.text}") for line in lines]
            lines = [Line("try:", 1), *inner, Line("except Preferred as chosen: return chosen.args[0]", 1)]
        start = lines[0].source if lines else 1
        body = [*(Line(text, start, effects) for text in prologue), *lines, Line("pass", start)]
        return [
            Line(f"def run({', '.join(parameters)}):", start),
            *(line._replace(text=f" {line.text}") for line in body),
        ]

    def _run(self, source: Source) -> Callable[..., Any]:
        self.sources[file := f"<rule {len(self.sources)}>"] = source
        made: dict[str, Callable[..., Any]] = {}
        exec(compile("\n".join(line.text for line in source.lines), file, "exec"), self._globals, made)
        return made["run"]

    def frames(self, error: BaseException) -> Iterator[tuple[Source, Line, FrameType]]:
        """Yield the rules that were running when the error was raised, the outermost first."""
        trace = error.__traceback__
        while trace:
            frame = trace.tb_frame
            if frame.f_globals is self._globals:
                source = self.sources[frame.f_code.co_filename]
                yield source, source.lines[trace.tb_lineno - 1], frame
            trace = trace.tb_next

    def explain(self, error: Exception) -> Mistake | None:
        """Return the error as a mistake at its rule's line, or None if no rule was running."""
        if isinstance(error, Mistake) and error.rule:
            return error
        for source, line, _ in reversed([*self.frames(error)]):
            return Mistake(_problem_in(error), line.source, source.title, source.code)
        return None


# What Python itself may raise inside a rule.
FAILURES = (Mistake, ArithmeticError, TypeError, AttributeError, NameError, RecursionError)


def _problem_in(error: Exception) -> str:
    if isinstance(error, Mistake):
        return error.problem
    if isinstance(error, ZeroDivisionError):
        return "This divides by zero."
    if isinstance(error, AttributeError):
        return "This reads a field of None. Check for None first."
    if isinstance(error, NameError):
        _, name, *_ = str(error).split("'")
        return f"{quote(name.removeprefix('v_'))} has no value yet. Set it first."
    if isinstance(error, RecursionError):
        return "This is nested too deeply."
    if "NoneType" in str(error):
        return "This needs a value, and got None. Check for None first."
    return "These values can't be compared or combined. Check that both are numbers."


def _assigned_in(body: list[ast.stmt]) -> list[str]:
    targets = (
        target
        for statement in body
        for node in ast.walk(statement)
        if isinstance(node, ast.Assign | ast.For)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    )
    return [target.id for target in targets if isinstance(target, ast.Name)]
