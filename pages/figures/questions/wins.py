"""Who wins, by seat and by role."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.lab.statistics.luck import wins_estimate
from engine.measures.overview import Overview, Wins
from engine.words import count, listing, to_number
from logs.sessions.queries import BY_BOTS
from pages.figures.plots import Bar, Bars, BarSeries, Plot, bars_on_one_scale
from pages.figures.questions.answers import (
    FEWEST_FOR_A_CLAIM,
    Answer,
    Panel,
    colour_of,
    said_of_each,
    so_many_games,
    so_many_of,
    source_in_words,
)
from schema.session import ROLE_FACT

Contest = Mapping[str, Wins]  # rivals that would win equally often in a fair game
Contests = Callable[[Panel, Overview], list[Contest]]


def role_kinds(panels: Sequence[Panel]) -> dict[str, bool]:
    """Return the players' details, likeliest roles first, and whether each looks like a role at all."""
    kinds: dict[str, dict[str, int]] = {}
    for overview in (overview for panel in panels for overview in panel.overviews):
        for kind, roles in overview.roles.items():
            for role, wins in roles.items():
                games = kinds.setdefault(kind, {})
                games[role] = games.get(role, 0) + wins.games
    ranked = sorted(kinds, key=lambda kind: (kind != ROLE_FACT, -sum(kinds[kind].values()), len(kinds[kind])))
    return {
        kind: kind == ROLE_FACT
        or (len(kinds[kind]) > 1 and any(to_number(role) is None for role in kinds[kind]))
        for kind in ranked
    }


def likeliest_role(panels: Sequence[Panel]) -> str | None:
    return next((kind for kind, is_a_role in role_kinds(panels).items() if is_a_role), None)


def who_wins(panels: Sequence[Panel], kind: str | None) -> Answer:
    def roles(panel: Panel, overview: Overview) -> list[Contest]:
        found = overview.roles.get(kind or "", {})
        return [{panel.shown(role, "Role"): wins for role, wins in found.items()}] if found else []

    def about_roles(panel: Panel, overview: Overview) -> str:
        return "".join(
            f"in {source_in_words(overview)} games, {_verdict(each, 'role', _so_many_plays)}"
            for each in roles(panel, overview)
        )

    by_role = f"Wins by {panels[0].shown(kind, 'Detail').lower()}" if kind and panels else ""
    seats = [_plot(panel, "Wins by seat" if _has_seats(panel) else "Wins", _seats) for panel in panels]
    plots: list[Plot] = bars_on_one_scale(seats)
    plots += bars_on_one_scale([_plot(panel, by_role, roles) for panel in panels])
    note = "A seat's share is of the games that were won." if any(map(_has_seats, panels)) else ""
    if kind:
        note += " A role has one play for each player who had it, and those who tie share a win."
    if any(not panel.game.referee.keeps_turns and _has_seats(panel) for panel in panels):
        note += " An imported game's seats are in its sheet's order, which may not have been the turn order."
    return Answer(
        "Who wins?",
        said_of_each(panels, _about_draws_and_seats) + said_of_each(panels, about_roles),
        plots,
        note.strip(),
    )


def _has_seats(panel: Panel) -> bool:
    return any(overview.seats for overview in panel.overviews)


def _seats(panel: Panel, overview: Overview) -> list[Contest]:
    has_sizes = len({players for each in panel.overviews for players in each.seats}) > 1
    contests: list[Contest] = [{"The table": overview.together}] if overview.together else []
    for players, seats in sorted(overview.seats.items()):
        of = f" of {players}" if has_sizes else ""
        contests.append({f"Seat {seat}{of}": wins for seat, wins in enumerate(seats, 1)})
    return contests


def _so_many_plays(wins: float, plays: int) -> str:
    return f"{so_many_of(wins, plays)} {'play' if plays == 1 else 'plays'}"


def _about_draws_and_seats(_: Panel, overview: Overview) -> str:
    seats = _about_seats(overview)
    if not overview.draws:
        return seats
    drawn = f"{so_many_games(overview, overview.draws, overview.with_a_result)} ended in a draw"
    return f"{drawn}; leaving draws out, {seats}" if seats else drawn


def _about_seats(overview: Overview) -> str:
    if overview.together:
        return f"the table won {so_many_games(overview, overview.together.wins, overview.together.games)}"
    if not overview.seats:
        return ""
    players, seats = max(overview.seats.items(), key=lambda pair: pair[1][0].games)
    contest = {f"seat {seat}": wins for seat, wins in enumerate(seats, 1)}
    verdict = _verdict(contest, "seat", partial(so_many_games, overview))
    return f"with {count(players, 'player')}, {verdict}" if len(overview.seats) > 1 else verdict


def _fair(contest: Contest) -> float:
    """Return each one's share if all did equally well, which is higher where wins are shared."""
    return sum(each.wins for each in contest.values()) / sum(each.games for each in contest.values())


def _verdict(contest: Contest, what: str, so_many: Callable[[float, int], str]) -> str:
    """Name the best, and call it ahead only if chance would do so less than one time in twenty."""
    fair, level = _fair(contest), 1 - 0.05 / len(contest)
    lows = {
        name: wins_estimate(each, level).low or 0
        for name, each in contest.items()
        if each.games >= FEWEST_FOR_A_CLAIM
    }
    if not lows:
        best = max(contest.values(), key=lambda each: (each.wins, -each.games))
        names = [name for name, each in contest.items() if (each.wins, each.games) == (best.wins, best.games)]
        won = f"{listing(names[:6])} {'each won' if names[1:] else 'won'}"
        return f"{won} {so_many(best.wins, best.games)}, too few to judge by"
    name = max(lows, key=lows.__getitem__)
    won = so_many(contest[name].wins, contest[name].games)
    if lows[name] > fair:
        return f"{name} won {won}, clearly more than a fair {fair:.0%}"
    return f"no {what} is clearly ahead ({name} won {won})"


def _plot(panel: Panel, subject: str, contests: Contests) -> Bars:
    series = []
    for overview in panel.overviews:
        bars = {
            name: Bar(
                each.wins / each.games,
                so_many_of(each.wins, each.games),
                _fair(contest) if len(contest) > 1 else None,
            )
            for contest in contests(panel, overview)
            for name, each in contest.items()
        }
        table = f", {count(overview.players, 'player')}" if overview.source == BY_BOTS else ""
        series.append(BarSeries(overview.source.capitalize() + table, colour_of(overview), bars))
    rows = [*dict.fromkeys(row for each in series for row in each.bars)]
    return Bars(panel.title(subject), rows, series, has_shares=True)
