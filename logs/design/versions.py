"""A game's versions in order, with what people and bots have made of each."""

import json
from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from engine.bots.playing import usual_players
from engine.measures.metrics import figures_of
from engine.rulesets import game_for, name_of, thaw
from engine.rulesets.differences import describe_change
from logs.db.database import Database, select
from logs.design.games import IS_ITS_PLAY, VERSION_PLAYED, DesignedGame, holds_old_scores_only
from logs.design.questions import questions_of
from logs.lab.results import best_examination
from logs.sessions.queries import (
    BY_BOTS,
    IS_A_GAME,
    IS_LEFT_OUT,
    MINUTES_PLAYED,
    Filters,
    Group,
    compare_groups,
)
from logs.sessions.store import refresh_summaries
from schema.choices import Examination
from schema.ruleset import Ruleset

ROUNDS, MINUTES, STALE, FUN = "rounds", "minutes", "stale_rounds", "fun"
SETTLED = "settled_share"  # in per cent here
_COUNTS = f"{IS_A_GAME} AND NOT {IS_LEFT_OUT}"


class Played(NamedTuple):
    """One session's figure."""

    value: float
    session: str
    is_whole: bool  # a game that was broken off would have run longer, and may have gone staler
    weight: int  # for fun, the number of ratings


@dataclass
class Version:
    rules: Ruleset
    base: "Version | None" = None  # the one that it was made from
    closes: list[str] = field(default_factory=list)  # questions and ideas
    sessions: int = 0
    evenings: int = 0  # different dates, and one for each session without
    unfinished: int = 0
    changed: int = 0  # sessions whose rules changed or that were played on, which count only as evenings
    with_bots: int = 0  # sessions with a bot in a seat, which count for nothing here
    tables: Counter[int] = field(default_factory=Counter)  # sessions by their number of players
    played: dict[str, list[Played]] = field(default_factory=dict)
    bots: Group | None = None
    examination: Examination | None = None

    @property
    def name(self) -> str:
        return name_of(self.rules)

    @property
    def change(self) -> str:
        if self.base and self.base.rules.version_key() == self.rules.version_key():
            return "No setting differs"
        return describe_change(self.base.rules, self.rules) if self.base else ""

    def bots_mean(self, figure: str) -> float | None:
        mean = self.bots.figures[figure].mean if self.bots and figure in self.bots.figures else None
        return 100 * mean if mean and figure == SETTLED else mean

    def values(self, figure: str) -> list[float]:
        return [each.value for each in self.played.get(figure, ()) if each.is_whole]

    def mean(self, figure: str) -> float | None:
        """Return a figure's mean over the finished games, or for fun over all the ratings."""
        whole = [each for each in self.played.get(figure, ()) if each.is_whole]
        return fmean([each.value for each in whole], [each.weight for each in whole]) if whole else None


class History(NamedTuple):
    versions: list[Version]
    players: int  # at the bots' table: the number that people have played with most

    @property
    def length(self) -> str:
        """The figure that measures a game's length: rounds, unless only results were recorded."""
        has_rounds = any(version.played.get(ROUNDS) or version.bots for version in self.versions)
        return (
            ROUNDS
            if has_rounds or not any(version.played.get(MINUTES) for version in self.versions)
            else MINUTES
        )

    @property
    def figures(self) -> list[str]:
        """The figures that tell the versions apart: the length, how dull the late game is, and the fun."""
        games = [game_for(version.rules) for version in self.versions]
        if self.length == MINUTES:
            return [MINUTES, FUN]
        # A round with a card is never stale, which a score pad's rounds don't have.
        dullness = SETTLED if games[-1].bots and next(iter(figures_of(games[-1]))) == SETTLED else STALE
        lengths = {getattr(game.rules, "end_after_round", 0) for game in games}
        if len(lengths) > 1 or not all(ROUNDS in game.figures.fixed for game in games):
            return [ROUNDS, dullness, FUN]
        return (
            [MINUTES, dullness, FUN]
            if any(version.played.get(MINUTES) for version in self.versions)
            else [dullness, FUN]
        )


def history_of(database: Database, game: DesignedGame) -> History:
    refresh_summaries(database)
    by_id = {rules.id: Version(rules) for rules in game.versions.values()}
    versions = [*by_id.values()]
    _add_sessions(database, game, versions)
    ordered = [
        version
        for version in versions
        if version.evenings or not (version.rules.is_variant or holds_old_scores_only(version.rules))
    ] or versions
    ordered.sort(key=lambda version: not holds_old_scores_only(version.rules))  # a sheet holds past games
    for before, version in zip([None, *ordered], ordered, strict=False):
        follows = before and not holds_old_scores_only(before.rules)
        base = by_id.get(version.rules.based_on, before if follows else None)
        version.base = (
            base if base is not version and base and base.rules.game == version.rules.game else None
        )
    for question in questions_of(database, game):
        if question.fate.state == "closed" and question.fate.version in by_id:
            by_id[question.fate.version].closes.append(question.text)
    tables = sum((version.tables for version in ordered), Counter[int]())
    players = max(tables, key=tables.__getitem__, default=0) or usual_players(game_for(ordered[-1].rules))
    keys = [*{version.rules.version_key() for version in ordered}]
    groups = {g.version_key: g for g in compare_groups(database, Filters(keys, [BY_BOTS], players), ROUNDS)}
    for version in ordered:
        version.bots = groups.get(version.rules.version_key())
        version.examination = best_examination(database, version.rules, players)
    return History(ordered, players)


def _add_sessions(database: Database, game: DesignedGame, versions: list[Version]) -> None:
    with database.reading() as connection:
        rows = select(
            connection,
            f"""SELECT played.*, rules FROM sessions JOIN (
                    SELECT {VERSION_PLAYED} AS version, min(number) AS number,
                           count(DISTINCT date) + count_if(date IS NULL) AS evenings,
                           count(*) FILTER ({_COUNTS}) AS sessions, count_if({IS_LEFT_OUT}) AS changed,
                           count(*) FILTER ({_COUNTS} AND NOT finished) AS unfinished,
                           histogram(player_count) FILTER ({IS_A_GAME}) AS tables,
                           list((id, finished, nullif(rounds, 0), {MINUTES_PLAYED},
                                 if(rounds > 0, stale_rounds, NULL), 100 * settled_share,
                                 list_avg(fun), len(fun))
                                ORDER BY number) FILTER ({_COUNTS}) AS figures
                    FROM sessions JOIN summaries USING (number)
                    WHERE {IS_ITS_PLAY} AND NOT with_bots
                      AND ({IS_A_GAME} OR rounds IS NULL) -- notes have no rounds
                    GROUP BY 1
                ) AS played USING (number) ORDER BY number""",
            game.parameters,
        )
        with_bots = select(
            connection,
            f"""SELECT {VERSION_PLAYED} AS version, count(*) AS sessions
                FROM sessions JOIN summaries USING (number) WHERE {IS_ITS_PLAY} AND with_bots GROUP BY 1""",
            game.parameters,
        )
    by_id = {version.rules.id: version for version in versions}
    for row in with_bots:
        if version := by_id.get(row["version"]):
            version.with_bots = row["sessions"]
    for row in rows:
        if not (version := by_id.get(row["version"])):
            versions.append(version := Version(thaw(json.loads(row["rules"]))))
        version.sessions, version.evenings, version.unfinished = (
            row["sessions"],
            row["evenings"],
            row["unfinished"],
        )
        version.changed, version.tables = row["changed"], Counter(row["tables"])
        for at, figure in enumerate((ROUNDS, MINUTES, STALE, SETTLED, FUN), 2):
            version.played[figure] = [
                Played(each[at], each[0], each[1] or figure == FUN, each[-1] if figure == FUN else 1)
                for each in row["figures"] or ()
                if each[at] is not None
            ]
