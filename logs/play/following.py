"""Brings a dealer into line with a session's log, which is the truth whoever has changed it."""

from collections.abc import Iterable

from engine.play.dealer import Dealer
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import game_for, thaw
from engine.words import fold
from logs.live.snapshot import Snapshot
from schema.play import Play
from schema.row import Row


def rows_of_play(replay: Replay, log: Iterable[Logged]) -> list[Logged]:
    """Return the rows that bear on how the game goes on."""
    actions = ((logged, replay.actions.get(logged.row.action)) for logged in log)
    return [logged for logged, action in actions if not action or (action.is_play and not action.is_remark)]


def seat_rows(log: Iterable[Logged]) -> list[Logged]:
    """Return the row that seated each player, at the start or later."""
    first: dict[str, Logged] = {}
    for logged in log:
        if logged.row.action in ("seat", "join") and logged.row.player:
            first.setdefault(fold(logged.row.player), logged)
    return [*first.values()]


def gist(rows: Iterable[Row]) -> list[tuple[object, ...]]:
    """Return what rows say of the play, without their notes, their lines and the seats' details."""
    return [
        (
            row.round,
            row.player,
            row.action,
            row.tracks,
            row.cells.get("to") if row.action in ("seat", "join") else row.cells,
        )
        for row in rows
    ]


def dealer_for(snapshot: Snapshot, play: Play) -> Dealer:
    """Return a dealer that has begun after the play's first rows, and has been given its answers."""
    first_rows = rows_of_play(snapshot.replay, snapshot.history.log)[: play.start]
    replay = Replay(game_for(thaw(snapshot.session.rules)), first_rows).to_play_on()
    replay.stop_looking_ahead()
    return Dealer(replay.game, replay.state, play.seed, play.answers, play.turn)


def following(snapshot: Snapshot, play: Play) -> tuple[Dealer, Play]:
    """Return a dealer whose rows begin with the log's, and the play that gives it.

    Rows that were undone take their answers with them. After any other change the game starts afresh from
    where the log ends, and the dice that were about to fall still do.
    """
    rows = [logged.row for logged in rows_of_play(snapshot.replay, snapshot.history.log)]
    dealer, written = dealer_for(snapshot, play), gist(rows[play.start :])
    turn = play.turn
    if len(rows) < play.start or gist(dealer.rows[: len(written)]) != written:
        start, kept, turn = len(rows), 0, dealer.turn_so_far()
    elif len(written) < len(dealer.rows):
        start, kept = play.start, dealer.answers_before_row(len(written))
    else:
        return dealer, play
    play = play.model_copy(
        update={"start": start, "answers": play.answers[:kept], "turn": turn, "rewinds": play.rewinds + 1}
    )
    return dealer_for(snapshot, play), play
