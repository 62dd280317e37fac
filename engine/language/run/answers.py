"""Answers as a rule gets them: options from a bot, or text from a row."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from engine.contract.asking import CHANCE, Answer, Ask
from engine.words import fold, to_number

TABLE_SAYS = "table_says"  # the cell for what a rule had to ask, because the log leaves it open
JOINERS = {"roll": "+", "target": ";", "drawn": ";", "choice": ";", TABLE_SAYS: ";"}
_NOT_SEEN = ("", "?", "-", "--", "n/a", "na", "#n/a", "null", "none", "nan")
NOT_FOUND = object()
_ALSO = {"true": "yes", "false": "no"}


class Written(NamedTuple):
    """An answer in words. It may be unseen, or not among the options."""

    text: str

    @property
    def is_unseen(self) -> bool:
        return fold(self.text) in _NOT_SEEN


def comparable(text: str) -> str:
    number = to_number(text)
    return _ALSO.get(fold(text), fold(text)) if number is None else f"{number:.12g}"


def option_written(ask: Ask, text: str) -> Any:
    if isinstance(ask.options, range):
        return number if isinstance(number := to_number(text), int) and number in ask.options else NOT_FOUND
    spellings = [*map(ask.spell, ask.options)]
    for form in (str.strip, comparable, lambda words: sorted(map(comparable, words.split("+")))):
        if (wanted := form(text)) in (forms := [*map(form, spellings)]) and text:
            return ask.options[forms.index(wanted)]
    return NOT_FOUND


class Asker:
    """An asker puts a rule's questions to whoever answers, and keeps the answers for the row."""

    def __init__(self, answer: Answer, *, is_face_down: bool = False) -> None:
        self.answer, self.is_face_down = answer, is_face_down
        self.given: list[tuple[str, str]] = []  # (cell, text)
        self.whose: dict[int, int] = {}  # by its place in `given`, who made a choice or got a card
        self.written = 0  # characters
        self.forced = 0  # of the answers given, those that are only written, and that nobody was asked for
        self.has_peeked = False  # at a secret card, so what the rule asks or says next may tell of it
        self.piles_read: set[int] = set()  # the secret ones
        self.secrets: set[int] = set()  # places in `given`
        self._unmoved: dict[int, list[str]] = {}  # of those, the cards that may yet be laid face up
        self.heard: list[str] = []  # each question to the table, with its answer
        self.tracks_told: list[tuple[Any, Any]] = []  # each unsure value that it gave, and what that was
        self._draws: list[tuple[Ask, Any]] = []
        self._shown: dict[int, tuple[Any, ...]] = {}  # by seat

    def note(self, ask: Ask, text: str) -> None:
        if ask.by != CHANCE:
            self.whose[len(self.given)] = ask.by
        self.given.append((ask.cell, text))

    def note_drawn(self, ask: Ask, card: Any, taker: int | None) -> None:
        """Keep which copy the last answer drew, and whose pile it went to."""
        self._draws.append((ask, card))
        if taker is not None:
            self.whose[len(self.given) - 1] = taker

    def note_shown(self, cards: Sequence[Any], seats: Sequence[int]) -> None:
        """Let some seats learn of these copies, and so of the draws that brought them."""
        shown = set(map(id, cards))
        for seat in seats:
            self._shown[seat] = (*self.shown_to(seat), *cards)
        for ask, card in self._draws:
            if id(card) in shown and ask.seen_by is not None:
                ask.seen_by = tuple(sorted({*ask.seen_by, *seats}))

    def has_drawn(self, card: Any) -> bool:
        return any(drawn is card for _, drawn in self._draws)

    def shown_to(self, seat: int) -> tuple[Any, ...]:
        return self._shown.get(seat, ())

    def keep_secret(self, cards: Collection[str] = ()) -> None:
        """Mark the last answer as a secret, unless each of these cards next moves face up."""
        self.secrets.add(at := len(self.given) - 1)
        if cards:
            self._unmoved[at] = [*cards]

    def note_move(self, cards: Collection[str], *, is_face_up: bool) -> None:
        for at, waiting in [*self._unmoved.items()]:
            if len(left := [card for card in waiting if card not in cards]) == len(waiting):
                continue
            self._unmoved[at] = left if is_face_up else []
            if is_face_up and not left:
                self.secrets.remove(at)

    def ask(self, ask: Ask) -> Any:
        return self.answer(ask)

    def has_forced(self, cell: str, *, by_a_secret: bool = False) -> bool:
        """Tell whether a question with one option is put all the same. A draw always has its entry.

        `by_a_secret` is whether it has only one because some secret cards are all alike.
        """
        return cell == "drawn" or (by_a_secret and self.is_face_down)

    def trusts_a_guess(self) -> bool:
        """Tell whether to put a question that may have had one option, had its cards been seen."""
        return True

    def cells(self) -> dict[str, str]:
        return {
            cell: joiner.join(texts)
            for cell, joiner in JOINERS.items()
            if (texts := [text for name, text in self.given if name == cell])
        }


class Habit(NamedTuple):
    """How a sheet was kept. Sheets differ in whether they have an entry where there was nothing to choose."""

    forced_draws: bool = True
    forced_choices: bool = False
    guesses: bool = True
    face_down: bool = False  # whoever wrote it couldn't see that some secret cards were all alike


class RowAsker(Asker):
    def __init__(self, cells: Mapping[str, str], habit: Habit) -> None:
        super().__init__(self._next)
        self.habit = habit
        self.left = {
            cell: [part.strip() for part in (text.split(joiner) if cell != "target" else [text])]
            for cell, joiner in JOINERS.items()
            if (text := cells.get(cell))
        }
        self.had_entries, self.lacked = bool(self.left.keys() - {TABLE_SAYS}), set[str]()
        self.met_forced = self.guessed = self._ran_out = False
        self._claims_to_be_whole = (
            TABLE_SAYS in self.left and not Written(self.left[TABLE_SAYS][-1]).is_unseen
        )

    def has_forced(self, cell: str, *, by_a_secret: bool = False) -> bool:
        if cell == "target":
            return bool(self.left.get(cell))
        self.met_forced = True
        if cell == "drawn":
            return self.habit.forced_draws
        return self.habit.forced_choices or (by_a_secret and self.habit.face_down)

    def trusts_a_guess(self) -> bool:
        self.guessed = True
        return self.habit.guesses

    def _next(self, ask: Ask) -> Written:
        # The target of a card that a rule plays may be written as the row's own.
        cell = (
            "target" if ask.cell == "choice" and not ask.label and not self.left.get("choice") else ask.cell
        )
        if not (parts := self.left.get(cell)):
            self.lacked |= {ask.cell} - {TABLE_SAYS}
            self._ran_out |= ask.cell == TABLE_SAYS and self._claims_to_be_whole
            return Written("")
        taken = 1
        if len(parts) > 1 and not isinstance(ask.options, range):
            taken = _parts_in_one_answer(ask, parts, JOINERS[cell])
        text, parts[:taken] = JOINERS[cell].join(parts[:taken]), []
        return Written(text)

    @property
    def is_out_of_step(self) -> bool:
        """Whether the table's answers were used, but the row has more or fewer than there were questions."""
        left = any(not Written(text).is_unseen for text in self.left.get(TABLE_SAYS, ()))
        return bool(self.heard) and (left or self._ran_out)

    def left_over(self) -> list[tuple[str, str]]:
        """Return the answers that no question took. The table's word is not needed once the log has more."""
        left = ((cell, text) for cell, parts in self.left.items() for text in parts if cell != TABLE_SAYS)
        return [(cell, text) for cell, text in left if not Written(text).is_unseen]


def _parts_in_one_answer(ask: Ask, parts: list[str], joiner: str) -> int:
    """Return how many of a cell's parts make the next answer, since an option may have the joiner in it."""
    long_ones = [text for option in ask.options[:200] if joiner in (text := ask.spell(option))]
    if not long_ones:
        return 1

    def form(text: str) -> list[str]:
        return sorted(fold(text).split("+")) if ask.kind == "some" else [fold(text)]

    forms, most = [*map(form, long_ones)], 1 + max(text.count(joiner) for text in long_ones)
    return max(
        (n for n in range(2, min(most, len(parts)) + 1) if form(joiner.join(parts[:n])) in forms), default=1
    )
