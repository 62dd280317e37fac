"""What follows from the columns' roles: the seats of a row, and the track of each number."""

from collections import Counter
from dataclasses import dataclass, field

from engine.words import fold
from logs.formats.scores.columns import Column, Where, having, name_columns, where_players_are
from logs.formats.scores.played import ME, TABLE
from logs.formats.scores.roles import ROUNDS, USUAL_LEADS, KnownTracks, Role
from logs.formats.scores.vocabulary import person


@dataclass
class Slot:
    """One player's cells in a row. A heading gives the name, or else a column of names does."""

    name: str = ""
    names: Column | None = None
    columns: list[Column] = field(default_factory=list)

    def answers_to(self, owner: str) -> bool:
        names = self.names
        called = (names.label, names.owner, f"column {names.at + 1}") if names else (self.name,)
        return owner in called or (bool(names) and person(owner) in map(person, called))


class Layout:
    def __init__(self, columns: list[Column], rows: str, known: KnownTracks) -> None:
        self.columns, self.has_rounds = columns, rows == ROUNDS
        self.where, self.names = where_players_are(columns), name_columns(columns)
        self.has_one_player_a_row = self.where in (Where.IN_A_COLUMN, Where.NOWHERE)
        # The rest of a row is about its game, or its round.
        self.shared = [column for column in columns if not column.owner and column not in self.names]
        self.slots = self._slots()
        self.scores = having(columns, Role.SCORE)
        self.has_parts = len({column.owner for column in self.scores}) < len(self.scores)
        # A tally's tracks are called after its columns, and any other sheet's score is called points.
        is_a_tally = self.has_rounds and self.has_one_player_a_row and not self.column(Role.ACROSS)
        self.lead = self.scores[0].name if is_a_tally and self.scores and not known.keys else known.score
        self.tracks = self._tracks(known)

    def column(self, role: Role) -> Column | None:
        return next(iter(having(self.columns, role)), None)

    @property
    def lead_heading(self) -> str:
        """The heading of the score, which is blank where the headings only name players or rounds."""
        if not self.scores or self.column(Role.ACROSS):
            return ""
        return self.scores[0].what or ("" if self.scores[0].owner else self.scores[0].heading)

    def _slots(self) -> list[Slot]:
        if self.has_one_player_a_row:
            return [Slot(names=self.names[0]) if self.names else Slot(TABLE)]
        slots = [Slot(ME)] if self.column(Role.OPPONENT) else []
        slots += [Slot(names=column) for column in self.names]
        for column in self.columns:
            if column.owner and column not in self.names:
                if not (owners := [slot for slot in slots if slot.answers_to(column.owner)]):
                    slots += (owners := [Slot(column.owner)])
                for slot in owners:
                    slot.columns.append(column)
        return slots

    def _tracks(self, known: KnownTracks) -> dict[Column, str]:
        tracks, seen = {}, Counter[tuple[str, str]]()
        for column in having(self.columns, Role.SCORE, Role.ACROSS, Role.TRACK):
            name = known.keys.get(fold(column.name), column.name.lower() if column.owner else column.name)
            seen[key := (column.owner, fold(name))] += 1
            if column.role is not Role.TRACK:
                name = self.lead
            elif column.owner and fold(name) in USUAL_LEADS:
                name = f"{name} in the round"
            elif seen[key] > 1 or (fold(name) == fold(self.lead) and self.scores):
                name = f"{name} ({seen[key]})"
            tracks[column] = name
        return tracks
