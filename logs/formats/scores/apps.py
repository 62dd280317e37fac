"""The exports of BG Stats and of BoardGameGeek."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from engine.contract.state import LOST, WON
from engine.words import fold, quote, shorten, to_number
from logs.formats.dates import Calendar
from logs.formats.scores import values
from logs.formats.scores.games.winners import decide_by_scores, lowest_wins
from logs.formats.scores.played import POINTS, UNFINISHED, UNKNOWN, Played, Scores, Seat
from logs.formats.scores.vocabulary import person
from schema.limits import MAX_GAMES_IN_A_FILE, MAX_NAME
from schema.problems import Refused

ANONYMOUS = "Anonymous player"
_HIGHEST_WINS, _LOWEST_WINS, _COOPERATIVE = 1, 2, (4, 5, 6)  # a play's scoringSetting in BG Stats
_LONGEST_NAME = MAX_NAME - len(" (100)")  # leaves room to number namesakes
_PLAY = re.compile(r"<play\s[^<>]*/>|<play[\s>].*?(?:</play>|(?=<play[\s>])|\Z)", re.DOTALL)
_STATED_TOTAL = re.compile(r'<plays\s[^<>]*\btotal="([0-9]{1,9})"')
_NOT_XML = re.compile(r"&(?:#?\w+;)?|[\x00-\x08\x0b\x0c\x0e-\x1f]")

Record = Mapping[str, Any]


class _Entrant(NamedTuple):
    seat: Seat
    score: str
    place: str  # in the turn order
    starts: bool = False


def _text(value: object) -> str:
    if value is None or isinstance(value, dict | list):
        return ""
    return str(value).encode(errors="replace").decode().strip()  # an emoji may be cut in half


def _records(value: object) -> list[Record]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _is_set(value: object) -> bool:
    return _text(value).lower() in ("true", "1", "yes")


def _amount(value: object) -> int:
    """Read a count or a length. Both apps write 0 for what is unknown."""
    return max(0, round(to_number(_text(value)) or 0))


def _facts(named: Mapping[str, object]) -> dict[str, str]:
    return {name: _text(value) for name, value in named.items() if value and _text(value)}


def _new_game(name: str, date: str, minutes: object, comments: str) -> Played:
    game = Played(name, date=Calendar([date]).read(date), minutes=_amount(minutes) or None)
    if comments:
        game.notes.append(comments)
    if game.date is None and date.strip("0-: "):
        game.unclear_date = date
        game.notes.append(f"Date: {date}")
    return game


def _in_turn_order(entrants: Sequence[_Entrant]) -> Sequence[_Entrant] | None:
    """Put entrants in turn order, if it is known.

    Where only the starter is, the others follow round the table as they are listed.
    """
    places = [_amount(entrant.place) for entrant in entrants]
    if all(places) and len(set(places)) > 1:
        return sorted(entrants, key=lambda entrant: _amount(entrant.place))
    starters = [at for at, entrant in enumerate(entrants) if entrant.starts or places[at] == 1]
    return [*entrants[starters[0] :], *entrants[: starters[0]]] if len(starters) == 1 else None


class _Plays:
    """A gatherer of the plays of either app."""

    def __init__(self, name: str, title: str, app: str) -> None:
        self.scores = Scores(name, title, how=[f"an export of {app}"])
        self._spellings: dict[str, str] = {}

    def add(self, game: Played, entrants: Sequence[_Entrant]) -> None:
        if len(self.scores.games) >= MAX_GAMES_IN_A_FILE:
            raise Refused(f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Export fewer at a time.")
        in_order = _in_turn_order(entrants)
        for entrant in in_order or entrants:
            self._take_score(game, entrant.seat, entrant.score)
            game.seats.append(entrant.seat)
        if not in_order:
            game.forget_the_turn_order()
        elif len(entrants) > 2 and not all(_amount(entrant.place) for entrant in entrants):
            self.remark("Only the starter is marked, so the others are seated after them as listed", game)
        self._settle_names(game)
        if game.unclear_date:
            self.remark("Kept as notes, since they are unclear as dates", game, game.unclear_date)
        game.winners = [seat for seat in game.seats if seat.verdict == WON]
        if game.winners:
            game.outcome = WON
        self.scores.games.append(game)

    def remark(self, kind: str, game: Played, text: str = "") -> None:
        play = shorten(game.game, 60) or "a play"
        place = f"{play} on {game.date}" if game.date else play
        self.scores.remark(kind, f"{quote(text)} in {place}" if text else place)

    def _take_score(self, game: Played, seat: Seat, score: str) -> None:
        typed = score.replace("+-", "-").removesuffix("+")  # as a sum is left on the app's keypad
        if (number := values.number_in(typed, subtracts=True)) is not None:
            seat.final[POINTS] = number
        elif score:
            seat.facts["Score"] = score
            self.remark("Kept as details, since they are not numbers", game, score)

    def _settle_names(self, game: Played) -> None:
        """Give each person one spelling throughout, and number the namesakes at one table."""
        alike, taken = Counter(person(seat.name) for seat in game.seats), set[str]()
        for seat in game.seats:
            if alike[person(seat.name)] == 1:
                seat.name = self._spellings.setdefault(person(seat.name), seat.name)
            if len(seat.name) > _LONGEST_NAME:
                self.scores.remark("Shortened, with the whole name kept as a detail", quote(seat.name))
                seat.facts["Name"], seat.name = seat.name, shorten(seat.name, _LONGEST_NAME)
            name, number = seat.name, 1
            while fold(seat.name) in taken:
                number += 1
                seat.name = f"{name} ({number})"
            taken.add(fold(seat.name))

    def finished(self) -> Scores:
        scores = self.scores
        for game in scores.games:
            if not game.outcome and len(set(game.finals(POINTS).values())) < 2:
                game.outcome = UNKNOWN  # no winner was ticked, and nothing tells the players apart
            decide_by_scores(game, POINTS)
            if game.is_by_scores:
                self.remark("No winner was ticked, so the scores decide", game)
        scores.how.append("the winners as it gives them")
        if not scores.games:
            scores.blank = "The export holds no plays. Export it again with some."
        return scores


def is_bg_stats(document: Record) -> bool:
    return isinstance(document.get("plays"), list) and "games" in document


def read_bg_stats(document: Record, name: str, title: str, lowest: bool | None) -> Scores:
    plays, stats, seen = _Plays(name, title, "BG Stats"), _BgStats(document), set[str]()
    for number, play in enumerate(document["plays"], 1):
        if not isinstance(play, dict) or not isinstance(play.get("playerScores") or [], list):
            raise Refused(f"Play {number} is not as BG Stats writes one. Export the plays again.")
        game = stats.game_of(play)
        if game.source_id in seen:
            plays.remark("Read once, though the file has them twice", game)
            continue
        if game.source_id:
            seen.add(game.source_id)
        if not game.game:
            plays.scores.remark("Named after the file, which doesn't list their game", f"play {number}")
        if lowest is not None:
            game.lowest_wins = lowest
        plays.add(game, stats.entrants_of(play))
    if archived := sum(game.archived for game in plays.scores.games):
        plays.scores.notices.append(f"Plays that BG Stats ignores are archived: {archived:,} in this file.")
    return plays.finished()


class _BgStats:
    """An export of BG Stats, whose plays refer to its games, players and locations by their ids."""

    def __init__(self, document: Record) -> None:
        self._listed = {
            kind: {_text(item.get("id")): item for item in _records(document.get(f"{kind}s"))}
            for kind in ("game", "player", "location")
        }

    def _referred(self, record: Record, kind: str) -> Record:
        return self._listed[kind].get(_text(record.get(f"{kind}RefId")), {})

    def _name_of(self, record: Record, kind: str) -> str:
        return _text(self._referred(record, kind).get("name"))

    def game_of(self, play: Record) -> Played:
        about, date = self._referred(play, "game"), _text(play.get("playDate"))
        game = _new_game(_text(about.get("name")), date, play.get("durationMin"), _text(play.get("comments")))
        if uuid := _text(play.get("uuid")):
            game.source_id = f"bgstats {uuid.lower()}"
        game.archived = _is_set(play.get("ignored"))
        setting = _amount(play.get("scoringSetting"))  # it goes before its game's
        has_own_contest = setting in (_HIGHEST_WINS, _LOWEST_WINS)
        has_no_points = _is_set(about.get("noPoints")) and not has_own_contest
        if has_own_contest:
            game.lowest_wins = setting == _LOWEST_WINS
        elif not has_no_points:
            game.lowest_wins = _text(about.get("highestWins")).lower() in ("false", "0")
        expansions = (self._name_of(each, "game") for each in _records(play.get("expansionPlays")))
        game.facts = _facts(
            {
                "Location": self._name_of(play, "location"),
                "Board": play.get("board"),
                "Rounds": _amount(play.get("rounds")),
                "Expansions": ", ".join(filter(None, expansions)),
            }
        )
        # These hold unless a winner is ticked.
        if setting in _COOPERATIVE or (_is_set(about.get("cooperative")) and not has_own_contest):
            game.outcome = LOST
        elif _is_set(play.get("manualWinner")) or has_no_points:
            game.outcome = UNKNOWN  # the scores have no say
        return game

    def entrants_of(self, play: Record) -> list[_Entrant]:
        entries = _records(play.get("playerScores"))
        # A play without teams may still have everybody in team 0.
        teams = {_text(entry.get("team")) for entry in entries} - {""}
        has_teams = _is_set(play.get("usesTeams", len(teams) > 1))
        return [self._entrant(entry, has_teams=has_teams) for entry in entries]

    def _entrant(self, entry: Record, *, has_teams: bool) -> _Entrant:
        seat = Seat(_text(entry.get("anonymousName")) or self._name_of(entry, "player") or ANONYMOUS)
        if has_teams:
            team = _text(entry.get("team"))
            seat.team = f"Team {int(team) + 1}" if re.fullmatch("[0-9]{1,3}", team) else team
        seat.verdict = WON if _is_set(entry.get("winner")) else ""
        seat.facts = _facts(
            {
                "Role": entry.get("role"),
                "Team role": entry.get("teamRole"),
                "First play": "yes" if _is_set(entry.get("newPlayer")) else "",
            }
        )
        place = _amount(entry.get("seatOrder")) or entry.get("startPosition")
        return _Entrant(seat, _text(entry.get("score")), _text(place), _is_set(entry.get("startPlayer")))


def read_geek(text: str, name: str, title: str, lowest: bool | None) -> Scores:
    plays = _Plays(name, title, "BoardGameGeek's plays")
    found = 0
    for play in _plays_in(text):
        found += 1
        quantity = _amount(play.get("quantity")) or 1
        for copy in range(quantity):
            game = _geek_game(play, copy, quantity)
            has_winners = not _is_set(play.get("nowinstats"))
            plays.add(game, [_geek_entrant(each, has_winners=has_winners) for each in play.iter("player")])
        if quantity > 1:
            plays.remark("Logged with a quantity, and read as that many equal games", game)
    if (total := max(map(int, _STATED_TOTAL.findall(text)), default=0)) > found:
        plays.scores.notices.append(
            f"The file has {found:,} of {total:,} plays. Import the other pages too, or paste them into it."
        )
    _choose_the_winning_end(plays.scores.games, lowest)
    return plays.finished()


def _plays_in(text: str) -> Iterator[Element]:
    """Yield the plays one by one, since pages pasted together are no one document, and may overlap."""
    seen = set[str]()
    for number, match in enumerate(_PLAY.finditer(text), 1):
        try:
            play = fromstring(_NOT_XML.sub(_as_xml, match[0]))
        except (ParseError, ValueError):
            line = text.count("\n", 0, match.start()) + 1
            raise Refused(
                f"Play {number}, at line {line}, is cut off or is not valid XML. Save that page again."
            ) from None
        play_id = play.get("id", "")
        if not play_id or play_id not in seen:
            seen.add(play_id)
            yield play


def _as_xml(match: re.Match[str]) -> str:
    """Mend a bare ampersand, an HTML entity or a control character in text copied from a browser."""
    return html.escape(html.unescape(match[0])) if match[0].startswith("&") else " "


def _geek_game(play: Element, copy: int, quantity: int) -> Played:
    item = play.find("item")
    name = "" if item is None else _text(item.get("name"))
    game = _new_game(name, _text(play.get("date")), play.get("length"), _text(play.findtext("comments")))
    if play_id := play.get("id"):
        game.source_id = f"geek {play_id} {copy}"
    is_incomplete = _is_set(play.get("incomplete"))
    if is_incomplete:
        game.outcome = UNFINISHED  # unless a winner is ticked
    elif _is_set(play.get("nowinstats")):
        game.outcome = UNKNOWN
    game.facts = _facts(
        {
            "Location": play.get("location"),
            "Incomplete": "yes" if is_incomplete else "",
            "Logged together": f"{copy + 1} of {quantity}" if quantity > 1 else "",
        }
    )
    return game


def _geek_entrant(player: Element, *, has_winners: bool) -> _Entrant:
    seat = Seat(_text(player.get("name")) or _text(player.get("username")) or ANONYMOUS)
    is_ticked = _is_set(player.get("win"))
    seat.verdict = WON if is_ticked and has_winners else ""
    seat.facts = _facts(
        {
            "Colour": player.get("color"),
            "First play": "yes" if _is_set(player.get("new")) else "",
            "Win that doesn't count": "yes" if is_ticked and not has_winners else "",
        }
    )
    return _Entrant(seat, _text(player.get("score")), _text(player.get("startposition")))


def _choose_the_winning_end(games: Sequence[Played], lowest: bool | None) -> None:
    """Settle which score wins each game. The file doesn't say, but its winners show it."""
    by_name = defaultdict[str, list[Played]](list)
    for game in games:
        by_name[game.game].append(game)
    for alike in by_name.values():
        is_lowest = bool(lowest_wins(alike, POINTS)) if lowest is None else lowest
        for game in alike:
            game.lowest_wins = is_lowest
