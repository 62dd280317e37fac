"""Who has played the game, and how often."""

from itertools import islice
from urllib.parse import urlencode

import streamlit as st

from engine.words import count, listing
from logs.design.games import DesignedGame
from logs.design.testers import Person, Tester, merge_testers, part_testers, testers_of
from logs.design.testers_names import likely_pairs
from pages.figures.tables import Cell, html_table
from pages.parts.address import database, link
from pages.parts.forms import Form
from pages.parts.text import plain, show_refusals
from schema.problems import Refused

MOST_SUGGESTED, LISTED_AT_FIRST = 3, 200


def show_testers(game: DesignedGame) -> None:
    if not (testers := testers_of(database(), game)):
        st.info("Nobody has played this under their own name yet. Names such as P1 and Me don't count.")
        return
    listed = testers if "all" in st.query_params else testers[:LISTED_AT_FIRST]
    st.html(html_table(("Tester", "Plays", "Wins", "Played"), [_row(game, tester) for tester in listed]))
    with st.container(horizontal=True):
        link("compare", "Compare first plays with later ones", game=game.name, fun="by-plays")
        if len(listed) < len(testers):
            link("game", f"Show all {count(len(testers), 'tester')}", view="testers", all="yes")
    with st.expander("One person under two names", key="testers-merging"):
        try:
            _merging(testers)
        except Refused as refused:
            show_refusals(refused)


def _row(game: DesignedGame, tester: Tester) -> tuple[str | Cell, ...]:
    person = tester.person
    sessions = f"/sessions?{urlencode({'game': game.name, 'player': person.name})}"
    return (
        Cell(person.name, f"also {listing(person.merged)}" if person.merged else "", sessions),
        f"{tester.plays:,}",
        f"{tester.wins:,}",
        Cell(str(tester.first or "No date"), f"to {tester.last}" if tester.last != tester.first else ""),
    )


def _merging(testers: list[Tester]) -> None:
    form, people = Form("testers"), {tester.person.key: tester.person for tester in testers}

    def offer(words: str, label: str, name: str) -> bool:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(words), width="content")
            return form.button(label, name)

    def merge(other: Person, kept: Person) -> None:
        merge_testers(database(), other, kept)
        form.clear()

    for other, kept in ((a.person, b.person) for a, b in islice(likely_pairs(testers), MOST_SUGGESTED)):
        if offer(f"Is {other.name} the same as {kept.name}?", "Yes, merge", f"{other.key} {kept.key}"):
            merge(other, kept)
    names = {key: people[key].name for key in sorted(people)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        one, two = (form.open_choice(label, label, names, width=200) for label in ("Name", "Is the same as"))
        if form.button("Merge"):
            if one not in people or two not in people:
                raise Refused("Choose two names.")
            merge(people[one], people[two])
    for person in people.values():
        if person.merged and offer(
            f"{person.name} is also {listing(person.merged)}.", "Part them", person.key
        ):
            part_testers(database(), person)
            form.clear()
    st.caption("A merge holds in all your games, and changes no session.")
