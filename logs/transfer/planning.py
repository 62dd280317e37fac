"""The plan of what a file would change, game by game. Nothing is stored here."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from engine.replay import replay_of
from engine.rulesets import thaw
from engine.words import count, quote, shorten
from logs.design.games import holds_old_scores_only
from logs.formats.exporting import game_name
from logs.formats.questions import Answers, Choice, Question
from logs.formats.scores.sessions import id_for
from logs.formats.tables.table import first_few
from logs.sessions.details import last_editor
from logs.sessions.revising import Telling, revised
from logs.sessions.sources import APP, is_an_unclear_date, with_day_and_month_swapped
from logs.sessions.summary import Prepared
from logs.sessions.twins import once_was, play_of
from logs.transfer.arrivals import Arrival, ArrivedFile, accepted
from logs.transfer.history import Change
from logs.transfer.known_games import KnownGames
from logs.transfer.matching import Match, matches_of, misread
from schema.session import GAME_FACT, Details, Session

Reader = Callable[[Sequence[str]], Mapping[str, Session]]
CORRECTION, ANOTHER = "correction", "another"
_NAMING = ("id", "title", "why")  # the settings in which the pads of two games differ


class Planned(NamedTuple):
    id: str
    change: Change
    arrival: Arrival
    telling: Telling | None = None  # what the stored session is to be brought to
    is_stored: bool = True  # and waits for its change; a new game is, if its import was taken back
    other_ids: Set[str] = frozenset()


class Plan(NamedTuple):
    file: ArrivedFile
    games: list[Planned]
    notices: list[str]
    question: Question | None = None
    replaces: Sequence[str] = ()  # the imports that are taken back in its favour


def plan_of(file: ArrivedFile, known: KnownGames, read: Reader, again: str | None) -> Plan:
    """Plan a file's import. `again` answers whether a game that may be a stored one is a correction of it."""
    return _Planner(file, known, read).plan(again)


class _Planner:
    def __init__(self, file: ArrivedFile, known: KnownGames, read: Reader) -> None:
        self.file, self.known, self.read = file, known, read
        self.overruled: list[str] = []  # the titles of sessions in which a person's change stays
        self.homes: dict[str, Session] = {}  # by a game's name in the file, a stored session of it
        self.new_ids: set[str] = set()

    def plan(self, again: str | None) -> Plan:
        games = self.file.games
        copies = {at: id_ for at, game in enumerate(games) if (id_ := self._copied_from(game))}
        replaced = misread(self.file, self.known)
        matches = matches_of(self.file, self.known, copies, replaced)
        stored = self.read([*copies.values(), *(match.known.id for match in matches.values())])
        has_grown = len(copies) + len(matches) < len(games)
        planned = {at: self._copy(games[at], stored[id_]) for at, id_ in copies.items()}
        in_question = []
        for at, match in matches.items():
            session = stored[match.known.id]
            wanted = self._wanted(games[at], session, match, has_grown=has_grown)
            update, is_overruled = self._update(games[at], session, wanted)
            # A person may have made the file's correction here already.
            is_made_here = match.known.source.has_history and update.change == "same" and not is_overruled
            if not (match.is_sure or is_made_here):
                if again == ANOTHER:
                    continue
                in_question.append((session, games[at]))
            planned[at] = update
            if is_overruled:
                self.overruled.append(quote(session.details.title))
            if update.change != "new" and wanted.details.facts.get(GAME_FACT) == _fact_of(session):
                self.homes[games[at].name] = session.model_copy(update={"rules": wanted.rules})
        whole = [planned.get(at) or self._new(game) for at, game in enumerate(games)]
        replaces = [each.import_id for each in replaced]
        notices = self._notices()
        if replaces:
            notices.append("This sheet was read as other games before. Storing it takes that import back.")
        return Plan(
            self.file, whole, notices, _question(in_question) if in_question and not again else None, replaces
        )

    def _copied_from(self, game: Arrival) -> str | None:
        """Find the session that a log copies, by its play as that is now or was when it was exported."""
        if game.origin:
            return None
        prepared = game.prepared
        plays = ((play_of(prepared.summary), day) for day in prepared.source.days or [""])
        for session_id in filter(None, map(self.known.by_play.get, plays)):
            return session_id
        # An earlier release kept no trace of an edited date, and took 20260304 for 3 April.
        swapped = map(with_day_and_month_swapped, prepared.source.days)
        misdated = (self.known.by_play.get((play_of(prepared.summary), day), "") for day in swapped)
        for session_id in filter(self.known.is_unrecorded, [prepared.session.id, *misdated]):
            return session_id
        if self.file.rules:  # an export has its own
            return None
        candidates = self.read(self.known.changed_since(prepared)).values()
        found = (each.id for each in candidates if once_was(each, prepared.session))
        return next((id_ for id_ in found if id_ not in self.known.put_away), None)

    def _copy(self, game: Arrival, stored: Session) -> Planned:
        """Plan for a copy of a stored session. Its details are news, unless the session has had them."""
        if stored.id not in self.known.by_id:
            change: Change = "new" if stored.id in self.known.put_away else "same"
            return Planned(stored.id, change, game)
        details = self._details(game.prepared.session.details, stored)
        had = {(edit.field, str(edit.value)) for edit in stored.edits}
        news = {
            field: getattr(details, field)
            for field, value in details.model_dump(mode="json", include={"date", "goal", "minutes"}).items()
            if value and (field, str(value)) not in had
        }
        wanted = Telling.of(stored)._replace(details=stored.details.model_copy(update=news))
        return self._update(game, stored, wanted)[0]

    def _update(self, game: Arrival, stored: Session, wanted: Telling) -> tuple[Planned, bool]:
        after, is_overruled = revised(stored, wanted)
        change: Change = "same" if after == stored else "updated"
        if stored.id in self.known.put_away:
            change = "new"
        if after == stored:
            return Planned(stored.id, change, game), is_overruled
        # A laptop that has had only the corrected file has the game under this id.
        other_ids = {game.prepared.session.id} - self.known.ids
        return Planned(stored.id, change, game, wanted, other_ids=other_ids), is_overruled

    def _wanted(self, game: Arrival, stored: Session, match: Match, *, has_grown: bool) -> Telling:
        """Return what a stored game is to become.

        It keeps its name and its designer's rules, unless the import means to change them.
        """
        if (game.prepared.source.kind == APP) != (match.known.source.kind == APP):
            return Telling.of(stored)  # a sheet and an app don't correct each other
        session, rules = game.prepared.session, game.prepared.session.rules
        is_renamed = bool(game.name) and self.known.game_key(game.name) != match.known.game
        was_named = stored.id in self.known.named or bool(game.origin and game.origin.app_id)
        moves = stored.id in self.known.put_away or (is_renamed and was_named)
        # Rules that are chosen for a sheet with further games are those of the further games.
        moves |= bool(self.file.rules) and not (has_grown and not _is_a_pad(stored))
        if not game.origin:
            rules = rules if moves else stored.rules
        elif not moves and _is_a_pad(stored):
            rules = _named_as(stored, rules)
        elif not moves:
            session, rules = _under(game, stored, stored.rules).session, stored.rules
        if thaw(rules).version_key() == match.known.version:
            rules = stored.rules
        details, rows = self._details(session.details, stored), Telling.of(session).rows
        if moves and (is_renamed or stored.id in self.known.put_away):
            details = details.model_copy(update={"title": session.details.title})
        if not moves:
            details = details.model_copy(update={"facts": _with_its_game(details.facts, _fact_of(stored))})
        if details.date and not session.details.date:  # a spreadsheet has made the date unclear since
            rows = [row for row in rows if not is_an_unclear_date(row)]
        may_be_archived_by_hand = stored.details.archived and self.known.is_unrecorded(stored.id)
        if game.origin and game.origin.app_id and not may_be_archived_by_hand:
            details = details.model_copy(update={"archived": session.details.archived})
        return Telling(rules, details, rows)

    def _details(self, told: Details, stored: Session) -> Details:
        """Return a stored game's new details. Its title stays, since a file's name says nothing new."""
        here = stored.details
        kept: dict[str, Any] = {
            "title": here.title,
            "archived": here.archived,
            "date": told.date or here.date,
        }
        # Before imports were recorded, what a person typed was not told from what a file said.
        for field in ("date", "goal", "minutes") if self.known.is_unrecorded(stored.id) else ():
            if getattr(here, field) and last_editor(stored, field) == "start":
                kept[field] = getattr(here, field)
                if getattr(told, field) and getattr(told, field) != kept[field]:
                    self.overruled.append(f"the {field} of {quote(here.title)}")
        return told.model_copy(update=kept)

    def _new(self, game: Arrival) -> Planned:
        """Plan for a new game, which joins the game of its file's earlier sessions and takes a free id."""
        prepared, home = game.prepared, self.homes.get(game.name)
        if game.origin and home and not self.file.rules:
            rules = _named_as(home, prepared.session.rules) if _is_a_pad(home) else home.rules
            if (rules, _fact_of(home)) != (prepared.session.rules, _fact_of(prepared.session)):
                prepared = _under(game, home, rules)
        session_id = prepared.session.id
        if not game.origin and session_id in self.new_ids:
            return Planned(session_id, "same", game)
        while session_id in self.known.ids or session_id in self.new_ids:
            session_id = id_for(session_id)
        self.new_ids.add(session_id)
        prepared = prepared._replace(session=prepared.session.model_copy(update={"id": session_id}))
        return Planned(session_id, "new", game._replace(prepared=prepared), is_stored=False)

    def _notices(self) -> list[str]:
        notices = []
        if self.overruled:
            places = first_few([*dict.fromkeys(self.overruled)])
            notices.append(
                f"The file differs from something that was entered in Playtrace, and that stays: {places}."
            )
        for name, home in self.homes.items():
            if name and self.known.game_key(name) != self.known.game_key(here := _name_of(home)):
                notices.append(
                    f"The games of {quote(name)} are stored as {quote(here)}, and stay there. "
                    "A game can be renamed on its page."
                )
        return notices


def _is_a_pad(session: Session) -> bool:
    return holds_old_scores_only(thaw(session.rules))


def _fact_of(session: Session) -> str | None:
    return session.details.facts.get(GAME_FACT)


def _name_of(session: Session) -> str:
    return game_name(session, replay_of(session.model_copy(update={"entries": []})))


def _with_its_game(facts: dict[str, str], name: str | None) -> dict[str, str]:
    others = {key: text for key, text in facts.items() if key != GAME_FACT}
    return others if name is None else facts | {GAME_FACT: name}


def _named_as(home: Session, rules: dict[str, Any]) -> dict[str, Any]:
    settings = {key: value for key, value in rules.items() if key not in _NAMING}
    return settings | {key: value for key, value in home.rules.items() if key in _NAMING}


def _under(game: Arrival, home: Session, rules: dict[str, Any]) -> Prepared:
    return accepted(game.origin.remade(_name_of(home), thaw(rules))) if game.origin else game.prepared


def _question(in_question: Sequence[tuple[Session, Arrival]]) -> Question:
    stored, game = in_question[0]
    text = (
        f"A game of this file may be the stored session {quote(stored.details.title)}. "
        f"Stored: {_in_brief(stored)}. In the file: {_in_brief(game.prepared.session)}. "
    )
    if len(in_question) > 1:
        text += f"The same goes for {count(len(in_question) - 1, 'more game')}. "
    sessions = count(len(in_question), "stored session")
    return Question(
        f"{text}Is this a correction, or another game?",
        (
            Choice("A correction", f"The file updates {sessions}.", Answers(again=CORRECTION)),
            Choice("Another game", f"It is stored beside {sessions}.", Answers(again=ANOTHER)),
        ),
    )


def _in_brief(session: Session) -> str:
    replay = replay_of(session)
    scores = [name if score is None else f"{name} {score}" for name, score in replay.final.items()]
    length = count(replay.state.round, "round") if replay.state.round else ""
    notes = count(len(replay.notes), "note") if replay.notes else ""
    parts = (game_name(session, replay), session.details.date, *scores, length, notes)
    return shorten(", ".join(str(part) for part in parts if part), 200)
