"""One HTML file with everything about a session. It opens offline and fetches nothing."""

from collections.abc import Mapping

from plotly.offline import get_plotlyjs

from engine.lab.examination.words import answers, method
from engine.measures.metrics import measure_replay
from engine.measures.synopsis import synopsis
from engine.replay import Replay
from logs.formats.exporting import byline
from pages import web
from pages.figures.examination import examination_charts
from pages.figures.plots import for_plotly
from pages.figures.questions.asking import answers_about_one
from pages.figures.session import session_charts
from pages.figures.session_tables import (
    details_table,
    figures_table,
    ratings_table,
    remarks_table,
    result_table,
)
from pages.templates import render
from pages.web.views import replay_view
from schema.choices import Examination, SessionStakes
from schema.lab import WinChances
from schema.session import Session


def report(
    session: Session,
    replay: Replay,
    chances: WinChances | None = None,
    stakes: SessionStakes | None = None,
    examination: Examination | None = None,
    photos: Mapping[str, str] | None = None,
) -> bytes:
    measures = measure_replay(replay)
    answered = answers_about_one(session, replay, measures).values()
    data = {
        "replay": replay_view(session, replay, chances, stakes, live=False, photos=photos),
        "figures": [
            *session_charts(replay, measures),
            *(for_plotly(plot) for answer in answered for plot in answer.plots),
        ],
        "examined": examination_charts(examination) if examination else {},
    }
    return render(
        "reports/session",
        title=session.details.title or session.id,
        byline=byline(session, replay),
        goal=session.details.goal,
        synopsis=synopsis(replay, measures),
        result=result_table(replay) if replay.state.over or replay.ended else "",
        details=details_table(session.details),
        has_rounds=bool(measures.rounds),
        bots_answers=answers(examination) if examination else [],
        bots_method=f"{method(examination)} {examination.caveat}" if examination else "",
        remarks=remarks_table(replay),
        ratings=ratings_table(replay),
        milestone=replay.game.figures.milestone_words,
        figures=figures_table(replay, measures),
        data=data,
        styles=web.styles("report", "tables", *web.COMPONENT_STYLES),
        plotly=get_plotlyjs(),
        script=web.script("player/report.js"),
    ).encode()
