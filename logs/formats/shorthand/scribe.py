"""The scribe takes down lines of shorthand in turn, each against the table that the last has left."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import partial

from engine.contract.actions import NOTE_TAGS
from engine.replay import Replay
from engine.replay.score_order import with_its_round
from engine.words import fold
from logs.formats.shorthand.entries import Candidate, EntryReader, NotNext
from logs.formats.shorthand.forms import is_listed
from logs.formats.shorthand.seating import seats_in
from logs.formats.shorthand.spelt_out import made_row, with_named
from logs.formats.shorthand.table import Table, TooManyRounds, Trial, tried, waiting_for
from logs.formats.shorthand.tokens import Entry, entry_of, keys_of, split_line, with_copies_quoted
from logs.formats.shorthand.unnamed import SAY_WHOSE, with_its_player
from logs.formats.shorthand.vocabulary import COORDINATE, vocabulary_of
from schema.limits import MAX_ROUNDS
from schema.problems import Refusal, Refused
from schema.row import Row

PLAYERS = re.compile(r"players\b\s*+:?\s*+(.*)", re.IGNORECASE | re.DOTALL)
_ROUND = re.compile(
    r"(round|turn|r(?=[0-9]++\s*+:))\s*+([0-9]{1,9}|\?|(?<=\s)[a-z-]{3,13})\s*+(?:[:.,]|$)(.*)", re.I | re.S
)
_NOTE = re.compile(r"\s*+note\s*+:(.*)", re.IGNORECASE | re.DOTALL)


def round_line(entry: str) -> tuple[int | None, str] | None:
    """Read a `round` line as its number, or None for `round ?`, and what follows it."""
    if not (match := _ROUND.fullmatch(entry)):
        return None
    _, written, rest = match.groups()
    number = "".join(keys_of(written))
    if number == "?" or number.isdecimal():
        return None if number == "?" else int(number), rest.strip()
    return None


def _for_a_line(refusal: Refusal) -> Refusal:
    """Reword a refusal for a line.

    The referee speaks of a sheet's cells, but a line has none to leave blank.
    """
    message = refusal.message.replace("or leave it blank.", "or ? if nobody saw it.")
    return refusal.model_copy(update={"row": None, "message": message.replace("or leave it blank", "or ?")})


class Awareness(Enum):
    """What the writer of an entry knew of whose turn it was, which decides what may be left out."""

    FULL = auto()  # the board or the page so far showed it
    BLIND = auto()  # only the rules can tell
    AFTER_A_HOLE = auto()  # an earlier entry is missing, so not even they can


class Scribe:
    def __init__(
        self, replay: Replay, *, is_live: bool, awareness: Awareness = Awareness.FULL, face_down: bool = False
    ) -> None:
        """Begin at a replay.

        With no `round` line a row's round is blank, as in a sheet, unless the scribe `is_live`.
        """
        self.replay, self.awareness, self.face_down = replay, awareness, face_down
        self.stamps_rounds = is_live and awareness is not Awareness.AFTER_A_HOLE
        self.round: int | None = None
        self.last_round = MAX_ROUNDS  # that the turns may run on into, before the next `round` line
        self.acted: frozenset[str | None] = frozenset()  # in the round that is written

    def take(self, text: str) -> Iterator[Row]:
        """Yield a line's rows. The table moves on with each, but the first replay is never changed."""
        said, cards = _NOTE.fullmatch(text), self.replay.game.notation.numbered_cards
        entries, note = ([], said[1].strip()) if said else split_line(with_copies_quoted(text, cards))
        tag, _, rest = (note or "").partition(":")
        tag = fold(tag.rstrip(".!"))
        last = None
        for entry in entries:
            for row in self._rows_of(entry):
                if last:
                    yield last
                last = row
        if last and note and tag not in NOTE_TAGS and not last.note:
            last, note = made_row(**last.model_dump() | {"note": note}), None
        if last:
            yield last
        if note and tag in NOTE_TAGS:
            yield self.add(made_row(action="note", cells={"value": tag}, note=rest.strip()))
        elif note:
            yield self.add(made_row(action="note", note=note))

    def table(self) -> Table:
        return Table(self.replay, self.round, face_down=self.face_down)

    def is_round_line(self, entry: str) -> bool:
        """Tell whether an entry names a round. A game may have an action or a player called `turn`."""
        game, first = self.replay.game, fold(entry[:4])
        taken = first == "turn" and first in map(
            fold, (*game.notation.actions, *self.replay.players, *vocabulary_of(game).track)
        )
        return not taken and round_line(entry) is not None

    def _rows_of(self, text: str) -> Iterator[Row]:
        if self.is_round_line(text) and (found := round_line(text)):
            if (found[0] or 0) > MAX_ROUNDS:
                raise TooManyRounds
            (self.round, text), self.acted = found, frozenset()
        if seats := PLAYERS.fullmatch(text):
            yield from map(self.add, seats_in(seats[1], self.replay.game))
            return
        for entry in self._listed(entry_of(text)):
            if not entry.tokens and (action := dict(entry.named).get("action")) is not None:
                yield self.add(with_named(made_row(action=action), entry.named, self.replay.game))
            elif entry.tokens or entry.named:
                table = self.table()
                yield self._keep(EntryReader(table, entry).read(partial(self._attempt, table=table)))

    def _listed(self, entry: Entry) -> list[Entry]:
        """Split an entry such as `crystals A3 C5` into one for each place."""
        game, tokens = self.replay.game, entry.tokens
        words = vocabulary_of(game)
        verbs = words.actions.at(tokens, 0)
        if len(verbs) != 1 or entry.named or not is_listed(game.notation.all_actions[verbs[0].value]):
            return [entry]
        verb, at, found = tokens[: verbs[0].end], verbs[0].end, []
        while at < len(tokens):
            places = words.places.at(tokens, at)
            if places or tokens[at].key == "?" or COORDINATE.fullmatch(tokens[at].key):
                found.append(Entry(verb + tokens[at : (at := places[-1].end if places else at + 1)], ()))
            elif tokens[at].key in ("and", "on", "at"):
                at += 1
            else:
                return [entry]
        return found if len(found) > 1 and not verbs[0].guesses else [entry]

    def add(self, row: Row) -> Row:
        action = self.replay.game.notation.actions.get(row.action)
        is_assumed = row.player is None and action is not None and action.needs_player
        return self._keep(self._attempt(Candidate(0, 0, row, is_assumed=is_assumed), None))

    def _attempt(self, candidate: Candidate, table: Table | None) -> Trial:
        row, game = candidate.row, self.replay.game
        if candidate.is_assumed and self.awareness is Awareness.AFTER_A_HOLE:
            raise Refused(f"It names no player. {SAY_WHOSE}")
        if candidate.is_assumed and self.awareness is Awareness.BLIND:
            row = with_its_player(table or self.table(), row)
        action = game.notation.all_actions.get(game.notation.action_called(row.action))
        in_turn = bool(action and action.in_turn)
        written = self.round if self.round is not None or not self.stamps_rounds else candidate.offered_round
        if row.round is None and written is not None:
            if in_turn and row.player in self.acted and self.round and self.round < self.last_round:
                onward = tried(self.replay, row).step.round
                written = onward if written < onward <= self.last_round else written
            row = row.model_copy(update={"round": written})
        trial = tried(self.replay, with_its_round(game, self.replay.state, row))
        if any(refusal.cell == "round" for refusal in trial.step.refusals):
            raise TooManyRounds
        if trial.step.refusals:
            raise Refused(*map(_for_a_line, trial.step.refusals))
        if candidate.is_anonymous and table and table.prompts and in_turn:
            waiting = table.prompts[0]
            if waiting.state and 0 < waiting.state.round < trial.step.round:
                raise NotNext(f"{waiting_for(waiting)} Enter that, or say whose turn this is.")
        return trial

    def _keep(self, trial: Trial) -> Row:
        row, self.replay = trial.row, trial.after
        if trial.step.action and trial.step.action.in_turn:
            if self.round and row.round and row.round > self.round:
                self.round, self.acted = row.round, frozenset()
            self.acted |= {row.player}
        if self.stamps_rounds and row.round is None and trial.step.round:
            return row.model_copy(update={"round": trial.step.round})
        return row
