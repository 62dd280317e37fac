"""The staleness figures: one implementation, for recorded and simulated games alike."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from engine.contract import turns
from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, State, Tally
from engine.measures import settling
from engine.measures.settling import UnsureRounds
from engine.measures.timing import timed_turns, times_of
from engine.replay import Replay

# A milestone keeps its own round fresh, and this many after it.
AFTERGLOW = 2


class Figure(NamedTuple):
    label: str
    meaning: str
    share: bool = False
    ratio: bool = False  # one game's may be a fraction, though it is no share

    def format(self, value: float | None, *, signed: bool = False) -> str:
        if value is None:
            return "not recorded"
        if self.share and signed:
            return f"{_rounded(value * 100, 1 if 0 < abs(value) < 0.01 else 0, signed=True)} pt"
        if self.share:
            return f"{value:.0%}"
        return _rounded(value, 0 if isinstance(value, int) else _places(value), signed=signed)


def amount(value: float) -> str:
    """Word a figure as `Figure.format` rounds it, without zeros at the end."""
    return f"{value:z,.{_places(value)}f}".rstrip("0").removesuffix(".")


def _places(value: float) -> int:
    return 1 if abs(value) >= 1 else 2


def _rounded(value: float, places: int, *, signed: bool) -> str:
    """Word a number to so many places. What rounds to zero has no sign."""
    sign = "+" if signed and round(value, places) else ""
    return f"{value:{sign}z.{places}f}"


FIGURES = {
    "stale_rounds": Figure(
        "Stale rounds",
        "Rounds after the first milestone with no card in them, and no milestone in them or in the two "
        "before.",
    ),
    "rounds": Figure("Rounds", "Rounds begun."),
    "late_rounds": Figure("Late rounds", "Rounds in the late game; zero if the game was won before it."),
    "late_share": Figure("Late share", "The late game's share of all rounds.", share=True),
    "longest_drought": Figure("Longest drought", "The longest run of rounds without a milestone."),
    "late_stale_share": Figure(
        "Stale late rounds",
        "The share of late rounds that are stale. A very short late game scores low.",
        share=True,
    ),
    "bare_fight_share": Figure(
        "Bare fights", "The share of late fights in which nobody played a card.", share=True
    ),
    "idle_share": Figure(
        "Idle turns", "The share of late turns with nothing but a move or a stay.", share=True
    ),
    "flight_share": Figure(
        "Running away",
        "The share of late moves that end further from the nearest opponent, where tiles are known.",
        share=True,
    ),
    "healing_ratio": Figure(
        "Healing ratio",
        "Health regained over health lost, late. Near 1, the game is going nowhere.",
        ratio=True,
    ),
    "rounds_out": Figure("Rounds out", "Rounds that the first player to fall spent watching."),
    "lead_changes": Figure("Lead changes", "How often a round ends with a new leader. For context only."),
    "late_options": Figure("Late options", "The options that a late turn gives, on average.", ratio=True),
    "settled_share": Figure(
        "Settled share", "The share of the rounds played after the winner took the lead for good.", share=True
    ),
    "halfway_leader_won": Figure(
        "Halfway leader won", "Whether the one who led halfway through went on to win.", share=True
    ),
    "comeback": Figure("Comeback", "The most that the winner was behind on the lead track.", ratio=True),
    "longest_freeze": Figure(
        "Longest freeze", "The longest run of rounds in which nobody's lead track moved, once one had."
    ),
    "turn_seconds": Figure("Seconds of a turn", "The median length of a turn.", ratio=True),
    "wait_seconds": Figure("Seconds of a wait", "The median wait between two turns of a player.", ratio=True),
}
TIMED = ("turn_seconds", "wait_seconds")  # which no game of the bots has
OF_A_WINNER = ("settled_share", "halfway_leader_won", "comeback")

Figures = dict[str, float | None]
_NOT_RECORDED: Figures = dict.fromkeys(FIGURES)
_ALL_SURE = UnsureRounds()


class Measures(NamedTuple):
    figures: Figures
    rounds: list[Tally]
    stale: list[bool]  # for each round
    late_round: int | None  # None if the game never got there
    unsure_rounds: UnsureRounds = UnsureRounds()

    @property
    def late(self) -> list[Tally]:
        return self.rounds[self.late_round - 1 :] if self.late_round else []

    @property
    def card_use(self) -> dict[str, int]:
        cards = [card for tally in self.rounds if tally.cards for card in tally.cards]
        return dict(Counter(map(str, cards))) if cards else {}


def figures_of(game: AnyGame, *, is_simulated: bool = False) -> dict[str, Figure]:
    """Return the figures that say something of this game, with those that it leads with first."""
    of_some_games = ("bare_fight_share", "flight_share", "healing_ratio", "late_options")
    unused = {key for key in of_some_games if key not in game.figures.late_ratios} | game.figures.fixed
    if game.figures.idle_up_to is None:
        unused.add("idle_share")
    if not game.can_fall:
        unused.add("rounds_out")
    if is_simulated or not game.referee.keeps_turns:
        unused.update(TIMED)
    if not has_leaders(game):
        unused.update((*OF_A_WINNER, "lead_changes"))
    if not lead_key(game):
        unused.add("longest_freeze")
    return {key: FIGURES[key] for key in (*game.figures.headline, *FIGURES) if key not in unused}


def lead_key(game: AnyGame) -> str:
    """Return the key of the track that says how the game stands, which is blank if it has no tracks."""
    return game.figures.table_lead or (game.tracks[game.score_track].key if game.tracks else "")


def has_leaders(game: AnyGame) -> bool:
    return bool(game.tracks) and not game.figures.table_lead and game.rules.max_players > 1


def closed_state(replay: Replay) -> State:
    """Return a copy of the state where the log ends, with its last round's tally complete."""
    state: State = replay.state.copy()
    state.story, state.is_charted = None, True
    turns.close_game(replay.game, state)
    return state


def measure_replay(replay: Replay) -> Measures:
    if replay.has_only_a_result:
        return Measures(_NOT_RECORDED.copy(), [], [], None)
    state = closed_state(replay)
    unsure_rounds = _what_is_unsure(replay, state)
    measures = measure(replay.game, state, replay.late_mark, unsure_rounds, is_partial=not state.over)
    measures.figures["turn_seconds"], measures.figures["wait_seconds"] = times_of(timed_turns(replay))
    return measures


def unsure_by_round(replay: Replay) -> list[set[tuple[str, int]]]:
    """Return the track and seat of each number that is unsure after each round, from round 0."""
    game = replay.game
    return [
        {((game.table_tracks if seat == NOBODY else game.tracks)[at].key, seat) for seat, at in step.unsure}
        for step in map(replay.steps.__getitem__, replay.round_ends() if replay.steps else ())
    ]


def _what_is_unsure(replay: Replay, state: State) -> UnsureRounds:
    game, leads, leaders = replay.game, set[int](), set[int]()
    for number, (tally, unsure) in enumerate(zip(state.rounds, unsure_by_round(replay)[1:], strict=True), 1):
        if any(key == lead_key(game) for key, _ in unsure):
            leads.add(number)
        elif unsure and game.lead_track != game.score_track:  # that track decides among those who are level
            scores = [standing[game.lead_in_standing] for standing in tally.standings]
            level = [seat for seat, score in enumerate(scores) if score == max(scores)]
            if level[1:] and any((game.tracks[game.lead_track].key, seat) in unsure for seat in level):
                leaders.add(number)
    return UnsureRounds(leads, leads | leaders)


def measure(
    game: AnyGame,
    state: State,
    late_mark: int | None = None,
    unsure_rounds: UnsureRounds = _ALL_SURE,
    *,
    is_partial: bool = False,
) -> Measures:
    """Work out the figures of a state that `turns.close_game` has completed."""
    rounds = state.rounds
    stale, longest_drought, lead_changes = _staleness_of(rounds)
    if is_partial and game.figures.late_is_last_third:
        start = late_mark  # the last third of a log that stops early is not that of the game
    else:
        start = late_mark or game.figures.late_round(state)
    start = start if start is not None and start <= len(rounds) else None
    late = rounds[start - 1 :] if start else []
    figures = _NOT_RECORDED.copy()
    figures["stale_rounds"] = stale.count(True)
    figures["rounds"] = len(rounds)
    figures["longest_drought"] = longest_drought
    figures["lead_changes"] = lead_changes
    if late or state.over:
        figures["late_rounds"] = len(late)
        figures["late_share"] = _share(len(late), len(rounds))
    if state.first_fall is not None:
        figures["rounds_out"] = len(rounds) - state.first_fall
    if late:
        figures["late_stale_share"] = stale[-len(late) :].count(True) / len(late)
        for key, (part, whole) in game.figures.late_ratios.items():
            figures[key] = _share(sum(map(attrgetter(part), late)), sum(map(attrgetter(whole), late)))
        if (idle_up_to := game.figures.idle_up_to) is not None:
            idle = [activity <= idle_up_to for tally in late for activity in tally.turns.values()]
            figures["idle_share"] = _share(sum(idle), len(idle))
    tallies, winner = [*state.past, state.tally], state.winner
    if not unsure_rounds.leads:
        figures["longest_freeze"] = settling.longest_freeze(tallies, game.lead_in_standing)
    if winner != NOBODY and rounds:
        figures["settled_share"] = settling.settled_share(tallies, winner, unsure_rounds)
        figures["halfway_leader_won"] = settling.halfway_leader_won(tallies, winner, unsure_rounds)
        if not unsure_rounds.leads:
            figures["comeback"] = settling.comeback(tallies, winner, game.lead_in_standing)
    return Measures(figures, rounds, stale, start, unsure_rounds)


def _staleness_of(rounds: list[Tally]) -> tuple[list[bool], int, int]:
    """Return which rounds were stale, the longest drought, and the number of changes of leader."""
    stale, drought, longest, begun, leader, changes = [], 0, 0, False, NOBODY, 0
    for tally in rounds:
        if tally.milestone:
            begun, drought = True, 0
        elif (drought := drought + 1) > longest:
            longest = drought
        stale.append(begun and drought > AFTERGLOW and not tally.cards)
        if tally.leader != leader and tally.leader != NOBODY:
            if leader != NOBODY:
                changes += 1
            leader = tally.leader
    return stale, longest, changes


def _share(part: float, whole: float) -> float | None:
    return part / whole if whole else None
