"""An option as the row that would record it, and in words. Both show only by playing it."""

from random import Random
from typing import Any, NamedTuple

from engine.bots.decision import Guess, Option
from engine.contract.asking import ACTION, END_TURN, Ask
from engine.contract.game import AnyGame
from engine.lab.advice.moments import Situation
from engine.language.record.rows import label_of

TRIES = 200  # a card of an unseen hand is not in every guess


class OptionRow(NamedTuple):
    action: str
    cells: dict[str, str]
    words: list[str]  # for each of the option's answers


class _Gone(Exception):
    pass


def row_of(situation: Situation, option: Option, rng: Random) -> OptionRow:
    for _ in range(TRIES):
        guess = situation.guess(situation.game, rng)
        if guess and (row := _played(situation.game, guess, option, rng)):
            return row
    return OptionRow("", {}, [*map(str, option)])


def _played(game: AnyGame, guess: Guess, option: Option, rng: Random) -> OptionRow | None:
    waiting, asked = [*guess.answers, *option][::-1], list[tuple[Ask, str]]()

    def answer(ask: Ask) -> Any:
        if not waiting:
            return rng.choice(ask.options)
        if waiting[-1] not in ask.options:
            raise _Gone
        if len(waiting) <= len(option):
            asked.append((ask, ask.spell(waiting[-1])))
        return waiting.pop()

    state = guess.state.copy()
    state.written = []
    try:
        game.step(state, answer)
    except _Gone:
        return None
    row = OptionRow(state.written[0].action if state.written else END_TURN, {}, [])
    for ask, text in asked:
        if ask.about == ACTION and text == row.action:
            row.words.append(label_of(text))
        elif ask.about == ACTION:
            row.cells["card"] = text
            row.words.append(f"Play {text}")
        else:
            row.cells.update({ask.cell: text} if text else {})
            row.words.append(text or "No card")
    return row if asked else row._replace(words=[label_of(row.action)])
