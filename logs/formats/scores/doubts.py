"""A few general signs that a reading is wrong. They look at the games, and know no layout."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from statistics import median
from typing import NamedTuple

from engine.contract.state import DRAWN, WON
from engine.words import listing, quote
from logs.formats.questions import Answers, either
from logs.formats.scores.boundaries import doubt_the_boundaries
from logs.formats.scores.columns import (
    MOST,
    Column,
    Where,
    having,
    named,
    saying,
)
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.winners import REAL_SCORE
from logs.formats.scores.other_tables import has_occasions, has_people, is_a_sum_of_parts
from logs.formats.scores.played import TABLE, UNKNOWN, Played, Scores, Trouble
from logs.formats.scores.roles import ABSENT, KEEP, SCORED, Role
from logs.formats.scores.vocabulary import (
    MOST_COMPARED,
    could_be_a_slip,
    is_a_first_name,
    is_only,
    says,
    words_of,
)
from schema.row import Number

FEWEST_GAMES = 3
FULL_TABLE, DOZENS = 8, 24  # players
MOSTLY_BORNE_OUT = 0.8


class Sign(NamedTuple):
    text: str
    columns: Sequence[Column]  # on whose roles it rests. Once the person has said those, it is no question.
    games: int | None = None  # in which it holds, if it is about games
    others: Mapping[str, Answers] = {}  # readings that may be the right one


def raise_doubts(scores: Scores, layout: Layout, answers: Answers) -> None:
    """Add a question or a notice for each sign of a wrong reading.

    A sign about games is a question if it holds in most of them, and in three at least.
    """
    games = len(scores.games)
    doubt_the_boundaries(scores, layout, answers)
    checks = [_of_the_players, _of_odd_columns, _of_the_winners, _of_unread_scores, _of_missing_scores]
    if answers.lowest_wins is None:
        checks.append(_of_places)
    for sign in (sign for check in checks for sign in check(scores, layout)):
        holds = sign.games is None or sign.games > games / 2
        is_a_question = sign.games is None or sign.games >= FEWEST_GAMES
        text = f"{sign.text} That is so in {sign.games:,} of {games:,} games." if sign.games else sign.text
        if holds and is_a_question and not all(column.is_said for column in sign.columns):
            scores.doubts.append(
                either(f"{text} Is that right?", {"Yes": saying(sign.columns), **sign.others})
            )
        elif holds and sign.games:
            scores.notices.append(text)
    if layout.where is Where.A_COLUMN_EACH and not answers.zero and not layout.has_rounds:
        _doubt_the_zeros(scores)
    if answers.slips != KEEP:
        _remark_on_likenesses(scores)


def _troubled(scores: Scores, trouble: Trouble) -> int:
    return sum(trouble in game.troubles for game in scores.games)


def _as_details(columns: Sequence[Column]) -> dict[str, Answers]:
    return {"No, those are details": saying(columns, Role.DETAIL)}


def _of_the_players(scores: Scores, layout: Layout) -> Iterator[Sign]:
    games = scores.games
    people = layout.names or layout.scores or [column for column in layout.columns if column.owner]
    plays = Counter(seat.name for game in games for seat in game.seats)
    some = listing(map(quote, [*plays][:3]))
    once = sum(times == 1 for times in plays.values())
    sit_at_tables = (
        len(games) >= FEWEST_GAMES and 2 <= median(len(game.seats) for game in games) <= FULL_TABLE
    )
    crowd = DOZENS if has_occasions(layout) else FULL_TABLE + 1
    if once >= crowd and once > 0.8 * len(plays) and not sit_at_tables:
        yield Sign(f"{once:,} players, such as {some}, appear once each, as in a list or a league.", people)
    elif _may_be_things(layout):
        yield Sign(f"Nothing shows that {some} are players, and not things in a list.", people)
    yield Sign("One name is seated twice.", people, _troubled(scores, Trouble.SEATED_TWICE))
    if layout.names and len(plays) > 1:
        alone = sum(len(game.seats) == 1 and game.is_by_scores for game in games)
        yield Sign("A player is alone, and so wins.", people, alone)
    for name in _never_scoring(scores, plays):
        own = [column for column in layout.scores if column.owner == name]
        others = {"No, leave that out": saying(own, Role.IGNORE)} if own else {}
        yield Sign(f"{quote(name)} is seated, and never scores.", own or people, len(games), others)


def _may_be_things(layout: Layout) -> bool:
    """Tell whether the players may be things.

    They may if the names are not known, nothing tells when they played, and the sheet has more than their
    scores.
    """
    if has_people(layout) or has_occasions(layout) or is_a_sum_of_parts(layout):
        return False
    if layout.where is Where.A_COLUMN_EACH:
        label = layout.column(Role.ROUND)
        return label is not None and label.is_text and bool(label.heading) and not says(label.heading, "part")
    has_more = any(column.cells for column in having(layout.columns, Role.DETAIL, Role.TRACK))
    return has_more and "score" not in words_of(layout.lead_heading)  # things have points


def _never_scoring(scores: Scores, plays: Counter[str]) -> list[str]:
    """Return who is in every game, never wins, and has only blanks, noughts or ticks beside real scores."""
    finals = [game.finals(scores.lead) for game in scores.games]
    if sum(any(abs(score) > REAL_SCORE for score in each.values()) for each in finals) <= len(finals) / 2:
        return []
    winners = {seat.name for game in scores.games for seat in game.winners if not game.is_by_scores}
    always = [name for name, times in plays.items() if times == len(finals) and name not in winners]
    return [name for name in always if {each.get(name) for each in finals} <= {None, 0, 1}]


def _of_odd_columns(scores: Scores, layout: Layout) -> Iterator[Sign]:
    """Yield signs that a column is no player's.

    Beside known names, an unknown heading is taken for one more, and its numbers must bear that out.
    """
    own = [column for column in layout.scores if column.owner == column.name]
    known = [column for column in own if is_a_first_name(column.owner)]
    winners = {seat.name for game in scores.games for seat in game.winners if not game.is_by_scores}
    for column in own if known and len(own) > 2 else ():
        others = known if len(known) > 1 else [other for other in own if other is not column]
        if column not in known and column.owner not in winners and _is_unlike(column, others):
            text = f"{quote(column.owner)} is read as a player, though its numbers are unlike the others'."
            yield Sign(text, [column], None, {"No, that is a detail": saying([column], Role.DETAIL)})
    # Where all the names stand twice, one set is the running totals.
    twins = [c for c in layout.columns if c.cells and c.owner and c.owner == c.heading != c.label]
    if twins and any(column not in twins for column in own):
        text = f"Two columns are called {quote(twins[0].owner)}, and are read as one player's."
        apart = tuple((c.label, f"score of {c.owner} {n}") for n, c in enumerate(twins, 1))
        yield Sign(text, twins, None, {"No, they are namesakes": Answers(roles=apart)})


def _is_unlike(column: Column, others: list[Column]) -> bool:
    """Tell whether a column lies outside the others' usual range, hardly varies, or alone has decimals."""
    mine = [*filter(None, column.amounts)]
    theirs = sorted(number for other in others for number in other.amounts if number)
    if not (mine and theirs):
        return False
    low, high = theirs[len(theirs) // 20], theirs[-1 - len(theirs) // 20]
    margin = 0 if len(mine) >= FEWEST_GAMES else max(high - low, abs(high))  # a few prove less
    outside = max(sum(n < low - margin for n in mine), sum(n > high + margin for n in mine))
    hardly_varies = len(mine) > FEWEST_GAMES + 1 and max(mine) - min(mine) < (high - low) / 5
    decimals = 0 if any(number % 1 for number in theirs) else sum(bool(number % 1) for number in mine)
    return hardly_varies or max(outside, decimals) > MOST * len(mine)


def _of_the_winners(scores: Scores, layout: Layout) -> Iterator[Sign]:
    counted, winners = having(layout.columns, Role.SCORE, Role.ACROSS), having(layout.columns, Role.WINNER)
    unseated = _troubled(scores, Trouble.WINNER_NOT_SEATED)
    others = _as_details(winners) if winners else {}
    yield Sign(
        "The winner is none of the players, so the scores decide.", winners or counted, unseated, others
    )
    checked = [is_best for game in scores.games if (is_best := _is_the_best(game, scores.lead)) is not None]
    text = f"The named winner doesn't have the best score under {named(counted)}."
    yield Sign(text, counted, checked.count(False), _as_details(counted))
    if guessed := [column for column in counted if column.is_a_guess]:
        first = [column for column in guessed if column.owner == guessed[0].owner]
        text = f"{named(first)} {'are added up to make' if len(first) > 1 else 'is read as'} the score."
        if checked.count(True) > max(1, MOSTLY_BORNE_OUT * len(checked)):
            scores.notices.append(f"{text} The winners bear that out.")
        else:
            yield Sign(f"No column is called the score. {text}", guessed, None, _as_details(guessed))
    draws = sum(game.outcome == DRAWN and game.is_by_scores for game in scores.games)
    if draws and not any(any(game.finals(scores.lead).values()) for game in scores.games):
        text = f"Every score under {named(counted)} is 0, which is read as a draw."
        yield Sign(text, counted, None, _as_details(counted))
    else:
        yield Sign(f"The scores under {named(counted)} make a draw.", counted, draws, _as_details(counted))


def _is_the_best(game: Played, lead: str) -> bool | None:
    """Tell whether the named winner has the best score, or return None if there is nothing to compare."""
    finals = game.finals(lead) if game.outcome == WON and not game.is_by_scores else {}
    won = [finals[seat.name] for seat in game.winners if seat.name in finals]
    if not won or len(won) == len(finals) or any(seat.team for seat in game.seats):
        return None
    best = min if game.lowest_wins else max
    return best(won) == best(finals.values())


def _of_unread_scores(scores: Scores, layout: Layout) -> Iterator[Sign]:
    counted = having(layout.columns, Role.SCORE, Role.ACROSS)
    unread = _troubled(scores, Trouble.SCORE_NOT_READ)
    yield Sign(
        f"Scores under {named(counted)} can't be read as numbers.", counted, unread, _as_details(counted)
    )


def _of_places(scores: Scores, layout: Layout) -> Iterator[Sign]:
    counted = having(layout.columns, Role.SCORE, Role.ACROSS)
    by_the_highest = (game for game in scores.games if game.is_by_scores and not game.lowest_wins)
    places = sum(_are_places([*game.finals(scores.lead).values()]) for game in by_the_highest)
    text = "The scores run 1, 2 and so on, as places do, and the highest is read as winning."
    yield Sign(text, counted, places, {"No, they are places": Answers(lowest_wins=True)})


def _are_places(numbers: list[Number]) -> bool:
    return len(numbers) > 1 and sorted(numbers) == [*range(1, len(numbers) + 1)]


def _of_missing_scores(scores: Scores, layout: Layout) -> Iterator[Sign]:
    if layout.tracks:
        return
    games = scores.games
    figures = [
        column
        for column in having(layout.columns, Role.DETAIL)
        if column.is_mostly(_has_a_figure)
        and not says(column.heading, "no_score", "number", "setting", "clock")
    ]
    dropped = [column for column in figures if is_only(column.name, "score", "total", "final")]
    is_unknown = all(game.outcome == UNKNOWN and not game.finals(scores.lead) for game in games)
    has_players = any(seat.name != TABLE for game in games for seat in game.seats)
    if dropped and has_players and (is_unknown or not all(column.is_numeric for column in dropped)):
        text = f"Nothing says whose the scores under {named(dropped)} are, so they are kept as details."
        yield Sign(text, dropped, None if is_unknown else len(games))
    elif layout.has_rounds:
        scores.notices.append(
            "No column holds numbers, so the sheet is kept as notes. "
            "A sheet of turns needs a column called 'action'."
        )
    elif is_unknown and not (has_players or layout.column(Role.MINUTES)):
        yield Sign("No players, scores or winners were found.", [c for c in layout.columns if c.cells][:1])
    elif is_unknown:
        text = "No scores or winners were found."
        if figures and layout.names:
            yield Sign(text, figures, len(games))
        else:
            scores.notices.append(f"{text} If a column holds them, give it the role 'score' or 'winner'.")


def _has_a_figure(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _doubt_the_zeros(scores: Scores) -> None:
    def stands_out(numbers: list[Number]) -> bool:
        real = [number for number in numbers if number]
        return 1 < len(real) < len(numbers) and min(real) > max(REAL_SCORE, max(real) / 4)

    games = sum(stands_out([*game.finals(scores.lead).values()]) for game in scores.games)
    if games >= FEWEST_GAMES and games > len(scores.games) / 2:
        text = f"In {games:,} of {len(scores.games):,} games somebody has 0, far from the others' scores."
        choices = {"They scored 0": Answers(zero=SCORED), "They did not play": Answers(zero=ABSENT)}
        scores.doubts.append(either(text, choices))


def _remark_on_likenesses(scores: Scores) -> None:
    """Remark on names that may be slips, as where Luo plays one game, and it is one that Lou misses."""
    plays = Counter(seat.name for game in scores.games for seat in game.seats)
    common = [name for name, times in plays.most_common(MOST_COMPARED) if times > 1]
    rare = [(seat, game) for game in scores.games for seat in game.seats if plays[seat.name] == 1]
    for (seat, game), name in product(rare[:MOST_COMPARED], common):
        is_alike = could_be_a_slip(seat.name, name) and not is_a_first_name(seat.name)
        if is_alike and all(other.name != name for other in game.seats):
            message = "These are read as two players, and may be one. If so, spell them alike"
            scores.remark(message, f"{quote(seat.name)} in row {seat.line} and {name}")
