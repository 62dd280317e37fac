"""How one game went, as plain data for the charts. It is the same whether people or bots played."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain
from typing import TypedDict

from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, PLAYED, SOME_CARD, State, Tally
from engine.contract.turns import MOST_CHARTED_ROUNDS
from engine.measures.metrics import Measures, closed_state, has_leaders, unsure_by_round
from engine.measures.timing import TimedTurn, timed_turns
from engine.replay import Replay
from engine.replay.step import Note


class Line(TypedDict):
    track: str
    seat: int  # NOBODY for a track of the table
    points: list[float | None]  # after each round, from round 0; None if unsure, or before the player joined


class Use(TypedDict):
    name: str
    among: str  # as in a Pick
    offered: int | None  # None if it may have been on offer when nobody could tell
    taken: int


class Moment(TypedDict):
    round: int
    step: int


class Course(TypedDict):
    lines: list[Line]
    gaps: list[float | None]  # between first and second on the lead track, from round 0
    leaders: list[int]  # from round 0
    late_round: int | None
    stale: list[int]  # rounds
    uses: list[Use]
    # A game of the bots has none of the rest.
    ends: list[int]  # the replay's last step of each round, from round 0
    dragging: list[Moment]
    turns: list[TimedTurn]


def course_of(
    game: AnyGame, state: State, measures: Measures, unsure: Sequence[Collection[tuple[str, int]]] = ()
) -> Course:
    """Return the course of a state that `is_charted`, and that `turns.close_game` has completed."""
    tallies, unsure_rounds = [*state.past, state.tally], measures.unsure_rounds
    charted = {track.key for track in (*game.tracks, *game.table_tracks) if track.charted}
    values = [tally.values or {} for tally in tallies[: MOST_CHARTED_ROUNDS + 1]]
    points = {place: [each.get(place) for each in values] for place in values[-1] if place[0] in charted}
    for number, places in enumerate(unsure[: len(values)]):
        for place in points.keys() & places:
            points[place][number] = None
    has_gaps = has_leaders(game) and len(state.names) > 1
    return Course(
        lines=[Line(track=track, seat=seat, points=line) for (track, seat), line in points.items()],
        gaps=[
            None if number in unsure_rounds.leads else _gap(tally, game.lead_in_standing)
            for number, tally in enumerate(tallies if has_gaps else ())
        ],
        leaders=[NOBODY if n in unsure_rounds.leaders else tally.leader for n, tally in enumerate(tallies)],
        late_round=measures.late_round,
        stale=[number for number, is_stale in enumerate(measures.stale, 1) if is_stale],
        uses=_uses(tallies),
        ends=[],
        dragging=[],
        turns=[],
    )


def recorded_course(replay: Replay, measures: Measures) -> Course | None:
    """Return the course of a session, or None if it has no rounds."""
    if not measures.rounds:
        return None
    course = course_of(replay.game, closed_state(replay), measures, unsure_by_round(replay))
    course["ends"], course["turns"] = replay.round_ends(), timed_turns(replay)
    dragging = {note.round: note.step for note in notes_of(replay) if note.tag == "dragging"}
    course["dragging"] = [Moment(round=number, step=step) for number, step in dragging.items()]
    if not (replay.state.over or replay.ended):  # what is on offer would give the hands away
        course["uses"] = []
    return course


def notes_of(replay: Replay) -> list[Note]:
    """Return the notes. One that was made for a round that never came belongs to the last."""
    last = replay.state.round
    if not (last and (replay.state.over or replay.ended)):
        return replay.notes
    return [note._replace(round=min(note.round, last)) for note in replay.notes]


def _gap(tally: Tally, lead: int) -> float | None:
    if len(tally.standings) < 2:
        return None
    second, first = sorted(tally.standings)[-2:]
    gap = first[lead] - second[lead]
    return round(gap, 9) if gap >= 0 else None  # the second may be out of the game, with more points


def _uses(tallies: Sequence[Tally]) -> list[Use]:
    offered = Counter(chain.from_iterable(tally.offered for tally in tallies))
    unsure = {pick for tally in tallies for pick in tally.maybe_offered}
    taken = Counter(chain.from_iterable(tally.taken for tally in tallies))
    taken.update((card or SOME_CARD, PLAYED) for tally in tallies for card in tally.cards)
    uses = []
    for pick in sorted({*offered, *taken, *(pick for pick in unsure if pick[0] != SOME_CARD)}):
        name, among = pick
        is_known = pick in offered and pick not in unsure and (SOME_CARD, among) not in unsure
        # A table may take what the rules did not offer.
        times = max(offered[pick], taken[pick]) if is_known else None
        uses.append(Use(name=str(name), among=str(among), offered=times, taken=taken[pick]))
    return uses
