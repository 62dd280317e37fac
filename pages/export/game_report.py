"""One HTML file about a whole game, for a publisher. It has no script, fetches nothing, and prints."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby

from engine.lab.examination.words import answers, method
from engine.replay import replay_of
from engine.rulesets import Catalog, rulebook_of
from engine.scene import Paragraph
from engine.words import count
from logs.db.database import Database, Fields
from logs.design.feedback import feedback_of
from logs.design.games import DesignedGame, games_in
from logs.design.last_change import what_it_did
from logs.design.questions import DRAGGING, Question, questions_of
from logs.design.testers import testers_of
from logs.design.testers_names import without_names
from logs.design.versions import History, history_of
from logs.sessions.queries import list_sessions, result_label
from logs.sessions.store import load_session
from pages import web
from pages.figures.feedback import feedback_html
from pages.figures.history import history_chart
from pages.figures.sketch import score_sketch
from pages.figures.tables import Cell, html_table
from schema.ruleset import Ruleset
from schema.session import now

MOST_ROWS = 60
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
Rename = Callable[[str], str]


def game_report(database: Database, game: DesignedGame, *, with_names: bool = True) -> bytes:
    rename: Rename = str if with_names else without_names(database, game)
    history, catalog = history_of(database, game), games_in(database).catalog
    sessions = [
        session
        for session in list_sessions(database, game=game.keys, archived=False)
        if not session["simulated"] and (session["rounds"] or session["outcome"])
    ]
    sessions.sort(key=lambda session: str(session["date"] or ""), reverse=True)
    archived = {session["id"] for session in list_sessions(database, game=game.keys, archived=True)}
    questions = [
        each
        for each in questions_of(database, game)
        if each.kind != DRAGGING and not (each.is_open and each.moment and each.moment.session in archived)
    ]
    sections = (
        ("The versions", history_chart(history, has_links=False, rename=rename)),
        ("How a game goes", _a_game(database, sessions, rename)),
        ("What the players said", feedback_html(feedback_of(database, game), has_links=False, rename=rename)),
        ("What the bots found (simulated)", _examined(history, rename)),
        ("Questions that were settled", _questions([each for each in questions if not each.is_open], rename)),
        ("Still open", _questions([each for each in questions if each.is_open], rename)),
        (f"The rules of {rename(game.latest.id)}", _rules(game.latest, catalog, rename)),
        ("The playtests", _playtests(sessions, rename)),
    )
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}"><title>{escape(game.name)}</title>
<style>{web.styles("report", "tables", "history", "feedback")}</style></head><body>
<h1>{escape(game.name)}</h1><p>{escape(_byline(history, sessions, len(testers_of(database, game))))}</p>
<p><strong>{escape(rename(" ".join(what_it_did(history, advises=False))))}</strong></p>
{"".join(f"<h2>{escape(heading)}</h2>{body}" for heading, body in sections if body)}
<p><small>Made with Playtrace on {now().astimezone():%Y-%m-%d}.</small></p>
</body></html>""".encode(errors="replace")


def _byline(history: History, sessions: list[Fields], testers: int) -> str:
    dates = sorted(session["date"] for session in sessions if session["date"])
    span = (
        ""
        if not dates
        else f", on {dates[0]}"
        if dates[0] == dates[-1]
        else f", from {dates[0]} to {dates[-1]}"
    )
    by = f" by {count(testers, 'tester')}" * bool(testers)
    games, versions = count(len(sessions), "game"), count(len(history.versions), "version")
    return f"A playtest report: {games} of {versions}{by}{span}."


def _a_game(database: Database, sessions: list[Fields], rename: Rename) -> str:
    """The latest that was finished, and not the best one."""
    played = [session for session in sessions if (session["rounds"] or 0) > 1]
    if not (latest := next((s for s in played if s["outcome"]), next(iter(played), None))):
        return ""
    sketch = score_sketch(replay_of(load_session(database, latest["id"])), rename)
    which = "finished game" if latest["outcome"] else "game"
    return sketch and f"<p>The latest {which}, under {escape(rename(latest['rules_name']))}.</p>{sketch}"


def _examined(history: History, rename: Rename) -> str:
    version = next((each for each in reversed(history.versions) if each.examination), None)
    if not version or not (found := version.examination):
        return ""
    table = html_table((), [(answer.question, answer.sentence) for answer in answers(found)])
    about = f"Of {rename(version.name)}. {method(found)} {rename(found.caveat)}"
    return f"{table}<p><small>{escape(about)}</small></p>"


def _questions(questions: list[Question], rename: Rename) -> str:
    rows = [
        (
            Cell(each.kind.capitalize(), rename(each.moment.rules) if each.moment else ""),
            Cell(rename(each.text), "" if each.is_open else rename(each.outcome)),
        )
        for each in questions
    ]
    return _at_most(rows, (), len(rows))


def _playtests(sessions: list[Fields], rename: Rename) -> str:
    rows = [
        (
            Cell(str(session["date"] or "No date"), rename(session["rules_name"])),
            rename(", ".join(session["players"])),
            Cell(
                rename(result_label(session)), count(session["rounds"], "round") if session["rounds"] else ""
            ),
        )
        for session in sessions[:MOST_ROWS]
    ]
    return _at_most(rows, ("Date", "Players", "Result"), len(sessions))


def _at_most(rows: Sequence[Sequence[str | Cell]], header: Sequence[str], total: int) -> str:
    more = total - MOST_ROWS
    return (
        html_table(header, rows[:MOST_ROWS]) + f"<p>And {more:,} earlier ones.</p>" * (more > 0)
        if rows
        else ""
    )


def _rules(rules: Ruleset, catalog: Catalog, rename: Rename) -> str:
    book = [
        *rulebook_of(rules, catalog),
        *[Paragraph("House rules", rules.house_rules)] * bool(rules.house_rules),
    ]

    def item(paragraph: Paragraph) -> str:
        code = f"<pre>{escape(paragraph.code)}</pre>" * bool(paragraph.code)
        text = rename(paragraph.text) if paragraph.section == "House rules" else paragraph.text
        return f"<li>{escape(text)}{' <i>(assumed)</i>' * (paragraph.source == 'assumed')}{code}</li>"

    return "".join(
        f"<h3>{escape(section)}</h3><ul>{''.join(map(item, paragraphs))}</ul>"
        for section, paragraphs in groupby(book, lambda paragraph: paragraph.section)
    )
