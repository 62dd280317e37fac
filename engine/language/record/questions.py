"""A rule's asks as questions for a recorder."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.contract.asking import CHANCE, Ask, BrokenRule
from engine.contract.offers import Option, Question
from engine.language.parts.values import Stop, capital
from engine.language.record.inquiry import AskNumber
from engine.language.run.answers import JOINERS, TABLE_SAYS, Written
from engine.language.run.careful import AskSome
from schema.problems import Refused

MOST_FACES = 30


def next_question(
    next_ask: Callable[[list[Written]], Ask | None], names: Sequence[str], answers: Sequence[str]
) -> Question | None:
    """Return the question after these answers, or None if the rule asks no more.

    It is also None if the rule stops or fails there, which the row's step will say.
    """
    try:
        ask = next_ask([Written(answer or "?") for answer in answers])
    except (Stop, BrokenRule, Refused):
        return None
    return None if ask is None else _question(ask, names)


def _label(ask: Ask, text: str) -> str:
    if ask.kind == "place":
        return ""
    if hint := (ask.hints or {}).get(text):
        return f"{text} ({hint})"
    return "Nothing" if text == "-" else text


def _question(ask: Ask, names: Sequence[str]) -> Question:
    joiner = JOINERS[ask.cell]
    if isinstance(ask, AskNumber):
        return Question(
            ask.cell,
            ask.label,
            "number",
            start=ask.options[0],
            is_a_guess=True,
            is_a_track=False,
            joiner=joiner,
        )
    if ask.kind == "die" and len(ask.options) > MOST_FACES and isinstance(ask.options, range):
        return Question("roll", f"Roll, 1 to {len(ask.options)}", "die", typed=True, sides=len(ask.options))
    counts = Counter(
        map(ask.spell_item, ask.items) if isinstance(ask, AskSome) else map(ask.spell, ask.options)
    )
    options = tuple(Option(text, _label(ask, text), weight=weight) for text, weight in counts.items())
    if ask.cell == TABLE_SAYS:
        labelled = tuple(replace(option, label=capital(option.label)) for option in options)
        return Question(ask.cell, ask.label, ask.kind, labelled, joiner=joiner)
    if ask.by == CHANCE:
        return Question(
            ask.cell,
            "Roll" if ask.kind == "die" else f"Drawn to {ask.label}",
            ask.kind,
            options,
            joiner=joiner,
        )
    what = ask.label or {"place": "Tap a space"}.get(ask.kind, "Target" if ask.cell == "target" else "Choice")
    label = what if ask.cell == "target" else f"{names[ask.by]}: {what}"
    sizes = (ask.fewest, ask.most) if isinstance(ask, AskSome) else (0, 0)
    return Question(
        ask.cell, label, ask.kind, options, joiner=joiner, sizes=sizes, seat=ask.by, is_sealed=ask.is_together
    )
