"""From roles to games: rows become records, records are split into games, and those get their results."""

from collections.abc import Sequence

from logs.formats.questions import Answers, either
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Where
from logs.formats.scores.games.gathering import gather
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.records import Game, Kind
from logs.formats.scores.games.rows import records_of
from logs.formats.scores.games.splitting import games_in
from logs.formats.scores.games.totals import Finding, make_running_totals
from logs.formats.scores.games.winners import decide
from logs.formats.scores.games.wording import doubt_of_the_best, how_it_reads
from logs.formats.scores.played import Scores
from logs.formats.scores.roles import ABSENT, PER_ROUND, RUNNING, Role
from logs.formats.scores.vocabulary import says
from logs.formats.tables.table import column_key
from schema.limits import MAX_GAMES_IN_A_FILE
from schema.problems import Refusal

_NUMBERS_ARE = {RUNNING: "running totals", PER_ROUND: "each round's own points"}


def play_out(scores: Scores, blocks: Sequence[tuple[Block, Layout]], answers: Answers) -> None:
    """Fills in the games. The later blocks are split and decided as the first is."""
    first = blocks[0][1]
    counted = {column: track for _, layout in blocks for column, track in layout.tracks.items()}
    scores.lead, scores.tracks = first.lead, [*dict.fromkeys(counted.values() or [first.lead])]
    records = [record for each in blocks for record in records_of(*each)]
    if answers.zero == ABSENT and not (first.has_rounds or first.has_one_player_a_row):
        for record in records:
            record.parts = [part for part in record.parts if part.numbers.get(first.lead) != 0]
    groups = games_in(records, first, scores)
    if len(groups) > MAX_GAMES_IN_A_FILE:
        scores.refusals.append(
            Refusal(message=f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.")
        )
        return
    label = first.column(Role.ROUND)
    has_round_column = label is not None and column_key(label.heading) == Role.ROUND
    scores.is_tally = len(groups) == 1 and first.has_one_player_a_row and has_round_column
    if scores.is_tally and first.where is Where.NOWHERE and not answers.scores:
        _keep_totals_of_things_as_notes(groups[0], first, scores)
    scores.games = gather(groups, first, scores, answers.slips)
    scores.notices += filter(None, dict.fromkeys(column.numbers.doubt for column in counted))
    numbers = make_running_totals(scores, first, answers.scores)
    if numbers and not numbers.is_clear:
        _doubt_the_numbers(numbers, scores)
    if not decide(scores.games, scores.lead, answers.lowest_wins):
        scores.notices.append(doubt_of_the_best(first, scores.title))
    has_scores = any(game.finals(scores.lead) for game in scores.games)
    scores.answers = scores.answers._replace(
        scores=numbers.reading if numbers else None,
        lowest_wins=all(game.lowest_wins for game in scores.games) if has_scores else None,
    )
    scores.how = [*how_it_reads(scores, first, numbers)]


def _keep_totals_of_things_as_notes(game: Game, layout: Layout, scores: Scores) -> None:
    """Wood and damage are worth seeing round by round, even where somebody has added them up."""
    totals = [record for record in game if record.kind is Kind.TOTAL]
    if totals and not says(layout.lead_heading, "score"):
        for record in totals:
            record.kind = Kind.ASIDE
        scores.notices.append(
            f"The totals in row {totals[0].line} are kept as a note. "
            "To add the rounds up, use --scores per-round."
        )


def _doubt_the_numbers(numbers: Finding, scores: Scores) -> None:
    other = PER_ROUND if numbers.reading == RUNNING else RUNNING
    if numbers.is_a_guess:
        choices = {_NUMBERS_ARE[each].capitalize(): Answers(scores=each) for each in (numbers.reading, other)}
        scores.doubts.append(
            either("The numbers may be running totals, or each round's own points.", choices)
        )
    else:
        scores.notices.append(f"The numbers may also be {_NUMBERS_ARE[other]}. If so, use --scores {other}.")
