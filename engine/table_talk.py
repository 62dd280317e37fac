"""The rows that every game shares. None of them is part of anybody's turn."""

from collections.abc import Callable
from functools import partial

from engine import turns
from engine.cells import Cells
from engine.game import Action, Deed
from engine.record import Record
from engine.rulesets import game_for, name_of, resolve
from engine.state import NOBODY
from engine.step import Rating
from engine.toml_text import parse_toml
from engine.words import count, fold, listing
from schema.limits import MAX_PLAYERS
from schema.problems import Refused

NOTE_TAGS = {"dragging": "This is dragging", "question": "Rule question", "idea": "Idea"}

_aside = partial(Action, in_turn=False)
COMMON_ACTIONS = {
    "seat": _aside("Take a seat", {"to": "Starts on"}, phrase="{player} takes a seat[ on {to}]"),
    "observe": _aside("What the table has", phrase="What the table has for {player}"),
    "adjust": _aside("House rule", phrase="A house rule for {player}"),
    "note": _aside("Note", {"value": "Tag"}, needs_player=False, phrase="A note[, {value}][: {note}]"),
    "late": _aside("The late game starts", needs_player=False),
    "end": _aside("End of the session", needs_player=False, phrase="The session ends[, won by {player}]"),
    "rating": _aside(
        "Rating", {"fun": "Fun, 1 to 5", "late_fun": "Late game, 1 to 5"}, phrase="{player}'s rating"
    ),
    "switch": _aside(
        "Change of rules", {"value": "Ruleset, as TOML"}, needs_player=False, phrase="A change of rules"
    ),
}


def _read_seat(record: Record, cells: Cells) -> Deed:
    game, state, name = record.game, record.state, cells.row.player or ""
    if state.round:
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


def _read_tracks_only(record: Record, cells: Cells) -> Deed:
    def apply() -> None:
        labels = {track.key: track.label.lower() for track in record.game.tracks}
        values = ", ".join(f"{labels[key]} {value}" for key, value in cells.row.tracks.items())
        name = record.players[cells.seat]
        by = "By a house rule, " if cells.row.action == "adjust" else ""
        record.state.told.say(
            f"{by}{name} has {values}." if values else f"Nothing is written down for {name}."
        )

    return Deed(apply)


def _read_note(record: Record, cells: Cells) -> Deed:
    tag = cells.word("value", "tag", {tag: tag for tag in NOTE_TAGS})
    return Deed(lambda: record.state.told.say(f"{NOTE_TAGS[tag]}." if tag else "A note."))


def _read_late(record: Record, cells: Cells) -> Deed:
    def apply() -> None:
        record.late_mark = cells.row.round or max(record.state.round, 1)
        record.state.told.say(f"The recorder marks round {record.late_mark} as the start of the late game.")

    return Deed(apply)


def _read_end(record: Record, cells: Cells) -> Deed:
    state = record.state

    def apply() -> None:
        record.ended, seat = True, cells.seat
        if seat in (NOBODY, state.winner):
            state.told.say("The session ends." if state.over else "The session ends unfinished.")
            return
        if record.winner:
            state.told.flag(
                f"The table named {state.names[seat]} as the winner, but by the rules {record.winner} won."
            )
        elif state.out[seat]:
            state.told.flag(f"The table named {state.names[seat]} as the winner, who is out.")
        elif (leaders := record.game.leaders(state)) and seat not in leaders:
            ahead = listing(state.names[other] for other in leaders)
            state.told.flag(
                f"The table named {state.names[seat]} as the winner, but {ahead} "
                f"{'is' if len(leaders) == 1 else 'are'} ahead."
            )
        state.win(seat, "the table's verdict")

    return Deed(apply)


def _read_rating(record: Record, cells: Cells) -> Deed:
    rating = Rating(cells.whole("fun", 1, 5), cells.whole("late_fun", 1, 5), cells.row.note)

    def apply() -> None:
        record.ratings[cells.seat] = rating
        marks = [
            f"{what} {mark} of 5"
            for what, mark in (("the fun", rating.fun), ("the late game", rating.late_fun))
            if mark
        ]
        name = record.players[cells.seat]
        record.state.told.say(f"{name} rates {' and '.join(marks)}." if marks else f"{name} comments.")

    return Deed(apply)


def _read_switch(record: Record, cells: Cells) -> Deed:
    game = record.game
    try:
        game = game_for(resolve(parse_toml(cells.text("value") or ""), {}))
        if game.key != record.game.key:
            raise Refused(f"These are rules for {game.title}. Give rules for {record.game.title}.")
        game.adopt(record.state.copy())
    except Refused as refused:
        cells.refuse("value", refused.reasons)

    def apply() -> None:
        record.game = game
        game.adopt(record.state)
        record.state.told.say(f"From here the rules are {name_of(game.rules)}.")

    return Deed(apply)


READERS: dict[str, Callable[[Record, Cells], Deed]] = {
    "seat": _read_seat,
    "observe": _read_tracks_only,
    "adjust": _read_tracks_only,
    "note": _read_note,
    "late": _read_late,
    "end": _read_end,
    "rating": _read_rating,
    "switch": _read_switch,
}
