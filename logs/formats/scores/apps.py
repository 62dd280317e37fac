"""The exports of BG Stats and of BoardGameGeek."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from engine.state import LOST, WON
from engine.words import fold, quote, to_number
from logs.formats.scores import values
from logs.formats.scores.played import POINTS, UNFINISHED, UNKNOWN, Played, Scores, Seat
from logs.formats.scores.vocabulary import person
from logs.formats.scores.winners import decide_by_scores, lowest_wins
from schema.limits import MAX_GAMES_IN_A_FILE
from schema.problems import Refused

ANONYMOUS = "Anonymous player"
_PLAY = re.compile(r"<play[\s>].*?(?:</play>|(?=<play[\s>])|\Z)", re.DOTALL)
_TOO_MANY = f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Export fewer at a time."


def is_bg_stats(document: object) -> bool:
    return isinstance(document, dict) and isinstance(document.get("plays"), list) and "games" in document


def _text(value: object) -> str:
    return "" if value is None or isinstance(value, dict | list) else str(value).strip()


def _tables(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_set(value: object) -> bool:
    return _text(value).lower() in ("true", "1", "yes")


def _facts(**named: object) -> dict[str, str]:
    return {name.replace("_", " "): _text(value) for name, value in named.items() if _text(value)}


class _Plays:
    def __init__(self, name: str, title: str, app: str) -> None:
        self.scores, self.spellings = Scores(name, title, how=[f"an export of {app}"]), dict[str, str]()

    def game(self, source_id: str, name: str, date: str, minutes: object, notes: str) -> Played:
        length = to_number(_text(minutes))
        game = Played(
            name,
            source_id=source_id,
            minutes=round(length) if length and length > 0 else None,
            notes=[notes] * bool(notes),
        )
        game.date = values.Calendar([date]).read(date) if date else None
        return game

    def add(self, game: Played, seats: Sequence[tuple[Seat, str, object]]) -> None:
        """Each seat comes with its score as text, and its place in the turn order if that is known."""
        if len(self.scores.games) >= MAX_GAMES_IN_A_FILE:
            raise Refused(_TOO_MANY)
        places = [to_number(_text(place)) or 0 for *_, place in seats]
        if all(places):
            seats = [seat for _, seat in sorted(zip(places, seats, strict=True), key=lambda pair: pair[0])]
        alike, taken = Counter(person(seat.name) for seat, *_ in seats), Counter[str]()
        for seat, score, _ in seats:
            if alike[key := person(seat.name)] == 1:
                seat.name = self.spellings.setdefault(key, seat.name)
            taken[key := fold(seat.name)] += 1
            seat.name += f" ({taken[key]})" * (taken[key] > 1)
            if (number := values.number_in(score, subtracts=True)) is not None:
                seat.final[POINTS] = number
            elif score:
                seat.facts["Score"] = score
                self.scores.remark(
                    "Kept as details, since they are not numbers",
                    f"{quote(score)} in {game.game} on {game.date}",
                )
            game.seats.append(seat)
        game.winners = [seat for seat in game.seats if seat.verdict == WON]
        game.outcome = game.outcome or WON * bool(game.winners)
        self.scores.games.append(game)

    def finished(self) -> Scores:
        for game in self.scores.games:
            if not game.outcome and len(set(game.finals(POINTS).values())) < 2:
                game.outcome = UNKNOWN  # no winner was ticked, and nothing tells the players apart
            decide_by_scores(game, POINTS)
        self.scores.how.append("the winners as it gives them")
        if any(game.is_by_scores for game in self.scores.games):
            self.scores.how.append("the best score winning where it gives none")
        if not self.scores.games:
            self.scores.blank = "The export holds no plays. Export it again with some."
        return self.scores


def read_bg_stats(document: dict[str, Any], name: str, title: str, lowest: bool | None) -> Scores:
    games, people, places = (
        {_text(item.get("id")): item for item in _tables(document.get(key))}
        for key in ("games", "players", "locations")
    )
    plays = _Plays(name, title, "BG Stats")
    for number, play in enumerate(document["plays"], 1):
        if not isinstance(play, dict):
            raise Refused(f"Play {number} is not as BG Stats writes one. Export the plays again.")
        about = games.get(_text(play.get("gameRefId")), {})
        source_id = f"bgstats {uuid}" if (uuid := _text(play.get("uuid")).lower()) else ""
        game = plays.game(
            source_id,
            _text(about.get("name")),
            _text(play.get("playDate")),
            play.get("durationMin"),
            _text(play.get("comments")),
        )
        game.archived = _is_set(play.get("ignored"))
        game.lowest_wins = not _is_set(about.get("highestWins", True)) if lowest is None else lowest
        game.facts = _facts(
            Location=places.get(_text(play.get("locationRefId")), {}).get("name"),
            Board=play.get("board"),
            Rounds=play.get("rounds") or None,
        )
        entries = _tables(play.get("playerScores"))
        has_teams = _is_set(play.get("usesTeams", len({_text(entry.get("team")) for entry in entries}) > 1))
        seats = [
            (
                Seat(
                    _text(people.get(_text(entry.get("playerRefId")), {}).get("name")) or ANONYMOUS,
                    team=_text(entry.get("team")) * has_teams,
                    facts=_facts(Role=entry.get("role"), First_play="yes" * _is_set(entry.get("newPlayer"))),
                    verdict=WON * _is_set(entry.get("winner")),
                ),
                _text(entry.get("score")),
                entry.get("seatOrder"),
            )
            for entry in entries
        ]
        if _is_set(about.get("cooperative")) and not any(seat.verdict for seat, *_ in seats):
            game.outcome = LOST
        plays.add(game, seats)
    return plays.finished()


def _plays_in(text: str) -> Iterator[Element]:
    """One by one, since several pages pasted together are no longer one document."""
    for number, match in enumerate(_PLAY.finditer(text), 1):
        try:
            yield fromstring(re.sub(r"&(?!#?\w+;)", "&amp;", match[0]))
        except (ParseError, DefusedXmlException, ValueError):
            line = text.count("\n", 0, match.start()) + 1
            raise Refused(
                f"Play {number}, at line {line}, is cut off or is not valid XML. Save that page again."
            ) from None


def read_geek(text: str, name: str, title: str, lowest: bool | None) -> Scores:
    plays, seen = _Plays(name, title, "BoardGameGeek's plays"), set[str]()
    for play in _plays_in(text):
        if (play_id := play.get("id", "")) and play_id in seen:  # two pages may overlap
            continue
        seen.add(play_id)
        item, quantity = play.find("item"), to_number(play.get("quantity", "1"))
        for copy in range(max(1, int(quantity or 1))):
            source_id = f"geek {play_id} {copy}" * bool(play_id)
            game = plays.game(
                source_id,
                _text(None if item is None else item.get("name")),
                play.get("date", ""),
                play.get("length"),
                _text(play.findtext("comments")),
            )
            game.facts = _facts(
                Location=play.get("location"),
                Logged_together=f"{copy + 1} of {quantity}" * ((quantity or 1) > 1),
            )
            game.outcome = UNFINISHED * _is_set(play.get("incomplete"))
            seats = [
                (
                    Seat(
                        _text(player.get("name")) or _text(player.get("username")) or ANONYMOUS,
                        facts=_facts(
                            Colour=player.get("color"), First_play="yes" * _is_set(player.get("new"))
                        ),
                        verdict=WON * _is_set(player.get("win")),
                    ),
                    _text(player.get("score")),
                    player.get("startposition"),
                )
                for player in play.iter("player")
            ]
            plays.add(game, seats)
    by_name: dict[str, list[Played]] = {}
    for game in plays.scores.games:
        by_name.setdefault(game.game, []).append(game)
    for games in by_name.values():
        is_lowest = bool(lowest_wins(games, POINTS)) if lowest is None else lowest
        for game in games:
            game.lowest_wins = is_lowest
    return plays.finished()
