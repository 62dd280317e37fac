"""One HTML file with everything about a session. It opens offline and fetches nothing."""

import json
from collections.abc import Mapping
from html import escape

from plotly.offline import get_plotlyjs

from engine.lab.examination.words import answers, method
from engine.measures.metrics import measure_replay
from engine.measures.synopsis import synopsis
from engine.replay import Replay
from logs.formats.exporting import byline
from pages import web
from pages.figures.examination import examination_charts
from pages.figures.session import session_charts
from pages.figures.session_tables import (
    details_table,
    figures_table,
    ratings_table,
    remarks_table,
    result_table,
)
from pages.web.views import replay_view
from schema.choices import Examination, SessionStakes
from schema.lab import WinChances
from schema.session import Session

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"


def report(
    session: Session,
    replay: Replay,
    chances: WinChances | None = None,
    stakes: SessionStakes | None = None,
    examination: Examination | None = None,
    photos: Mapping[str, str] | None = None,
) -> bytes:
    measures = measure_replay(replay)
    figures = session_charts(replay, measures)
    examined = examination_charts(examination) if examination else {}
    view = replay_view(session, replay, chances, stakes, live=False, photos=photos)
    # With no "<" in it, nothing in the data can close its script element.
    data = json.dumps({"replay": view, "figures": figures, "examined": examined}).replace("<", "\\u003c")
    title, goal = escape(session.details.title or session.id), session.details.goal
    sections = (
        (
            "Result",
            result_table(replay) * (replay.state.over or replay.ended) + details_table(session.details),
        ),
        ("Replay", '<div id="replay" class="playtrace"></div>'),
        (
            "Round by round" if measures.rounds else "Scores",
            figures and '<div id="charts" class="charts"></div>',
        ),
        ("Do the choices matter under these rules? (simulated)", examination and _examined(examination)),
        ("Findings and notes", remarks_table(replay)),
        ("Ratings", ratings_table(replay)),
        (
            "Figures",
            f"<p>A milestone is {escape(replay.game.milestone_words)}.</p>{figures_table(replay, measures)}",
        ),
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><title>{title}</title>
<style>{web.styles("report", "tables", *web.COMPONENT_STYLES)}</style></head><body>
<h1>{title}</h1><p>{escape(byline(session, replay))}</p>{f"<p>Goal: {escape(goal)}</p>" if goal else ""}
<p><strong>{escape(" ".join(synopsis(replay, measures)))}</strong></p>
{"".join(f"<h2>{heading}</h2>{body}" for heading, body in sections if body)}
<script id="data" type="application/json">{data}</script>
<script>{get_plotlyjs()}</script>
<script type="module">{web.script("player/report.js")}</script>
</body></html>""".encode()


def _examined(found: Examination) -> str:
    parts = "".join(
        f'<div id="examined-{answer.key}"><h3>{answer.question}</h3><p>{escape(answer.sentence)}</p></div>'
        for answer in answers(found)
    )
    return f'<div class="charts">{parts}</div><p>{escape(f"{method(found)} {found.caveat}")}</p>'
