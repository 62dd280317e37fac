"""Reads a table as a score sheet, by putting its questions in turn."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from engine.game import AnyGame
from engine.words import fold
from logs.formats.questions import Answers
from logs.formats.scores import wording
from logs.formats.scores.blocks import Block, blocks_of, find_header
from logs.formats.scores.checks import is_a_summary, refusals_of
from logs.formats.scores.columns import Role
from logs.formats.scores.gathering import gather
from logs.formats.scores.layout import Layout, layout_of
from logs.formats.scores.played import POINTS, Scores
from logs.formats.scores.players import PLAYERS, TRACKS
from logs.formats.scores.records import Game, Kind
from logs.formats.scores.row_reader import records_of
from logs.formats.scores.slots import Where
from logs.formats.scores.splitting import games_in
from logs.formats.scores.totals import make_running_totals
from logs.formats.scores.tracks import Known
from logs.formats.scores.vocabulary import says
from logs.formats.scores.winners import decide
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table, column_key
from schema.limits import MAX_GAMES_IN_A_FILE
from schema.problems import Refusal

_NO_HEADER = (
    "No header row was found. Put a row of headings on top, such as Round and the players' names, "
    "or Date, Player and Score."
)
_A_SUMMARY = "This sums up games, and holds none itself. Import the sheet that has the games."
_NO_GAME = "No game was found below the header. Check that its rows have scores or results."
_TOO_MANY = f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it."


def read_scores(table: Table, mapping: Mapping[int, str], answers: Answers, game: AnyGame | None) -> Scores:
    """`mapping` renames columns by their place. With a `game`, its tracks are the ones that count."""
    header = find_header(table.rows)
    draft = Draft(table, mapping, header or 0)
    scores = Scores(table.name, table.title, draft, notices=draft.notices, refusals=draft.refusals)
    if header is None:
        scores.blank = _NO_HEADER
        return scores
    layouts = _layouts(blocks_of(table.rows, header, draft.headings), table.decimal_mark, answers, game)
    first = layouts[0]
    draft.uses, scores.lead = wording.uses_of(first), first.tracks.lead
    tracks = [track for layout in layouts for track in layout.tracks.names.values()]
    scores.tracks = [*dict.fromkeys(tracks or [scores.lead])]
    scores.refusals += refusals_of(table, layouts)
    if scores.refusals:
        return scores
    if is_a_summary(table, first):
        scores.blank = _A_SUMMARY
        return scores
    scores.answers = Answers(_what_headings_are(first), first.rows.are)
    _read_games(scores, layouts, answers)
    if scores.games:
        _read_results(scores, first, answers, game)
    elif not scores.refusals:
        scores.blank = _NO_GAME
    return scores


def _tracks_of(game: AnyGame | None) -> Known:
    if not game:
        return Known()
    tracks = (*game.tracks, *game.table_tracks)
    keys = {fold(name): track.key for track in tracks for name in (track.label, track.key)}
    return Known(keys, game.tracks[game.score_track].key if game.tracks else POINTS)


def _layouts(blocks: list[Block], decimal_mark: str, answers: Answers, game: AnyGame | None) -> list[Layout]:
    """Blocks with one header are judged together, and the later ones follow the first."""
    alike: defaultdict[tuple[str, ...], list[Block]] = defaultdict(list)
    for block in blocks:
        alike[tuple(block.headings)].append(block)
    known, judged = _tracks_of(game), {}
    for headings, group in alike.items():
        whole = replace(group[0], rows=[row for block in group for row in block.rows])
        judged[headings] = layout = layout_of(whole, decimal_mark, answers, known)
        answers = answers._replace(rows=layout.rows.are)
        if layout.where is Where.A_COLUMN_EACH:
            answers = answers._replace(columns=PLAYERS)
    return [replace(judged[tuple(block.headings)], block=block) for block in blocks]


def _what_headings_are(layout: Layout) -> str | None:
    if layout.where is Where.A_COLUMN_EACH:
        return PLAYERS
    return TRACKS if layout.players.could_be_either else None


def _read_games(scores: Scores, layouts: list[Layout], answers: Answers) -> None:
    first = layouts[0]
    groups = games_in([record for layout in layouts for record in records_of(layout)], first, scores)
    if len(groups) > MAX_GAMES_IN_A_FILE:
        scores.refusals.append(Refusal(message=_TOO_MANY))
        return
    label = first.column(Role.ROUND)
    has_round_column = label is not None and column_key(label.heading) == Role.ROUND
    scores.is_tally = len(groups) == 1 and first.has_one_player_a_row and has_round_column
    if scores.is_tally and first.where is Where.NOWHERE and not answers.scores:
        _keep_totals_of_things_as_notes(groups[0], first, scores)
    scores.games = gather(groups, first, scores)
    counted = (column for each in layouts for column in each.columns if column.at in each.tracks.names)
    scores.notices += filter(None, dict.fromkeys(column.numbers.doubt for column in counted))


def _keep_totals_of_things_as_notes(game: Game, layout: Layout, scores: Scores) -> None:
    """Wood and damage are worth seeing round by round, even where somebody has added them up."""
    totals = [record for record in game if record.kind is Kind.TOTAL]
    if totals and not says(layout.tracks.lead_heading, "score"):
        for record in totals:
            record.kind = Kind.ASIDE
        scores.notices.append(
            f"The totals in row {totals[0].line} are kept as a note. "
            "To add the rounds up, use --scores per-round."
        )


def _read_results(scores: Scores, layout: Layout, answers: Answers, rules: AnyGame | None) -> None:
    numbers = make_running_totals(scores, layout, answers.scores)
    lowest_wins = rules.lowest_wins if rules and answers.lowest_wins is None else answers.lowest_wins
    is_best_clear = decide(scores.games, scores.lead, lowest_wins)
    has_scores = any(game.finals(scores.lead) for game in scores.games)
    scores.answers = scores.answers._replace(
        scores=numbers.reading if numbers else None,
        lowest_wins=all(game.lowest_wins for game in scores.games) if has_scores else None,
    )
    scores.how = [*wording.how_it_reads(scores, layout, numbers)]
    scores.notices += [*wording.doubts(layout, numbers), *wording.what_is_missing(scores, layout)]
    if not is_best_clear:
        scores.notices.append(wording.doubt_of_the_best(layout, scores.title))
