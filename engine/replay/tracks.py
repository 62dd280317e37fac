"""The tracks on a row: what the table had, against what the rules give."""

from collections.abc import Iterator

from engine.contract.actions import Action
from engine.contract.cells import Cells
from engine.contract.core import Track
from engine.contract.state import NOBODY
from engine.contract.story import Flag
from engine.replay import pacing
from engine.replay.transcript import Transcript
from engine.words import quote, suggest
from schema.row import Number, Row


def check_tracks(replay: Transcript, cells: Cells) -> None:
    known = {track.key: track for track in (*replay.game.tracks, *replay.game.table_tracks)}
    for key, value in cells.row.tracks.items():
        if (track := known.get(key)) is None:
            cells.refuse(key, f"This game has no track {quote(key)}. {suggest(key, known)}")
        elif track.whole and not isinstance(value, int):
            cells.refuse(key, f"{track.label} can't be {value}. Write a whole number.")
        elif track.ceiling is not None and value > track.ceiling:
            cells.refuse(key, f"{track.label} can't be {value}. Write {track.ceiling} or less.")


def _disputes(replay: Transcript, seat: int, row: Row) -> Iterator[tuple[int, Track, Number, Flag | None]]:
    """Yield each track of a row with its finding.

    Each is judged as it is reached, since taking one may change another.
    """
    game, state = replay.game, replay.state
    for whose, tracks in ((seat, game.tracks), (NOBODY, game.table_tracks)):
        for index, track in enumerate(tracks):
            if (seen := row.tracks.get(track.key)) is not None:
                seen = seen if track.floor is None else max(seen, track.floor)
                computed = (game.table_values(state) if whose == NOBODY else game.values(state, whose))[index]
                yield (
                    whose,
                    track,
                    seen,
                    None if seen == computed else game.referee.dispute(state, whose, track, computed, seen),
                )


def take_tracks(replay: Transcript, seat: int, row: Row, action: Action) -> None:
    state, story = replay.state, replay.state.told
    for whose, track, seen, flag in _disputes(replay, seat, row):
        if flag and not action.overrules:
            story.flags.setdefault(story.step, flag._replace(track=track.key))
            if not action.states_tracks:
                story.say(f"The table has {state.owner(whose)} {track.label.lower()} at {seen}.")
        if whose != NOBODY and track is replay.game.tracks[replay.game.score_track]:
            state.stated |= {whose}
        replay.game.referee.set_track(state, whose, track.key, seen)


def fit_tracks(replay: Transcript, seat: int, row: Row, action: Action) -> None:
    """Run the triggers that follow a row first, if its tracks then fit.

    A table may note a track before or after them.
    """
    agenda, state = replay.game.agenda, replay.state
    if not agenda or action.overrules:
        return

    def fits() -> bool:
        return not any(flag for *_, flag in _disputes(replay, seat, row))

    if not action.states_tracks:
        pacing.wrap_up(replay, turn_too=False)
    if fits():
        return
    mark, last_round = replay.mark(), row.round or state.round + 1

    def is_far_enough() -> bool:
        return state.round > last_round or (not agenda.observes_ahead and pacing.is_before_a_turn(replay))

    if action.states_tracks:
        pacing.run_on(replay, bool, lambda: fits() or is_far_enough())
    else:
        pacing.wrap_up(replay, surely=False)
    if not fits() or state.round > last_round:
        replay.go_back(mark)
