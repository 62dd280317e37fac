"""The rows that every game shares. None of them is part of anybody's turn."""

from collections.abc import Callable

from engine.contract.actions import AFTER_STEPS, CHOICE, FREE_TEXT, NOTE_TAGS, SCALE
from engine.contract.cells import Cells
from engine.contract.referee import Deed
from engine.contract.state import NOBODY
from engine.replay.answer_sets import FIRST_SET, in_set, set_of
from engine.replay.rule_changes import RULE_READERS
from engine.replay.seats import read_join, read_leave, read_seat
from engine.replay.step import Rating
from engine.replay.transcript import Transcript
from engine.replay.verdicts import read_end
from engine.words import fold, quote, to_number
from schema.limits import MAX_ROWS

_NOT_COUNTED = "This belongs to a second set of answers, which doesn't count until it is settled."


def _read_tracks_only(replay: Transcript, cells: Cells) -> Deed:
    game, state = replay.game, replay.state
    overrules = game.notation.all_actions[cells.row.action].overrules
    more = game.referee.read_observed(state, cells, overrules=overrules) if cells.row.cells else None

    def apply() -> None:
        labels = {track.key: track.label.lower() for track in (*game.tracks, *game.table_tracks)}
        values = ", ".join(f"{labels[key]} {value}" for key, value in cells.row.tracks.items())
        name = "the table" if cells.seat == NOBODY else replay.players[cells.seat]
        if values and cells.row.action == "final":
            state.told.say(f"{'The table' if cells.seat == NOBODY else name} finishes with {values}.")
        elif values:
            opening = (
                f"By a house rule, {name}" if overrules else "The table" if cells.seat == NOBODY else name
            )
            state.told.say(f"{opening} has {values}.")
        elif not more and cells.seat == NOBODY:
            state.told.say("The round begins.")
        elif not more:
            state.told.say(f"Nothing is written down for {name}.")
        if more:
            more.apply()

    return Deed(apply)


def _read_note(replay: Transcript, cells: Cells) -> Deed:
    tag = cells.word("value", "tag", {tag: tag for tag in NOTE_TAGS})
    cells.whole(AFTER_STEPS, 0, MAX_ROWS)
    return Deed(lambda: replay.state.told.say(f"{NOTE_TAGS[tag]}." if tag else "A note."))


def _read_late(replay: Transcript, cells: Cells) -> Deed:
    def apply() -> None:
        replay.late_mark = cells.row.round or max(replay.state.round, 1)
        replay.state.told.say(f"The recorder marks round {replay.late_mark} as the start of the late game.")

    return Deed(apply)


def _read_rating(replay: Transcript, cells: Cells) -> Deed:
    rating = Rating(cells.whole("fun", 1, 5), cells.whole("late_fun", 1, 5), cells.row.note)

    def apply() -> None:
        marks = [
            f"{what} {mark} of 5"
            for what, mark in (("the fun", rating.fun), ("the late game", rating.late_fun))
            if mark
        ]
        name = replay.players[cells.seat]
        replay.state.told.say(f"{name} rates {' and '.join(marks)}." if marks else f"{name} comments.")
        if set_of(cells.row):
            replay.state.told.say(_NOT_COUNTED)
        else:
            replay.ratings[cells.seat] = rating

    return Deed(apply)


def _read_feedback(replay: Transcript, cells: Cells) -> Deed:
    value = in_set(cells.row, FIRST_SET).cells.get("value", "")
    written, answer = " ".join(value.split()), cells.row.note.strip()
    kind, _, question = written.partition(":")
    kind, question = fold(kind), question.strip()
    if kind not in (SCALE, CHOICE, FREE_TEXT):
        kind, question = FREE_TEXT, written
    if not question:
        cells.refuse("value", "A 'feedback' row needs its question. Write it as 'scale: Was it clear?'.")
    if not answer:
        cells.refuse("note", "A 'feedback' row needs the answer as its note. Fill it in.")
    elif kind == SCALE and (mark := to_number(answer)) in range(1, 6):
        answer = f"{mark:.0f}"
    elif kind == SCALE:
        cells.refuse("note", f"{quote(answer)} is not on the scale. Write a whole number from 1 to 5.")

    def apply() -> None:
        replay.state.told.say(f"{replay.players[cells.seat]} gives feedback. “{question}”")
        if set_of(cells.row):
            replay.state.told.say(_NOT_COUNTED)
        else:
            replay.feedback[cells.seat, kind, question] = answer

    return Deed(apply)


READERS: dict[str, Callable[[Transcript, Cells], Deed]] = {
    "seat": read_seat,
    "join": read_join,
    "leave": read_leave,
    "final": _read_tracks_only,
    "observe": _read_tracks_only,
    "adjust": _read_tracks_only,
    "note": _read_note,
    "late": _read_late,
    "end": read_end,
    "rating": _read_rating,
    "feedback": _read_feedback,
    **RULE_READERS,
}
