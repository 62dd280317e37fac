"""Who won? What the sheet says outranks its scores."""

from collections.abc import Mapping

from engine.state import DRAWN, LOST, WON
from engine.words import is_typo_of, quote
from logs.formats.scores import columns as roles
from logs.formats.scores import values
from logs.formats.scores.played import TABLE, UNFINISHED, UNKNOWN, Played, Scores, Seat
from logs.formats.scores.vocabulary import is_only, listed, person, words_of

Keys = Mapping[tuple[str, ...], list[Seat]]


def take_what_is_said(
    game: Played, fields: Mapping[str, str], keys: Keys, scores: Scores, *, is_pairing: bool
) -> None:
    """In a pairing, a lone result is the first player's."""
    seats = game.seats
    if (text := fields.get(roles.WINNER)) and not _take_winner(game, text, keys):
        scores.remark(
            "The winner is none of the players, so the scores decide", f"{quote(text)} in row {game.line}"
        )
        game.facts.setdefault("Winner", text)
    if game.outcome:
        return
    if verdict := values.verdict_in(fields.get(roles.RESULT, "")):
        first = [seat for seat in seats if seat is seats[0] or (seat.team and seat.team == seats[0].team)]
        for seat in seats:
            is_opposed = is_pairing and all(seat is not other for other in first)
            seat.verdict = {WON: LOST, LOST: WON}.get(verdict, verdict) if is_opposed else verdict
    elif losers := _seats_named(fields.get(roles.LOSER, ""), seats, keys) if len(seats) == 2 else []:
        next(seat for seat in seats if seat is not losers[0]).verdict = WON
    verdicts, ranks = {seat.verdict for seat in seats}, [seat.rank for seat in seats if seat.rank]
    if WON in verdicts or DRAWN in verdicts:
        game.outcome = WON if WON in verdicts else DRAWN
        game.winners = _with_teams([seat for seat in seats if seat.verdict == game.outcome], seats)
    elif ranks and (min(ranks) == 1 or len(ranks) == len(seats)):
        _share(game, [seat for seat in seats if seat.rank == min(ranks)])
    elif verdicts in ({LOST}, {UNFINISHED}):
        game.outcome = verdicts.pop()


def _take_winner(game: Played, text: str, keys: Keys) -> bool:
    verdict, named = values.verdict_in(text), _seats_named(text, game.seats, keys)
    is_tied = any(word in listed("drawn") for word in words_of(text) if len(word) > 2)
    if named:
        game.outcome, game.winners = DRAWN if is_tied else WON, _with_teams(named, game.seats)
    elif is_only(text, "everybody") or verdict == WON:
        game.outcome, game.winners = WON, [*game.seats]
    elif is_only(text, "nobody") or is_only(text.lower().removeprefix("the "), "nobody") or verdict == LOST:
        game.outcome = LOST
    elif verdict:
        game.outcome = verdict
    return bool(game.outcome)


def _seats_named(text: str, seats: list[Seat], keys: Keys) -> list[Seat]:
    """By name or team; failing that by their column, as in Player 2, or by the start of a name."""

    def called(name: str) -> list[Seat]:
        key, words = person(name), words_of(name.removesuffix(".0"))
        if found := [
            seat
            for seat in seats
            if key in (person(seat.name), person(seat.team), "team" + person(seat.team))
        ]:
            return found
        own = tuple(word for word in words if word not in listed("player") and word not in listed("team"))
        if found := [
            seat for other, held in keys.items() if own and other[: len(own)] == own for seat in held
        ]:
            return found
        within = f" {' '.join(words)} "
        if found := [seat for seat in seats if f" {' '.join(words_of(seat.name))} " in within]:
            return found[:1] if "beat" in words else found
        begun = [
            seat for seat in seats if person(seat.name).startswith(key) or is_typo_of(key, person(seat.name))
        ]
        return begun if len(begun) == 1 and not values.verdict_in(name) else []

    if not text:
        return []
    whole = [seat for seat in seats if person(text) in (person(seat.name), person(seat.team))]
    return whole or [*{id(seat): seat for name in values.names_in(text) for seat in called(name)}.values()]


def _with_teams(winners: list[Seat], seats: list[Seat]) -> list[Seat]:
    teams, named = {seat.team for seat in winners} - {""}, set(map(id, winners))
    return [seat for seat in seats if id(seat) in named or (seat.team in teams and seat.verdict != LOST)]


def _share(game: Played, leaders: list[Seat]) -> None:
    """Those who are level have drawn, unless they are one team."""
    sides = {seat.team or id(seat) for seat in leaders}
    game.outcome, game.winners = WON if len(sides) == 1 else DRAWN, _with_teams(leaders, game.seats)


def lowest_wins(games: list[Played], track: str) -> bool | None:
    """By where the named winners stand. None if nothing shows it."""
    high = low = 0
    for game in games:
        finals = game.finals(track) if game.outcome == WON else {}
        won = [finals[seat.name] for seat in game.winners if seat.name in finals]
        if won and len(won) < len(finals) and len(set(finals.values())) > 1:
            high, low = high + (max(won) == max(finals.values())), low + (min(won) == min(finals.values()))
    return None if high == low else low > high


def decide_by_scores(game: Played, track: str) -> None:
    finals = game.finals(track)
    present = [seat for seat in game.seats if seat.name in finals and not seat.leaves and seat.name != TABLE]
    if game.outcome == DRAWN and not game.winners:
        level = _leaders(game, present, finals)
        game.winners = level if level[1:] else [*game.seats]
    elif not game.outcome and len(present) >= min(2, len(game.seats)) and present:
        _share(game, _leaders(game, present, finals))
        game.is_by_scores = True
    game.outcome = game.outcome or UNKNOWN


def _leaders(game: Played, present: list[Seat], finals: Mapping[str, float]) -> list[Seat]:
    """A team has its players' sum, unless each of them is written with the team's score."""
    sides: dict[object, list[Seat]] = {}
    for seat in present:
        sides.setdefault(seat.team or id(seat), []).append(seat)
    scores = {side: [finals[seat.name] for seat in seats] for side, seats in sides.items()}
    is_repeated = all(len(set(numbers)) == 1 for numbers in scores.values())
    totals = {side: numbers[0] if is_repeated else sum(numbers) for side, numbers in scores.items()}
    best = (min if game.lowest_wins else max)(totals.values(), default=0)
    return [seat for side, seats in sides.items() if totals[side] == best for seat in seats]
