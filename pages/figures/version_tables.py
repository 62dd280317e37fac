"""Tables of many games, by version of the rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from engine.lab.cure.aims import SEATS, aim_of
from engine.lab.cure.verdicts import cures_in
from engine.lab.statistics.comparison import (
    holds_for,
    late_games_in_words,
    share_in_words,
    wins_in_words,
    with_interval,
)
from engine.lab.statistics.luck import wins_estimate
from engine.measures.metrics import FIGURES, TIMED, amount, figures_of
from engine.rulesets import game_for, name_of, thaw
from engine.rulesets.differences import differences
from engine.words import count
from logs.sessions.queries import BY_BOTS, Group
from pages.figures.tables import Cell, figure_name, html_table
from schema.lab import LabRun, VersionResult
from schema.ruleset import Ruleset

FEWEST_FOR_A_MEAN = 10
RESULT_WORDS = {
    "mean_score": ("Final score", "The mean of a game's players."),
    "winning_score": ("Winning score", ""),
    "margin": ("Winning margin", "Over the best of the others."),
    "minutes": ("Minutes", ""),
}


def _draws_row(results: Sequence[Group | VersionResult], wholes: Sequence[int]) -> list[Sequence[str | Cell]]:
    counts = {"Drawn games": [r.draws for r in results], "Lost by all": [r.lost for r in results]}
    return [
        (
            title,
            *(
                Cell(share_in_words(n, whole), f"{n:,} of {whole:,}") if whole else Cell("not recorded")
                for n, whole in zip(games, wholes, strict=True)
            ),
        )
        for title, games in counts.items()
        if any(games)
    ]


def settings_table(versions: Sequence[Ruleset]) -> str:
    found = differences(*versions)
    return (
        html_table(["Setting", *map(name_of, versions)], [(title, *values) for title, values in found])
        if found
        else ""
    )


def _results_rows(groups: Sequence[Group]) -> list[Sequence[str | Cell]]:
    def won_by_the_table(group: Group) -> Cell:
        games = group.won_together + group.lost
        if not games:
            return Cell("not recorded")
        share = wins_estimate(group.wins_together)
        interval = f", {share.low:.0%} to {share.high:.0%}" if games >= FEWEST_FOR_A_MEAN else ""
        return Cell(
            share_in_words(group.won_together, games), f"{group.won_together:,} of {games:,}{interval}"
        )

    def figure(group: Group, key: str) -> Cell:
        sample = group.results[key]
        return _each_session(group, key, sample.count, amount) or Cell(
            amount(sample.mean),
            f"from {amount(sample.least)} to {amount(sample.most)}, {_counted_in(group, sample.count)}",
        )

    rows: list[Sequence[str | Cell]] = [
        (Cell(*words), *(figure(group, key) for group in groups))
        for key, words in RESULT_WORDS.items()
        if any(group.results[key].count or group.points_with(key) for group in groups)
    ]
    if any(group.is_cooperative for group in groups):
        rows.insert(
            0,
            (
                Cell("Won by the table", "Of the games that all won or all lost."),
                *map(won_by_the_table, groups),
            ),
        )
    return rows


def _each_session(group: Group, key: str, counted: int, words: Callable[[float], str]) -> Cell | None:
    """A few sessions speak for themselves. None means that there are enough for a mean."""
    points = group.points_with(key)
    finished = [words(point[key]) for point in points if point["finished"]]
    unfinished = ", ".join(words(point[key]) for point in points if not point["finished"])
    if counted >= FEWEST_FOR_A_MEAN or counted > len(finished):
        return None
    if finished:
        return Cell(", ".join(finished), f"and unfinished: {unfinished}" if unfinished else "")
    return Cell(unfinished, "unfinished") if unfinished else Cell("not recorded")


def _counted_in(group: Group, counted: int) -> str:
    return f"in {counted:,} games" if group.source == BY_BOTS else f"in {counted:,} of the finished games"


def _games(group: Group) -> Cell:
    apart = {"unfinished": group.unfinished, "finished with no known result": group.unknown_results}
    return Cell(f"{group.games:,}", ", ".join(f"{games:,} {kind}" for kind, games in apart.items() if games))


def groups_table(names: Mapping[str, str], groups: Sequence[Group], figures: Iterable[str]) -> str:
    def figure(group: Group, key: str) -> Cell:
        value = group.figures[key]
        if key == "halfway_leader_won" and value.mean is not None and value.low is None:
            return Cell(f"{value.mean * value.count:.0f} of {value.count}")
        words = FIGURES[key].format if FIGURES[key].share else amount
        if few := _each_session(group, key, value.count, words):
            return few
        remarks = []
        if value.count < group.games:
            remarks.append(_counted_in(group, value.count))
        if value.low is None:
            remarks.append("too few for an interval")
        return Cell(with_interval(key, value), ", ".join(remarks))

    def rating(group: Group, key: str) -> Cell:
        ratings, mean = group.ratings[key]
        return Cell("not rated") if mean is None else Cell(f"{mean:.1f} of 5", count(ratings, "rating"))

    return html_table(
        [
            "",
            *(
                Cell(names[group.version_key], f"{group.source}, {count(group.players, 'player')}")
                for group in groups
            ),
        ],
        [
            ("Games", *map(_games, groups)),
            *_draws_row(groups, [group.with_a_result for group in groups]),
            *_results_rows(groups),
            *(
                (figure_name(key), *(figure(group, key) for group in groups))
                for key in figures
                if key not in TIMED
                or any(group.figures[key].count or group.points_with(key) for group in groups)
            ),
            *(
                (Cell(title, "The players' rating."), *(rating(group, key) for group in groups))
                for key, title in (("fun", "Fun"), ("late_fun", "Late game"))
            ),
        ],
    )


def run_table(run: LabRun, names: Sequence[str], seats: Sequence[str] = ()) -> str:
    """Every figure of a lab run. `seats` names the players of a what-if."""
    results = run.results

    def figure(index: int, key: str) -> Cell:
        result = results[index]
        difference = result.differences.get(key)
        if difference is None or difference.mean is None:
            return Cell(with_interval(key, result.metrics[key]))
        return Cell(
            FIGURES[key].format(result.metrics[key].mean),
            f"{with_interval(key, difference, signed=True)}, {holds_for(result, key)}",
        )

    versions = range(len(results))
    rows: list[Sequence[str | Cell]] = [
        (figure_name(key), *(figure(i, key) for i in versions))
        for key in {key: None for frozen in run.versions for key in figures_of(game_for(thaw(frozen)))}
        if any(r.metrics[key].count for r in results)
    ]
    rows[2:2] = [
        (
            Cell("Wins by seat", "Of the games won, in turn order."),
            *(wins_in_words(r, seats) for r in results),
        ),
        *_draws_row(results, [result.games for result in results]),
        (
            Cell("Games with a late game"),
            *(
                Cell(late_games_in_words(r), f"{r.unfinished} unfinished" if r.unfinished else "")
                for r in results
            ),
        ),
    ]
    return html_table(
        [
            "",
            *(
                Cell(name, "baseline" if not index and len(names) > 1 else "")
                for index, name in enumerate(names)
            ),
        ],
        rows,
    )


def cures_table(run: LabRun, names: Sequence[str]) -> str:
    """Return a table of each finalist's aim, and beside it what a cure could spoil."""
    beside = [*filter(None, [game_for(thaw(run.versions[0])).figures.side_figure])]
    if run.results[0].metrics["late_options"].count:
        beside.insert(0, "late_options")
    aim, cures, searched = aim_of(run.aim), cures_in(run), run.results[0].with_search
    beside = [key for key in beside if key != aim.key]

    def standing(index: int, result: VersionResult) -> str:
        if result.broken_bounds:
            return f"Passed over: {'; '.join(result.broken_bounds)}"
        if index in cures:
            return "Helps, but is still uneven" if aim.is_still_uneven(result) else "A cure"
        return "No clear gain" if index else "baseline"

    def with_search(result: VersionResult) -> Cell:
        if not (found := result.with_search):
            return Cell("", "not tried")
        rounds = FIGURES["rounds"].format(found.rounds.mean)
        return Cell(with_interval("stale_rounds", found.stale_rounds), f"of {rounds} rounds")

    def other(key: str, result: VersionResult) -> Cell:
        if key == SEATS:
            drawn = f"{share_in_words(result.draws, result.games)} of games drawn" if result.draws else ""
            return Cell(wins_in_words(result), drawn)
        rounds = FIGURES[key].format(result.metrics[key].mean)
        return Cell(rounds, f"a late game in {late_games_in_words(result)}")

    others = {"rounds": "Rounds", SEATS: "Wins by seat"}
    searched_header = [Cell("Stale rounds with search", f"{searched.games} games each")] if searched else []
    return html_table(
        [
            "Change",
            aim.label,
            *searched_header,
            *(FIGURES[key].label for key in beside),
            *(label for key, label in others.items() if key != aim.key),
        ],
        [
            (
                Cell(name, standing(index, r)),
                Cell(*aim.with_evidence(r)),
                *([with_search(r)] if searched else []),
                *(with_interval(key, r.metrics[key]) for key in beside),
                *(other(key, r) for key in others if key != aim.key),
            )
            for index, (name, r) in enumerate(zip(names, run.results, strict=True))
        ],
    )
