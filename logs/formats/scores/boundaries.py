"""Signs that a sheet with no count of its rounds was cut into games at the wrong places."""

from itertools import pairwise
from operator import gt

from engine.contract.state import DRAWN, WON
from logs.formats.questions import Answers, either
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.played import Played, Scores
from logs.formats.scores.proposal.running import SURE_RISES
from logs.formats.scores.roles import GAMES, ROUNDS, RUNNING, Role

FEWEST_ROUNDS = 3


def doubt_the_boundaries(scores: Scores, layout: Layout, answers: Answers) -> None:
    if not (layout.has_rounds or answers.rows):
        _doubt_the_games(scores, layout)
    elif scores.answers.scores == RUNNING and not (answers.scores or layout.column(Role.ROUND)):
        _doubt_fresh_starts(scores)


def _doubt_the_games(scores: Scores, layout: Layout) -> None:
    """Raise a doubt if the games may be rounds, each with its game's result written beside it.

    The scores then defy the result, or only rise.
    """
    told = [game for game in scores.games if not game.is_by_scores and len(game.finals(scores.lead)) > 1]
    repeats = [pair for pair in pairwise(told) if _says_the_same(*pair, layout)]
    if len(told) < FEWEST_ROUNDS * (len(told) - len(repeats)) or len(told) <= len(scores.games) / 2:
        return
    finals = [(one.finals(scores.lead), other.finals(scores.lead)) for one, other in repeats]
    rises = [after.get(name, 0) >= score for before, after in finals for name, score in before.items()]
    if (all(rises) and len(rises) >= SURE_RISES) or not all(
        _is_borne_out(game, scores.lead) for game in told
    ):
        text = (
            "The same players have the same result several times running, so these may be rounds. "
            "Rounds need a date, a number or a blank row to tell their games apart."
        )
        scores.doubts.append(
            either(text, {"Whole games": Answers(rows=GAMES), "Rounds": Answers(rows=ROUNDS)})
        )


def _says_the_same(one: Played, other: Played, layout: Layout) -> bool:
    """Tell whether the other game follows at once, with the same players, occasion and result."""

    def said(game: Played) -> object:
        names = (
            {s.name for s in seats} for seats in (game.seats, game.winners if game.outcome == WON else ())
        )
        return game.game, game.label, game.date, game.unclear_date, game.minutes, game.outcome, *names

    rows = len(one.seats) if layout.has_one_player_a_row else 1
    return other.line == (one.line or 0) + rows and said(one) == said(other)


def _is_borne_out(game: Played, lead: str) -> bool:
    finals = game.finals(lead)
    best = (min if game.lowest_wins else max)(finals.values())
    leaders = {name for name, score in finals.items() if score == best}
    is_level = game.outcome == DRAWN and len(set(finals.values())) == 1
    is_won = game.outcome == WON and len(game.winners) < len(game.seats)
    return is_level or (is_won and any(seat.name in leaders for seat in game.winners))


def _doubt_fresh_starts(scores: Scores) -> None:
    for game in scores.games:
        rounds = [*zip(*(numbers for _, numbers in game.series(scores.lead)), strict=False)]
        for number, (before, after) in enumerate(pairwise(rounds), 2):
            has_risen = len(before) > 1 and all(map(gt, before, rounds[0]))
            if has_risen and all(map(gt, before, after)) and 0 <= sum(after) < sum(before) / 2:
                text = (
                    f"Every total falls back in round {number} of the game from row {game.line}, "
                    "which is read as going on. If another game begins there, put a blank row above it."
                )
                scores.doubts.append(either(text, {"It goes on": Answers(scores=RUNNING)}))
                return
