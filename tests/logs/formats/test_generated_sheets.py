"""Known games are written out in every style, and must read back."""

from random import Random

import pytest

from logs.formats.incoming import found_in, read_data
from logs.formats.opening import open_data
from logs.formats.questions import NO_ANSWERS
from logs.formats.scores.roles import Role
from schema.problems import Refused
from tests.support.known_games import WORDINGS, any_games, any_style, written

SHEETS_IN_A_BATCH = 50
CELLS = (
    *(heading for wordings in WORDINGS.values() for heading in wordings),
    *(
        "Kit",
        "Lou",
        "Kit, Lou",
        "Player 1",
        "Score 1",
        "Kit score",
        "R1",
        "R2",
        "Total",
        "Final",
        "1st",
        "Par",
    ),
    *("", "", "", "0", "1", "1", "2", "3", "-4", "2.5", "12+7", "(9)", "21-15", "1e99", "W", "Tie", "x", "?"),
    *("2026-03-01", "3/4", "Date:", "#", "²", "Minutes", "Loser", "Players", "Opponent", "Notes"),
)
ROLES = (*Role, "score of Kit", "track of Kit", "score of column 1", "player of team 1", "played of Lou")


def results(data, answers):
    (scores,) = found_in(open_data(data, "games.csv"), "games.csv", {}, None, answers)
    found = [(g.finals(scores.lead), g.outcome, {seat.name for seat in g.winners}) for g in scores.games]
    return found, " ".join(scores.all_notices())


def flags_named(answers, notices):
    """The true answers, to only those questions that the notices raise."""
    flags = {
        "columns": f"--columns {answers.columns}",
        "rows": f"--rows {answers.rows}",
        "scores": f"--scores {answers.scores}",
        "lowest_wins": "--lowest-wins",
    }
    return {question: getattr(answers, question) for question, flag in flags.items() if flag in notices}


def sheets(batch):
    for seed in range(batch * SHEETS_IN_A_BATCH, (batch + 1) * SHEETS_IN_A_BATCH):
        random = Random(seed)
        style = any_style(random)
        games = any_games(random, style)
        known = [(game.finals, game.outcome, set(game.winners)) for game in games]
        yield written(random, games, style), style.answers, known


@pytest.mark.parametrize("batch", range(6))
def test_with_its_flags_a_sheet_reads_back(batch):
    for data, answers, known in sheets(batch):
        assert results(data, answers)[0] == known, data.decode()


@pytest.mark.parametrize("batch", range(6))
def test_without_flags_a_sheet_is_right_or_its_notices_lead_there(batch):
    for data, answers, known in sheets(batch):
        given = NO_ANSWERS
        found, notices = results(data, given)
        while found != known and (better := given._replace(**flags_named(answers, notices))) != given:
            found, notices = results(data, given := better)
        assert found == known, data.decode()


@pytest.mark.parametrize("batch", range(6))
def test_with_its_flags_a_sheet_is_no_question(batch):
    for data, answers, known in sheets(batch):
        (scores,) = found_in(open_data(data, "games.csv"), "games.csv", {}, None, answers)
        are_mostly_draws = 2 * sum(outcome == "drawn" for _, outcome, _ in known) > len(known)
        assert scores.question is None or are_mostly_draws, data.decode()


def test_every_game_becomes_a_session():
    for data, answers, known in sheets(0):
        readings = read_data(data, "games.csv", {}, None, answers)
        seated = [(set(reading.replay.players), reading.refusals) for reading in readings]
        assert seated == [(set(finals), []) for finals, _, _ in known], data.decode()


def jumble(random):
    width = random.randint(2, 6)
    columns = [random.sample(CELLS, 3) for _ in range(width)]
    rows = [[random.choice(CELLS[:40]) for _ in columns]]
    for _ in range(random.randint(0, 8)):
        row = [random.choice(CELLS[44:54] if random.random() < 0.5 else cells) for cells in columns]
        rows.append(row[: random.choice((width, width, width, 0, 1, 2))])
    return "\n".join(";".join(row) for row in rows).encode()


@pytest.mark.parametrize("batch", range(3))
def test_a_jumble_of_cells_is_read_or_refused(batch):
    random = Random(batch)
    for _ in range(2 * SHEETS_IN_A_BATCH):
        data, answers = jumble(random), random.choice((NO_ANSWERS, any_style(random).answers))
        if random.random() < 0.5:
            roles = tuple((str(column), random.choice(ROLES)) for column in (1, 2) if random.random() < 0.8)
            answers = answers._replace(roles=roles, header=random.choice((None, 0, 1, 2)))
        try:
            readings = read_data(data, "games.csv", {}, None, answers)
        except Refused:
            continue
        assert readings, data.decode()
        assert all(reading.session or reading.refusals for reading in readings), data.decode()
