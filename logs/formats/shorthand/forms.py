"""The questions that an entry's words may answer: an offer's, or else the cells of its action."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from engine.contract.actions import NOTE_TAGS, SEAT_CELLS, Action
from engine.contract.game import AnyGame
from engine.contract.offers import Offer, Option, Question, choices, ruled_out
from engine.contract.state import State
from engine.language.run.answers import JOINERS, TABLE_SAYS

# What speaks against a way of placing the words. Only the sums' order matters.
PASSED_OVER, LEFT_OPEN, NOT_OFFERED, OUT_OF_ORDER, UNKNOWN_WORD = 1, 4, 6, 12, 40
FEW_CELLS = 4  # so many may be given in any order
_VALUES = {"end": ("draw", "lost", "finished", "tie", "drawn"), "note": tuple(NOTE_TAGS)}


_ONLY_TARGET = Question("target", "target", "choice")
_ONLY_PLAYER = Question("choice", "choice", "choice", joiner=JOINERS["choice"])


class Given(NamedTuple):
    question: Question
    text: str | None  # blank if it was not seen, None if it was left out


class Next(NamedTuple):
    question: Question
    legal: tuple[str, ...]
    cost: int = 0
    skipped: tuple[Given, ...] = ()
    takes_unseen: bool = True
    needs_link: bool = False
    needs_label: bool = False
    is_fixed: bool = False  # no other answer belongs to this offer


class Form(Protocol):
    def after(self, given: Sequence[Given]) -> Iterator[Next]:
        """Yield the questions that the next word may answer."""

    def cost_of_stopping(self, given: Sequence[Given]) -> int | None:
        """Return what speaks against ending the entry here, or None if it can't end here."""


class OfferForm:
    """An offer's questions. The cells that it fills by itself come first, such as whom a fight is with."""

    def __init__(
        self, game: AnyGame, state: State, offer: Offer, *, may_skip_dice: bool, is_named: bool
    ) -> None:
        self.game, self.state, self.offer = game, state, offer
        self.may_skip_dice, self.is_named = may_skip_dice, is_named
        self.fixed = [
            Question(cell, cell, "choice", (Option(text),), optional=offer.main)
            for cell, text in offer.row.cells.items()
        ]
        self._grown: dict[tuple[str, ...], Question | None] = {}

    def _next(self, given: Sequence[Given]) -> Next | None:
        """Return the next question. What the table says is written by name if it could be another answer."""
        step = self._asked_next(given)
        if not step or step.question.cell != TABLE_SAYS:
            return step
        asks_nothing_else = {"drawn", "choice"}.isdisjoint(
            self.game.notation.actions[self.offer.row.action].cells
        )
        is_plain = step.legal == ("yes", "no") or (step.legal and asks_nothing_else and self.is_named)
        return step._replace(takes_unseen=False, is_fixed=True) if is_plain else None

    def _asked_next(self, given: Sequence[Given]) -> Next | None:
        if len(given) < len(self.fixed):
            question = self.fixed[len(given)]
            return Next(question, (question.options[0].value,), takes_unseen=False, is_fixed=True)
        offer = self.offer
        answers = tuple(
            text or ""
            for asked, text in given[len(self.fixed) :]
            if asked is not _ONLY_TARGET and asked is not _ONLY_PLAYER
        )
        if offer.grows and answers:
            if answers not in self._grown:
                self._grown[answers] = self.game.referee.next_question(self.state, offer, answers)
            asked = self._grown[answers]
            return Next(asked, tuple(option.value for option in asked.options)) if asked else None
        if len(answers) >= len(offer.questions):
            return None
        question = offer.questions[len(answers)]
        dice = (text for asked, text in given if asked.kind == "die" and text)
        legal = offer.legal_after(answers) if all(map(str.isdecimal, dice)) else question.options
        return Next(question, tuple(option.value for option in legal))

    def _may_have_one_target(self) -> bool:
        """Tell whether the board may pass over a target that is no choice. People name it anyway."""
        has_targets = "target" in self.game.notation.actions[self.offer.row.action].cells
        return bool(has_targets and self.offer.grows) and self.offer.questions[0].cell != "target"

    def _may_have_one_player(self, given: Sequence[Given]) -> bool:
        """Tell whether the board may have passed over the only player that a rule could choose here."""
        action, names = self.game.notation.actions[self.offer.row.action], self.state.names
        has_begun = self.is_named or (given and not action.trigger)
        if not (self.offer.grows and "choice" in action.cells and has_begun):
            return False
        if len(given) < len(self.fixed) or (given and given[-1].text in names):
            return False
        step = self._next(given)
        return step is not None and set(names).isdisjoint(step.legal)

    def _cost_of_skipping(self, question: Question, given: Sequence[Given]) -> int:
        cells = {asked.cell: text or "" for asked, text in given}
        is_free = question.optional or question.kind == "number" or ruled_out(question.unless, cells)
        return 0 if is_free else LEFT_OPEN

    def after(self, given: Sequence[Given]) -> Iterator[Next]:
        if len(given) == len(self.fixed) and self._may_have_one_target():
            yield Next(_ONLY_TARGET, (), PASSED_OVER, takes_unseen=False)
        if self._may_have_one_player(given):
            yield Next(_ONLY_PLAYER, tuple(self.state.names), NOT_OFFERED, takes_unseen=False, is_fixed=True)
        skipped, cost = list[Given](), 0
        while step := self._next(so_far := [*given, *skipped]):
            question = step.question
            is_asked = not ruled_out(question.unless, {asked.cell: text or "" for asked, text in so_far})
            yield step._replace(
                cost=cost if is_asked else cost + NOT_OFFERED,
                skipped=tuple(skipped),
                takes_unseen=step.takes_unseen and not question.optional and cost < LEFT_OPEN,
            )
            is_a_die = question.kind == "die" and not self.offer.grows and (self.may_skip_dice or given)
            if not (question.optional or is_a_die):
                return
            least = PASSED_OVER if is_asked and not step.is_fixed else 0
            cost += self._cost_of_skipping(question, so_far) or least
            skipped.append(Given(question, None))

    def cost_of_stopping(self, given: Sequence[Given]) -> int | None:
        if len(given) < len(self.fixed) and not self.offer.main:
            return None
        if given and given[-1].question is _ONLY_TARGET:
            return None
        if self.offer.grows:
            step = self._next(given)
            return LEFT_OPEN if step and step.question.cell != TABLE_SAYS else 0
        rest = self.offer.questions[max(0, len(given) - len(self.fixed)) :]
        return sum(self._cost_of_skipping(question, given) for question in rest)


class CellForm:
    """An action's cells, for what the rules don't offer. Each word goes to the next cell that can hold it."""

    def __init__(self, game: AnyGame, name: str, filled: Container[str] = ()) -> None:
        action = game.notation.all_actions[name]
        # A bare number must not be taken for a pile or the like. Those are written as name=value.
        cells = [cell for cell in action.cells if cell == "place" or not action.states_tracks]
        self.questions = _questions(
            tuple(cell for cell in cells if cell not in filled and cell != TABLE_SAYS),
            _VALUES.get(name, ()) if name not in game.notation.actions else (),
        )
        self.lists, self.cards = {"drawn", "choice"}, game.notation.cards
        if "roll" in game.notation.word_cells or action.trigger:
            self.lists.add("roll")
        if name == "final" and action.states_tracks and game.tracks:
            self.questions += (Question(game.tracks[game.score_track].key, "", "number"),)

    def after(self, given: Sequence[Given]) -> Iterator[Next]:
        last = self.questions.index(given[-1].question) if given else -1
        filled = {each.question.cell for each in given}
        for at, question in enumerate(self.questions):
            legal = tuple(option.value for option in question.options)
            if at == last and (question.cell in self.lists or question.cell == "roll"):
                yield Next(question, legal, needs_link=question.cell not in self.lists)
            elif question.cell not in filled or question.cell in self.lists:
                cost = PASSED_OVER * (at - last if at > last else OUT_OF_ORDER + at)
                follows_a_card = question.cell == "roll" and given and holds_cards(given[-1].question.cell)
                is_far_back = at < last and len(self.questions) > FEW_CELLS and not follows_a_card
                yield Next(
                    question,
                    legal,
                    0 if follows_a_card else cost,
                    (),
                    at == last + 1,
                    needs_label=is_far_back,
                )

    def cost_of_stopping(self, given: Sequence[Given]) -> int | None:
        if self._misplaces_the_card(given):
            return None
        cells = [each.question.cell for each in given]
        # Or `march Keep Ford` is as likely two choices with an unseen target.
        lacks_its_target = cells[:1] == ["choice"] and self.questions[0].cell == "target"
        return PASSED_OVER if lacks_its_target else 0

    def _misplaces_the_card(self, given: Sequence[Given]) -> bool:
        """Tell whether `plays Baron Ada` is being read as an unseen card with two choices."""
        if not given or self.questions[0].cell != "card" or self.questions[0].optional:
            return False
        return given[0].question.cell != "card" and given[0].text in self.cards


@lru_cache(maxsize=256)
def _questions(cells: tuple[str, ...], values: tuple[str, ...]) -> tuple[Question, ...]:
    """Make a question of each cell. A cell's name tells what it holds, alike in every game's sheets."""

    def question(cell: str) -> Question:
        if cell.endswith("roll"):
            return Question(cell, cell, "die")
        if cell in ("to", "place"):
            return Question(cell, cell, "place")
        if holds_cards(cell) or cell in ("target", "choice", "loser") or values:
            return Question(
                cell,
                cell,
                "choice",
                choices(values),
                optional=cell == "card" and "target_card" in cells,
                joiner=JOINERS.get(cell, ";"),
            )
        return Question(cell, cell, "number", is_a_track=False)

    return tuple(question(cell) for cell in cells if cell not in SEAT_CELLS)


def holds_cards(cell: str) -> bool:
    return cell.endswith("card") or cell == "drawn"


def is_listed(action: Action) -> bool:
    """Tell whether one entry may make a row for each of several places, as in a set-up."""
    return not (action.needs_player or action.trigger) and "to" in action.cells
