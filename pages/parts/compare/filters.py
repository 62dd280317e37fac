"""Which games the Compare page looks at."""

from collections import Counter
from collections.abc import Collection

import streamlit as st

from engine.rulesets import look_up, name_of
from engine.words import count
from logs.db.database import Database
from logs.design.games import holds_old_scores_only
from logs.design.testers_plays import BANDS
from logs.sessions.catalog import StoredCatalog
from logs.sessions.queries import (
    BY_BOTS,
    RECORDED,
    SOURCES,
    WITH_BOTS,
    Filters,
    changed_sessions,
    details_among,
    played_versions,
    recorded_versions,
    undated_sessions,
)
from pages.parts.address import date_input, from_address, in_address, set_address
from pages.parts.compare.experience import HOW_A_TABLE_COUNTS, by_experience, chosen_band
from pages.parts.game.chosen import all_games, choose_game, chosen_game, page_title
from pages.parts.text import plain
from schema.limits import MAX_PLAYERS
from schema.ruleset import Ruleset

SHOWN_AT_FIRST = 4
# As the address has them.
_SOURCE_NAMES = dict(zip(SOURCES, ("recorded", "with-bots", "simulated", "opened"), strict=True))


def choose_versions(database: Database) -> tuple[Filters, dict[str, Ruleset], dict[str, str]]:
    """Gives the filters, and the chosen versions and their names by key."""
    catalog, played = StoredCatalog(database), played_versions(database)
    known = _known_versions(played, catalog)
    wanted = _linked(known, catalog)
    known[first := wanted.version_key()] = wanted
    games = all_games()
    game = games.of_rules(wanted) if st.query_params.keys() & {"rules", "versions"} else None
    choose_game(game := game or chosen_game())
    page_title("Compare")
    plain_names = {print_: name_of(rules) for print_, rules in known.items()}
    taken = Counter(plain_names.values())
    names = {
        p: name if taken[name] == 1 else f"{name} ({p.split('-')[-1][:4]})" for p, name in plain_names.items()
    }
    # A link may name versions of two games, such as an example and what was made from it.
    kin = [print_ for print_, rules in known.items() if rules.game == wanted.game]
    saved = [rules.version_key() for rules in game.versions.values()]
    options = [print_ for print_ in kin if print_ in (*saved, first) or games.of_rules(known[print_]) is game]
    options = [*dict.fromkeys([*(print_ for print_ in saved if print_ in options), *options])]
    options.sort(key=lambda print_: not holds_old_scores_only(known[print_]))  # as on the game's page
    family = [print_ for print_ in options if catalog.get(known[print_].id) == known[print_]]
    recorded = recorded_versions(database)
    # The newest come last, and so do those that people played, and before them those that bots did.
    ranked = sorted(
        (print_ for print_ in options if print_ in family or print_ in recorded or print_ == first),
        key=lambda print_: (print_ in recorded, print_ in played),
    )
    linked = first if "rules" in st.query_params else None
    shown = [print_ for print_ in options if print_ in ranked[-SHOWN_AT_FIRST:] or print_ == linked]
    if (listed := st.query_params.get("versions")) is not None:
        shown = [*dict.fromkeys(key for name in listed.split(",") for key in _meant(name, kin))]
        options = [*dict.fromkeys([*options, *shown])]

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.multiselect(
            "Versions",
            options,
            format_func=names.__getitem__,
            width=560,
            **in_address("versions", shown, ",".join),
        )
        with st.popover("Filters"):
            filters = by_experience(database, _filters(shown, details_among(database, shown)))
    if narrowed := _in_words(filters):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(narrowed, width="content")
            if (filters.since or filters.until) and (undated := undated_sessions(database, filters)):
                _offer_left_out(undated, "with no date", "undated", included=filters.undated)
    if changed := changed_sessions(database, filters):
        with st.container(horizontal=True, vertical_alignment="center"):
            which = "changed in mid-game or played on from a replay"
            _offer_left_out(changed, which, "changed", included=filters.changed)
    return filters, {print_: known[print_] for print_ in shown}, names


def _known_versions(played: dict[str, Ruleset], catalog: StoredCatalog) -> dict[str, Ruleset]:
    """Saved versions first, under their saved names; then the lab's unsaved variants."""
    saved: dict[str, Ruleset] = {}
    for rules in catalog.values():
        print_ = rules.version_key()
        # Of several names for one version, the one that it was played under.
        if print_ not in saved or (
            print_ in played and played[print_].id == rules.id and not rules.is_variant
        ):
            saved[print_] = rules
    return {print_: saved[print_] for print_ in [*played, *saved] if print_ in saved} | {
        print_: rules for print_, rules in played.items() if print_ not in saved
    }


def _meant(key: str, known: Collection[str]) -> list[str]:
    """A key from before house rules made versions of their own stands for all that share it."""
    return [key] if key in known else [other for other in known if other.partition("-")[0] == key]


def _linked(known: dict[str, Ruleset], catalog: StoredCatalog) -> Ruleset:
    """A link names a version by its name or by its key."""
    if not (name := st.query_params.get("rules")):
        listed = _meant(st.query_params.get("versions", "").partition(",")[0], known)
        return known[listed[0]] if listed else chosen_game().latest
    if name not in catalog and (keys := _meant(name, known)):
        return known[keys[0]]
    return look_up(name, {**known, **{rules.id: rules for rules in known.values()}, **catalog})


def _filters(versions: list[str], details: list[str]) -> Filters:
    listed = st.query_params.get("games")
    sources = (
        [RECORDED, WITH_BOTS, BY_BOTS]
        if listed is None
        else [s for s in SOURCES if _SOURCE_NAMES[s] in listed.split(",")]
    )
    st.pills(
        "Games",
        SOURCES,
        selection_mode="multi",
        format_func=str.capitalize,
        **in_address("games", sources, lambda chosen: ",".join(map(_SOURCE_NAMES.__getitem__, chosen))),
    )
    counts = range(1, MAX_PLAYERS + 1)
    players = from_address("players", counts, None)
    st.selectbox("Players", counts, None, placeholder="Any number", **in_address("players", players))
    since, until = date_input("From"), date_input("Until")
    detail = st.query_params.get("detail", "")
    if details or detail:
        options = [*dict.fromkeys([*details, *filter(None, [detail])])]
        st.selectbox(
            "With the detail", options, None, placeholder="Any", **in_address("detail", detail or None)
        )
    undated, changed = "undated" in st.query_params, "changed" in st.query_params
    return Filters(versions, sources, players, since, until, undated, detail, changed=changed)


def _in_words(filters: Filters) -> str:
    """The filters are behind a button, where they would narrow the figures unseen."""
    only_for_people = [
        filters.detail and f"with “{plain(filters.detail)}”",
        filters.since and f"from {filters.since}",
        filters.until and f"until {filters.until}",
        (band := chosen_band()) and f"at the table's {BANDS[band].label.lower()}",
    ]
    parts = [filters.players and f"with {count(filters.players, 'player')}", *only_for_people]
    how = f" {HOW_A_TABLE_COUNTS}" if band else ""
    if any(only_for_people) and BY_BOTS in filters.sources:
        how += (
            " Of these filters, only the number of players applies to simulated games."
            if filters.players
            else " Simulated games are all shown."
        )
    return f"Only games {' '.join(map(str, filter(None, parts)))}.{how}" if any(parts) else ""


def _offer_left_out(sessions: int, which: str, name: str, *, included: bool) -> None:
    have = f"{count(sessions, 'session')} {which} {'is' if sessions == 1 else 'are'}"
    st.caption(f"{have} {'included' if included else 'left out'}.", width="content")
    st.button(
        "Leave out" if included else "Include",
        type="tertiary",
        key=f"include-{name}",
        on_click=lambda: set_address(**{name: None if included else "yes"}),
    )
