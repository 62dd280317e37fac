"""The functions that a rule may call: their arguments, their effects, and what each compiles to."""

import ast
import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.language.compile import effects as does
from engine.language.compile.effects import ANYONE, ASKING, Effect
from engine.language.compile.expressions import Expressions
from engine.language.compile.scope import Compiled, Helper, refuse
from engine.language.parts import kinds
from engine.language.parts.kinds import NOTHING, TRUTH, WHOLE, Kind, item_of, joined, list_of
from engine.language.parts.names import identifier
from engine.language.parts.values import Mistake
from engine.words import listing, quote, suggest


class Function(NamedTuple):
    signature: str  # as the manual writes it
    python: str  # with its arguments in braces
    gives: Kind | str = NOTHING  # or the argument whose "item", "items" or "space" it gives
    effects: tuple[Effect, ...] = ()
    walks: str = ""  # the argument that must be a list


_ANY_PILE = Effect("pile", ANYONE)
FUNCTIONS = {
    "roll": Function("sides", "roll(state, {sides})", "face", (does.ROLLS,)),
    "dice": Function("count, sides", "dice(state, {count}, {sides})", "faces", (does.ROLLS,)),
    "draw": Function(
        "source=deck, to=hand", "draw(state, {source}, {to}, me, {is_read})", kinds.CARD, (does.DRAWS,)
    ),
    "choose": Function(
        'options, by=me, ask=""', "choose(state, {options}, {by}, {ask})", "item", (does.CHOOSES,), "options"
    ),
    "choose_some": Function(
        'items, fewest=0, most=None, by=me, ask=""',
        "choose_some(state, {items}, {fewest}, {most}, {by}, {ask})",
        "items",
        (does.CHOOSES,),
        "items",
    ),
    "move": Function("cards, source, to", "move(state, {cards}, {source}, {to})"),
    "put_on_top": Function("cards, source, to", "put_on_top(state, {cards}, {source}, {to})"),
    "put_under": Function("cards, source, to", "put_under(state, {cards}, {source}, {to})"),
    "top": Function("pile, n=1", "top(state, {pile}, {n})", list_of(kinds.CARD)),
    "shuffle": Function("pile", "shuffle(state, {pile})"),
    "show": Function("cards, to", "show(state, {cards}, {to})", NOTHING, (does.SAYS,)),
    "seen": Function("pile", "seen(state, {pile}, me)", list_of(kinds.CARD)),
    "pass_on": Function("pile, seats=1", "pass_on(state, {pile}, {seats})"),
    "play": Function("card", "play(state, {me}, {card})", NOTHING, (does.PLAYS,)),
    "space": Function("name, column=None", "space({name}, {column})", "space"),
    "distance": Function("a, b", "distance({a}, {b})", WHOLE),
    "within": Function("a, n", "within(state, {a}, {n})", "spaces"),
    "connected": Function("start, among", "connected(state, {start}, {among})", "spaces", (), "among"),
    "ahead": Function("a, n", "ahead({a}, {n})", "space"),
    "players_on": Function("a", "players_on(state, {a})", list_of(kinds.PLAYER)),
    "after": Function("p", "after(state, {p})", kinds.PLAYER),
    "most": Function(
        "items, field", "best(state, max, {items}, {field}, me, {is_strategy})", "items", (), "items"
    ),
    "least": Function(
        "items, field", "best(state, min, {items}, {field}, me, {is_strategy})", "items", (), "items"
    ),
    "count": Function("items, x", "times_in(state, {items}, {x})", WHOLE, (), "items"),
    "distinct": Function("items", "distinct(state, {items})", "items", (), "items"),
    "len": Function("items", "length({items})", WHOLE),
    "sum": Function("items", "total(state, {items})", "sum", (), "items"),
    "min": Function("items, default=None", "", "item", (), "items"),
    "max": Function("items, default=None", "", "item", (), "items"),
    "abs": Function("x", "absolute({x})", "x"),
    "any": Function("items", "any(scan(state, {items}))", TRUTH, (), "items"),
    "all": Function("items", "all(scan(state, {items}))", TRUTH, (), "items"),
    "sorted": Function(
        "items, reverse=False, by=None",
        "ordered(state, {items}, {reverse}, {by}, me, {is_strategy})",
        "items",
        (),
        "items",
    ),
    "reversed": Function("items", "backwards(state, {items})", "items", (), "items"),
    "range": Function("start, end=None, step=None", "", list_of(WHOLE)),
    "end_turn": Function("", "end_turn(state)", NOTHING, (does.ENDS_TURN,)),
    "end_phase": Function("", "end_phase(state)", NOTHING, (does.ENDS_PHASE, does.ENDS_TURN)),
    "extra_turn": Function("", "extra_turn(state, {me})", NOTHING, (does.GIVES_TURN,)),
    "skip_turn": Function("p", "skip_turn(state, {p})"),
    "first_player": Function("p", "first_player(state, {p})", NOTHING, (does.SETS_FIRST,)),
    "set_order": Function("players", "set_order(state, {players})", NOTHING, (does.SETS_ORDER,), "players"),
    "eliminate": Function("p", "eliminate(state, {p})"),
    "win": Function("p", "win(state, {p})", NOTHING, (does.ENDS_GAME, does.NAMES_WINNER, does.NAMES_RESULT)),
    "tie": Function("players", "tie(state, {players})", NOTHING, (does.ENDS_GAME, does.NAMES_RESULT)),
    "lose": Function("", "lose(state)", NOTHING, (does.ENDS_GAME, does.NAMES_RESULT)),
    "end_game": Function("", "end_game(state)", NOTHING, (does.ENDS_GAME,)),
    "milestone": Function("", "milestone(state)", NOTHING, (does.MILESTONE,)),
    "late_game": Function("", "late_game(state)", NOTHING, (does.LATE_GAME,)),
    "say": Function("words", "", NOTHING, (does.SAYS,)),
    "prefer": Function("x", ""),
}
_NEED_A_BOARD = ("space", "distance", "within", "connected", "ahead", "players_on")
_MOVING = ("draw", "move", "put_on_top", "put_under")
_OF_OWN_GAMES = (
    "put_on_top",
    "put_under",
    "top",
    "shuffle",
    "show",
    "seen",
    "pass_on",
    "end_phase",
    "set_order",
)
# These came after the first release, so a ruleset may have a helper of such a name, which then stands.
LATER_FUNCTIONS = (*_OF_OWN_GAMES, "connected", "reversed")
_FREE = (
    "len",
    "abs",
    "space",
    "distance",
    "ahead",
    "after",
    "say",
    "end_turn",
    "win",
    "tie",
    "lose",
    "end_game",
)
_LOOKS_ONLY = {
    "test": "only_if and target may only look, and can't change or ask anything. Move this into do.",
    "strategy": "A strategy may only look and prefer(), and can't change or ask anything.",
}


def allow(x: Expressions, node: ast.AST, *effects: Effect) -> None:
    if x.scope.role != "do" and any(effect != does.PREFERS for effect in effects):
        refuse(node, _LOOKS_ONLY[x.scope.role])
    x.scope.effects.update(effects)
    if not ASKING.isdisjoint(effects):
        x.scope.asks += math.inf if x.scope.loops or does.PLAYS in effects else 1


def call(
    helper_called: Callable[[ast.Call, str], Helper | None],
    helpers: list[str],
    x: Expressions,
    node: ast.Call,
) -> Compiled:
    if not isinstance(node.func, ast.Name):
        refuse(
            node,
            "Only the listed functions and helpers can be called, and lists never change. "
            "For a longer list, write a = a + [b].",
        )
    name = node.func.id
    if helper := helper_called(node, name):
        return _helper(x, node, name, helper)
    if name not in FUNCTIONS:
        refuse(node, f"There is no function {quote(name)}. {suggest(name, [*helpers, *FUNCTIONS])}")
    if name in _NEED_A_BOARD and not x.names.terrain.spaces:
        refuse(node, f"{name}() needs a board. Give the game one.")
    if name == "ahead" and not x.names.terrain.is_track:
        refuse(node, "ahead() needs a board that is a line or a loop.")
    if name in _OF_OWN_GAMES and not x.names.script.is_own_game:
        refuse(
            node, f"{name}() works only in a game of your own, and not in rules that are added to this one."
        )
    if name == "end_phase" and not x.names.script.phases:
        refuse(node, "end_phase() needs phases. Give the game some, or use end_turn().")
    if (
        name == "pass_on"
        and node.args
        and (pile := ast.unparse(node.args[0]).rpartition(".")[2]) in x.names.piles
    ):
        refuse(node, f'pass_on() passes everybody\'s pile at once. Name it in quotes: pass_on("{pile}").')
    if name == "seen" and x.scope.role != "strategy":
        refuse(node, "seen() is for strategies. A rule can read any pile as it is.")
    if name == "prefer":
        refuse(node, "prefer() stands on a line of its own, and only in a strategy.")
    allow(x, node, *FUNCTIONS[name].effects)
    return _special(x, node, name) or _plain(x, node, name, FUNCTIONS[name])


def _bound(
    node: ast.Call, name: str, parameters: list[str], defaults: Mapping[str, ast.expr], signature: str = ""
) -> dict[str, ast.expr]:
    usage = f"Write {name}({signature or ', '.join(parameters)})."
    given = dict(zip(parameters, node.args, strict=False))
    if len(node.args) > len(parameters):
        refuse(node, f"{name}() is given too much. {usage}")
    for keyword in node.keywords:
        if keyword.arg not in parameters or keyword.arg in given:
            fix = (
                'Use most(items, "health"), least() or sorted(items, by="health").'
                if keyword.arg == "key"
                else usage
            )
            refuse(node, f"{name}() can't take {keyword.arg}= here. {fix}")
        given[keyword.arg] = keyword.value
    if lacking := [parameter for parameter in parameters if parameter not in {*given, *defaults}]:
        refuse(node, f"{name}() needs {listing(lacking)}. {usage}")
    return {parameter: given.get(parameter) or defaults[parameter] for parameter in parameters}


def _helper(x: Expressions, node: ast.Call, name: str, helper: Helper) -> Compiled:
    if helper.uses_me:
        x.me(node, f"{name}(), which uses me")
    allow(x, node, *helper.effects)
    x.scope.asks += math.inf if helper.effects & ASKING else 0
    arguments = [
        (_helpers_default(x, node, value) if value is helper.defaults.get(key) else x(value)).text
        for key, value in _bound(node, name, helper.parameters, helper.defaults).items()
    ]
    options = ["options"] if x.scope.role == "strategy" else []
    return x.counted(f"{helper.function}({', '.join(['state', 'me', *options, *arguments])})", helper.returns)


def _helpers_default(x: Expressions, call: ast.Call, default: ast.expr) -> Compiled:
    """Compile a helper's default value.

    It is worked out at the call, but must not see the caller's own names.
    """
    scope, own, inner = x.scope, x.scope.own, x.scope.inner
    scope.own, scope.inner = {}, []
    try:
        return x(default)
    except Mistake as mistake:
        refuse(call, mistake.problem)
    finally:
        scope.own, scope.inner = own, inner


def _special(x: Expressions, node: ast.Call, name: str) -> Compiled | None:
    """Compile a call that takes any number of arguments or has a short cut, or return None for any other."""
    plain, first = not node.keywords, node.args[0] if node.args else None
    if name == "say" and plain:
        return Compiled(f"say(state, {', '.join(x(argument).text for argument in node.args)})", NOTHING)
    if name == "range":
        if not plain or not 1 <= len(node.args) <= 3:
            refuse(node, "Write range(end), range(start, end) or range(start, end, step).")
        return x.counted(
            f"span(state, 0, {', '.join(x(argument).text for argument in node.args)})", list_of(WHOLE)
        )
    if name in ("min", "max"):
        return _extreme(x, node, name)
    if not plain or len(node.args) != 1:
        return None
    if name in ("any", "all") and isinstance(first, ast.GeneratorExp):
        return _any_or_all(x, name, first)
    if (
        name == "roll"
        and not x.careful
        and isinstance(first, ast.Constant)
        and type(first.value) is int
        and first.value > 0
    ):
        return Compiled(f"(floor(random() * {first.value}) + 1)", WHOLE)
    return None


def _any_or_all(x: Expressions, name: str, tests: ast.GeneratorExp) -> Compiled:
    # A call may have an effect, so that it matters how many of the items are reached.
    if not x.careful or any(isinstance(part, ast.Call) for part in ast.walk(tests)):
        return Compiled(f"{name}({x.comprehension(tests)[0]})", TRUTH)
    wanted = name == "any"
    if isinstance(tests.elt, ast.UnaryOp) and isinstance(tests.elt.op, ast.Not):  # it would decide at once
        tests = ast.copy_location(ast.GeneratorExp(tests.elt.operand, tests.generators), tests)
        wanted = not wanted
    found = f"any_is({wanted}, ({x.comprehension(tests)[0]}))"
    return Compiled(found if name == "any" else f"(not {found})", TRUTH)


def _extreme(x: Expressions, node: ast.Call, name: str) -> Compiled:
    if len(node.args) > 1 and not node.keywords:
        parts = [*map(x, node.args)]
        kind, texts = joined(*(part.kind for part in parts)), ", ".join(part.text for part in parts)
        if kind in kinds.NUMBERS and not x.careful:
            return Compiled(f"{name}({texts})", kind)
        return x.counted(f"extreme(state, {name}, [{texts}])", kind)
    absent = ast.Constant(None)
    given = _bound(node, name, ["items", "default"], {"default": absent}, FUNCTIONS[name].signature)
    items, default = x(given["items"]), x(given["default"])
    rest = "" if given["default"] is absent else f", {default.text}"
    return x.counted(
        f"extreme(state, {name}, {x.check_items(node, items)}{rest})",
        joined(item_of(items.kind), default.kind),
    )


def _plain(x: Expressions, node: ast.Call, name: str, function: Function) -> Compiled:
    parts = [part.strip().partition("=") for part in function.signature.split(",") if part]
    defaults = {key: ast.Name(f"={text}") for key, _, text in parts if text}
    nodes = _bound(node, name, [key for key, *_ in parts], defaults, function.signature)
    given = {
        key: _default(x, node, name, value) if value is defaults.get(key) else x(value)
        for key, value in nodes.items()
    }
    if function.walks:
        x.check_items(node, given[function.walks])
    if name == "count" and item_of(given["items"].kind) == kinds.CARD:
        x.check_spelling(nodes["x"], x.names.cards)
    if name in _MOVING:
        _note_piles(x, node, name, given["source"], given["to"])
        x.check_spelling(nodes.get("cards", node), x.names.cards)
    elif name == "shuffle" or (name == "top" and x.scope.role == "do"):
        _note_piles(x, node, name, given["pile"])
        if name == "top":
            allow(x, node, does.DRAWS)
            x.scope.asks = math.inf
    elif name == "top":
        function = _top_that_only_looks(x, node, given["pile"])
    elif name == "show" and x.scope.is_final and given["cards"].kind in (kinds.TEXT, list_of(kinds.TEXT)):
        refuse(node, "show() needs cards from a pile, as in show([c for c in hand if c == 'Ace'], others).")
    elif name == "pass_on":
        allow(x, node, _passed(x, nodes["pile"], given["pile"]))
    elif name in ("skip_turn", "eliminate"):
        allow(x, node, Effect("skip" if name == "skip_turn" else "out", 0, x.whose(nodes["p"])))
    elif name in ("most", "least", "sorted"):
        if isinstance(field := nodes.get("field") or nodes["by"], ast.Constant):
            x.ranked_by(node, item_of(given["items"].kind), identifier(str(field.value)))
    elif name == "dice":
        x.scope.asks = math.inf
    elif name in ("end_turn", "end_phase"):
        x.me(node, f"{name}()")
    texts = {key: value.text for key, value in given.items()}
    if name in (*_MOVING, "len", "shuffle"):
        texts |= {key: value.unread for key, value in given.items() if value.unread}
    texts["me"] = x.me(node, f"{name}()") if "{me}" in function.python else ""
    texts["is_read"] = str(node is not x.scope.lone_call)
    text = function.python.format(is_strategy=x.scope.role == "strategy", **texts)
    x.scope.is_counted |= name not in _FREE
    return Compiled(text, _kind_given(x, function, given))


def _default(x: Expressions, node: ast.Call, name: str, default: ast.expr) -> Compiled:
    text = ast.unparse(default).removeprefix("=")
    if text in ("deck", "hand"):  # the piles themselves, whatever else has taken their names
        return x.own_pile(node, x.names.piles[text])
    if text == "me":
        return Compiled(x.me(node, f"{name}() to ask. Add by=p"), kinds.PLAYER)
    return Compiled(text, kinds.FLAT)


def _top_that_only_looks(x: Expressions, node: ast.Call, pile: Compiled) -> Function:
    if pile.pile and x.names.piles[identifier(str(pile.pile.which))].seen_by != "all":
        instead = "Use seen()." if x.scope.role == "strategy" else "Move this into do."
        refuse(node, f"Here top() can look only at a pile that all see. {instead}")
    return FUNCTIONS["top"]._replace(python="open_top(state, {pile}, {n})")


def _passed(x: Expressions, node: ast.expr, pile: Compiled) -> Effect:
    if x.scope.is_final and pile.kind not in (kinds.TEXT, kinds.ANY, kinds.FLAT):
        refuse(node, 'pass_on() needs the name of a pile in quotes, as in pass_on("hand").')
    if not isinstance(node, ast.Constant):
        return _ANY_PILE
    own = {name: slot for name, slot in x.names.piles.items() if slot.per == "player"}
    if (slot := own.get(identifier(text := str(node.value)))) is None:
        refuse(node, f"The players have no pile {quote(text)}. {suggest(text, own)}")
    return Effect("pile", slot.name)


def _note_piles(x: Expressions, node: ast.Call, name: str, *piles: Compiled) -> None:
    for pile in piles:
        if x.scope.is_final and pile.kind != kinds.ANY and pile.kind.item is None and pile.kind != NOTHING:
            refuse(node, f"{name}() needs a pile here, and gets {pile.kind.name}.")
        allow(x, node, pile.pile or _ANY_PILE)
    source = piles[0].pile
    if name == "draw" and source and (slot := x.names.piles[identifier(str(source.which))]).refill:
        allow(x, node, Effect("pile", x.names.piles[slot.refill].name, source.whose, source.where))


def _kind_given(x: Expressions, function: Function, given: dict[str, Compiled]) -> Kind:
    if isinstance(function.gives, Kind):
        return function.gives
    item = item_of(given[function.walks].kind) if function.walks else NOTHING
    sides = given["sides"].kind if "sides" in given else NOTHING
    face = item_of(sides) if sides.item else kinds.ANY if sides == kinds.ANY else WHOLE
    amount = given["x"].kind if "x" in given else item
    number = WHOLE if amount in (WHOLE, TRUTH, NOTHING) else kinds.NUMBER
    space = x.names.space_kind
    return {
        "item": item,
        "items": list_of(item),
        "face": face,
        "faces": list_of(face),
        "space": space,
        "spaces": list_of(space),
        "sum": number,
        "x": number,
    }[function.gives]
