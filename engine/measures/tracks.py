"""Which tracks tell the story of a game, and which resources pile up."""

from itertools import pairwise

from engine.contract.game import AnyGame
from engine.measures.metrics import lead_key
from engine.replay import Replay
from schema.row import Number

# A resource has piled up if a player ends with so many, with so many rounds' income, and with so many
# times what they had halfway through, in a game of at least so many rounds.
LEAST_PILE, ROUNDS_OF_INCOME, GROWTH, FEWEST_ROUNDS = 5, 2.5, 1.25, 5


def charted_tracks(game: AnyGame) -> dict[int, str]:
    """Return the labels of the charted tracks, the lead track first.

    Each is under its place among the players' tracks and then the table's.
    """
    every, lead = (*game.tracks, *game.table_tracks), lead_key(game)
    places = sorted(
        range(len(every)), key=lambda at: (every[at].key != lead, every[at].key in game.figures.resets)
    )
    return {at: every[at].label for at in places if every[at].charted}


def telling_tracks(replay: Replay) -> list[int]:
    """Return the charted tracks that are neither flat nor set anew in each turn."""
    game, ends = replay.game, [replay.steps[end] for end in replay.round_ends()]
    every, own = (*game.tracks, *game.table_tracks), len(game.tracks)

    def moves(at: int) -> bool:
        rows = (
            [values[at] for values in step.tracks] if at < own else step.table[at - own :][:1]
            for step in ends
        )
        # The last round may have stopped in the middle of a turn, so a change there says little.
        counted = [*rows] if every[at].key == lead_key(game) or len(ends) < 4 else [*rows][:-1]
        is_unsure = any(step.unsure for step in ends) and every[at].key == lead_key(game)
        return is_unsure or any(
            old != new for rows in pairwise(counted) for old, new in zip(*rows, strict=False)
        )

    return [
        at
        for at in charted_tracks(game)
        if (every[at].key == lead_key(game) or every[at].key not in game.figures.resets) and moves(at)
    ]


def piled_up(replay: Replay) -> dict[str, dict[str, Number]]:
    """Return, by the label of a resource, the players who let it pile up and what they were left with."""
    game, rounds, last = replay.game, replay.state.round, replay.steps[-1]
    if rounds < FEWEST_ROUNDS:
        return {}
    halfway, found = replay.steps[replay.round_ends()[rounds // 2]], dict[str, dict[str, Number]]()
    for at, track in enumerate(game.tracks):
        if track.key not in game.figures.resources or track.key in game.figures.resets or not track.charted:
            continue
        for seat, before in enumerate(halfway.tracks):
            held = [step.tracks[seat][at] for step in replay.steps if seat < len(step.tracks)]
            income = sum(max(0, new - old) for old, new in pairwise(held)) / rounds
            least = max(LEAST_PILE, ROUNDS_OF_INCOME * income, GROWTH * before[at], GROWTH * held[0])
            if held[-1] >= least and (seat, at) not in last.unsure:
                found.setdefault(track.label, {})[replay.players[seat]] = held[-1]
    return found
