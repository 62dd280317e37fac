"""Reads a row's cells for a game, gathering every refusal and each value's clean spelling."""

import re
from collections.abc import Mapping

from engine.contract.state import NOBODY, State
from engine.words import fold, listing, quote, suggest, to_number
from schema.problems import Refusal
from schema.row import Row

UNSEEN_DIE = 0
_NUMBERED_PLAYER = re.compile(r"(?:p|player)?0*([0-9]{1,2})(?:\.0+)?")


class Cells:
    """The cells of one row. Each reader returns None for a blank cell, and for one that it refuses."""

    def __init__(self, row: Row, state: State) -> None:
        self.row = row
        self.state = state
        self.refusals: list[Refusal] = []
        self.clean: dict[str, str] = {}
        self.seat = NOBODY  # the row's player, once known

    def text(self, cell: str) -> str | None:
        return self.row.player if cell == "player" else self.row.cells.get(cell) or None

    def refuse(self, cell: str, message: str) -> None:
        if all(refusal.cell != cell for refusal in self.refusals):
            self.refusals.append(Refusal(row=self.row.line, cell=cell, message=message))

    def require(self, cell: str, what: str) -> None:
        if (text := self.text(cell)) is None or (
            text == "?" and cell != "player" and "?" not in self.state.names
        ):
            self.refuse(cell, f"A '{self.row.action}' row needs {what}. Fill it in.")

    def player(self, cell: str, *, living: bool = True) -> int | None:
        if (text := self.text(cell)) is None:
            return None
        names = self.state.names
        seats = seats_called(text, names)
        if len(seats) > 1:
            self.refuse(
                cell,
                f"{quote(text)} could be {listing((names[s] for s in seats), 'or')}. "
                "Write the name as it was seated.",
            )
        elif not seats:
            fix = f"The players are {listing(names)}." if names else "Add a 'seat' row for each player first."
            self.refuse(cell, f"There is no player {quote(text)}. {fix}")
        elif living and self.state.out[seats[0]]:
            self.refuse(
                cell,
                f"{names[seats[0]]} is out of the game. "
                "Name another player, or correct the row that put them out.",
            )
        else:
            self.clean[cell] = names[seats[0]]
            return seats[0]
        return None

    def whole(self, cell: str, low: int, high: int) -> int | None:
        if (text := self.text(cell)) is None:
            return None
        value = to_number(text)
        if not isinstance(value, int) or not low <= value <= high:
            self.refuse(
                cell,
                f"{quote(text)} doesn't fit here. "
                f"Write a whole number from {low} to {high}, or leave it blank.",
            )
            return None
        self.clean[cell] = str(value)
        return value

    def dice(self, cell: str, most: int = 1) -> tuple[int, ...]:
        """Return the faces written as `4`, `3+5` or `3+?`, or none if nobody saw any."""
        if (text := self.text(cell)) is None:
            return ()
        faces = tuple(face for part in text.split("+") if (face := _face(part)) is not None)
        if len(faces) != text.count("+") + 1 or len(faces) > most:
            several = ", join two dice as 3+5" if most > 1 else ""
            self.refuse(
                cell,
                f"A die can't show {quote(text)}. Write 1 to 6{several}, or leave it blank if nobody saw it.",
            )
            return ()
        self.clean[cell] = "+".join(str(face or "?") for face in faces)
        return faces if any(faces) else ()

    def die(self, cell: str) -> int | None:
        faces = self.dice(cell)
        return faces[0] if faces else None

    def word(self, cell: str, what: str, spellings: Mapping[str, str]) -> str | None:
        """Return which of a set of words a cell holds. `spellings` maps each folded one to its clean form."""
        if (text := self.text(cell)) is None:
            return None
        found = spellings.get(fold(text)) or spellings.get(str(to_number(text)))
        if found is None:
            self.refuse(cell, f"There is no {what} {quote(text)}. {suggest(text, spellings.values())}")
        else:
            self.clean[cell] = found
        return found


def _face(text: str) -> int | None:
    if text.strip() == "?":
        return UNSEEN_DIE
    return face if isinstance(face := to_number(text), int) and 1 <= face <= 6 else None


def seats_called(text: str, names: list[str]) -> list[int]:
    if text in names:
        return [names.index(text)]
    alike = [seat for seat, name in enumerate(names) if fold(name) == fold(text)]
    if alike or (number := _player_number(text)) is None:
        return alike
    return [seat for seat, name in enumerate(names) if _player_number(name) == number]


def _player_number(name: str) -> str | None:
    match = _NUMBERED_PLAYER.fullmatch(fold(name))
    return match[1] if match else None
