"""What a recorder may enter next. The tap board and the plain forms are both drawn from this."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.contract.state import State
from schema.row import Number, Row

FACES = "123456"
UNSEEN = ""  # the answer "didn't see it", which leaves the cell blank


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str = ""  # for a place: set only if it is not on the board, such as "some $ tile"
    steps: int = 0  # legal only if the dice show at least this many
    after: str = ""  # legal only if the question before was answered with this
    unless: tuple[dict[str, str], ...] = ()  # not legal once the cells match one of these
    weight: int = 1  # of a die's faces or a pile's cards, how many are like this


@dataclass(frozen=True, slots=True)
class Question:
    cell: str  # dice for one cell are joined with "+"; a number's cell is a track
    label: str
    kind: Literal["die", "place", "choice", "number", "draw", "some"]
    options: tuple[Option, ...] = ()
    optional: bool = False  # the entry is complete without it
    unseen: bool = True  # "didn't see it" is an answer
    unless: tuple[dict[str, str], ...] = ()  # not asked once the cells match one of these
    start: Number = 0  # what a number shows before it is changed
    is_a_guess: bool = False  # its start is, so it stays blank until somebody gives or confirms it
    is_a_track: bool = True  # a number; otherwise it goes into a cell
    joiner: str = "+"  # between the answers for one cell
    typed: bool = False  # other answers than the options may be typed
    sides: int = 0  # of a die that has too many for options
    sizes: tuple[int, int] = (0, 0)  # of "some": the fewest and the most to take
    follows_a_secret: bool = False  # face down, only the true cards could tell that it is asked
    seat: int | None = None  # who chooses, where a rule asks
    is_sealed: bool = False  # players answer at once, so none may see its answer before the row is complete


@dataclass(frozen=True, slots=True)
class Offer:
    """One kind of entry. With no questions it takes a single tap."""

    id: str
    label: str
    row: Row
    questions: tuple[Question, ...] = ()
    key: str = ""  # its keyboard shortcut
    instead: str = ""  # the offer that takes over when one of the dice was not seen
    main: bool = False  # its questions are open without a tap on it first
    hidden: bool = False  # on the tap board it is reached only through another's `instead`
    grows: float = 0  # up to so many questions, each of which follows from the answers before it
    hint: str = ""  # the card's or action's own text
    is_gap: bool = False  # it stands for something that went unseen

    def with_questions(self, questions: Iterable[Question]) -> "Offer":
        return replace(self, questions=tuple(questions))

    def legal_after(self, answers: Sequence[str | None]) -> list[Option]:
        """Return the options of the question that follows these answers, or none if it is not asked."""
        question, given = self.questions[len(answers)], list(zip(self.questions, answers, strict=False))
        cells = {asked.cell: answer or UNSEEN for asked, answer in given}
        dice = [int(answer or 6) for asked, answer in given if asked.kind == "die"]
        return [
            option
            for option in question.options
            if (not dice or option.steps <= sum(dice))
            and (not option.after or option.after == answers[-1])
            and not ruled_out((*question.unless, *option.unless), cells)
        ]

    def answered(self, answers: Iterable[str | None]) -> Row:
        """Return the row for one answer to each question, in order."""
        given: dict[str, list[str]] = {}
        tracks: dict[str, str] = {}
        for question, answer in zip(self.questions, answers, strict=True):
            if question.kind != "number" or not question.is_a_track:
                given.setdefault(question.cell, []).append(answer or UNSEEN)
            elif answer:
                tracks[question.cell] = answer
        joiners = {question.cell: question.joiner for question in self.questions}
        cells = {
            cell: joiners[cell].join(part or "?" for part in parts)
            for cell, parts in given.items()
            if any(parts)
        }
        return Row.model_validate(
            {**self.row.model_dump(), "cells": self.row.cells | cells, "tracks": tracks}
        )


@dataclass(frozen=True, slots=True)
class Prompt:
    """One player's offers under a heading."""

    heading: str
    seat: int
    offers: list[Offer] = field(default_factory=list)
    state: State | None = None  # in which its offers grow
    is_secret: bool = False  # cards lie face down, and the true offers may give them away
    is_face_down: bool = False  # these offers stand in for the true ones, and their weights are no odds


def ruled_out(unless: Iterable[Mapping[str, str]], cells: Mapping[str, str]) -> bool:
    return any(all(cells.get(cell, "") == value for cell, value in match.items()) for match in unless)


def choices(values: Iterable[str] | Mapping[str, str]) -> tuple[Option, ...]:
    labels = values if isinstance(values, Mapping) else {value: value for value in values}
    return tuple(Option(value, label) for value, label in labels.items())


def die(cell: str, label: str, *, unseen: bool = True, unless: tuple[dict[str, str], ...] = ()) -> Question:
    return Question(cell, label, "die", choices(FACES), unseen=unseen, unless=unless)


def turn_row(state: State, action: str, **cells: str) -> Row:
    """Return a row in the turn in progress."""
    return Row(round=state.round, player=state.names[state.seat], action=action, cells=cells)
