"""Who won? What the sheet says outranks its scores."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import permutations
from statistics import median

from engine.contract.state import DRAWN, LOST, WON
from engine.words import fold, is_typo_of, quote
from logs.formats.scores import values
from logs.formats.scores.played import TABLE, UNFINISHED, UNKNOWN, Played, Scores, Seat, Trouble
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import Side, is_only, listed, person, stem, words_of

Sides = Mapping[str, Side]  # of the seats, by their names
REAL_SCORE = 5  # above this, a number is no tick and no count of goals
_OPPOSITE = {WON: LOST, LOST: WON}


def take_what_is_said(
    game: Played, fields: Mapping[Role, str], sides: Sides, scores: Scores, *, is_pairing: bool
) -> None:
    if (text := fields.get(Role.WINNER)) and not _take_winner(game, text, sides):
        message = "The winner is none of the players, so the scores decide"
        scores.remark(message, f"{quote(text)} in row {game.line}")
        game.facts.setdefault("Winner", text)
        game.troubles.add(Trouble.WINNER_NOT_SEATED)
    if game.outcome or not game.seats:
        return
    teams = _teams(game.seats)
    verdict = values.verdict_in(fields.get(Role.RESULT, ""))
    for seat in teams[0] if is_pairing else game.seats:  # in a pairing, a lone result is the first side's
        seat.verdict = verdict or seat.verdict
    losers = _seats_named(fields[Role.LOSER], game.seats, sides) if Role.LOSER in fields else []
    for seat in losers:
        seat.verdict = LOST
    for told, untold in permutations(teams) if len(teams) == 2 and (is_pairing or losers) else ():
        for seat in untold:
            seat.verdict = seat.verdict or _OPPOSITE.get(told[0].verdict, told[0].verdict)
    _take_verdicts_and_ranks(game)


def _teams(seats: list[Seat]) -> list[list[Seat]]:
    """Group the seats into teams. A player with no team is one alone."""
    teams: defaultdict[object, list[Seat]] = defaultdict(list)
    for seat in seats:
        teams[seat.team or id(seat)].append(seat)
    return [*teams.values()]


def _take_verdicts_and_ranks(game: Played) -> None:
    seats = game.seats
    verdicts, ranks = {seat.verdict for seat in seats}, [seat.rank for seat in seats if seat.rank]
    if WON in verdicts or DRAWN in verdicts:
        game.outcome = WON if WON in verdicts else DRAWN
        game.winners = _with_teams([seat for seat in seats if seat.verdict == game.outcome], seats)
    elif ranks and (min(ranks) == 1 or len(ranks) == len(seats)):
        _share(game, [seat for seat in seats if seat.rank == min(ranks)])
    elif verdicts in ({LOST}, {UNFINISHED}):
        game.outcome = verdicts.pop()


def _take_winner(game: Played, text: str, sides: Sides) -> bool:
    verdict = values.verdict_in(text)
    if named := _seats_named(text, game.seats, sides):
        is_tied = any(word in listed("drawn") for word in words_of(text) if len(word) > 2)
        game.outcome, game.winners = DRAWN if is_tied else WON, _with_teams(named, game.seats)
    elif is_only(text, "everybody") or verdict == WON:
        game.outcome, game.winners = WON, [*game.seats]
    elif is_only(stem(text), "nobody"):
        game.outcome = LOST
    else:
        game.outcome = verdict
    return bool(game.outcome)


def _seats_named(text: str, seats: list[Seat], sides: Sides) -> list[Seat]:
    if whole := _by_name(text, seats):
        return whole
    holders = [seat for seat in seats if person(text) in map(person, seat.facts.values())]
    if len(holders) == 1 and not text.isdigit() and not values.verdict_in(text):
        return holders  # by their faction, deck or colour
    names = values.names_in(text.partition(" beat ")[0])
    named = {seat.name for name in names for seat in _by_name(name, seats) or _by_a_hint(name, seats, sides)}
    return [seat for seat in seats if seat.name in named]


def _by_name(name: str, seats: list[Seat]) -> list[Seat]:
    key = person(name.removesuffix(".0"))
    by_own = [seat for seat in seats if key == person(seat.name.removesuffix(".0"))]
    team = key.removeprefix("team")
    return by_own or [seat for seat in seats if seat.team and team == person(seat.team).removeprefix("team")]


def _by_a_hint(name: str, seats: list[Seat], sides: Sides) -> list[Seat]:
    """Find the seats that a winner's name hints at.

    It may name their column, as Player 2 or Red does, hold them in a sentence, give their first letters, or
    be misspelt.
    """
    words, key = words_of(name.removesuffix(".0")), person(name)
    side = tuple(word for word in words if not is_only(word, "player", "team"))
    by_column = [seat for seat in seats if side and sides.get(seat.name, ())[: len(side)] == side]
    within = [seat for seat in seats if f" {' '.join(words_of(seat.name))} " in f" {' '.join(words)} "]
    alike = [
        seat for seat in seats if person(seat.name).startswith(key) or is_typo_of(key, person(seat.name))
    ]
    is_a_verdict = len(key) > 1 and values.verdict_in(name)
    return by_column or within or (alike if len(alike) == 1 and not is_a_verdict else [])


def _with_teams(winners: list[Seat], seats: list[Seat]) -> list[Seat]:
    teams, named = {seat.team for seat in winners} - {""}, set(map(id, winners))
    return [seat for seat in seats if id(seat) in named or (seat.team in teams and seat.verdict != LOST)]


def _share(game: Played, leaders: list[Seat]) -> None:
    """Give the game to its leaders. Those who are level have drawn, unless they are one team."""
    game.outcome = WON if len(_teams(leaders)) == 1 else DRAWN
    game.winners = _with_teams(leaders, game.seats)


def decide(games: list[Played], track: str, is_lowest_best: bool | None) -> bool:
    """Settle the games that only their scores can, and return whether it was clear which end wins."""
    by_title: defaultdict[str, list[Played]] = defaultdict(list)
    for game in games:
        by_title[fold(game.game)].append(game)
    is_clear = True
    for alike in by_title.values():
        lowest = lowest_wins(alike, track) if is_lowest_best is None else is_lowest_best
        _reopen_contests_that_nobody_won(alike)
        if not lowest:
            _leave_unscored_games_open(alike, track)
        for game in alike:
            game.lowest_wins = bool(lowest)
            decide_by_scores(game, track)
        is_clear &= lowest is not None or not any(game.is_by_scores for game in alike)
    return is_clear


def _reopen_contests_that_nobody_won(games: list[Played]) -> None:
    """Reopen games that all seem to have lost, where the players play against each other.

    A column of noughts then only fails to name the winner.
    """
    if any(game.outcome == WON and len(game.winners) < len(game.seats) for game in games):
        for game in games:
            if game.outcome == LOST and len(game.seats) > 1 and all(seat.verdict for seat in game.seats):
                has_scores = any(score for seat in game.seats for score in seat.final.values())
                game.outcome = "" if has_scores or game.rounds else UNKNOWN


def _leave_unscored_games_open(games: list[Played], track: str) -> None:
    """Leave open a game of only noughts among real scores. That is a sum of blanks, and no draw."""
    best = [max(map(abs, game.finals(track).values()), default=None) for game in games]
    if median([score for score in best if score] or [0]) > REAL_SCORE:
        for game, score in zip(games, best, strict=True):
            if score == 0:
                game.outcome = game.outcome or UNKNOWN


def lowest_wins(games: list[Played], track: str) -> bool | None:
    """Tell by where the named winners stand whether the lowest score wins, or return None if nothing does."""
    highest = lowest = 0
    for game in games:
        finals = game.finals(track) if game.outcome in (WON, DRAWN) else {}
        won = [finals[seat.name] for seat in game.winners if seat.name in finals]
        if won and len(won) < len(finals) and len(set(finals.values())) > 1:
            if max(won) == max(finals.values()):
                highest += 1
            if min(won) == min(finals.values()):
                lowest += 1
        elif finals and not game.winners:  # a tie is at the end where some are level
            ordered = sorted(finals.values())
            if ordered.count(ordered[-1]) > 1:
                highest += 1
            if ordered.count(ordered[0]) > 1:
                lowest += 1
    return None if highest == lowest else lowest > highest


def decide_by_scores(game: Played, track: str) -> None:
    finals = game.finals(track)
    present = [seat for seat in game.seats if seat.name in finals and not seat.leaves and seat.name != TABLE]
    if game.outcome == DRAWN and not game.winners:
        level = _leaders(present, finals, is_lowest_best=game.lowest_wins)
        game.winners = level if len(level) > 1 else [*game.seats]
    elif not game.outcome and present and len(present) >= min(2, len(game.seats)):
        _share(game, _leaders(present, finals, is_lowest_best=game.lowest_wins))
        game.is_by_scores = True
    game.outcome = game.outcome or UNKNOWN


def _leaders(present: list[Seat], finals: Mapping[str, float], *, is_lowest_best: bool) -> list[Seat]:
    """Return the leading seats. A team has its players' sum, unless each has the team's score."""
    sides = _teams(present)
    scores = [[finals[seat.name] for seat in side] for side in sides]
    is_repeated = all(len(set(numbers)) == 1 for numbers in scores)
    totals = [numbers[0] if is_repeated else sum(numbers) for numbers in scores]
    best = min(totals, default=0) if is_lowest_best else max(totals, default=0)
    return [seat for side, total in zip(sides, totals, strict=True) if total == best for seat in side]
