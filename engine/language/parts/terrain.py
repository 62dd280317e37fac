"""A board's spaces, and the steps between them."""

from collections import deque
from string import ascii_uppercase
from typing import Any

from engine.language.parts.declarations import MOST_SPACES, BoardPart
from engine.language.parts.values import Mistake, NamedSpace, NumberedSpace, Space
from engine.words import fold, quote, repeated, suggest, to_number


class Terrain:
    def __init__(self, board: BoardPart) -> None:
        self.board = board
        self.is_track = bool(board.line or board.loop)
        self.spaces: list[Any] = []
        self.neighbours: list[list[int]] = []
        if board.rows_and_columns:
            self._lay_grid(*board.rows_and_columns)
        elif board.links:
            self._lay_links(board.links)
        elif self.is_track:
            self._lay_track(board.loop or (board.line or 0) + 1)
        for at, space in enumerate(self.spaces):
            space.at = at
        self._by_name = {fold(str(space)): space for space in self.spaces} | {
            space: space for space in self.spaces
        }
        self._steps: dict[int, list[int | None]] = {}
        self.zones = {name: [*map(self._named, spaces)] for name, spaces in board.zones.items()}
        self.start: list[Any] = [*map(self._named, board.start)] or (
            self.spaces[:1] if self.is_track else [None]
        )

    def _lay_grid(self, rows: int, columns: int) -> None:
        for row in range(rows):
            for column in range(columns):
                self.spaces.append(space := NamedSpace(f"{ascii_uppercase[row]}{column + 1}"))
                space.row, space.column = row + 1, column + 1
                self.neighbours.append(
                    [
                        (row + r) * columns + column + c
                        for r, c in self._steps_around(row)
                        if 0 <= row + r < rows and 0 <= column + c < columns
                    ]
                )

    def _steps_around(self, row: int) -> list[tuple[int, int]]:
        """Return the steps, in rows and columns, from a space in this row to its neighbours."""
        if self.board.hexes:
            left = 0 if row % 2 else -1  # every second row is shifted half a space to the right
            return [(-1, left), (-1, left + 1), (0, -1), (0, 1), (1, left), (1, left + 1)]
        steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
        return steps if self.board.diagonal else [(r, c) for r, c in steps if not (r and c)]

    def _lay_track(self, length: int) -> None:
        self.spaces = [*map(NumberedSpace, range(length))]
        self.neighbours = [
            [other % length for other in (at - 1, at + 1) if self.board.loop or 0 <= other < length]
            for at in range(length)
        ]

    def _lay_links(self, links: dict[str, list[str]]) -> None:
        names = dict.fromkeys(name for place, others in links.items() for name in (place, *others))
        if len(names) > MOST_SPACES // 5:
            raise Mistake(f"A board has {MOST_SPACES // 5} linked places at most. Remove some.")
        if (twice := repeated(names)) is not None:
            raise Mistake(f"The place {quote(twice)} is spelt in two ways. Keep to one.")
        self.spaces, at = [*map(NamedSpace, names)], {name: index for index, name in enumerate(names)}
        self.neighbours = [[] for _ in names]
        for place, others in links.items():
            for other in others:
                self.neighbours[at[place]].append(at[other])
                self.neighbours[at[other]].append(at[place])

    def written(self, text: str) -> Any:
        """Return the space that a cell's text names, or None."""
        number = to_number(text)
        return self.find(number if number is not None and self.is_track else text)

    def find(self, name: str | float) -> Space | None:
        return self._by_name.get(name, self._by_name.get(fold(name)) if isinstance(name, str) else None)

    def _named(self, name: str | int) -> Space:
        if (space := self.find(name)) is None:
            raise Mistake(
                f"The board has no space {quote(str(name))}. {suggest(str(name), map(str, self.spaces))}"
            )
        return space

    def steps_from(self, at: int) -> list[int | None]:
        """Return the number of steps from one space to each of the spaces, with None where no way leads."""
        if (steps := self._steps.get(at)) is None:
            steps = [None] * len(self.spaces)
            steps[at], waiting = 0, deque([(at, 1)])
            while waiting:
                here, further = waiting.popleft()
                for other in self.neighbours[here]:
                    if steps[other] is None:
                        steps[other] = further
                        waiting.append((other, further + 1))
            self._steps[at] = steps
        return steps

    def beside(self, at: int) -> list[Any]:
        """Return the spaces that are one step from this one, in the board's order."""
        return [self.spaces[other] for other in sorted(set(self.neighbours[at]) - {at})]

    def on_track(self, number: int) -> Any:
        """Return the space with this number, wrapping round a loop and stopping at either end of a line."""
        return self.spaces[
            number % len(self.spaces) if self.board.loop else max(0, min(number, len(self.spaces) - 1))
        ]
