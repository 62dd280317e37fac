"""Reads a table as a score sheet, by putting its questions in turn."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from engine.game import AnyGame
from engine.state import LOST, WON
from engine.words import count, fold, quote
from logs.formats.scores import columns as roles
from logs.formats.scores import players as where
from logs.formats.scores import totals, values, winners
from logs.formats.scores.blocks import Block, blocks_of, find_header
from logs.formats.scores.checks import check_shape, is_a_summary
from logs.formats.scores.gathering import Gathering
from logs.formats.scores.layout import ROUNDS, Layout, layout_of
from logs.formats.scores.names import Names, settle_totals_among_names
from logs.formats.scores.played import POINTS, Answers, Line, Played, Scores
from logs.formats.scores.records import PLAY, Record, RecordReader
from logs.formats.scores.rounds import number_rounds
from logs.formats.scores.splitting import Game, fill_down, games_in
from logs.formats.scores.vocabulary import says
from logs.formats.scores.wording import describe, uses_of
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table, column_key
from schema.limits import MAX_GAMES_IN_A_FILE


def read_scores(table: Table, mapping: Mapping[int, str], answers: Answers, game: AnyGame | None) -> Scores:
    """`mapping` renames columns by their place. With a `game`, its tracks are the ones that count."""
    header = find_header(table.rows)
    draft = Draft(table, mapping, header or 0)
    scores = Scores(table.name, table.title, draft, notices=draft.notices, refusals=draft.refusals)
    if header is None:
        scores.blank = (
            "No header row was found. Put a row of headings on top, such as Round and the players' names, "
            "or Date, Player and Score."
        )
        return scores
    every_track = (*game.tracks, *game.table_tracks) if game else ()
    known = {fold(name): track.key for track in every_track for name in (track.label, track.key)}
    score_track = game.tracks[game.score_track].key if game and game.tracks else POINTS
    blocks = blocks_of(table.rows, header, draft.headings)
    layouts = _layouts(
        blocks, lambda block, given: layout_of(block, table.decimal_mark, given, known, score_track), answers
    )
    first = layouts[0]
    draft.uses, scores.lead = uses_of(first), first.lead
    scores.tracks = [*dict.fromkeys(track for layout in layouts for track in layout.tracks.values())] or [
        first.lead
    ]
    if not check_shape(table, layouts, scores):
        return scores
    if is_a_summary(table, first):
        scores.blank = "This sums up games, and holds none itself. Import the sheet that has the games."
        return scores
    scores.answers = Answers(
        ("players" if first.players.kind == where.A_COLUMN_EACH else "tracks")
        if first.players.could_be_either or first.players.kind == where.A_COLUMN_EACH
        else None,
        first.rows,
    )
    records = [
        r
        for each in layouts
        for r in RecordReader(each.block, each.columns, each.players, each.tracks).records()
    ]
    groups = _split(records, first, scores)
    if len(groups) > MAX_GAMES_IN_A_FILE:
        draft.refuse(None, None, f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.")
        return scores
    label = first.having(roles.ROUND)
    scores.is_tally = (
        len(groups) == 1
        and first.has_one_player_a_row
        and bool(label and column_key(label.heading) == "round")
    )
    _gather(groups, first, scores)
    scores.notices += filter(
        None, dict.fromkeys(c.numbers.doubt for each in layouts for c in each.columns if c.at in each.tracks)
    )
    if not scores.games:
        scores.blank = "No game was found below the header. Check that its rows have scores or results."
        return scores
    is_clear = _read_numbers(scores, first, answers)
    _decide(scores, answers, game)
    describe(scores, first, answers, is_clear, has_rules=game is not None)
    return scores


def _layouts(
    blocks: list[Block], lay_out: Callable[[Block, Answers], Layout], answers: Answers
) -> list[Layout]:
    """Blocks with one header are judged together, and the later ones follow the first."""
    alike: dict[tuple[str, ...], list[Block]] = {}
    for block in blocks:
        alike.setdefault(tuple(block.headings), []).append(block)
    judged: dict[tuple[str, ...], Layout] = {}
    for headings, group in alike.items():
        whole = replace(group[0], rows=[row for block in group for row in block.rows])
        judged[headings] = layout = lay_out(whole, answers)
        is_each = layout.players.kind == where.A_COLUMN_EACH and layout.players.could_be_either
        answers = answers._replace(
            rows=layout.rows if len(judged) == 1 and alike.keys() - judged.keys() else answers.rows,
            columns="players" if is_each else answers.columns,
        )
    return [replace(judged[tuple(block.headings)], block=block) for block in blocks]


def _split(records: list[Record], layout: Layout, scores: Scores) -> list[Game]:
    has_rounds, is_long = layout.rows == ROUNDS, layout.players.kind == where.IN_A_COLUMN
    if layout.having(roles.ACROSS) and not has_rounds:
        for record in records:
            role = roles.DATE if values.looks_like_a_date(record.label) else roles.GAME_NUMBER
            record.fields[role], record.label = record.label, ""
        records = [record for record in records if record.has_numbers]
    if is_long:
        settle_totals_among_names(records)
    if has_rounds or is_long:
        fill_down(records, (roles.GAME_NUMBER, roles.GAME, roles.DATE))
        return (
            games_in(records, has_rounds=has_rounds, has_one_player_a_row=layout.has_one_player_a_row)
            if records
            else []
        )
    games = []
    for record in records:
        numbers = [number for part in record.parts for number in part.numbers.values()]
        is_told = any(part.verdict or part.rank for part in record.parts) or record.fields.keys() & {
            roles.WINNER,
            roles.RESULT,
        }
        is_listed = (
            layout.players.kind != where.A_COLUMN_EACH
            and len(record.texts) + len(record.fields) + len(record.parts) > 2
        )
        if record.kind == PLAY and (
            is_told or is_listed or any(numbers) or (numbers and roles.DATE in record.fields)
        ):
            games.append([record])
        elif record.kind != PLAY or record.texts or numbers or any(part.texts for part in record.parts):
            scores.remark("Left out, as summing up or holding no game", f"row {record.line}")
    return games


def _gather(groups: list[Game], layout: Layout, scores: Scores) -> None:
    has_rounds, is_long, names = layout.rows == ROUNDS, layout.has_one_player_a_row, Names(scores)
    gatherings, unplayed = [], 0
    for records in groups:
        if has_rounds:
            number_rounds(records, scores, has_one_player_a_row=is_long)
        names.settle(records)
        gathering = Gathering(records, scores, has_rounds=has_rounds, has_one_player_a_row=is_long)
        game = gathering.gathered()
        is_empty = not any(record.has_numbers for record in records) and has_rounds
        if is_empty and not (len(groups) == 1 and game.lines):
            if game.lines:
                scores.remark("Left out, as summing up or holding no game", f"row {game.line}")
            continue
        unplayed += len(
            {r.line for r in records if r.round > gathering.last and r.kind == PLAY}
            - {r.line for r in records if r.has_numbers}
        ) * (not is_empty)
        winners.take_what_is_said(
            game, gathering.fields, gathering.keys, scores, is_pairing=layout.players.kind == where.IN_SEVERAL
        )
        gatherings.append(gathering)
    names.remark_on_rare_ones()
    calendar = values.Calendar(
        text for each in gatherings for text in (*each.dates, each.fields.get(roles.DATE, ""))
    )
    for each in gatherings:
        _take_details(each, calendar, scores)
    scores.games = [each.game for each in gatherings if each.game.seats or each.game.lines]
    if unplayed:
        scores.notices.append(
            f"Dropped {count(unplayed, 'row')} at the end with no numbers, as never played. "
            "Any text there is kept as a note."
        )


def _take_details(gathering: Gathering, calendar: values.Calendar, scores: Scores) -> None:
    game, fields = gathering.game, gathering.fields
    game.game, game.label = fields.get(roles.GAME, ""), fields.get(roles.GAME_NUMBER, "").removesuffix(".0")
    if text := fields.get(roles.MINUTES):
        game.minutes = values.minutes_in(text) or None
        if values.minutes_in(text) is None:
            game.facts["Length"] = text
    if (text := fields.get(roles.COUNT)) and values.number_in(text) != len(game.seats):
        game.facts["Players"] = text
    dates = gathering.dates or dict.fromkeys(filter(None, [fields.get(roles.DATE)]), game.line or 1)
    for position, (text, line) in enumerate(dates.items()):
        if not position:
            game.date = calendar.read(text)
        if not position and not game.date:
            game.unclear_date = text
            scores.remark(
                "Kept as notes, since they are unclear as dates. Write them as 2026-03-31",
                f"{quote(text)} in row {line}",
            )
        if not game.date or calendar.read(text) != game.date:
            game.lines.append(Line(line, -1, None, {}, f"Date: {text}"))


def _read_numbers(scores: Scores, layout: Layout, answers: Answers) -> bool:
    """Turns rounds' points into running totals. Gives whether it is clear that they were, or were not."""
    games, lead = scores.games, scores.lead
    if not any(game.rounds for game in games):
        return True
    if answers.scores != totals.RUNNING:
        for game in games:
            totals.take_last_rows_as_totals(game, lead)
    is_a_score = not layout.lead_heading or says(layout.lead_heading, "score")
    found = totals.reading_of(games, lead, layout.lead_heading, leans_to_running=scores.is_tally)
    # Gold and health rise and fall, so only a total shows that theirs are a round's.
    reading = answers.scores or (found.reading if found.why or is_a_score else totals.RUNNING)
    summed = [lead] if reading == totals.PER_ROUND else []
    for track in scores.tracks:
        if track != lead and answers.scores != totals.RUNNING:
            own = totals.reading_of(games, track, "", leans_to_running=True)
            is_told = (
                answers.scores and layout.has_one_player_a_row and own.why != "the last ones are the totals"
            )
            summed += [track] if is_told or (own.reading == totals.PER_ROUND and own.why) else []
    for game in games:
        if not scores.is_tally:
            totals.find_comings_and_goings(game, scores)
        totals.add_up(game, summed)
        totals.check_rounds(game, scores, is_per_round=bool(summed))
    scores.answers = scores.answers._replace(scores=reading)
    scores.how.append(
        (
            "each number as that round's points"
            if reading == totals.PER_ROUND
            else "each number as a running total"
        )
        + f" ({found.why})" * bool(found.why and not answers.scores and "each player" not in found.why)
    )
    return bool(answers.scores or found.why or (not is_a_score and found.reading == totals.RUNNING))


def _decide(scores: Scores, answers: Answers, rules: AnyGame | None) -> None:
    by_name: dict[str, list[Played]] = {}
    for game in scores.games:
        by_name.setdefault(fold(game.game), []).append(game)
    for games in by_name.values():
        is_contest = any(game.outcome == WON and len(game.winners) < len(game.seats) for game in games)
        lowest = answers.lowest_wins
        if lowest is None:
            lowest = rules.lowest_wins if rules else winners.lowest_wins(games, scores.lead)
        for game in games:
            game.lowest_wins = bool(lowest)
            if (
                is_contest
                and game.outcome == LOST
                and all(seat.verdict for seat in game.seats)
                and game.seats[1:]
            ):
                game.outcome = ""  # a column of noughts only fails to name the winner
            winners.decide_by_scores(game, scores.lead)
    if any(game.finals(scores.lead) for game in scores.games):
        scores.answers = scores.answers._replace(lowest_wins=all(game.lowest_wins for game in scores.games))
