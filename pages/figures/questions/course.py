"""How a game goes and when it is settled: lines by round for a few games, and bands for many."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from engine.contract.figures import BY_STALENESS
from engine.contract.state import LOST, NOBODY, WON
from engine.measures.metrics import amount, has_leaders, lead_key
from engine.measures.overview import EVERYBODY, GAP, OTHERS, WINNERS, Evening, Middle, Overview
from engine.words import count, listing
from pages.figures.colours import (
    DRAGGING,
    LATE_SHADE,
    NEUTRAL,
    OTHERS_COLOUR,
    SIMULATED,
    STALE_STRIP,
    TABLE,
    faint,
)
from pages.figures.plots import STRIP, Area, Lines, Point, Series, Shade, lines_on_one_scale
from pages.figures.questions.answers import (
    Answer,
    Panel,
    charted_in_words,
    games_in_words,
    rounds_in_words,
    said_of_each,
    so_many_games,
    source_in_words,
    span_in_words,
)

MOST_POINTS = 150  # on a line
_WHY_A_LINE_STOPS = "A line stops where its number rests on something that nobody saw"


def track_label(panel: Panel, key: str) -> str:
    tracks = (*panel.game.tracks, *panel.game.table_tracks)
    return next((panel.shown(track.label, "Track") for track in tracks if track.key == key), "")


def how_it_goes(panels: Sequence[Panel], track: str) -> Answer:
    plots = [_track_plot(panel, track) for panel in panels]
    top = max((point.value for plot in plots for point in plot.points), default=0)
    bottom = min([0, *(point.value for plot in plots for point in plot.points)])
    plots = [
        plot._replace(series=[*plot.series, _dragging(panel.sessions, top, (top - bottom or 1) / 20)])
        if panel.sessions and plot.points
        else plot
        for panel, plot in zip(panels, plots, strict=True)
    ]
    notes = [_about_bands(panels)] if any(plot.areas for plot in plots) else []
    if any(panel.overviews[0].charted > 1 for panel in panels):
        notes.append("The shading is deeper where more of the games were late or stale.")
    if any(_has_holes(line["points"]) for evening in _evenings(panels) for line in evening.course["lines"]):
        notes.append(f"{_WHY_A_LINE_STOPS}, and begins when its player joins.")
    return Answer(
        "How does it go?", said_of_each(panels, _length), lines_on_one_scale(plots), " ".join(notes)
    )


def _evenings(panels: Sequence[Panel]) -> list[Evening]:
    return [evening for panel in panels if panel.sessions for evening in panel.sessions.evenings]


def _has_holes(by_round: Sequence[float | None]) -> bool:
    return None in by_round[1:]


def _about_bands(panels: Sequence[Panel]) -> str:
    banded = (each for panel in panels for each in panel.overviews if each.bands)
    games = listing(dict.fromkeys(map(charted_in_words, banded)))
    return f"The bands are of {games}. Each holds the middle eight in ten, with a line for the median."


def _length(panel: Panel, overview: Overview) -> str:
    spans, figures = overview.spans, panel.game.figures
    if not (rounds := spans.get("rounds")):
        return _scores(overview) or (
            f"{games_in_words(overview, overview.charted)} stopped before the end" if overview.charted else ""
        )
    if "rounds" in figures.fixed:
        said = _scores(overview)
    else:
        said = f"{_finished(overview, rounds.games, 'rounds')} took {rounds_in_words(rounds)}"
    if said and figures.headline == BY_STALENESS:
        stale = spans["stale_rounds"]
        return (
            f"{said}, with {rounds_in_words(stale).replace('round', 'stale round')}"
            if stale.most
            else f"{said}, none of them stale"
        )
    is_an_aside = overview is panel.bots and panel.sessions
    if said and not is_an_aside and (freeze := spans.get("longest_freeze")) and freeze.median > 1:
        return f"{said}, and the score stood still for {rounds_in_words(freeze)} at a stretch"
    return said


def _finished(overview: Overview, games: int, known: str) -> str:
    """Name the games that a sentence is about, which may be fewer than the chart shows."""
    said = games_in_words(overview, games)
    if games < overview.finished:
        return f"the {said} whose {known} are known"
    return f"the {said.replace(' ', ' finished ', 1) if games < overview.games else said}"


def _scores(overview: Overview) -> str:
    if not (score := overview.spans.get("winning_score")):
        return ""
    margin = overview.spans.get("margin")
    by = f" and a margin of {span_in_words(margin)}" if margin else ""
    return f"{_finished(overview, score.games, 'scores')} had a winning score of {span_in_words(score)}{by}"


def _track_plot(panel: Panel, track: str) -> Lines:
    unit, series, areas = track_label(panel, track), list[Series](), list[Area]()
    is_the_tables = any(each.key == track for each in panel.game.table_tracks)
    names = (
        {WINNERS: "Games won", OTHERS: "Games lost"}
        if is_the_tables
        else {WINNERS: "Winners", OTHERS: "Others"}
    )
    sessions, bots, main = panel.sessions, panel.bots, panel.overviews[0]
    if sessions and bots and sessions.charted:
        areas += _areas("Simulated games", SIMULATED, _beside(sessions, bots.bands.get(EVERYBODY, {})))
        middle = _beside(sessions, bots.bands.get(WINNERS, {}))
        series.append(_median(f"{names[WINNERS]}, simulated", SIMULATED, middle)._replace(style="dash"))
    elif bots:
        main = bots
    if main.evenings:
        lines = _track_lines(main.evenings)
        series += [
            Series("Drawn, unfinished or unsure", NEUTRAL, lines[EVERYBODY], "dot", 1.5),
            Series(names[OTHERS], OTHERS_COLOUR, lines[OTHERS], width=1.2),
            Series(names[WINNERS], TABLE, lines[WINNERS], width=2.5),
        ]
    else:
        sides = {OTHERS: OTHERS_COLOUR, WINNERS: SIMULATED if main is bots else TABLE}
        for side in [side for side in sides if side in main.bands] or [EVERYBODY]:
            colour, band = sides.get(side, NEUTRAL), main.bands.get(side, {})
            areas += _areas("", colour, band)
            series.append(_median(f"{names.get(side, 'Everybody')}, {source_in_words(main)}", colour, band))
    shades = [
        Shade("Late game", LATE_SHADE, main.late),
        Shade("Stale rounds", STALE_STRIP, main.stale, STRIP),
    ]
    return Lines(panel.title(f"{unit} after each round"), unit, series, areas, shades)


def _track_lines(evenings: Sequence[Evening]) -> dict[str, list[list[Point]]]:
    found: dict[str, list[list[Point]]] = {WINNERS: [], OTHERS: [], EVERYBODY: []}
    for evening in evenings:
        for line in evening.course["lines"]:
            seat, side = line["seat"], OTHERS if evening.outcome in (WON, LOST) else EVERYBODY
            if evening.outcome == WON and (seat == NOBODY or seat in evening.winners):
                side = WINNERS
            whose = "the table has" if seat == NOBODY else f"{evening.players[seat]} has"
            found[side] += _stretches(evening, line["points"], [whose] * len(line["points"]))
    return found


def _stretches(evening: Evening, values: Sequence[float | None], words: Sequence[str]) -> list[list[Point]]:
    """Return a line, broken wherever its value is unknown. Each point leads to the end of its round."""
    every, stretches = math.ceil(len(values) / MOST_POINTS), [list[Point]()]
    for number, value in enumerate(values):
        if value is None:
            stretches.append([])
        elif number % every == 0 or number == len(values) - 1:
            when = f"{evening.title}, round {number}" if evening.title else f"Round {number}"
            moment = evening.course["ends"][number], evening.session
            stretches[-1].append(Point(number, value, f"{when}: {words[number]} {amount(value)}", moment))
    return [stretch for stretch in stretches if stretch]


def _beside(sessions: Overview, band: Mapping[int, Middle]) -> dict[int, Middle]:
    """Cut a band of the bots' where it would squeeze the sessions into a corner."""
    return {number: middle for number, middle in band.items() if number <= max(10, 2 * len(sessions.late))}


def _areas(name: str, colour: str, band: Mapping[int, Middle]) -> list[Area]:
    bounds = {number: (middle.low, middle.high) for number, middle in band.items()}
    return [Area(name, faint(colour), bounds)] if band else []


def _median(name: str, colour: str, band: Mapping[int, Middle]) -> Series:
    line = [
        Point(number, median, f"Round {number}: {amount(median)}, mostly {amount(low)} to {amount(high)}")
        for number, (low, median, high) in band.items()
    ]
    return Series(name, colour, [line])


def _dragging(sessions: Overview, top: float, apart: float) -> Series:
    levels, flags = Counter[int](), []
    for number, step, session in sessions.dragging:
        levels[number] += 1
        height = top + apart * min(levels[number], 6)
        flags.append(Point(number, height, f"Round {number}: This is dragging", (step, session)))
    return Series("This is dragging", DRAGGING, [flags], "flags", 11)


def when_it_is_settled(panels: Sequence[Panel]) -> Answer:
    panels = [
        panel
        for panel in panels
        if has_leaders(panel.game) and not all(overview.together for overview in panel.overviews)
    ]
    notes = []
    if any(overview.games > 1 for panel in panels for overview in panel.overviews):
        notes.append("A game counts toward the halfway leader's wins only if it had one, and one winner.")
    if any(_has_holes(evening.course["gaps"]) for evening in _evenings(panels)):
        notes.append(f"{_WHY_A_LINE_STOPS}, or where the leader has no rival left.")
    return Answer(
        "When is it settled?",
        said_of_each(panels, _halfway),
        lines_on_one_scale([*map(_gap_plot, panels)]),
        " ".join(notes),
    )


def _halfway(panel: Panel, overview: Overview) -> str:
    if panel.is_one_session:
        return _halfway_in(overview.evenings[0])
    led, settled = overview.spans.get("halfway_leader_won"), overview.spans.get("settled_share")
    if led:
        said = f"the halfway leader won {so_many_games(overview, led.total, led.games)}"
    else:
        said = f"nobody led halfway through {games_in_words(overview, settled.games)}" if settled else ""
    if not settled or (overview is panel.bots and panel.sessions):
        return said
    share = span_in_words(settled, "{:.0%}".format)
    return f"{said}, and {share} of the rounds came after the winner took the lead for good"


def _halfway_in(evening: Evening) -> str:
    leaders = evening.course["leaders"]
    halfway = (len(leaders) - 1) // 2
    if evening.outcome != WON or not halfway or leaders[halfway] == NOBODY:
        return _widest(evening.course["gaps"])
    end = "and won" if leaders[halfway] in evening.winners else "but did not win"
    return f"{evening.players[leaders[halfway]]} led halfway through, after round {halfway}, {end}"


def _widest(gaps: Sequence[float | None]) -> str:
    if unknown := [number for number, gap in enumerate(gaps) if number and gap is None]:
        return f"the gap is not known in {count(len(unknown), 'round')}, first in round {unknown[0]}"
    widest = max(filter(None, gaps), default=0)
    return f"the gap was widest after round {gaps.index(widest)}, at {amount(widest)}" if widest else ""


def _gap_plot(panel: Panel) -> Lines:
    series, areas, sessions, bots = list[Series](), list[Area](), panel.sessions, panel.bots
    if bots:
        band = bots.bands.get(GAP, {})
        band = _beside(sessions, band) if sessions and sessions.charted else band
        areas += _areas("", SIMULATED, band)
        series.append(_median("Simulated games", SIMULATED, band)._replace(style="dash"))
    if sessions and sessions.evenings:
        series += _gap_series(sessions.evenings)
    elif sessions:
        areas += _areas("", TABLE, sessions.bands.get(GAP, {}))
        series.append(
            _median(f"{source_in_words(sessions).capitalize()} games", TABLE, sessions.bands.get(GAP, {}))
        )
    unit = track_label(panel, lead_key(panel.game))
    return Lines(panel.title("Gap between first and second"), unit, series, areas)


def _gap_series(evenings: Sequence[Evening]) -> list[Series]:
    """Return each game's gaps, in the winners' colour from the round in which its winner led for good."""
    open_lines, settled_lines = list[list[Point]](), list[list[Point]]()
    for evening in evenings:
        leaders = evening.course["leaders"]
        who_leads = [
            "the gap is" if seat == NOBODY else f"{evening.players[seat]} leads by" for seat in leaders
        ]
        since = len(leaders)
        while evening.outcome == WON and since > 1 and [leaders[since - 1]] == [*evening.winners]:
            since -= 1
        for line in _stretches(evening, evening.course["gaps"], who_leads):
            open_lines.append([point for point in line if point.round <= since])
            settled_lines.append([point for point in line if point.round >= since])
    return [
        Series("Still open", OTHERS_COLOUR, open_lines, width=1.5),
        Series("Winner ahead for good", TABLE, settled_lines, width=2.5),
    ]
