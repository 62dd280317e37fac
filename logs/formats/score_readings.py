"""The games of score sheets and apps, made into sessions."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from engine.game import AnyGame
from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import game_for
from engine.words import listing, quote, suggest
from logs.formats.collector import without_garbage_collection
from logs.formats.readings import Reading, check_seats, entries_of
from logs.formats.scores.played import POINTS, Played, Scores
from logs.formats.scores.sessions import end_rows, id_for, identity_of, pad_for, write_rows
from logs.formats.scores.values import Calendar
from logs.formats.scores.vocabulary import is_only, person, words_of
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import Table
from schema.limits import MAX_GAMES_IN_A_FILE, MAX_TEXT
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import GAME_FACT, MAX_MINUTES, Details, Session, kept_facts

Progress = Callable[[int, int], object]  # games done, and in all
MOST_TITLES_NAMED = 3


def no_progress(done: int, games: int) -> None:
    return


def title_of(file_name: str) -> str:
    return Path(file_name).stem.encode(errors="replace").decode()


def _names_in(sheets: Iterable[Scores]) -> dict[str, str]:
    """Each game's first spelling, by what its spellings have in common."""
    names: dict[str, str] = {}
    for game in (game for scores in sheets for game in scores.games if game.game):
        names.setdefault(person(game.game), game.game)
    return names


def _tabs_in(found: Sequence[Reading | Scores]) -> list[Scores]:
    return [each for each in found if isinstance(each, Scores) and each.draft and each.draft.table.is_a_tab]


def pick_game(found: list[Reading | Scores], wanted: str | None) -> list[Reading | Scores]:
    """Of several games or tabs, the one that is named. Otherwise the name is for the only one."""
    sheets = [each for each in found if isinstance(each, Scores)]
    if not wanted or not sheets:
        return found
    tabs = [each for each in _tabs_in(sheets) if person(each.title) == person(wanted)]
    if tabs and person(wanted) not in _names_in(sheets):
        found, sheets = [*tabs], tabs
    names = _names_in(sheets)
    if len(names) > 1 and person(wanted) not in names:
        raise Refused(f"The file has no game called {quote(wanted)}. {suggest(wanted, names.values())}")
    for scores in sheets:
        if person(wanted) in names:
            scores.games = [game for game in scores.games if person(game.game) == person(wanted)]
        else:
            scores.games = [replace(game, game=wanted) for game in scores.games]
    return [each for each in found if not isinstance(each, Scores) or each.games or each.refusals]


def take_tab_titles(found: Sequence[Reading | Scores]) -> None:
    """A tab may be called after its day. Where some hold many games, they are called after the game."""
    tabs = _tabs_in(found)
    named = [tab for tab in tabs if _is_a_name(tab.title)]
    for tab in tabs:
        day = _day_in(tab.title)
        for game in tab.games:
            if not (game.date or game.unclear_date):
                game.date = day
    if any(len(tab.games) > 1 for tab in named):
        for tab in named:
            for game in tab.games:
                if not game.game:
                    game.game, game.is_named_by_its_tab = tab.title, True


def _day_in(title: str) -> dt.date | None:
    return None if title.isdigit() else Calendar([title]).read(title)


def _is_a_name(title: str) -> bool:
    words = " ".join(word for word in words_of(title) if not word.isdigit())
    is_plain = is_only(words, "plain_tab", "game", "match", "date", "calendar", "round")
    return bool(words) and not is_plain and not _day_in(title)


def how_it_was_read(scores: Scores) -> str:
    names = _names_in([scores]).values()
    games = "1 game" if len(scores.games) == 1 else f"{len(scores.games):,} games"
    if names:
        games += f" of {listing(names) if len(names) <= MOST_TITLES_NAMED else f'{len(names):,} titles'}"
    return f"Read as {games}: {', '.join(scores.how)}."


@without_garbage_collection()
def readings_of(
    found: Sequence[Reading | Scores], file_name: str, rules: Ruleset | None, progress: Progress = no_progress
) -> list[Reading]:
    return [*one_by_one(found, file_name, rules, progress)]


def one_by_one(
    found: Sequence[Reading | Scores], file_name: str, rules: Ruleset | None, progress: Progress
) -> Iterator[Reading]:
    """For a caller that needn't keep thousands of replays. Notices are whole only at the end."""
    in_all = sum(len(each.games) if isinstance(each, Scores) else 1 for each in found)
    if in_all > MAX_GAMES_IN_A_FILE:
        raise Refused(f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.").within(file_name)
    maker = _Maker(title_of(file_name), rules, is_alone=in_all == 1)
    tables = (maker.readings(each) if isinstance(each, Scores) else [each] for each in found)
    for done, reading in enumerate(chain.from_iterable(tables), 1):
        yield reading
        progress(done, in_all)


class _Rules(NamedTuple):
    game: AnyGame
    frozen: dict[str, Any]

    @classmethod
    def of(cls, rules: Ruleset) -> "_Rules":
        return cls(game_for(rules), rules.model_dump(mode="json"))


class _Maker:
    """Makes the sessions of one file."""

    def __init__(self, file_title: str, rules: Ruleset | None, *, is_alone: bool) -> None:
        self._file_title, self._is_alone = file_title, is_alone
        self._given = _Rules.of(rules) if rules else None
        self._version = rules.version_key() if rules else ""
        self._pads: dict[tuple[tuple[str, ...], str, bool, str], _Rules] = {}
        self._spellings: dict[str, str] = {}
        self._seen = Counter[str]()

    def readings(self, scores: Scores) -> Iterator[Reading]:
        """They share one list of notices, which is complete once all are made."""
        notices = scores.all_notices()
        if scores.refusals:
            yield Reading(scores.name, draft=scores.draft, refusals=scores.refusals, notices=notices)
            return
        how = how_it_was_read(scores)
        for number, game in enumerate(scores.games, 1):
            reading = Reading(scores.name, draft=scores.draft, notices=notices, how=how, has_its_own_id=True)
            try:
                self._fill(reading, game, scores, number)
            except Refused as refused:
                reading.refusals = [*refused.refusals]
            reading.refusals = [_placed(refusal, game, number) for refusal in reading.refusals]
            yield reading
        notices[:] = scores.all_notices()

    def _fill(self, reading: Reading, game: Played, scores: Scores, number: int) -> None:
        name = self._spellings.setdefault(person(game.game), game.game)
        rules = self._given or self._pad(game, scores, name)
        replay = reading.replay = _replayed(game, scores, rules.game)
        reading.refusals = replay.refusals
        shown = name or ("" if self._given else self._file_title)
        reading.session = Session(
            id=self._id_of(game, name),
            details=_details(game, _title(game, scores, number), "" if shown == rules.game.name else shown),
            rules=rules.frozen,
            entries=entries_of(replay),
        )
        if game.is_named_by_its_tab:  # it had no name while it was alone on its tab, or its tab in the file
            reading.other_ids = (self._id_of(game, ""),)

    def _pad(self, game: Played, scores: Scores, name: str) -> _Rules:
        # A file's name is a game's only if the file holds many: one evening's is called after the day.
        if not name and (len(scores.games) > 1 or not (self._is_alone or scores.is_tally)):
            name = self._file_title
        key = tuple(scores.tracks), scores.lead, game.lowest_wins, name
        if key not in self._pads:
            self._pads[key] = _Rules.of(pad_for(*key))
        return self._pads[key]

    def _id_of(self, game: Played, name: str) -> str:
        """Two equal games in one file are told apart by their order."""
        identity = game.source_id or f"{person(name)} {identity_of(game)}"
        self._seen[identity] += 1
        return id_for(f"{identity} {self._seen[identity]} {self._version}")


def _placed(refusal: Refusal, game: Played, number: int) -> Refusal:
    """An app's export has no rows, so there the play is named."""
    if row := refusal.row or game.line:
        return refusal.model_copy(update={"row": row})
    about = ", ".join(str(part) for part in (game.game[:60], game.date) if part)
    play = f"Play {number} ({about})" if about else f"Play {number}"
    return refusal.model_copy(update={"message": f"{play}: {refusal.message}"})


def _replayed(game: Played, scores: Scores, rules: AnyGame) -> Replay:
    check_seats(len(game.seats), rules)
    draft = Draft(Table("", ""), {})
    write_rows(game, rules, draft)
    if draft.refusals:
        raise Refused(*draft.refusals)
    rows = draft.rows if scores.draft else [_on_the_score_track(row, rules) for row in draft.rows]
    replay = _up_to_the_ending(rows, rules, scores)
    is_decided = replay.state.over and game.is_by_scores and game.lowest_wins == rules.lowest_wins
    for row in () if is_decided else end_rows(game, scores.lead):
        replay.add(Logged(row, len(replay.steps) + 1))
    return replay


def _on_the_score_track(row: Row, rules: AnyGame) -> Row:
    """An app has one score, which these rules may call otherwise."""
    key = rules.tracks[rules.score_track].key if rules.tracks else POINTS
    return (
        row.model_copy(update={"tracks": {key: row.tracks[POINTS]}}) if row.tracks and key != POINTS else row
    )


def _up_to_the_ending(rows: list[Row], rules: AnyGame, scores: Scores) -> Replay:
    """Under rules that end the game, any later round is kept as notes."""
    replay = Replay.of_rows(rules, rows)
    if not replay.state.over:
        return replay
    last = replay.state.round
    late = next((row for row in rows if row.tracks and (row.round or 0) > last), None)
    if late is None:
        return replay
    kind = f"By {rules.rules.id} the game was over, so later scores are kept as notes"
    scores.remark(kind, f"from row {late.line}")

    def is_late(row: Row) -> bool:
        return (row.round or 0) > last or row.action == rules.final_action

    return Replay.of_rows(rules, [_as_note(row) if is_late(row) else row for row in rows])


def _as_note(row: Row) -> Row:
    when = f"Round {row.round}" if row.round else "At the end"
    said = [
        f"{when}, {row.player}" if row.player else when,
        *([row.action] if row.action in ("join", "leave") else []),
        *(f"{key}: {value}" for key, value in row.tracks.items()),
        row.note,
    ]
    return Row(action="note", note="; ".join(filter(None, said))[:MAX_TEXT], line=row.line)


def _details(game: Played, title: str, name: str) -> Details:
    """`name` is the game's, where its rules don't give it."""
    facts = {key: " ".join(text.split()) for key, text in game.facts.items()}  # as an export writes them
    if name:
        facts[GAME_FACT] = name
    minutes = game.minutes or None
    if minutes and minutes > MAX_MINUTES:
        facts["Length"], minutes = f"{minutes} minutes", None
    return Details(
        title=title[:300],
        date=game.date,
        archived=game.archived,
        minutes=minutes,
        facts=kept_facts(facts),
    )


def _title(game: Played, scores: Scores, number: int) -> str:
    if len(scores.games) == 1 and scores.draft:
        return scores.title
    if not scores.draft or (game.game and not game.label):
        return game.game or scores.title
    label = game.label if re.search(r"[^\W\d_]", game.label) else f"game {game.label or number}"
    return f"{game.game or scores.title}, {label}"
