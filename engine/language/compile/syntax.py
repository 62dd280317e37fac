"""The parser of rules, which refuses every piece of Python that is not on its list."""

import ast
import math
import warnings

from engine.language.parts.limits import DEEPEST_RULE
from engine.language.parts.values import Mistake
from schema.limits import MAX_NUMBER

_ALLOWED = (
    *(ast.Module, ast.Expr, ast.Assign, ast.AugAssign, ast.If, ast.For, ast.While),
    *(ast.Break, ast.Continue, ast.Return, ast.Pass, ast.FunctionDef, ast.arguments, ast.arg),
    *(ast.Name, ast.Attribute, ast.Constant, ast.Call, ast.keyword, ast.Load, ast.Store),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    *(
        ast.UnaryOp,
        ast.Not,
        ast.USub,
        ast.UAdd,
        ast.BoolOp,
        ast.And,
        ast.Or,
        ast.IfExp,
        ast.Compare,
        ast.cmpop,
    ),
    *(ast.List, ast.Subscript, ast.Slice, ast.ListComp, ast.GeneratorExp, ast.comprehension),
)
_INSTEAD: dict[type, str] = {
    ast.Pow: "There is no **. Multiply instead.",
    ast.Tuple: (
        "Values can't be joined by commas here. Write a list in square brackets, or one name at a time."
    ),
    ast.Dict: "There are no tables in rules. Use a list, a track or a card's field.",
    ast.Set: "There are no sets in rules. Write a list in square brackets.",
    ast.Lambda: 'There is no lambda. Use most(items, "health") or a comprehension.',
    ast.JoinedStr: 'There are no f-strings. Write say(target, "is stunned").',
    ast.BitAnd: "Write and, not &.",
    ast.BitOr: "Write or, not |.",
    ast.Import: "A rule can import nothing.",
    ast.ImportFrom: "A rule can import nothing.",
}


def parse(code: str, *, expression: bool = False) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            # In brackets, an expression may run over several lines.
            tree = ast.parse(f"({code}\n)" if expression else code)
    except SyntaxError as error:
        line = min(error.lineno or 1, code.count("\n") + 1)
        raise Mistake(_in_plain_words(error, code.split("\n")[line - 1], expression), line) from None
    except (ValueError, RecursionError, MemoryError):
        raise Mistake("This can't be read as a rule. Simplify it.", 1) from None
    if expression and [type(statement) for statement in tree.body] != [ast.Expr]:
        raise Mistake("This must be one expression, such as gold >= 2.", 1)
    _check(tree)
    return tree.body


def _in_plain_words(error: SyntaxError, line: str, expression: bool) -> str:
    if isinstance(error, IndentationError):
        return "The indentation is off. After a line that ends in a colon, indent by four more spaces."
    if set(line) & set("“”‘’"):
        return 'Write text in straight quotes, "like this".'
    if "'=='" in error.msg:
        return "To compare, write == instead of =."
    if error.msg == "expected ':'":
        return "A colon is missing at the end of this line."
    reason = "" if error.msg == "invalid syntax" else f": {error.msg.split(' (detected')[0].rstrip('.?')}"
    fix = "Write one expression, such as gold >= 2" if expression else "Check its brackets, quotes and signs"
    return f"This can't be read{reason}. {fix}."


def _check(tree: ast.AST) -> None:
    waiting = [(tree, 0, 1)]
    while waiting:
        node, depth, line = waiting.pop()
        line = getattr(node, "lineno", line)
        if not isinstance(node, _ALLOWED):
            raise Mistake(
                _INSTEAD.get(type(node), "This piece of Python is not part of the rule language."), line
            )
        if depth > DEEPEST_RULE:
            raise Mistake("This is nested too deeply. Split it up, or use a helper.", line)
        if problem := _misuse(node, depth):
            raise Mistake(problem, line)
        for child in reversed([*ast.iter_child_nodes(node)]):
            is_elif = isinstance(node, ast.If) and isinstance(child, ast.If) and node.orelse == [child]
            waiting.append((child, depth if is_elif else depth + 1, line))


def _misuse(node: ast.AST, depth: int) -> str:
    match node:
        case ast.Constant(value=int() | float() as number) if abs(number) > MAX_NUMBER or math.isnan(number):
            return "A number must be within 10¹²."
        case ast.Constant(value=str() as text) if any("\ud800" <= letter <= "\udfff" for letter in text):
            return "This text has a character that is none. Remove it."
        case ast.Constant(value=value) if not isinstance(value, int | float | str | None):
            return "Only numbers, text, True, False and None can be written."
        case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
            return "A loop can't have an else."
        case ast.FunctionDef() if (
            depth > 1 or node.decorator_list or node.returns or getattr(node, "type_params", None)
        ):
            return "Write a helper plainly, as def name(a, b):, and not inside anything else."
        case ast.arguments() if node.vararg or node.kwarg or node.kwonlyargs or node.posonlyargs:
            return "A helper takes only plain names."
        case ast.arg(annotation=ast.expr()) | ast.keyword(arg=None) | ast.comprehension(is_async=1):
            return "This piece of Python is not part of the rule language."
    return ""
