"""A game of a score sheet or an app as a session, and what makes it the same game next month."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from engine.contract.game import AnyGame
from engine.games import score_pad_settings
from engine.rulesets import bundled, game_for, resolve
from engine.words import fold
from logs.formats.dates import dates_in
from logs.formats.reading import Origin, Reading, entries_of
from logs.formats.scores.played import Played, Scores
from logs.formats.scores.recording import replayed
from logs.formats.scores.titles import how_it_was_read
from logs.formats.scores.vocabulary import person, plain
from schema.problems import Refusal, Refused
from schema.ruleset import Ruleset
from schema.session import GAME_FACT, MAX_MINUTES, Details, Session, kept_facts

_LONGEST_TITLE = 200


class _Rules(NamedTuple):
    game: AnyGame
    frozen: dict[str, Any]

    @classmethod
    def of(cls, rules: Ruleset) -> "_Rules":
        return cls(game_for(rules), rules.model_dump(mode="json"))


class _Place(NamedTuple):
    """A game's place in its file, and the id of its session."""

    id: str
    game: Played
    scores: Scores
    number: int

    def reading(self, rules: _Rules, name: str) -> Reading:
        game, scores = self.game, self.scores
        replay = replayed(game, scores, rules.game)
        session = Session(
            id=self.id,
            details=_details(
                game, _title(game, scores, self.number), "" if name == rules.game.name else name
            ),
            rules=rules.frozen,
            entries=entries_of(replay),
        )
        return Reading(scores.name, session, replay, scores.draft, replay.refusals)

    def remade(self, name: str, rules: Ruleset) -> Reading:
        label = self.game.label or ("" if self.game.game else str(self.number))
        place = self._replace(game=replace(self.game, game=name, label=label))
        return replace(
            place.reading(_Rules.of(rules), name), origin=Origin(name, self.game.source_id, self.remade)
        )


class SessionMaker:
    """The maker of one file's sessions."""

    def __init__(self, file_title: str, rules: Ruleset | None, *, is_alone: bool) -> None:
        self._file_title, self._is_alone = file_title, is_alone
        self._given = _Rules.of(rules) if rules else None
        self._version = rules.version_key() if rules else ""
        self._pads: dict[tuple[tuple[str, ...], str, bool, str], _Rules] = {}
        self._spellings: dict[str, str] = {}
        self._seen = Counter[str]()

    def readings(self, scores: Scores) -> Iterator[Reading]:
        """Yield a reading for each game. They share one list of notices, complete once all are made."""
        notices = scores.all_notices()
        if scores.refusals:
            yield Reading(scores.name, draft=scores.draft, refusals=scores.refusals, notices=notices)
            return
        how = how_it_was_read(scores)
        for number, game in enumerate(scores.games, 1):
            name = self._spellings.setdefault(person(game.game), game.game)
            place = _Place(self._id_of(game, name), game, scores, number)
            origin = Origin(name, game.source_id, place.remade)
            try:
                rules = self._given or self._pad(game, scores, name)
                reading = place.reading(rules, name or ("" if self._given else self._file_title))
            except Refused as refused:
                reading = Reading(scores.name, draft=scores.draft, refusals=[*refused.refusals])
            reading.refusals = [_placed(refusal, game, number) for refusal in reading.refusals]
            reading.notices, reading.how, reading.origin = notices, how, origin
            yield reading
        notices[:] = scores.all_notices()

    def _pad(self, game: Played, scores: Scores, name: str) -> _Rules:
        # A file's name is a game's only if the file holds many: one evening's is called after the day.
        if not name and (len(scores.games) > 1 or not (self._is_alone or scores.is_tally)):
            name = self._file_title
        key = tuple(scores.tracks), scores.lead, game.lowest_wins, name
        if key not in self._pads:
            self._pads[key] = _Rules.of(pad_for(*key))
        return self._pads[key]

    def _id_of(self, game: Played, name: str) -> str:
        """Return the id of a game's session. Two equal games in one file are told apart by their order."""
        if game.source_id and not self._seen[game.source_id]:
            self._seen[game.source_id] += 1
            return app_session_id(game.source_id, self._version)
        identity = f"{person(name)} {identity_of(game)}"
        self._seen[identity] += 1
        return id_for(f"{identity} {self._seen[identity]} {self._version}")


def _placed(refusal: Refusal, game: Played, number: int) -> Refusal:
    """Place a refusal at its game's row. An app's export has no rows, so there the play is named."""
    if row := refusal.row or game.line:
        return refusal.model_copy(update={"row": row})
    about = ", ".join(str(part) for part in (game.game[:60], game.date) if part)
    play = f"Play {number} ({about})" if about else f"Play {number}"
    return refusal.model_copy(update={"message": f"{play}: {refusal.message}"})


def _details(game: Played, title: str, name: str) -> Details:
    """Return a session's details. `name` is the game's, where its rules don't give it."""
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


@lru_cache(maxsize=2048)
def pad_for(tracks: tuple[str, ...], lead: str, lowest_wins: bool, name: str) -> Ruleset:
    settings = score_pad_settings([*tracks]) | (_named(name) if name else _unnamed(tracks, lowest_wins))
    if lowest_wins:
        settings["high_is_good"] = False
    rules = resolve(settings, {})
    game = game_for(rules)
    # Naming the track that leads anyway would make other rules than the first release made of the sheet.
    if fold(game.tracks[game.score_track].key) == fold(lead):
        return rules
    return resolve(settings | {"lead_track": lead}, {})


def _named(name: str) -> dict[str, Any]:
    slug, title = "-".join(re.findall(r"\w+", plain(name)))[:100] or "game", name[:_LONGEST_TITLE]
    rules_id = f"{slug}-scores" if slug in bundled() else slug
    return {"id": rules_id, "title": title, "why": f"The scores of {title}."}


def _unnamed(tracks: tuple[str, ...], lowest_wins: bool) -> dict[str, Any]:
    """Name the rules of a sheet with no game. Sheets with the same columns are taken to be of one game."""
    slug = "-".join(re.sub(r"\W+", "", track.lower()) for track in tracks)[:60]
    rules_id = f"tally-{slug}-lowest" if lowest_wins else f"tally-{slug}"
    return {"id": rules_id, "why": "Made from the columns of a tally sheet."}


def identity_of(game: Played) -> str:
    """Return a text that is equal for one game, however its file was saved, laid out or named."""
    finals = sorted((person(seat.name), sorted(seat.final.values())) for seat in game.seats)
    rounds = sorted(
        (line.round, person(line.seat.name), sorted(line.tracks.values()))
        for line in game.lines
        if line.seat and line.tracks
    )
    has_scores = rounds or any(seat.final for seat in game.seats)
    texts = [] if has_scores else [line.text for line in game.lines if line.round >= 0]
    result = game.outcome, sorted(person(seat.name) for seat in game.winners), game.lowest_wins
    return ascii((_occasion(game), game.minutes, finals, rounds, result, texts))


def _occasion(game: Played) -> object:
    """Return a game's day, of which a spreadsheet may swap day and month, or failing that its number."""
    date = game.date or next(filter(None, dates_in(game.unclear_date)), None)
    return (date.year, *sorted((date.month, date.day))) if date else game.unclear_date or game.label


def app_session_id(app_id: str, version_key: str) -> str:
    """Return the id of an app's play.

    `version_key` is that of the rules that were chosen for the play's first import, if any were.
    """
    return id_for(f"{app_id} 1 {version_key}")


def id_for(identity: str) -> str:
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()
    return f"{digest[:10]}-{int(digest[10:20], 16) % 10**6:06}"
