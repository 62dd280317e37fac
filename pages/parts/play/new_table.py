"""Starting a game to play: the rules, and who has each seat."""

import os
from collections.abc import Callable, Sequence

import streamlit as st

from engine.lab.experiments.what_if import branch, rows_until, rules_in_force
from engine.play.bots import bot_names
from engine.replay import Replay
from engine.replay.showing import Showing
from engine.rulesets import game_for, thaw
from logs.live.snapshot import Snapshot
from logs.play.starting import Seat, one_person_and_bots, start_play, start_play_on, unnamed
from logs.play.store import load_play, played_among
from logs.sessions.catalog import StoredCatalog, as_named_here
from logs.sessions.queries import list_sessions
from pages.parts.address import database, in_address, link, open_live, step_in_address
from pages.parts.choices import choose_players, choose_rules
from pages.parts.desk import desk
from pages.parts.forms import Form
from pages.parts.game.chosen import chosen_game, page_title
from pages.parts.text import plain, refusals_shown
from pages.server.access import CODE_VARIABLE
from schema.limits import MAX_NAME
from schema.problems import Refused
from schema.ruleset import Ruleset
from schema.session import new_id

HERE, ON_A_PHONE = Seat(""), Seat("", is_on_a_phone=True)
MOST_TO_CONTINUE = 3


def new_table() -> None:
    page_title("Play")
    earlier = open_live(again).current() if (again := st.query_params.get("again")) else None
    if not earlier:
        _games_to_continue()
    last = _seats_of(earlier) if earlier else []
    with st.container(horizontal=True):
        rules = _choose_version("Version", earlier and thaw(as_named_here(database(), earlier.session).rules))
        if not game_for(rules).bots:
            st.info("These rules have no actions to play. Add some on Rules, or record a game on Record.")
            return
        players = choose_players(game_for(rules), len(last))
    usual = one_person_and_bots(rules, players)
    _seats_form(
        Form(f"new-play-{again or 'any'}"),
        rules,
        [*last, *usual[len(last) :]][:players],
        lambda seats, session_id: start_play(database(), rules, seats, session_id),
    )


def play_on(source: Snapshot) -> None:
    page_title("Play on")
    replay, last = source.replay, len(source.replay.steps) - 1
    if not replay.game.bots or last < 1:
        st.info("To play on, choose a session with turns in it, of a game with actions.")
        return
    usual = replay.round_ends()[replay.state.round // 2] if replay.state.over else last
    step = linked if (linked := step_in_address(last)) is not None else usual
    st.slider(
        plain(f"{source.session.details.title}, from step"), 0, last, width=640, **in_address("step", step)
    )
    st.text(Showing.of(replay).sentence(replay.steps[step]))
    first = thaw(as_named_here(database(), source.session).rules)
    rows = rows_until(replay, step)
    rules = _choose_version("Play on under", rules_in_force(first, rows))
    try:
        so_far = branch(first, rows, rules)
    except Refused as refused:
        st.info(plain(refused.reasons))
        return
    if _has_guesses(so_far):
        st.warning(
            "A rule stopped at something that nobody saw, and what it would have done is missing. So the "
            "game would go on from the guesses that the replay marks with a question mark. To correct them "
            "first, enter what was missed under **Fix**, or use **Set the numbers of** on the board."
        )
        link("record", "Correct the session", session=source.session.id)
    _seats_form(
        Form(f"play-on-{source.session.id}"),
        rules,
        one_person_and_bots(rules, len(replay.players)),
        lambda seats, session_id: start_play_on(database(), source, step, rules, seats, session_id),
        replay.players,
    )
    st.caption("This starts a new session. Tiles and cards that the log leaves unknown are dealt to fit it.")


def _has_guesses(replay: Replay) -> bool:
    offers = replay.game.referee.counting_offers(replay.state)
    return any(question.is_a_guess for offer in offers for question in offer.questions)


def _choose_version(label: str, own: Ruleset | None) -> Ruleset:
    catalog = dict(StoredCatalog(database()))
    if not own:
        return choose_rules(label, catalog)
    return choose_rules(label, catalog | {own.id: own}, own.id)


def _games_to_continue() -> None:
    recent = list_sessions(database(), game=chosen_game().keys, archived=False, limit=20)
    played = played_among(database(), [each["id"] for each in recent if each["status"] == "in progress"])
    for session in [each for each in recent if each["id"] in played][:MOST_TO_CONTINUE]:
        words = f"Continue {session['title']}, in round {max(1, session['rounds'] or 0)}"
        link("play", plain(words), session=session["id"])


def _seats_of(earlier: Snapshot) -> list[Seat]:
    if not played_among(database(), [earlier.session.id]):
        return [Seat(name) for name in earlier.replay.players]
    holders, bots = load_play(database(), earlier.session.id).holders, earlier.replay.bots
    return [
        Seat(name, holder.bot if name in bots else "", bool(holder.key))
        for name, holder in zip(earlier.replay.players, holders, strict=False)
    ]


def _in_words(holder: Seat) -> str:
    if holder.bot:
        return f"Bot: {holder.bot}"
    return "Own phone" if holder.is_on_a_phone else "This device"


def _seats_form(
    form: Form,
    rules: Ruleset,
    proposed: Sequence[Seat],
    start: Callable[[list[Seat], str], str],
    formerly: Sequence[str] = (),
) -> None:
    has_links = bool(os.environ.get(CODE_VARIABLE, "").strip())
    people = [HERE, ON_A_PHONE] if has_links else [HERE]
    holders, seats = [*people, *(Seat("", bot) for bot in bot_names(game_for(rules)))], []
    with st.container(border=True, width=640):
        for at, before in enumerate(proposed):
            with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
                label = f"In {formerly[at]}'s seat" if formerly else f"Seat {at + 1}"
                usual = before._replace(name="") if before._replace(name="") in holders else HERE
                holder = form.choice(f"holder-{at}", label, holders, usual, _in_words)
                name = form.text(
                    f"name-{at}",
                    f"Name in seat {at + 1}",
                    "" if before.name == unnamed(at, before.bot) else before.name,
                    placeholder=unnamed(at, holder.bot),
                    max_chars=MAX_NAME,
                    label_visibility="collapsed",
                )
            seats.append(holder._replace(name=name or unnamed(at, holder.bot)))
        if not has_links:
            st.caption("To seat people on their own phones, start Playtrace with `playtrace serve --share`.")
        is_starting = form.button("Start", type="primary")
    with refusals_shown():
        if is_starting:
            # The id is drawn once, so that a double tap starts one session.
            form.lead_to("play", session=start(seats, desk().visit.setdefault("new_id", new_id())))
