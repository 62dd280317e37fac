"""The questions that a game's players are asked, and their answers down its versions."""

import datetime as dt
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from engine.contract.actions import CHOICE, FREE_TEXT, SCALE
from engine.rulesets import name_of, thaw
from engine.words import fold, quote
from logs.db.database import Database, select
from logs.design.games import IS_ITS_PLAY, VERSION_PLAYED, DesignedGame
from logs.design.records import keep_records, read_edits
from logs.sessions.queries import IS_LEFT_OUT
from logs.sessions.store import refresh_summaries
from logs.sessions.summary import COMMENT, RATING, RATING_QUESTIONS
from schema.problems import Refused

MOST_QUESTIONS, MOST_OPTIONS, LONGEST_QUESTION, LONGEST_OPTION = 30, 12, 300, 80
MOST_TEXTS = 100  # of one question and version
MARKS = ("1", "2", "3", "4", "5")
QUESTION_LISTS = "feedback questions"  # the kind of record. Each edit is one change to a game's list.


class Question(NamedTuple):
    kind: str
    text: str
    options: tuple[str, ...] = ()  # of a choice
    low: str = ""  # the words for a scale's ends
    high: str = ""

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> Self:
        return cls(**{**fields, "options": tuple(fields["options"])})

    @property
    def is_a_scale(self) -> bool:
        return self.kind in (SCALE, RATING)

    @property
    def is_free(self) -> bool:
        return self.kind in (FREE_TEXT, COMMENT)

    @property
    def allowed(self) -> tuple[str, ...]:
        return MARKS if self.is_a_scale else self.options

    @property
    def ends(self) -> str:
        return ", ".join(f"{mark} is {word}" for mark, word in ((1, self.low), (5, self.high)) if word)

    @property
    def wording(self) -> str:
        """The question as it is kept with an answer. A scale's ends are part of what the answer means."""
        return f"{self.text} ({self.ends})" if self.ends and self.kind == SCALE else self.text

    @property
    def key(self) -> tuple[str, str]:
        return self.kind, self.wording


USUAL = tuple(
    Question(kind, text, (), "dull", "great") if kind == RATING else Question(kind, text)
    for kind, text in RATING_QUESTIONS
)


def questions_of(database: Database, game: DesignedGame | None) -> list[Question]:
    """Return a game's questions.

    The list's changes are applied in turn, so those of two laptops all count.
    """
    with database.reading() as connection:
        edits = read_edits(connection, QUESTION_LISTS)
    asked = {question.key: question for question in USUAL}
    for change in (edit.body for edit in edits if game and edit.id in game.titles):
        for question in map(Question.of, change["added"]):
            options = dict.fromkeys([*asked.get(question.key, question).options, *question.options])
            asked[question.key] = question._replace(options=tuple(options))
        for key in change["removed"]:
            asked.pop(tuple(key), None)
        asked = {key: asked[key] for key in [*map(tuple, change["order"]), *asked] if key in asked}
    return [*asked.values()]


def add_question(database: Database, game: DesignedGame, question: Question) -> None:
    question, asked = _tidied(question), questions_of(database, game)
    if any(fold(other.text) == fold(question.text) for other in asked):
        raise Refused(f"{quote(question.text)} is asked already. Remove that one, or word this otherwise.")
    if len(asked) >= MOST_QUESTIONS:
        raise Refused(f"A form has {MOST_QUESTIONS} questions at most. Remove one first.")
    _keep(database, game, [*asked, question], added=[question])


def remove_question(database: Database, game: DesignedGame, question: Question) -> None:
    """Stop asking a question. Its answers stay, since they are in the sessions' logs."""
    _keep(
        database,
        game,
        [other for other in questions_of(database, game) if other != question],
        removed=[question],
    )


def move_question_up(database: Database, game: DesignedGame, question: Question) -> None:
    asked = questions_of(database, game)
    if question in asked[1:]:
        at = asked.index(question)
        asked.insert(at - 1, asked.pop(at))
        _keep(database, game, asked)


def _keep(
    database: Database,
    game: DesignedGame,
    order: Sequence[Question],
    added: Sequence[Question] = (),
    removed: Sequence[Question] = (),
) -> None:
    change = {
        "added": [question._asdict() for question in added],
        "removed": [question.key for question in removed],
        "order": [question.key for question in order],
    }
    keep_records(database, QUESTION_LISTS, {game.titles[0]: change})


def _tidied(question: Question) -> Question:
    text, low, high, *listed = (
        " ".join(words.split()) for words in (question.text, question.low, question.high, *question.options)
    )
    options = tuple(dict.fromkeys(filter(None, listed)))
    if not 0 < len(text) <= LONGEST_QUESTION:
        raise Refused(f"A question has 1 to {LONGEST_QUESTION} characters. Write one.")
    if question.kind == CHOICE and not 2 <= len(options) <= MOST_OPTIONS:
        raise Refused(f"A choice has 2 to {MOST_OPTIONS} options. Write each on a line of its own.")
    if len(longest := max(low, high, *options, key=len)) > LONGEST_OPTION:
        raise Refused(f"{quote(longest)} has more than {LONGEST_OPTION} characters. Shorten it.")
    return Question(question.kind, text, options, low, high)


class Said(NamedTuple):
    """An answer in a player's own words."""

    text: str
    player: str
    session: str
    title: str
    date: dt.date | None


@dataclass
class Answers:
    """The answers to one question, under one version."""

    version: str
    total: int = 0
    counts: Counter[str] = field(default_factory=Counter)  # of a scale or a choice
    texts: list[Said] = field(default_factory=list)  # the latest first

    @property
    def mean(self) -> float:
        return sum(int(mark) * times for mark, times in self.counts.items()) / self.total


class Answered(NamedTuple):
    question: Question
    is_asked: bool  # still
    versions: list[Answers]


def feedback_of(database: Database, game: DesignedGame) -> list[Answered]:
    """Return each question that has answers, in the form's order.

    Simulated and archived sessions don't count. Of one that IS_LEFT_OUT, only players' own words do.
    """
    refresh_summaries(database)
    answers = f"""WITH answers AS (
        SELECT number, id, title, date, {VERSION_PLAYED} AS version, player, kind, question, answer,
               kind IN ('{FREE_TEXT}', '{COMMENT}') AS is_free
        FROM sessions JOIN summaries USING (number) JOIN summary_answers USING (number)
        WHERE {IS_ITS_PLAY} AND (is_free OR NOT {IS_LEFT_OUT}))"""
    with database.reading() as connection:
        rows = select(
            connection,
            f"""{answers}
            SELECT grouped.*, rules FROM sessions JOIN (
                SELECT kind, question, version, min(number) AS number, count(*) AS total,
                       histogram(answer) FILTER (NOT is_free) AS counts,
                       max_by((answer, player, id, title, date), (coalesce(date, DATE '0001-01-01'), number),
                              {MOST_TEXTS}) FILTER (is_free) AS texts
                FROM answers GROUP BY ALL
            ) AS grouped USING (number) ORDER BY number, question""",
            game.parameters,
        )
    names = {id_: name_of(rules) for id_, rules in game.versions.items()}
    found: dict[tuple[str, str], dict[str, Answers]] = {}
    for row in rows:
        if (version := row["version"]) not in names:
            names[version] = name_of(thaw(json.loads(row["rules"])))
        found.setdefault((row["kind"], row["question"]), {})[version] = Answers(
            names[version], row["total"], Counter(row["counts"]), [Said(*said) for said in row["texts"] or ()]
        )
    asked, usual = ({each.key: each for each in listed} for listed in (questions_of(database, game), USUAL))
    return [
        Answered(
            asked.get(key) or usual.get(key) or Question(*key),
            key in asked,
            [found[key][version] for version in names if version in found[key]],
        )
        for key in dict.fromkeys([*asked, *found])
        if key in found
    ]
