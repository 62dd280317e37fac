"""From roles to games: rows become records, those are split into games, and each game is gathered."""

from collections.abc import Sequence

from engine.words import count
from logs.formats.dates import Calendar
from logs.formats.questions import Answers
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Where
from logs.formats.scores.games.details import fields_of
from logs.formats.scores.games.gathering import Gathering
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.names import mend_slips, spell_alike
from logs.formats.scores.games.records import Game, Kind
from logs.formats.scores.games.rounds import number_rounds
from logs.formats.scores.games.rows import records_of
from logs.formats.scores.games.splitting import games_in
from logs.formats.scores.played import Scores, Trouble
from logs.formats.scores.roles import ABSENT, RUNNING, Role
from logs.formats.scores.vocabulary import says
from logs.formats.tables.table import column_key
from schema.limits import MAX_GAMES_IN_A_FILE
from schema.problems import Refusal


def make_games(scores: Scores, blocks: Sequence[tuple[Block, Layout]], answers: Answers) -> None:
    """Add the blocks' games to `scores`, with their numbers as written. All are split as the first is."""
    _, layout = blocks[0]
    records = [record for each in blocks for record in records_of(*each)]
    if answers.zero == ABSENT and not (layout.has_rounds or layout.has_one_player_a_row):
        for record in records:
            record.parts = [part for part in record.parts if part.numbers.get(layout.lead) != 0]
    groups = games_in(records, layout)
    if len(groups) > 1:
        groups = [group for group in groups if _was_played(group, layout)]
    if len(groups) > MAX_GAMES_IN_A_FILE:
        scores.refusals.append(
            Refusal(message=f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.")
        )
        return
    kept = {record for group in groups for record in group}
    for row in (record for record in records if record not in kept):
        if row.texts or not row.is_play or any(part.numbers or part.texts for part in row.parts):
            scores.remark("Left out, as summing up or holding no game", f"row {row.line}")
    label = layout.column(Role.ROUND)
    has_round_column = label is not None and column_key(label.heading) == Role.ROUND
    scores.is_tally = len(groups) == 1 and layout.has_one_player_a_row and has_round_column
    if scores.is_tally and layout.where is Where.NOWHERE and not answers.scores:
        _keep_totals_of_things_as_notes(groups[0], layout, scores)
    dates = [fields_of(group).get(Role.DATE) for group in groups]
    dates += [record.fields.get(Role.DATE) for group in groups for record in group]
    calendar, spellings, unplayed = Calendar(dict.fromkeys(filter(None, dates))), dict[str, str](), 0
    for group in groups:
        if layout.has_rounds:
            number_rounds(group, scores, may_have_sums=answers.scores != RUNNING)
        has_twins = spell_alike(group, spellings)
        mend_slips(group, scores, answers.slips)
        gathering = Gathering(group, layout, scores)
        game = gathering.gathered(calendar)
        unplayed += gathering.unplayed_rows
        if has_twins:
            game.troubles.add(Trouble.SEATED_TWICE)
        if game.seats or game.lines:
            scores.games.append(game)
    if unplayed:
        scores.notices.append(
            f"Dropped {count(unplayed, 'row')} at the end with no numbers, as never played. "
            "Any text there is kept as a note."
        )


def _was_played(game: Game, layout: Layout) -> bool:
    if layout.has_rounds:
        return any(row.has_numbers for row in game)
    if layout.where is not Where.IN_A_COLUMN:
        return True
    return any(row.is_play and (row.name or row.has_numbers or Role.WINNER in row.fields) for row in game)


def _keep_totals_of_things_as_notes(game: Game, layout: Layout, scores: Scores) -> None:
    """Keep totals of wood or damage as notes, since such things are worth seeing round by round."""
    totals = [record for record in game if record.kind is Kind.TOTAL]
    if totals and not says(layout.lead_heading, "score"):
        for record in totals:
            record.kind = Kind.ASIDE
        scores.notices.append(
            f"The totals in row {totals[0].line} are kept as a note. "
            "To add the rounds up, use --scores per-round."
        )
