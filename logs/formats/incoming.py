"""A file's one pass: it is opened, its games are found, and those become sessions.

Each step hands a plain value to the next, and a file is read and checked in full before anything is stored.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from engine.replay import replay_of
from engine.rulesets import Catalog, game_for
from engine.words import quote, suggest
from logs.formats.collector import without_garbage_collection
from logs.formats.opening import AppExport, Opened, open_data, placed_in, read_bytes, title_of
from logs.formats.questions import NO_ANSWERS, Answers
from logs.formats.reading import Reading, reading_of_a_sheet
from logs.formats.scores.blocks import find_header
from logs.formats.scores.played import UNKNOWN, Played, Scores
from logs.formats.scores.sessions import SessionMaker
from logs.formats.scores.sheet import read_scores
from logs.formats.scores.titles import pick_game, take_tab_titles
from logs.formats.sheets.corrections import Corrections
from logs.formats.sheets.draft import Draft
from logs.formats.sheets.play_sheet import read_play_sheet
from logs.formats.tables.table import Table
from logs.formats.text_kinds import Written, read_text
from schema.limits import MAX_GAMES_IN_A_FILE
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Session, SessionFile

Found = Reading | Scores  # the sessions of the second are made only when they are needed
Progress = Callable[[int, int], object]  # games done, and in all


def no_progress(done: int, games: int) -> None:
    return


def read_file(
    path: Path, catalog: Catalog, rules: Ruleset | None = None, answers: Answers = NO_ANSWERS
) -> list[Reading]:
    return read_data(read_bytes(path), path.name, catalog, rules, answers)


def read_data(
    data: bytes, name: str, catalog: Catalog, rules: Ruleset | None = None, answers: Answers = NO_ANSWERS
) -> list[Reading]:
    found = found_in(open_data(data, name, answers.encoding), name, catalog, rules, answers)
    return readings_of(found, name, rules)


@without_garbage_collection()
def found_in(
    opened: Opened,
    name: str,
    catalog: Catalog,
    rules: Ruleset | None = None,
    answers: Answers = NO_ANSWERS,
    corrections: Mapping[str, Corrections] | None = None,
) -> list[Found]:
    """Return what an opened file holds. `corrections` are by the name of the table that they belong to."""
    with placed_in(name):
        if isinstance(opened, SessionFile):
            return [replace(reading_of(opened.session, name, rules), attachments=opened.attachments)]
        if isinstance(opened, Written):
            return [*read_text(opened, name, catalog, rules, corrections, answers)]
        if isinstance(opened, AppExport):
            lowest = answers.lowest_wins
            if lowest is None and rules:
                lowest = game_for(rules).lowest_wins
            found: list[Found] = [opened.read(lowest)]
        else:
            made = corrections or {}
            found = [
                _read_table(table, catalog, rules, answers, made.get(table.name) or Corrections())
                for table in opened
            ]
        _check_roles(found, answers)
        found = _without_blanks(found)
        take_tab_titles(found)
        return pick_game(found, answers.game)


def _read_table(
    table: Table, catalog: Catalog, rules: Ruleset | None, answers: Answers, corrections: Corrections
) -> Found:
    draft = Draft(table := corrections.applied_to(table), corrections.columns)
    if not _is_a_log(draft, answers):
        return read_scores(table, answers, game_for(rules) if rules else None)
    read_play_sheet(draft, catalog, rules)
    if corrections.seat_everybody:
        draft.rows[:0], draft.unseated = [Row(player=name, action="seat") for name in draft.unseated], []
    return reading_of_a_sheet(draft)


def _is_a_log(draft: Draft, answers: Answers) -> bool:
    """Tell whether a table is a log, with a column called action.

    In a list of cards, that word may stand in any row.
    """
    if "action" not in draft.keys or answers.roles:
        return False
    is_the_header = find_header(draft.table.rows) in (None, draft.header_index)
    return is_the_header or not {"round", "player"}.isdisjoint(draft.keys)


def _check_roles(found: list[Found], answers: Answers) -> None:
    """Refuse a role for a column that no tab has. That is a slip, and the reading would go on without it."""
    sheets = [each for each in found if isinstance(each, Scores) and each.roles]
    for name, _ in answers.roles if sheets else ():
        if not any(name in scores.said for scores in sheets):
            labels = [column.label for scores in sheets for column in scores.roles]
            raise Refused(f"There is no column {quote(name)} to give a role. {suggest(name, labels)}")


def reading_of(session: Session, name: str, rules: Ruleset | None) -> Reading:
    """Return the reading of an exported session.

    It always opens under its own rules, but other rules may refuse its rows.
    """
    if rules:
        session = session.model_copy(update={"rules": rules.model_dump(mode="json")})
    replay = replay_of(session)
    return Reading(name, session, replay, refusals=replay.refusals if rules else [])


def _is_blank(found: Found, *, is_alone: bool) -> bool:
    if isinstance(found, Reading):
        return found.blank
    # Beside other tabs, one with only notes or a list of names is their legend.
    is_a_legend = not (is_alone or found.refusals or any(map(_tells_of_play, found.games)))
    return bool(found.blank) or is_a_legend


def _tells_of_play(game: Played) -> bool:
    has_scores = game.rounds or any(seat.final for seat in game.seats)
    return bool(game.seats and (has_scores or game.date or game.unclear_date or game.outcome != UNKNOWN))


def _without_blanks(found: list[Found]) -> list[Found]:
    """Skip a workbook's cover, legend, summary or unused tab, which is no reason to refuse its sessions."""
    if not found:
        raise Refused("The workbook shows no tabs. Add or unhide one with a session on it.")
    played, skipped = list[Found](), list[Found]()
    for each in found:
        (skipped if _is_blank(each, is_alone=len(found) == 1) else played).append(each)
    if not played:
        first = found[0]
        if isinstance(first, Scores) and first.blank:
            first.refusals.append(Refusal(message=first.blank))
        return [first]
    for each in skipped:
        played[0].notices += each.draft.table.notices if each.draft else []
        played[0].notices.append(f"Skipped {each.name}, which holds no session.")
    return played


def raise_questions(found: Sequence[Found]) -> None:
    """Raise the first open question, unless something is refused anyway. Only storing waits for an answer."""
    if any(each.refusals for each in found):
        return
    for each in found:
        if each.question:
            raise each.question.refused(each.name)


@without_garbage_collection()
def readings_of(found: Sequence[Found], file_name: str, rules: Ruleset | None) -> list[Reading]:
    return [*one_by_one(found, file_name, rules, no_progress)]


def one_by_one(
    found: Sequence[Found], file_name: str, rules: Ruleset | None, progress: Progress
) -> Iterator[Reading]:
    """Yield the readings in turn, so that nobody need keep thousands of replays.

    Their notices are whole only at the end.
    """
    in_all = sum(len(each.games) if isinstance(each, Scores) else 1 for each in found)
    if in_all > MAX_GAMES_IN_A_FILE:
        raise Refused(f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.").within(file_name)
    maker = SessionMaker(title_of(file_name), rules, is_alone=in_all == 1)
    tables = (maker.readings(each) if isinstance(each, Scores) else [each] for each in found)
    for done, reading in enumerate(chain.from_iterable(tables), 1):
        yield reading
        progress(done, in_all)
