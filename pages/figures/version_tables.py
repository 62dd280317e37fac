"""Tables of many games, by version of the rules."""

from collections.abc import Mapping, Sequence

from engine.lab.statistics import holds_for, with_interval
from engine.metrics import FIGURES
from engine.rulesets import differences
from engine.words import listing
from logs.queries import Group
from pages.figures.tables import Cell, figure_name, html_table
from schema.lab import LabRun
from schema.ruleset import Ruleset


def settings_table(versions: Sequence[Ruleset]) -> str:
    found = differences(*versions)
    return (
        html_table(
            ["Setting", *(rules.id for rules in versions)], [(title, *values) for title, values in found]
        )
        if found
        else ""
    )


def groups_table(names: Mapping[str, str], groups: Sequence[Group]) -> str:
    def figure(group: Group, key: str) -> Cell:
        value = group.figures[key]
        if value.mean is None:
            return Cell("not recorded")
        if value.low is not None:
            return Cell(
                with_interval(key, value), f"in {value.count:,} games" if value.count < group.games else ""
            )
        # Too few for a trend, so each session speaks for itself.
        singles = [point[key] for point in reversed(group.points) if point[key] is not None]
        return Cell(", ".join(map(FIGURES[key].format, singles or [value.mean])))

    def rating(group: Group, key: str) -> Cell:
        count, mean = group.ratings[key]
        return (
            Cell("not rated")
            if mean is None
            else Cell(f"{mean:.1f} of 5", f"{count} ratings" if count > 1 else "1 rating")
        )

    return html_table(
        [
            "",
            *(
                Cell(names[group.rules_key], f"{group.source}, {listing(group.player_counts, 'or')} players")
                for group in groups
            ),
        ],
        [
            (
                "Games",
                *(
                    Cell(f"{group.games:,}", f"{group.unfinished:,} unfinished" if group.unfinished else "")
                    for group in groups
                ),
            ),
            *((figure_name(key), *(figure(group, key) for group in groups)) for key in FIGURES),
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

    def wins(index: int) -> str:
        return ", ".join(
            f"{name} {share:.0%}".strip()
            for name, share in zip(seats or [""] * run.players, results[index].seat_wins, strict=True)
        )

    versions = range(len(results))
    rows: list[Sequence[str | Cell]] = [
        (figure_name(key), *(figure(i, key) for i in versions))
        for key in FIGURES
        if any(r.metrics[key].count for r in results)
    ]
    rows[2:2] = [
        (Cell("Wins by seat", "In turn order."), *map(wins, versions)),
        (
            Cell("Games with a late game"),
            *(
                Cell(f"{r.late_games:.0%}", f"{r.unfinished} unfinished" if r.unfinished else "")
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
    """The headline, and beside it what a cure could spoil."""
    return html_table(
        ["Change", "Stale rounds", "Rounds", "Games with a late game", "Bare fights", "Wins by seat"],
        [
            (
                Cell(
                    name,
                    "baseline"
                    if not index
                    else f"Out of bounds: {'; '.join(r.broken_bounds)}"
                    if r.broken_bounds
                    else "",
                ),
                Cell(
                    with_interval("stale_rounds", r.metrics["stale_rounds"]),
                    holds_for(r, "stale_rounds") if index else "",
                ),
                FIGURES["rounds"].format(r.metrics["rounds"].mean),
                f"{r.late_games:.0%}",
                with_interval("bare_fight_share", r.metrics["bare_fight_share"]),
                ", ".join(f"{share:.0%}" for share in r.seat_wins),
            )
            for index, (name, r) in enumerate(zip(names, run.results, strict=True))
        ],
    )
