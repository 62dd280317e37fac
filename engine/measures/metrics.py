"""The staleness figures: one implementation, for recorded and simulated games alike."""

from collections import Counter
from operator import attrgetter
from typing import NamedTuple

from engine.contract import turns
from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, State, Tally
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
    "late_options": Figure(
        "Late options", "The kinds of action that are open as a late turn begins, on average.", ratio=True
    ),
}

Figures = dict[str, float | None]
_NOT_RECORDED: Figures = dict.fromkeys(FIGURES)


class Measures(NamedTuple):
    figures: Figures
    rounds: list[Tally]
    stale: list[bool]  # for each round
    late_round: int | None  # None if the game never got there

    @property
    def late(self) -> list[Tally]:
        return self.rounds[self.late_round - 1 :] if self.late_round else []

    @property
    def card_use(self) -> dict[str, int]:
        cards = [card for tally in self.rounds if tally.cards for card in tally.cards]
        return dict(Counter(map(str, cards))) if cards else {}


def figures_of(game: AnyGame) -> dict[str, Figure]:
    """Return the figures that a game has a use for."""
    of_some_games = ("bare_fight_share", "flight_share", "healing_ratio", "late_options")
    unused = {key for key in of_some_games if key not in game.figures.late_ratios}
    unused |= {
        key
        for key, used in (("idle_share", game.figures.idle_up_to is not None), ("rounds_out", game.can_fall))
        if not used
    }
    return {key: figure for key, figure in FIGURES.items() if key not in unused}


def measure_replay(replay: Replay) -> Measures:
    state = replay.state.copy()
    state.story = None
    if replay.has_only_a_result:
        return Measures(_NOT_RECORDED.copy(), [], [], None)
    turns.close_game(replay.game, state)
    return measure(replay.game, state, replay.late_mark)


def measure(game: AnyGame, state: State, late_mark: int | None = None) -> Measures:
    """Work out the figures of a state that `turns.close_game` has completed."""
    rounds = state.rounds
    stale, longest_drought, lead_changes = _course_of(rounds)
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
    return Measures(figures, rounds, stale, start)


def _course_of(rounds: list[Tally]) -> tuple[list[bool], int, int]:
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
