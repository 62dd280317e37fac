"""A table read as a score sheet: a proposal of roles, the games that those give, and any question."""

from collections import defaultdict
from dataclasses import replace

from engine.contract.game import AnyGame
from engine.words import count, fold, listing, shorten
from logs.formats.questions import NO_ANSWERS, Answers, Question
from logs.formats.scores import other_tables, remembering
from logs.formats.scores.blocks import Block, blocks_of, find_header
from logs.formats.scores.columns import Where, columns_called
from logs.formats.scores.doubts import raise_doubts
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.played import POINTS, ColumnRole, Scores
from logs.formats.scores.playing import play_out
from logs.formats.scores.proposal.proposing import propose
from logs.formats.scores.roles import GAMES, PLAYERS, ROUNDS, TRACKS, KnownTracks
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table
from schema.problems import Refused

_NO_GAME = "No game was found below the header. Check that its rows have scores or results."
_OTHERWISE = 'Or say what any column is, as with --role "3=score of Kit". On Files, each role is a control.'


def read_scores(table: Table, answers: Answers, rules: AnyGame | None) -> Scores:
    """Read a table as a score sheet. With `rules`, their tracks are the ones that count."""
    header = _header_of(table, answers)
    blocks = blocks_of(table.rows, -1 if header is None else header)
    if header is None or not blocks[0].headings:
        scores = _unread(table, -1)
        scores.blank = other_tables.without_a_header(table)
        return scores
    earlier = remembering.earlier_roles(blocks[0], answers)
    scores = _read(table, header, blocks, earlier.then(answers), rules)
    if (flags := remembering.earlier_flags(blocks[0], scores, answers)) != NO_ANSWERS:
        earlier = earlier.then(flags)
        scores = _read(table, header, blocks, earlier.then(answers), rules)
    if earlier != NO_ANSWERS and earlier.then(answers) != answers:
        scores.notices.append(f"As was said of an earlier sheet like this: {' '.join(earlier.flags())}.")
    answers = earlier.then(answers)
    scores.to_remember = remembering.to_remember(blocks[0], scores, answers)
    if scores.doubts and not scores.refusals:
        question = scores.doubts[0]
        others = (_read(table, header, blocks, answers.then(c.answers), rules) for c in question.choices[1:])
        scores.question = _with_what_each_gives(question, [scores, *others])
    return scores


def _header_of(table: Table, answers: Answers) -> int | None:
    if answers.header is None:
        earlier = remembering.earlier_header(table, answers)
        return find_header(table.rows) if earlier is None else earlier
    if not 0 <= answers.header <= len(table.rows):
        raise Refused(f"The header can't be in row {answers.header}. Name a row from 1, or 0 for none.")
    return answers.header - 1


def _unread(table: Table, header: int) -> Scores:
    draft = Draft(table, {}, header)
    return Scores(table.name, table.title, draft, notices=draft.notices, refusals=draft.refusals)


def _read(table: Table, header: int, blocks: list[Block], answers: Answers, rules: AnyGame | None) -> Scores:
    scores = _unread(table, header)
    laid_out, guesses = _lay_out(blocks, table.decimal_mark, answers, _tracks_of(rules))
    _, layout = laid_out[0]
    _show_the_roles(scores, layout, header)
    scores.said = {
        name for name, _ in answers.roles if any(columns_called(name, each.columns) for _, each in laid_out)
    }
    scores.refusals += other_tables.refusals_of(table, laid_out)
    if scores.refusals:
        return scores
    scores.blank = other_tables.what_else_it_is(table, layout)
    if scores.blank:
        return scores
    if rules and answers.lowest_wins is None:
        answers = answers._replace(lowest_wins=rules.lowest_wins)
    scores.doubts = [guess for guess in guesses if isinstance(guess, Question)]
    play_out(scores, laid_out, answers)
    scores.notices += [guess for guess in guesses if isinstance(guess, str)]
    if scores.games:
        raise_doubts(scores, layout, answers)
    elif not scores.refusals:
        scores.blank, scores.doubts = _NO_GAME, []
    return scores


def _tracks_of(rules: AnyGame | None) -> KnownTracks:
    if not rules:
        return KnownTracks()
    tracks = (*rules.tracks, *rules.table_tracks)
    keys = {fold(name): track.key for track in tracks for name in (track.label, track.key)}
    return KnownTracks(keys, rules.tracks[rules.score_track].key if rules.tracks else POINTS)


def _lay_out(
    blocks: list[Block], decimal_mark: str, answers: Answers, known: KnownTracks
) -> tuple[list[tuple[Block, Layout]], list[str | Question]]:
    """Give each block a layout.

    Those with one header are judged together, and later ones follow the first.
    """
    alike: defaultdict[tuple[str, ...], list[Block]] = defaultdict(list)
    for block in blocks:
        alike[tuple(block.headings)].append(block)
    layouts, guesses = dict[tuple[str, ...], Layout](), list[str | Question]()
    for headings, group in alike.items():
        whole = replace(group[0], rows=[row for block in group for row in (*block.rows, (0, []))])
        proposal = propose(whole, decimal_mark, answers, known)
        guesses += proposal.guesses if not layouts else []
        layouts[headings] = layout = Layout(proposal.columns, proposal.rows, known)
        # A column's number means another player under another header.
        by_heading = tuple(each for each in answers.roles if each[0] in headings)
        answers = answers._replace(rows=proposal.rows, roles=by_heading)
        if layout.where is Where.A_COLUMN_EACH:
            answers = answers._replace(columns=PLAYERS)
    return [(block, layouts[tuple(block.headings)]) for block in blocks], guesses


def _show_the_roles(scores: Scores, layout: Layout, header: int) -> None:
    scores.roles = [ColumnRole(column.label, column.heading, column.use) for column in layout.columns]
    assert scores.draft
    scores.draft.uses = {column.at: column.use for column in layout.columns}
    columns = {Where.A_COLUMN_EACH: PLAYERS, Where.NOWHERE: TRACKS if len(layout.tracks) > 1 else None}
    scores.answers = Answers(
        columns.get(layout.where), ROUNDS if layout.has_rounds else GAMES, header=header + 1
    )


def _with_what_each_gives(question: Question, readings: list[Scores]) -> Question:
    choices = zip(question.choices, map(_in_brief, readings), strict=True)
    return Question(question.text, tuple(each._replace(gives=gives) for each, gives in choices), _OTHERWISE)


def _in_brief(scores: Scores) -> str:
    if not scores.games:
        return "No games."
    game = scores.games[0]
    finals = game.finals(scores.lead)
    seats = [f"{seat.name} {finals.get(seat.name, '')}".strip() for seat in game.seats[:6]]
    if len(game.seats) > len(seats):
        seats.append(f"{len(game.seats) - len(seats):,} more")
    games = count(len(scores.games), "game") + (", the first" if len(scores.games) > 1 else "")
    rounds = f" of {count(game.rounds, 'round')}" if game.rounds else ""
    return f"{games}{rounds} with {shorten(listing(seats), 200) or 'no players'}."
