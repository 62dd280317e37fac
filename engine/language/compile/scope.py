"""What one rule may name and do, and what compiling it has found."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NoReturn

from engine.language.compile.effects import Effect, Effects
from engine.language.parts.kinds import Kind
from engine.language.parts.values import Mistake

# A test (`only_if`, `target`) and a strategy may only look.
Role = Literal["do", "test", "strategy"]


class Compiled(NamedTuple):
    """A piece of Python. Its text is safe to put inside any other."""

    text: str
    kind: Kind
    pile: Effect | None = None  # which one, if the text says
    unread: str = ""  # for a secret pile, its text where the rule doesn't look at its cards
    sealed: bool = False  # a strategy can never look into it
    words: Sequence[str] = ()  # if it is a named value, all that it can be


class Helper(NamedTuple):
    function: str
    parameters: list[str]
    defaults: dict[str, ast.expr]
    returns: Kind
    effects: Effects
    uses_me: bool


@dataclass
class Scope:
    role: Role
    has_me: bool
    given: Mapping[str, Kind]  # such as `target`, or a helper's parameters
    in_helper: bool = False
    own: dict[str, Kind] = field(default_factory=dict)  # the rule's own names
    inner: list[dict[str, Kind]] = field(default_factory=list)  # those of comprehensions
    read: set[str] = field(default_factory=set)
    effects: set[Effect] = field(default_factory=set)  # of the statement in hand
    lone_call: ast.AST | None = None  # the latest that is a whole statement, so that nothing reads its value
    uses_me: bool = False
    is_counted: bool = False  # it spends steps, so it needs a limit
    is_final: bool = False  # kinds are settled, so they can be held against the rule
    loops: int = 0
    asks: float = 0  # the most questions that one run can put


def refuse(node: ast.AST, problem: str) -> NoReturn:
    raise Mistake(problem, getattr(node, "lineno", 1))
