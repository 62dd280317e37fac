"""The questions and ideas of a game, and what became of each."""

import datetime as dt
from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.rulesets import Catalog, bundled
from engine.words import count, fold, without_accents
from logs.db.database import Connection, Database, select
from logs.design.games import DesignedGame
from logs.design.records import (
    add_edits,
    edited_on_both_sides,
    keep_records,
    read_edits,
    records_of,
    write_records,
)
from logs.sessions.catalog import name_here, own_rulesets
from logs.sessions.families import Families
from logs.sessions.merging import Stored
from logs.sessions.queries import PLAYED_UNDER
from logs.sessions.store import refresh_summaries
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.session import Record, new_id

QUESTION, IDEA, DRAGGING = "question", "idea", "dragging"
State = Literal["open", "answered", "dropped", "closed"]
FATES, _WRITTEN, _NEXT_GOAL = "question's fate", "written question", "next goal"


class Moment(NamedTuple):
    session: str
    title: str
    date: dt.date | None
    rules: str
    step: int
    round: int
    entry: str


class Fate(NamedTuple):
    state: State = "open"
    answer: str = ""
    version: str = ""  # that closed it
    session: str = ""  # that answered it
    version_key: str = ""  # of `version`, whose name may mean other rules in another database


class Question(NamedTuple):
    id: str
    kind: str
    text: str
    moment: Moment | None  # None if it was written down away from the table
    fate: Fate = Fate()
    earlier: tuple[str, ...] = ()  # answers that it had before, here or on another laptop

    @property
    def is_open(self) -> bool:
        return self.fate.state == "open" and self.kind != DRAGGING

    @property
    def outcome(self) -> str:
        state, answer, version, *_ = self.fate
        opening = f"Closed by {version}" if state == "closed" else state.capitalize()
        return f"{opening}: {answer}" if answer else opening


def questions_of(database: Database, game: DesignedGame) -> list[Question]:
    """Return the questions written down away from the table, and then the table's, the newest first."""
    refresh_summaries(database)
    fates = _fates(database)
    with database.reading() as connection:
        noted = select(
            connection,
            f"""SELECT id AS session, title, date, rules_id AS rules, step, round, entry, kind, text,
                       coalesce(version_of, id) AS family, archived
                FROM summary_remarks JOIN sessions USING (number) JOIN summaries USING (number)
                WHERE kind IN ('{QUESTION}', '{IDEA}', '{DRAGGING}') AND NOT simulated
                  AND {PLAYED_UNDER} IN (SELECT unnest(?::VARCHAR[]))
                ORDER BY date DESC NULLS LAST, number DESC, step""",
            [game.keys],
        )
    counted = {(row["family"], row["entry"]) for row in noted if not row["archived"]}
    found = {question.id: question for question in _written_down(database, game)}
    for row in noted:  # two versions of one game share the notes from before they parted
        kind, text, family, archived = (row.pop(name) for name in ("kind", "text", "family", "archived"))
        if not (archived and (family, row["entry"]) in counted):
            found.setdefault(id_ := f"{family}/{row['entry']}", Question(id_, kind, text, Moment(**row)))
    return [_with_its_fate(question, fates) for question in found.values()]


def _with_its_fate(question: Question, fates: dict[str, list[Fate]]) -> Question:
    *before, fate = fates.get(question.id, [Fate()])
    earlier = dict.fromkeys(each.answer for each in reversed(before) if each.answer not in ("", fate.answer))
    return question._replace(fate=fate, earlier=tuple(earlier))


def _fates(database: Database) -> dict[str, list[Fate]]:
    """Return all the fates that each question has had, the latest last."""
    fates: dict[str, list[Fate]] = {}
    with database.reading() as connection:
        edits, families = fate_edits(connection), Families(connection)
        catalog = _catalog(connection) if any(edit.body["version"] for edit in edits) else {}
    for edit in edits:
        fate = Fate(**edit.body)
        version = name_here(fate.version, fate.version_key, catalog)
        fates.setdefault(edit.id, []).append(
            fate._replace(version=version, session=families.id_here(fate.session))
        )
    return fates


def fate_edits(connection: Connection) -> list[Record]:
    """Return the edits of fates, each under the id that its question has in this database."""
    families = Families(connection)
    return [edit._replace(id=_id_here(edit.id, families)) for edit in read_edits(connection, FATES)]


def _id_here(question_id: str, families: Families) -> str:
    session, slash, entry = question_id.partition("/")
    return f"{families.family(session)}/{entry}" if slash else question_id


def settled_on_both_sides(connection: Connection, source: str) -> list[str]:
    """Return a notice of the questions that an attached backup has settled otherwise."""
    if not (clashes := len(edited_on_both_sides(connection, source, FATES))):
        return []
    return [
        f"Both sides settled {count(clashes, 'question')}. The later stands, with the other answer under it."
    ]


def follow_moved_notes(connection: Connection, stored: Iterable[Stored]) -> None:
    """Let a sheet's question keep its fate when the whole log takes the sheet's place."""
    families = Families(connection)
    moved = {
        f"{families.family(each.id)}/{old}": f"{families.family(each.id)}/{new}"
        for each in stored
        for old, new in each.moved.items()
        if old != new
    }
    edits = fate_edits(connection) if moved else []
    add_edits(connection, (edit._replace(id=moved[edit.id]) for edit in edits if edit.id in moved))


def _written_down(database: Database, game: DesignedGame) -> list[Question]:
    return [
        Question(id_, body["kind"], body["text"], None)
        for id_, body in reversed(records_of(database, _WRITTEN).items())
        if body["game"] in game.titles
    ]


def write_down(database: Database, game: DesignedGame, kind: str, text: str, id_: str | None = None) -> None:
    if not 0 < len(text.strip()) <= MAX_TEXT:
        raise Refused(f"Write the {kind} first, in {MAX_TEXT:,} characters at most.")
    keep_records(
        database, _WRITTEN, {id_ or new_id(): {"game": game.titles[0], "kind": kind, "text": text.strip()}}
    )


def settle(database: Database, ids: list[str], fate: Fate) -> None:
    if fate.state == "answered" and not fate.answer.strip():
        raise Refused("Write the answer first.")
    with database.writing() as connection:
        fate = fate._replace(version_key=version_key_of(connection, fate.version))
        write_records(connection, FATES, dict.fromkeys(ids, fate._asdict()))


def version_key_of(connection: Connection, name: str) -> str:
    rules = _catalog(connection).get(name) if name else None
    return rules.version_key() if rules else ""


def _catalog(connection: Connection) -> Catalog:
    return {**bundled(), **own_rulesets(connection)}


def make_the_next_goal(database: Database, game: DesignedGame, question: Question | None) -> None:
    keep_records(database, _NEXT_GOAL, dict.fromkeys(game.titles, question and question.id))


def next_goal(
    database: Database, game: DesignedGame, questions: list[Question] | None = None
) -> Question | None:
    """Return the question that was chosen as the next goal, for as long as it is open."""
    goals = records_of(database, _NEXT_GOAL)
    if not (chosen := {goals[title] for title in game.titles if title in goals}):
        return None
    with database.reading() as connection:
        families = Families(connection)
    wanted = {_id_here(id_, families) for id_ in chosen}
    questions = questions_of(database, game) if questions is None else questions
    return next((question for question in questions if question.id in wanted and question.is_open), None)


def asked_by(goal: str, questions: list[Question]) -> list[Question]:
    """Return the questions that a session with this goal set out to answer."""
    return [each for each in questions if goal and each.kind != DRAGGING and fold(each.text) == fold(goal)]


def answers_holding(database: Database, words: list[str]) -> dict[str, str]:
    """Return the answers that hold these words, by the session in which each was asked or given."""
    found: dict[str, str] = {}
    for id_, (*_, fate) in _fates(database).items():
        if fate.answer and _holds(fate.answer, words):
            found |= dict.fromkeys([id_.partition("/")[0], fate.session], fate.answer)
    return found


def written_down_holding(database: Database, game: DesignedGame, words: list[str]) -> list[Question]:
    """Search the questions that belong to no session, which a search of the sessions would miss."""
    fates = _fates(database)
    questions = [_with_its_fate(each, fates) for each in _written_down(database, game)]
    return [each for each in questions if _holds(f"{each.text} {each.fate.answer}", words)]


def _holds(text: str, words: list[str]) -> bool:
    bare = without_accents(text.lower())
    return all(without_accents(word) in bare for word in words)
