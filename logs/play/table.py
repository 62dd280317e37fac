"""A game in progress, with who plays each seat. Whatever changes is on disk before anybody sees it."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

from engine.contract.actions import details_cell, details_in
from engine.contract.state import NOBODY
from engine.play.bots import SeatedBots, bot_names, usual_bots
from engine.play.dealer import Dealer
from engine.play.questions import option_picked
from engine.words import quote
from logs.db.database import Database
from logs.db.notifier import announce
from logs.live import live_session
from logs.live.gestures import as_one_gesture
from logs.play.following import dealer_for, following, gist, rows_of_play, seat_rows
from logs.play.readiness import is_ready
from logs.play.store import load_play, replace_play
from logs.sessions.appending import Overtaken, append_entries
from logs.sessions.store import refresh_summaries
from schema.play import Given, Holder, new_key
from schema.problems import Refused
from schema.row import Row
from schema.session import BOT_FACT, STAND_IN_FACT, Entry, new_id, now
from schema.sizes import check_size

T = TypeVar("T")
NOTICE = "notice-"  # begins the id of a note that every seat is told
PAUSE = 0.5  # seconds before a bot's turn, so that people can follow
LONGEST_RUN = 0.25  # seconds of bots' moves, after which they are shown


class Table:
    """All of it is used within `use`."""

    dealer: Dealer

    def __init__(self, database: Database, session_id: str) -> None:
        self.play = self._stored = load_play(database, session_id)
        self.database, self.id, self.live = database, session_id, live_session(database, session_id)
        self.snapshot = self.live.current()
        self._lock = threading.Lock()
        self._followed: list[tuple[object, ...]] | None = None  # the log's play as the dealer knows it
        self._bots: SeatedBots | None = None
        self._entries: list[Entry] = []  # that wait to be stored, besides the dealer's rows
        self._stored_at = 0.0
        self._thought_for = 0.0  # seconds that the bots' last turn took, which count toward the next pause

    def use(self, work: Callable[["Table"], T]) -> T:
        """Lock the table, bring it up to date and work on it. It is done again if a write came first."""
        with self._lock:
            while True:
                try:
                    self._follow_the_log()
                    return work(self)
                except Overtaken:
                    self._followed = None
                except Exception:
                    self._followed = None  # so that what was not stored is forgotten
                    raise

    def reload(self) -> None:
        """Forget whatever has not been stored."""
        self._followed, self._entries = None, []
        self.play = self._stored = load_play(self.database, self.id)
        self.snapshot = self.live.current(force=True)
        self.dealer, self.play = following(self.snapshot, self.play)
        self._store()

    def _follow_the_log(self) -> None:
        self.snapshot = self.live.current()
        if (
            gist(each.row for each in rows_of_play(self.snapshot.replay, self.snapshot.history.log))
            != self._followed
        ):
            self.reload()

    # How it stands.

    @property
    def names(self) -> list[str]:
        return self.dealer.state.names

    @property
    def holders(self) -> list[Holder]:
        """Who plays each seat. One that the log has gained is played on the host's device."""
        return [*self.play.holders, *[Holder()] * len(self.names)][: len(self.names)]

    @property
    def asked(self) -> list[int]:
        """The seats that have a question."""
        return [] if self.snapshot.replay.ended or self.dealer.trouble else sorted(self.dealer.waiting)

    def token(self, seat: int) -> str:
        """Return what names a seat's question. It tells nothing of how often the others were asked."""
        return f"{self.play.rewinds}-{sum(given.seat == seat for given in self.dealer.answers)}"

    def playing_for(self, seat: int) -> str:
        """Return the bot that answers for a seat, which is a quick one until the seat's own is ready."""
        game, players, bot = self.dealer.game, len(self.names), self.holders[seat].bot
        if not bot or (bot in bot_names(game) and is_ready(game, players, bot)):
            return bot
        return usual_bots(game, players, is_instant=True)[seat]

    def seconds_until_a_bot_moves(self) -> float | None:
        if not any(self.holders[seat].bot for seat in self.asked):
            return None
        return (
            0
            if self.play.is_quick
            else max(0, self._stored_at + PAUSE - self._thought_for - time.monotonic())
        )

    # Changes.

    def answer(self, seat: int, token: str, picks: list[int]) -> None:
        """Take a person's answer. A second tap, or one on an old question, is ignored."""
        if seat in self.asked and token == self.token(seat) and not self.holders[seat].bot:
            option = option_picked(self.dealer.waiting[seat].ask, picks)
            self.dealer.give(Given(seat, option, by_person=True))
            self._pass_over_decoys()
            self._store()

    def let_bots_move(self) -> None:
        """Let bots play one turn if that is due, or if they are to be quick, as many as take a moment."""
        if self.seconds_until_a_bot_moves() != 0:
            return
        dealer, styles = self.dealer, [self.playing_for(seat) for seat in range(len(self.names))]
        if not self._bots or (self._bots.dealer, self._bots.styles) != (dealer, styles):
            self._bots = SeatedBots(dealer, styles)
        turn, began = (dealer.start.round, dealer.start.seat), time.monotonic()
        while seats := [seat for seat in self.asked if styles[seat]]:
            self._mark_as_a_bots(seats[0], styles[seats[0]])
            self._bots.answer(seats[0])
            self._pass_over_decoys()
            is_another_turn = turn != (dealer.start.round, dealer.start.seat)
            self._thought_for = time.monotonic() - began
            if self._thought_for > LONGEST_RUN or (is_another_turn and not self.play.is_quick):
                break
        self._store()

    def _pass_over_decoys(self) -> None:
        """Spare a person who plays alone the questions that are put only to keep secrets from others."""
        if sum(not holder.bot for holder in self.holders) == 1:
            while seats := [seat for seat in self.asked if self.dealer.waiting[seat].is_decoy]:
                self.dealer.give(Given(seats[0], 0, by_person=False))

    def _mark_as_a_bots(self, seat: int, bot: str) -> None:
        """Have the seat's row name each bot that stands in, so that every export says so."""
        logged = seat_rows(self.snapshot.history.log)[seat]
        facts = details_in(logged.row.cells.get("details", ""))
        named = [*filter(None, facts.get(STAND_IN_FACT, "").split(", "))]
        if bot in (facts.get(BOT_FACT), *named) or any(each.target == logged.key for each in self._entries):
            return
        cells = logged.row.cells | {
            "details": details_cell(facts | {STAND_IN_FACT: ", ".join([*named, bot])})
        }
        row = logged.row.model_copy(update={"cells": cells, "line": None})
        self._entries.append(Entry(kind="amend", target=logged.key, row=row))

    def hand_over(self, seat: int, bot: str) -> None:
        """Give a seat to a bot, or with a blank back to a person."""
        if bot and bot not in bot_names(self.dealer.game):
            raise Refused(f"These rules have no bot {quote(bot)}. Choose another.")
        if bot != self.holders[seat].bot:
            self._change_holder(seat, bot=bot)
            name = self.names[seat]
            self._tell(
                f"The bot {bot} plays for {name}." if bot else f"A person plays {name}'s seat from here."
            )
            if self.dealer.trouble:  # which is over if it lay in the last bot's strategy
                self.dealer = dealer_for(self.snapshot, self.play)
            self._store()

    def move_seat(self, seat: int, *, to_a_phone: bool) -> None:
        """Give a seat a link, or bring it to the host's device, which ends its link for good."""
        self._change_holder(seat, key=(self.holders[seat].key or new_key()) if to_a_phone else "")
        self._store()

    def _change_holder(self, seat: int, **changes: str) -> None:
        holders = self.holders
        holders[seat] = holders[seat].model_copy(update=changes)
        self.play = self.play.model_copy(update={"holders": tuple(holders)})

    def set_pace(self, *, is_quick: bool) -> None:
        self.play = self.play.model_copy(update={"is_quick": is_quick})
        self._store()

    def change_a_rule(self, entry: Entry) -> None:
        """Store a `switch` row. The move that was begun is asked again, under the new rules."""
        self.live.submit([entry], None, anyway=True)
        self.reload()

    def take_back(self, rewinds: int) -> None:
        """Take back a person's last move and all that followed, unless that was done since `rewinds`."""
        kept = self.dealer.answers_before_the_last_move()
        if kept is None or rewinds != self.play.rewinds or self.snapshot.replay.ended:
            return
        self._rewind_to(kept)
        turn = self.dealer.start.seat
        where = "" if turn == NOBODY else f", in {self.names[turn]}'s turn"
        self._tell(f"The host takes back the last move{where}. Dice and cards will fall as they did.")
        self._store()

    def reconsider(self, seat: int, token: str) -> None:
        if token == self.token(seat) and self.dealer.may_reconsider(seat):
            self._rewind_to(len(self.play.answers) - 1)
            self._store()

    def _rewind_to(self, answers: int) -> None:
        play = self.play
        self.play = play.model_copy(update={"answers": play.answers[:answers], "rewinds": play.rewinds + 1})
        self.dealer = dealer_for(self.snapshot, self.play)

    def _tell(self, notice: str) -> None:
        self._entries.append(Entry(id=NOTICE + new_id(), row=Row(action="note", note=notice)))

    def _store(self) -> None:
        """Make the log hold the dealer's rows, and store that and the play in one write."""
        snapshot, rows = self.snapshot, self.dealer.rows
        self.play = self.play.model_copy(update={"answers": tuple(self.dealer.answers)})
        logged = rows_of_play(snapshot.replay, snapshot.history.log)
        before, written = logged[: self.play.start], logged[self.play.start :]
        moves = [Entry(kind="remove", target=each.key) for each in reversed(written[len(rows) :])]
        moves += [Entry(row=row) for row in rows[len(written) :]]
        at = now()
        entries = [
            each.model_copy(update={"at": at}) for each in (*self._entries, *as_one_gesture(new_id(), moves))
        ]
        if entries or self.play != self._stored:
            check_size([*snapshot.session.entries, *entries])
            beside = partial(replace_play, session_id=self.id, old=self._stored, new=self.play)
            append_entries(self.database, self.id, snapshot.seq, entries, beside)
            self.snapshot, self._stored_at = self.live.current(force=True), time.monotonic()
            announce(self.id)
        self._stored, self._entries = self.play, []
        self._followed = gist([*(each.row for each in before), *rows])
        if moves and self.dealer.state.over:
            refresh_summaries(self.database)


@lru_cache(maxsize=24)
def table_for(database: Database, session_id: str) -> Table:
    """Return this process's one Table for a session."""
    return Table(database, session_id)
