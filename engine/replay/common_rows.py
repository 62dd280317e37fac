"""The rows that every game shares. None of them is part of anybody's turn."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine import turns
from engine.actions import NOTE_TAGS
from engine.cells import Cells
from engine.game import Deed
from engine.replay.step import Rating
from engine.rulesets import game_for, name_of, resolve
from engine.rulesets.toml_text import parse_toml
from engine.state import DRAWN, LOST, NOBODY, WON
from engine.words import count, fold, listing
from schema.limits import MAX_PLAYERS
from schema.problems import Refused

if TYPE_CHECKING:
    from engine.replay.replay import Replay


VERDICT = "the table's verdict"
_ENDINGS = {"draw": DRAWN, "drawn": DRAWN, "tie": DRAWN, "lost": LOST}


def _read_seat(replay: "Replay", cells: Cells) -> Deed:
    game, state, name = replay.game, replay.state, cells.row.player or ""
    if state.round or state.round_closed:
        cells.refuse("action", "Play has begun. Move the seat rows above the first turn.")
    elif name and any(fold(name) == fold(other) for other in state.names):
        cells.refuse("player", f"{name} has a seat already. Give each player a different name.")
    elif len(state.names) >= MAX_PLAYERS:
        cells.refuse("player", f"A session has {MAX_PLAYERS} players at most. Remove this seat.")
    place = game.read_seat(cells)

    def apply() -> None:
        cells.seat = len(state.names)
        state.told.say(f"{name} takes seat {cells.seat + 1}{f', on {place}' if place else ''}.")
        if cells.seat == game.rules.max_players:
            state.told.flag(f"The rules are for {count(game.rules.max_players, 'player')} at most.")
        turns.add_player(game, state, name, place)

    return Deed(apply)


def _read_tracks_only(replay: "Replay", cells: Cells) -> Deed:
    game, state = replay.game, replay.state
    overrules = game.all_actions[cells.row.action].overrules
    more = game.read_observed(state, cells, overrules=overrules) if cells.row.cells else None

    def apply() -> None:
        labels = {track.key: track.label.lower() for track in (*game.tracks, *game.table_tracks)}
        values = ", ".join(f"{labels[key]} {value}" for key, value in cells.row.tracks.items())
        name = "the table" if cells.seat == NOBODY else replay.players[cells.seat]
        if values:
            opening = (
                f"By a house rule, {name}" if overrules else "The table" if cells.seat == NOBODY else name
            )
            state.told.say(f"{opening} has {values}.")
        elif not more:
            state.told.say(f"Nothing is written down for {name}.")
        if more:
            more.apply()

    return Deed(apply)


def _read_note(replay: "Replay", cells: Cells) -> Deed:
    tag = cells.word("value", "tag", {tag: tag for tag in NOTE_TAGS})
    return Deed(lambda: replay.state.told.say(f"{NOTE_TAGS[tag]}." if tag else "A note."))


def _read_late(replay: "Replay", cells: Cells) -> Deed:
    def apply() -> None:
        replay.late_mark = cells.row.round or max(replay.state.round, 1)
        replay.state.told.say(f"The recorder marks round {replay.late_mark} as the start of the late game.")

    return Deed(apply)


def _read_end(replay: "Replay", cells: Cells) -> Deed:
    """There is one row for each winner."""
    state, seat = replay.state, cells.seat
    outcome = _ENDINGS.get(fold(cells.text("value") or ""), "" if seat == NOBODY else WON)

    def apply() -> None:
        is_further = (
            replay.ended
            and state.won_by in (VERDICT, "")
            and state.outcome == outcome
            and (replay.game.shares_wins or outcome == DRAWN)
        )
        replay.ended = True
        if not outcome or (outcome == state.result() and seat in (NOBODY, state.winner, *state.winners)):
            state.told.say("The session ends." if state.over else "The session ends unfinished.")
            return
        if problem := _wrong_with_verdict(replay, outcome, NOBODY if outcome == LOST else seat, is_further):
            state.told.flag(problem)
        seats = sorted({*(state.winners if is_further else ()), seat} - {NOBODY})
        if is_further and outcome != WON:
            state.told.say(f"{state.names[seat]} shares in that.")
        state.finish(outcome, seats * (outcome != LOST), VERDICT * (outcome == WON))

    return Deed(apply)


def _wrong_with_verdict(replay: "Replay", outcome: str, seat: int, is_further: bool) -> str:
    state = replay.state
    said = (
        f"The table named {state.names[seat]} as the winner"
        if outcome == WON
        else f"The table had the game {outcome}"
    )
    if state.result() == WON and not is_further:
        return f"{said}, but by the rules {listing(replay.winners)} won."
    if state.result() == LOST or (state.result() == DRAWN and outcome == LOST):
        return f"{said}, but by the rules it was {state.result()}."
    if outcome == WON and state.out[seat] and not replay.game.shares_wins:
        return f"{said}, who is out."
    if outcome == WON and (leaders := replay.game.leaders(state)) and seat not in leaders:
        ahead = listing(state.names[other] for other in leaders)
        return f"{said}, but {ahead} {'is' if len(leaders) == 1 else 'are'} ahead."
    return ""


def _read_rating(replay: "Replay", cells: Cells) -> Deed:
    rating = Rating(cells.whole("fun", 1, 5), cells.whole("late_fun", 1, 5), cells.row.note)

    def apply() -> None:
        replay.ratings[cells.seat] = rating
        marks = [
            f"{what} {mark} of 5"
            for what, mark in (("the fun", rating.fun), ("the late game", rating.late_fun))
            if mark
        ]
        name = replay.players[cells.seat]
        replay.state.told.say(f"{name} rates {' and '.join(marks)}." if marks else f"{name} comments.")

    return Deed(apply)


def _read_switch(replay: "Replay", cells: Cells) -> Deed:
    game = replay.game
    try:
        game = game_for(resolve(parse_toml(cells.text("value") or ""), {}))
        if game.key != replay.game.key:
            raise Refused(f"These are rules for {game.title}. Give rules for {replay.game.title}.")
        game.adopt(replay.state.copy())
    except Refused as refused:
        cells.refuse("value", refused.reasons)

    def apply() -> None:
        replay.state.told.say(f"From here the rules are {name_of(game.rules)}.")
        replay.change_rules(game)

    return Deed(apply)


READERS: dict[str, Callable[["Replay", Cells], Deed]] = {
    "seat": _read_seat,
    "observe": _read_tracks_only,
    "adjust": _read_tracks_only,
    "note": _read_note,
    "late": _read_late,
    "end": _read_end,
    "rating": _read_rating,
    "switch": _read_switch,
}
