"""Examining one version, or a change to it: six questions, each with a sentence and a chart."""

from collections.abc import Sequence

import streamlit as st

from engine.lab.examination.words import Answer, answers, bot_name, method
from engine.lab.worth.words import change_sentence, field_name
from engine.rulesets import changed, game_for, name_of
from engine.rulesets.card_fields import CARDS, card_numbers, cards_changed
from engine.words import count, to_number
from logs.lab.jobs import run_examination
from logs.lab.results import best_examination, examination_prefix, examinations_of
from pages.figures.examination import examination_charts, phases_chart
from pages.figures.worth import worth_table
from pages.parts.address import database, from_address, in_address, link, set_address
from pages.parts.charts import show_charts
from pages.parts.choices import choose_players
from pages.parts.lab.chosen_run import choose_result
from pages.parts.lab.experiments import baseline_in_address, choose_baseline
from pages.parts.lab.jobs import job_status, start_run
from pages.parts.lab.worth import show_worths
from pages.parts.play.button import play_button
from pages.parts.text import plain, show_refusals
from schema.choices import Examination, Worth
from schema.problems import Refused
from schema.row import Number
from schema.ruleset import Ruleset

TIMES = {15: "15 seconds", 60: "1 minute", 300: "5 minutes", 1200: "20 minutes"}


def examine_a_version() -> None:
    store = database()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        baseline, _ = choose_baseline("Version")
        players, seconds = choose_players(game_for(baseline)), from_address("seconds", TIMES, 60)
        st.selectbox(
            "Time", [*TIMES], format_func=TIMES.__getitem__, width=140, **in_address("seconds", seconds)
        )
        changes = _choose_change(baseline)
        examining = st.button(f"Examine this {'change' if changes else 'version'}", type="primary")
    try:
        rules = changed(baseline, changes)
    except Refused as refused:
        show_refusals(refused, placed=False)
        return
    if examining and (
        started := start_run(
            "Examining",
            lambda workers, run_id: run_examination(workers, store, rules, players, seconds, run_id=run_id),
            examination_prefix(rules),
        )
    ):
        set_address(**baseline_in_address(baseline), run=started)
    is_busy = job_status()
    stored = {found.id: found for found in examinations_of(store, rules)}
    usual = next((found.id for found in stored.values() if found.players == players), next(iter(stored), ""))
    labels = {id_: _label(found) for id_, found in stored.items()}
    if chosen := choose_result(labels, usual, is_busy=is_busy, about=baseline_in_address(baseline)):
        found, before = stored[chosen], list[Worth]()
        if changes:
            st.caption(plain(f"Of {name_of(rules)}."))
            if (old := best_examination(store, baseline, found.players)) and old.players == found.players:
                before = old.worth or []
            for card in cards_changed(baseline, rules):
                st.info(plain(change_sentence(card, found.worth or [], before)))
        else:
            link("compare", "Compare with other versions", rules=rules.id)
        _show(found, before)
        play_button(rules, "examined", found.players)
    elif not (stored or is_busy):
        st.info(
            f"Press Examine this {'change' if changes else 'version'}. Bots find out which cards are too "
            "strong or too weak, whether skill wins, and which seat is favoured. You can leave this page "
            "meanwhile."
        )


def _choose_change(rules: Ruleset) -> dict[str, Number]:
    """Offer the cards' fields, the dials and the settings that are numbers, and return any change to one."""
    numbers = _numbers_of(rules)
    key = from_address("change", numbers, None)
    st.selectbox(
        "With a change to",
        [*numbers],
        None,
        lambda key: numbers[key][0],
        placeholder="Nothing",
        width=240,
        **in_address("change", key, drops=["to", "run"]),
    )
    if key is None:
        return {}
    _, usual = numbers[key]
    if (wanted := to_number(st.query_params.get("to", ""))) is None:
        wanted = usual
    address = in_address("to", float(wanted), lambda value: f"{value:.12g}", drops=["run"])
    st.number_input(f"From {usual:g} to", step=1.0, format="%g", width=140, **address)
    return {} if wanted == usual else {key: wanted}


def _numbers_of(rules: Ruleset) -> dict[str, tuple[str, Number]]:
    """Return each number's name and value, by the key that changes it."""
    settings = rules.settings()
    found = {
        f"{CARDS}{card}.{field}": (f"{card}: {field_name(field)}", value)
        for card, fields in card_numbers(rules).items()
        for field, value in fields.items()
    }
    for dial, value in settings.get("dials", {}).items():
        found[f"dials.{dial}"] = dial.replace("_", " ").capitalize(), value
    for key in settings.keys() - {"min_players", "max_players"}:
        found[key] = rules.title_of(key), settings[key]
    numbers = {key: entry for key, entry in found.items() if type(entry[1]) in (int, float)}
    return dict(sorted(numbers.items(), key=lambda pair: (pair[0] in settings, pair[1][0])))


def _label(found: Examination) -> str:
    parts = [
        count(found.players, "player"),
        ", ".join(map(bot_name, found.line_up)),
        TIMES.get(round(found.allowed), f"{found.allowed:g} seconds"),
        f"{found.at.astimezone():%Y-%m-%d %H:%M:%S}",
    ]
    return " · ".join(filter(None, parts))


def _show(found: Examination, before: Sequence[Worth]) -> None:
    if found.caveat:
        st.warning(plain(found.caveat))
    charts, (worth, *others) = examination_charts(found), answers(found)
    _say(worth)
    show_worths(found, before)
    if found.practised:
        lessons = [f"- {plain(lesson)}" for lesson in found.practised]
        st.markdown("\n".join(["##### What did the self-taught bot learn?", *lessons]), anchors=False)
    for index, answer in enumerate(others):
        if index % 2 == 0:
            columns = st.columns(2, gap="large")
        with columns[index % 2]:
            _say(answer)
            show_charts([charts[answer.key]] if answer.key in charts else [], f"{answer.key}-{found.id}")
    if (phases := phases_chart(found))["data"] and phases != charts["stakes"]:
        with columns[-1]:
            st.markdown("##### What hangs on one choice?", anchors=False)
            show_charts([phases], f"phases-{found.id}")
    for seats in found.seats:
        if seats.problem:
            st.warning(plain(f"With {seats.players} players: {seats.problem}"))
    st.caption(plain(method(found)))
    if found.worth:
        with st.expander("The figures for each card and action"):
            st.html(worth_table(found.worth))


def _say(answer: Answer) -> None:
    st.markdown(f"##### {answer.question}\n{plain(answer.sentence)}", anchors=False)
