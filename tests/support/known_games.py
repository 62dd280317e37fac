"""Games whose results are known, and the many ways in which people would write them down."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from logs.formats.questions import Answers

NAMES = ("Kit", "Lou", "Mo", "Nia", "Max", "Rose", "Osvaldo", "Thandiwe", "Jörg", "Ann Lee")
WORDINGS = {
    "game": ("Game", "game_id", "Match", "Game #", "Partie"),
    "date": ("Date", "played", "Datum"),
    "round": ("Round", "hand", "Deal", "Runde", "Rd"),
    "player": ("Player", "name", "Who", "Spieler"),
    "team": ("Team", "team"),
    "score": ("Score", "points", "VP", "Punkte"),
    "winner": ("Winner", "won by", "Sieger"),
    "rank": ("Rank", "place", "Platz"),
    "result": ("Result", "outcome"),
}
Row = dict[str, object]


@dataclass
class Game:
    points: dict[str, list[int]]  # each player's, by round
    teams: dict[str, str]
    winners: list[str]
    outcome: str

    @property
    def finals(self) -> dict[str, int]:
        return {name: sum(points) for name, points in self.points.items()}


@dataclass
class Style:
    players: str  # in a column, a column each, rounds across, or in pairs
    has_rounds: bool
    ending: str  # number, date, restart, gap or header
    is_running: bool
    has_totals: bool
    told: str  # winner, rank, result or nothing
    contest: str  # solo, teams or co-op
    lowest_wins: bool

    @property
    def answers(self) -> Answers:
        scores = "running" if self.is_running else "per-round"
        return Answers(
            columns="players" if self.players == "a column each" else None,
            rows="rounds" if self.has_rounds else "games",
            scores=scores if self.has_rounds else None,
            lowest_wins=self.lowest_wins or None,
        )


def any_style(random: Random) -> Style:
    players = random.choice(("in a column", "a column each", "rounds across", "in pairs"))
    has_rounds = players == "rounds across" or (players != "in pairs" and random.random() < 0.6)
    is_long = players in ("in a column", "rounds across")
    contest = random.choice(("solo", "solo", "teams", "co-op")) if is_long else "solo"
    endings = ("number", "date", "restart", "gap", "header")
    return Style(
        players=players,
        has_rounds=has_rounds,
        ending=random.choice(endings if has_rounds or is_long else endings[:2]),
        is_running=random.random() < 0.5,
        has_totals=has_rounds and random.random() < 0.4,
        told="result" if contest == "co-op" else random.choice(("", "winner", *("rank", "result") * is_long)),
        contest=contest,
        lowest_wins=contest != "co-op" and random.random() < 0.3,
    )


def any_games(random: Random, style: Style) -> list[Game]:
    """Where only a player who comes up again shows that a game has ended, the table stays the same."""
    seats = 2 if style.players == "in pairs" else 4 if style.contest == "teams" else random.randint(2, 5)
    people = random.sample(NAMES, seats + (style.ending in ("number", "date")))
    return [_any_game(random, style, random.sample(people, seats)) for _ in range(random.randint(1, 4))]


def _any_game(random: Random, style: Style, names: list[str]) -> Game:
    rounds = 5 if style.players == "rounds across" else random.randint(3, 7)
    points = {name: [random.randint(0, 30) for _ in range(rounds)] for name in names}
    if random.random() < 0.2:
        points[names[1]] = points[names[0]][::-1]
    teams = {name: ("Owls", "Foxes")[seat % 2] for seat, name in enumerate(names) if style.contest == "teams"}
    if teams:
        points = {name: points[names[seat % 2]] for seat, name in enumerate(names)}
    game = Game(points, teams, names, "won")
    if style.contest == "co-op":
        return game if random.random() < 0.5 else Game(points, teams, [], "lost")
    best = (min if style.lowest_wins else max)(game.finals.values())
    game.winners = [name for name in names if game.finals[name] == best]
    if len({teams.get(name, name) for name in game.winners}) > 1:
        game.outcome = "drawn"
    return game


def written(random: Random, games: list[Game], style: Style) -> bytes:
    blocks = [[*_rows(game, number, style)] for number, game in enumerate(games, 1)]
    keys = [*dict.fromkeys(key for block in blocks for row in block for key in row)]
    if style.players == "in a column" and not style.has_totals:
        random.shuffle(keys)
    header = [random.choice(WORDINGS.get(key, [key])) for key in keys]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=random.choice(",;\t"))
    writer.writerow(header)
    for position, block in enumerate(blocks):
        if position and style.ending in ("gap", "header"):
            writer.writerow(header if style.ending == "header" else [])
        writer.writerows([row.get(key, "") for key in keys] for row in block)
    return text.getvalue().encode()


def _rows(game: Game, number: int, style: Style) -> Iterator[Row]:
    marks: dict[str, Row] = {"number": {"game": number}, "date": {"date": f"2026-03-{number:02}"}}
    shape = {"in a column": _long, "a column each": _wide, "rounds across": _across, "in pairs": _pair}
    return (marks.get(style.ending, {}) | row for row in shape[style.players](game, style))


def _by_round(game: Game, style: Style) -> dict[str, list[int]]:
    return {name: [*accumulate(own)] if style.is_running else own for name, own in game.points.items()}


def _lines(game: Game, style: Style) -> Iterator[tuple[Row, dict[str, int]]]:
    """Each round's label and numbers, or else the whole game's."""
    if not style.has_rounds:
        yield {}, game.finals
        return
    for number, scores in enumerate(zip(*_by_round(game, style).values(), strict=True), 1):
        yield {"round": number}, dict(zip(game.points, scores, strict=True))
    if style.has_totals:
        yield {"round": "Total"}, game.finals


def _winner(game: Game, style: Style) -> Row:
    names = " & ".join(game.winners) if game.outcome == "won" else "Tie"
    return {"winner": names} if style.told == "winner" else {}


def _seat(game: Game, name: str, style: Style) -> Row:
    order = sorted(set(game.finals.values()), reverse=not style.lowest_wins)
    verdict = {"won": "Win", "drawn": "Draw"}[game.outcome] if name in game.winners else "Loss"
    told: dict[str, Row] = {
        "rank": {"rank": order.index(game.finals[name]) + 1},
        "result": {"result": verdict},
    }
    team: Row = {"team": game.teams[name]} if game.teams else {}
    return {"player": name} | team | told.get(style.told, _winner(game, style))


def _long(game: Game, style: Style) -> Iterator[Row]:
    for label, scores in _lines(game, style):
        yield from (label | _seat(game, name, style) | {"score": score} for name, score in scores.items())


def _wide(game: Game, style: Style) -> Iterator[Row]:
    return (label | scores | _winner(game, style) for label, scores in _lines(game, style))


def _across(game: Game, style: Style) -> Iterator[Row]:
    for name, numbers in _by_round(game, style).items():
        rounds: Row = {f"R{number}": score for number, score in enumerate(numbers, 1)}
        yield _seat(game, name, style) | rounds | ({"Total": game.finals[name]} if style.has_totals else {})


def _pair(game: Game, style: Style) -> Iterator[Row]:
    row: Row = {}
    for seat, (name, score) in enumerate(game.finals.items(), 1):
        row |= {f"Player {seat}": name, f"Score {seat}": score}
    yield row | _winner(game, style)
