"""The games of a database: each a name, its versions, and the sessions played of them."""

import json
from dataclasses import dataclass, field
from functools import lru_cache

from engine.rulesets import Catalog, bundled, origin_of, thaw
from engine.rulesets.titles import game_title
from engine.words import fold, quote, suggest
from logs.db.database import Connection, Database, select
from logs.design.records import edited_on_both_sides, keep_records, read_edits, read_records, write_records
from logs.sessions.catalog import own_rulesets
from logs.sessions.queries import PLAYED_UNDER, game_key
from logs.sessions.store import edit_details
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import Session

SAMPLE_SESSIONS = ("session-1", "session-2", "simulated-race")
LONGEST_NAME = 200
_NAME, _FORMER_NAME, _SETTING = "game name", "former game name", "setting"
_NAME_APART = "game name before joining"
_LAST_GAME, _SAMPLES_AWAY = "last game", "samples away"

# The id of the saved version with a session's name and settings, or else of the first with its settings,
# or else its key. It takes a game's `parameters`.
VERSION_PLAYED = """coalesce(map($known::VARCHAR[], $ids::VARCHAR[])[rules_id || ' ' || version_key],
                             map($known::VARCHAR[], $ids::VARCHAR[])[version_key], version_key)"""
IS_ITS_PLAY = f"{PLAYED_UNDER} IN (SELECT unnest($keys::VARCHAR[])) AND NOT archived AND NOT simulated"


def is_from_a_sheet(rules_id: str) -> bool:
    """Tell whether rules were made from a sheet's columns, and so have no name but the sheet's."""
    return rules_id.startswith("tally-")


def holds_old_scores_only(rules: Ruleset) -> bool:
    """Tell whether an import made this pad for past games, so that it is no version of the designer's."""
    is_made_up = is_from_a_sheet(rules.id) or rules.why == f"The scores of {getattr(rules, 'title', '')}."
    return is_made_up and not rules.based_on


@dataclass
class DesignedGame:
    name: str
    versions: dict[str, Ruleset] = field(default_factory=dict)  # the saved ones by id, oldest first
    keys: list[str] = field(default_factory=list)  # by which queries find its sessions: see PLAYED_UNDER
    titles: list[str] = field(default_factory=list)  # folded: what its rules call it. Records use the first.
    sessions: int = 0
    last_played: float = 0  # when a session of the designer's own last changed
    is_own: bool = False  # the designer has a version or a session of it

    @property
    def parameters(self) -> dict[str, list[str]]:
        """The SQL parameters for VERSION_PLAYED and IS_ITS_PLAY."""
        keys = {id_: rules.version_key() for id_, rules in self.versions.items()}
        ids = {key: id_ for id_, key in reversed(keys.items())}
        ids |= {f"{id_} {key}": id_ for id_, key in keys.items()}
        return {"keys": self.keys, "known": [*ids], "ids": [*ids.values()]}

    @property
    def latest(self) -> Ruleset:
        """The version that the game is at: the designer's newest, or else the first of a sample."""
        designed = [rules for rules in self.versions.values() if not holds_old_scores_only(rules)]
        versions = designed or [*self.versions.values()]
        own = [rules for rules in versions if bundled().get(rules.id) != rules and not rules.is_variant]
        return own[-1] if own else versions[0]


@dataclass
class Games:
    catalog: Catalog
    renamed: dict[str, str]  # by folded title
    former: dict[str, str]  # a title of the game that once had each folded name
    last_used: str
    samples_are_away: bool
    by_name: dict[str, DesignedGame] = field(default_factory=dict)  # folded
    by_key: dict[str, DesignedGame] = field(default_factory=dict)

    def called(self, name: str) -> DesignedGame:
        """Find a game by its name, or by one that it had before."""
        for known in (name, self._name_for(name), self._name_for(self.former.get(fold(name), name))):
            if found := self.by_name.get(fold(known)):
                return found
        raise Refused(
            f"There is no game {quote(name)}. {suggest(name, (game.name for game in self.listed()))}"
        )

    def of_rules(self, rules: Ruleset) -> DesignedGame | None:
        return self.by_key.get(rules.id) or self.by_name.get(
            fold(self._name_for(game_title(rules, self.catalog)))
        )

    def of_session(self, session: Session) -> DesignedGame | None:
        return self.by_key.get(game_key(session))

    def listed(self) -> list[DesignedGame]:
        """Return the designer's own games, the latest first, and then the samples unless put away."""
        games = sorted(self.by_name.values(), key=lambda game: (not game.is_own, -game.last_played))
        return [game for game in games if game.is_own or not self.samples_are_away]

    def usual(self) -> DesignedGame | None:
        """Return the game last used, or None while the designer has no game and no sample is in use."""
        last = self.by_name.get(fold(self._name_for(self.last_used)))
        if last and (last.is_own or not self.samples_are_away):
            return last
        return next((game for game in self.listed() if game.is_own), None)

    def _name_for(self, title: str) -> str:
        return self.renamed.get(fold(title), title)

    def enter(self, key: str, title: str) -> DesignedGame:
        name = self._name_for(title)
        game = self.by_key[key] = self.by_name.setdefault(fold(name), DesignedGame(name))
        if key not in game.keys:
            game.keys.append(key)
        if fold(title) not in game.titles:
            game.titles.append(fold(title))
        return game


def games_in(database: Database) -> Games:
    return _games_in(database, database.stamp())


@lru_cache(maxsize=4)
def _games_in(database: Database, _stamp: tuple[int, ...]) -> Games:
    """Find a database's games. This needs no fresh summary, so a page can ask while a table is recording."""
    with database.reading() as connection:
        catalog, settings = {**bundled(), **own_rulesets(connection)}, read_records(connection, _SETTING)
        former = {fold(edit.body): edit.id for edit in read_edits(connection, _NAME) if edit.body}
        names = read_records(connection, _NAME), former | read_records(connection, _FORMER_NAME)
        games = Games(catalog, *names, settings.get(_LAST_GAME, ""), _SAMPLES_AWAY in settings)
        played = select(
            connection,
            f"""SELECT played.*, rules, facts['Game'] AS called FROM sessions JOIN (
                    SELECT {PLAYED_UNDER} AS key, min(number) AS number,
                           count(*) FILTER (NOT archived) AS sessions,
                           max(epoch(changed_at)) FILTER (id NOT IN ? AND NOT simulated) AS last_played
                    FROM sessions JOIN summaries USING (number) GROUP BY ALL
                ) AS played USING (number) ORDER BY number""",
            [[*SAMPLE_SESSIONS]],
        )
    sheet_names = {row["key"]: row["called"] for row in played if is_from_a_sheet(row["key"])}
    for rules in catalog.values():
        game = games.enter(rules.id, sheet_names.get(origin_of(rules, catalog)) or game_title(rules, catalog))
        game.versions[rules.id] = rules
        game.is_own |= bundled().get(rules.id) != rules
    for row in played:
        rules = thaw(json.loads(row["rules"]))
        title = game_title(rules, catalog) if row["key"] == rules.id else row["called"]
        game = games.by_key.get(row["key"]) or games.enter(row["key"], title)
        game.versions = game.versions or {rules.id: rules}
        game.sessions += row["sessions"]
        game.last_played = max(game.last_played, row["last_played"] or 0)
        game.is_own |= row["last_played"] is not None
    return games


def remember_game(database: Database, game: DesignedGame) -> None:
    keep_records(database, _SETTING, {_LAST_GAME: game.titles[0]})


class NameInUse(Refused):
    def __init__(self, other: DesignedGame) -> None:
        whose = "another of your games" if other.is_own else "a sample"
        super().__init__(
            f"{quote(other.name)} is the name of {whose}. Choose another, or make the two one game."
        )


def rename_game(database: Database, game: DesignedGame, name: str, *, may_join: bool = False) -> None:
    """Rename a game.

    Under another game's name the two become one, if they may. No rules or sessions change.
    """
    if not 0 < len(name := " ".join(name.split())) <= LONGEST_NAME:
        raise Refused(f"A game's name has 1 to {LONGEST_NAME} characters. Write one.")
    other = games_in(database).by_name.get(fold(name))
    if other and fold(other.name) == fold(game.name):
        other = None
    if other and not may_join:
        raise NameInUse(other)
    with database.writing() as connection:
        if other:
            known = read_records(connection, _NAME_APART)
            write_records(
                connection, _NAME_APART, {title: known.get(title, game.name) for title in game.titles}
            )
        write_records(connection, _NAME, dict.fromkeys(game.titles, other.name if other else name))
        write_records(connection, _FORMER_NAME, {fold(game.name): game.titles[0]})  # for its links


def part_games(database: Database, game: DesignedGame) -> None:
    """Part joined games. The one that the others joined keeps the name, and they get their old names back."""
    taken = set(games_in(database).by_name)
    with database.writing() as connection:
        apart, renamed = read_records(connection, _NAME_APART), read_records(connection, _NAME)
        # Where no joining was recorded, the host is the one that has had the name longest.
        host = min(
            game.titles,
            key=lambda title: (title in apart, [*renamed].index(title) if title in renamed else -1),
        )
        names: dict[str, str | None] = {}
        for title in game.titles:
            if title != host:
                names[title] = _free_name(apart[title], taken) if title in apart else None
                taken.add(fold(names[title] or title))
        write_records(connection, _NAME_APART, dict.fromkeys(game.titles))
        write_records(connection, _NAME, names)


def _free_name(name: str, taken: set[str]) -> str:
    names = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 3)))
    return next(each for each in names if fold(each) not in taken)


def renamed_on_both_sides(connection: Connection, source: str) -> list[str]:
    """Return a notice for each game that an attached backup has renamed otherwise."""
    pairs = dict.fromkeys(pair for pair in edited_on_both_sides(connection, source, _NAME) if all(pair))
    return [
        f"A game was renamed {quote(later)} on one side and {quote(earlier)} on the other. The first stands."
        for earlier, later in pairs
    ]


def put_samples_away(database: Database, *, away: bool) -> None:
    with database.writing() as connection:
        write_records(connection, _SETTING, {_SAMPLES_AWAY: away or None})
        for session_id in SAMPLE_SESSIONS:
            edit_details(connection, session_id, {"archived": away})
