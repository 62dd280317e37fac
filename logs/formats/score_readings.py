"""The games of score sheets and apps, made into sessions."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from engine.game import AnyGame
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import game_for
from engine.words import listing, quote, suggest
from logs.formats.collector import without_garbage_collection
from logs.formats.readings import Reading, entries_of
from logs.formats.scores.played import POINTS, Played, Scores
from logs.formats.scores.sessions import endings, id_for, identity_of, pad_for, write_rows
from logs.formats.scores.values import Calendar
from logs.formats.scores.vocabulary import is_only, person, words_of
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table
from schema.limits import MAX_NAME, MAX_TEXT
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import GAME_FACT, MAX_MINUTES, Details, Session, kept_facts

Progress = Callable[[int, int], object]  # games done, and in all


def no_progress(done: int, games: int) -> None:
    return


def title_of(file_name: str) -> str:
    return Path(file_name).stem.encode(errors="replace").decode()


def pick_game(found: list[Reading | Scores], wanted: str | None) -> list[Reading | Scores]:
    """Of several games, the one that is named. Otherwise the name is for the only one."""
    sheets = [each for each in found if isinstance(each, Scores)]
    for scores in sheets:
        _name_by_the_tab(scores)
    names = {person(game.game): game.game for scores in sheets for game in scores.games if game.game}
    if not wanted or not sheets:
        return found
    if len(names) > 1 and person(wanted) not in names:
        raise Refused(f"The file has no game called {quote(wanted)}. {suggest(wanted, names.values())}")
    for scores in sheets:
        if person(wanted) in names:
            scores.games = [game for game in scores.games if person(game.game) == person(wanted)]
        else:
            scores.games = [replace(game, game=wanted) for game in scores.games]
    return [each for each in found if not isinstance(each, Scores) or each.games or each.refusals]


def _name_by_the_tab(scores: Scores) -> None:
    """A tab with many games is called after their game, and one with a single game perhaps after its day."""
    if not (scores.draft and scores.draft.table.is_a_tab):
        return
    words = [word for word in words_of(scores.title) if not word.isdigit()]
    day = Calendar([scores.title]).read(scores.title) if not scores.title.isdigit() else None
    is_a_name = (
        words
        and not day
        and not is_only(" ".join(words), "plain_tab", "game", "match", "date", "calendar", "round")
    )
    for game in scores.games:
        game.date = game.date or (None if game.unclear_date else day)
        game.game = game.game or (scores.title if is_a_name and scores.games[1:] else "")


def how_it_was_read(scores: Scores) -> str:
    names = {person(game.game): game.game for game in scores.games if game.game}
    games = f"{len(scores.games):,} game{'s' * (len(scores.games) != 1)}"
    of = (
        f" of {listing(names.values())}"
        if 0 < len(names) <= 3
        else f" of {len(names):,} titles" * bool(names)
    )
    return f"Read as {games}{of}: {', '.join(scores.how)}."


@without_garbage_collection()
def readings_of(
    found: Sequence[Reading | Scores], file_name: str, rules: Ruleset | None, progress: Progress = no_progress
) -> list[Reading]:
    in_all = sum(len(each.games) if isinstance(each, Scores) else 1 for each in found)
    maker, readings = _Maker(title_of(file_name), rules, is_alone=in_all == 1), list[Reading]()
    for each in found:
        for reading in maker.readings(each) if isinstance(each, Scores) else [each]:
            readings.append(reading)
            progress(len(readings), in_all)
    return readings


class _Maker:
    def __init__(self, file_title: str, rules: Ruleset | None, *, is_alone: bool) -> None:
        self.file_title, self.rules, self.is_alone = file_title, rules, is_alone
        self.seen, self.spellings = Counter[str](), dict[str, str]()
        self.games: dict[int, tuple[AnyGame, dict[str, object]]] = {}
        self.scratch = Draft(Table("", ""), {})

    def readings(self, scores: Scores) -> Iterator[Reading]:
        """They share one list of notices, which grows as they are made."""
        if scores.refusals:
            yield Reading(
                scores.name, draft=scores.draft, refusals=scores.refusals, notices=scores.all_notices()
            )
            return
        how, notices = how_it_was_read(scores), scores.all_notices()
        for number, game in enumerate(scores.games, 1):
            reading = Reading(scores.name, draft=scores.draft, notices=notices, how=how, has_its_own_id=True)
            try:
                self._make(reading, game, scores, number)
            except Refused as refused:
                reading.refusals = [
                    Refusal(row=r.row or game.line, cell=r.cell, message=r.message) for r in refused.refusals
                ]
            yield reading
        notices[:] = scores.all_notices()

    def _rules_for(self, game: Played, scores: Scores, name: str) -> tuple[AnyGame, dict[str, object]]:
        rules = self.rules or pad_for(tuple(scores.tracks), scores.lead, game.lowest_wins, name)
        if id(rules) not in self.games:
            self.games[id(rules)] = game_for(rules), rules.model_dump(mode="json")
        return self.games[id(rules)]

    def _make(self, reading: Reading, game: Played, scores: Scores, number: int) -> None:
        # A file's name is a game's only if the file holds many: one evening's is called after the day.
        is_of_many = len(scores.games) > 1 or not (self.is_alone or scores.is_tally)
        own_name = self.spellings.setdefault(person(game.game), game.game)
        rules, frozen = self._rules_for(game, scores, own_name or self.file_title * is_of_many)
        if len(game.seats) > rules.most_seats:
            raise Refused(
                f"This game has {len(game.seats)} players, and the most is {rules.most_seats}. "
                "If it is several games, add a column that numbers them."
            )
        draft = self.scratch
        draft.rows, draft.refusals = [], []
        if self.rules and not scores.draft:
            _rename_the_score(game, rules)
        write_rows(game, rules, draft)
        replay = self._played(rules, draft.rows, scores)
        reading.tally_rows = len(replay.rows) * scores.is_tally
        for player, cells in () if replay.state.over and game.is_by_scores else endings(game, scores.lead):
            replay.add(
                Logged(
                    Row(player=player[:MAX_NAME] or None, action="end", cells=cells), len(replay.steps) + 1
                )
            )
        reading.replay, reading.refusals = replay, draft.refusals or replay.refusals
        name = own_name or self.file_title
        identity = identity_of(game, own_name)
        self.seen[identity] += 1
        reading.session = Session(
            id=id_for(
                identity + (rules.rules.version_key() if self.rules else ""),
                self.seen[identity] - 1 if not game.source_id else 0,
            ),
            details=Details(
                title=_title(game, scores, number)[:300],
                date=game.date,
                archived=game.archived,
                minutes=game.minutes if game.minutes and game.minutes <= MAX_MINUTES else None,
                facts=kept_facts(
                    game.facts
                    | ({GAME_FACT: name} if name != rules.name and (own_name or not self.rules) else {})
                ),
            ),
            rules=frozen,
            entries=entries_of(replay),
        )

    def _played(self, rules: AnyGame, rows: list[Row], scores: Scores) -> Replay:
        """Under rules that end the game, any later round is kept as notes."""
        replay = Replay.of_rows(rules, rows)
        ended = replay.state.round
        if not replay.state.over or not (
            late := [row for row in rows if (row.round or 0) > ended and row.tracks]
        ):
            return replay
        scores.remark(
            f"By {rules.rules.id} the game was over, so later scores are kept as notes",
            f"from row {late[0].line}",
        )

        def as_note(row: Row) -> Row:
            said = [
                f"Round {row.round}, {row.player}",
                *(f"{key}: {value}" for key, value in row.tracks.items()),
                row.note,
            ]
            return Row(action="note", note="; ".join(filter(None, said))[:MAX_TEXT], line=row.line)

        return Replay.of_rows(
            rules,
            [
                as_note(row) if (row.round or 0) > ended and row.player else row
                for row in rows
                if row.action != rules.final_action
            ],
        )


def _rename_the_score(game: Played, rules: AnyGame) -> None:
    """An app's one score, as the track that these rules keep it in."""
    for seat in game.seats:
        if seat.final and rules.tracks:
            seat.final = {rules.tracks[rules.score_track].key: seat.final[POINTS]}


def _title(game: Played, scores: Scores, number: int) -> str:
    if len(scores.games) == 1 and scores.draft:
        return scores.title
    if not scores.draft or (game.game and not game.label):
        return game.game or scores.title
    label = game.label if re.search(r"[^\W\d_]", game.label) else f"game {game.label or number}"
    return f"{game.game or scores.title}, {label}"
