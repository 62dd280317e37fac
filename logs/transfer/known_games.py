"""The stored sessions and the files that they came in, arranged so that a game can be looked up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.words import fold
from logs.db.database import Database, Fields, select
from logs.design.games import games_in, holds_old_scores_only
from logs.formats.scores.vocabulary import person
from logs.sessions.sources import Source, players_of
from logs.sessions.store import refresh_summaries
from logs.sessions.summary import Prepared
from logs.sessions.twins import came_from_a_sheet, play_of
from logs.transfer.history import Import, put_away_by, read_imports

MOST_TRIED = 10  # of the latest sessions or files that are merely alike; there can be thousands
FEWEST_GAMES = 3  # of a file, for it to be recognised as a whole though each of its games has changed
ONE_IMPORT_SECONDS = 1  # an import makes one session after another more quickly than this


class Known(NamedTuple):
    id: str
    title: str
    game: str  # as `KnownGames.game_key` gives it
    version: str
    source: Source


class EarlierFile(NamedTuple):
    games: Sequence[str]
    cells: str = ""
    import_id: str = ""


class KnownGames:
    """An index of the stored games. It is read once for an import, and told of each file that is stored."""

    def __init__(self, database: Database) -> None:
        refresh_summaries(database)
        designed = games_in(database)
        self._renamed = designed.renamed
        self.ids: set[str] = set()  # all that are taken, in other databases too
        self.by_id: dict[str, Known] = {}
        self.by_play: dict[tuple[str, str], str] = {}
        self.sizes = Counter[str]()  # sessions by game
        self.named: set[str] = set()  # sessions whose game was named, and not just called after a file
        self.recorded: set[str] = set()  # those that a recorded import brought
        self.chosen_versions: set[str] = set()  # the keys of rules that no import made up
        self.files_of = defaultdict[str, set[int]](set)  # two sessions that came in one file share a number
        self._by_evening = defaultdict[tuple[str, str], list[str]](list)  # by day and players
        self._with_history = defaultdict[object, list[str]](list)
        self._files = defaultdict[object, list[EarlierFile]](list)
        with database.reading() as connection:
            imports = read_imports(connection)
            rows = select(
                connection,
                """SELECT id, other_ids, title, date, archived, simulated, version_of, game_name, rounds,
                          version_key, rules_id, fingerprint, epoch(changed_at) AS changed_at,
                          summaries.players AS seated, summary_sources.*
                   FROM sessions JOIN summaries USING (number) JOIN summary_sources USING (number)
                   ORDER BY sessions.number""",
            )
        for row in rows:
            self.ids.update(row["other_ids"])
            self._note(row, Source(*(row[key] for key in Source._fields)))
            rules = designed.catalog.get(row["rules_id"])
            if not (rules and holds_old_scores_only(rules)):
                self.chosen_versions.add(row["version_key"])
        self.put_away = put_away_by(imports) & {row["id"] for row in rows if row["archived"]}
        for each in imports:
            self.note_import(each)
        for run in _likely_files([row for row in rows if self.is_unrecorded(row["id"]) and row["line"]]):
            self._note_file(EarlierFile(run))

    def game_key(self, name: str) -> str:
        """Return a key that is the same for all spellings of a game's name, and for its new name."""
        return person(self._renamed.get(fold(name), name))

    def is_unrecorded(self, session_id: str) -> bool:
        """Tell whether a file brought a session before imports were recorded, or on another computer."""
        return session_id in self.by_id and session_id not in self.recorded

    def note_session(self, prepared: Prepared) -> None:
        session, summary = prepared.session, prepared.summary
        head = {"id": session.id, "simulated": session.simulated, "version_of": session.version_of}
        self._note(
            {**summary, **dict(session.details), **head, "seated": summary["players"]}, prepared.source
        )

    def _note(self, row: Fields, source: Source) -> None:
        session_id, is_first = row["id"], row["id"] not in self.by_id
        self.ids.add(session_id)
        for day in [str(row["date"])] if row["date"] else source.days or [""]:
            self.by_play.setdefault((play_of(row), day), session_id)
        if source.has_history:
            self._with_history[row["title"]].append(session_id)
            for day in {str(row["date"] or ""), *source.days}:
                self._with_history[day, players_of(row["seated"])].append(session_id)
        if not came_from_a_sheet(session_id) or row["simulated"] or row["version_of"]:
            return
        game = self.game_key(row["game_name"])
        self.by_id[session_id] = Known(session_id, row["title"], game, row["version_key"], source)
        if is_first:
            self.sizes[game] += 1
            for day in source.days:
                self._by_evening[day, source.players].append(session_id)

    def note_import(self, record: Import) -> None:
        self.named.update(record.named)
        self.recorded.update(id_ for id_, change in record.games if change == "new")
        if all(id_ in self.by_id for id_, _ in record.games):
            self._note_file(EarlierFile([id_ for id_, _ in record.games], record.cells, record.id))

    def _note_file(self, file: EarlierFile) -> None:
        first = self.by_id[file.games[0]]
        scores = _scores_of(first.source) if len(file.games) >= FEWEST_GAMES else []
        for key in (file.cells, first.source.players, first.title, *scores):
            self._files[key].append(file)
        for place, id_ in enumerate(file.games):
            self.files_of[id_].add(id(file))
            self._files[place, *self.by_id[id_].source.marks].append(file)

    def on_the_evening_of(self, source: Source) -> list[Known]:
        """Return the games with a source's date and players, in the order in which they were stored."""
        ids = (id_ for day in source.days for id_ in self._by_evening.get((day, source.players), ()))
        return [self.by_id[id_] for id_ in dict.fromkeys(ids)]

    def changed_since(self, prepared: Prepared) -> list[str]:
        """Return the sessions of which this may be an export from before they were last changed."""
        source, title = prepared.source, prepared.session.details.title
        keys = [title, *((day, source.players) for day in source.days or [""])]
        return [*dict.fromkeys(id_ for key in keys for id_ in self._with_history.get(key, [])[-MOST_TRIED:])]

    def files_with(self, cells: str) -> list[EarlierFile]:
        return self._files.get(cells, []) if cells else []

    def files_like(self, games: Sequence[Prepared], cells: str) -> list[EarlierFile]:
        """Return the earlier files that one with these games may be, changed. The longest come first."""
        keys: list[object] = [cells or None, games[0].source.players, games[0].session.details.title]
        keys += _scores_of(games[0].source)
        keys += [(place, *game.source.marks) for place, game in enumerate(games)]
        files = {id(file): file for key in keys for file in self._files.get(key, [])[: -MOST_TRIED - 1 : -1]}
        return sorted(files.values(), key=lambda file: -len(file.games))


def _scores_of(source: Source) -> list[object]:
    """Return keys that find a file by any one score of its first game, as a player may have been renamed."""
    return [("score", mark) for mark in source.marks[:MOST_TRIED]]


def _likely_files(rows: Sequence[Fields]) -> list[tuple[str, ...]]:
    """Guess the files of games with no recorded import: their games follow each other.

    They do so down a sheet of one game or of several, or from tab to tab within moments.
    """
    by_game = defaultdict[str, list[Fields]](list)
    for row in rows:
        by_game[row["game_name"]].append(row)
    runs = [run for some in (rows, *by_game.values()) for run in _runs(some, _is_further_down)]
    runs += [run for some in by_game.values() for run in _runs(some, _is_moments_later)]
    return [*dict.fromkeys(runs)]


def _is_further_down(before: Fields, row: Fields) -> bool:
    return bool(row["line"] > before["line"])


def _is_moments_later(before: Fields, row: Fields) -> bool:
    return bool(abs(row["changed_at"] - before["changed_at"]) < ONE_IMPORT_SECONDS)


def _runs(rows: Sequence[Fields], follows: Callable[[Fields, Fields], bool]) -> Iterator[tuple[str, ...]]:
    starts = [at for at, row in enumerate(rows) if not (at and follows(rows[at - 1], row))]
    for start, end in pairwise([*starts, len(rows)]):
        yield tuple(row["id"] for row in rows[start:end])
