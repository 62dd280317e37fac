"""A list of cards that was dropped on Files is sent on to Rules."""

from collections.abc import Sequence

import streamlit as st

from engine.games import STARTER_RULESET
from engine.rulesets.sheet_cards import takes_a_sheet
from engine.rulesets.titles import is_a_starting_point
from logs.formats.cards.sheet import lists_cards, surely_lists_cards
from logs.formats.incoming import Found
from logs.formats.opening import Opened
from logs.formats.reading import Reading
from logs.formats.scores.other_tables import A_LIST_OF_CARDS
from logs.formats.scores.played import Scores
from pages.parts.files.uploads import Upload, send_cards_to
from pages.parts.game.chosen import game_so_far
from pages.parts.text import plain


def is_a_card_list(opened: Opened, found: Sequence[Found]) -> bool:
    """Tell whether a file has cards and no games."""
    if not isinstance(opened, list) or any(isinstance(each, Reading) and not each.refusals for each in found):
        return False
    with_play = [each for each in found if isinstance(each, Reading) or each.games]
    if with_play:
        return all(each.draft and surely_lists_cards(each.draft.table) for each in with_play)
    reasons = (each.blank for each in found if isinstance(each, Scores))
    return any(map(lists_cards, opened)) or any(A_LIST_OF_CARDS in reason for reason in reasons)


def offer_it_to_rules(upload: Upload, file_id: str) -> None:
    game = game_so_far()
    with st.container(horizontal=True):
        is_own = (
            game and game.versions and takes_a_sheet(game.latest) and not is_a_starting_point(game.latest)
        )
        if (
            game
            and is_own
            and st.button(plain(f"Make them the cards of {game.name}"), f"own-{file_id}", type="primary")
        ):
            send_cards_to(game.latest.id, upload)
        if st.button(
            "Make a new game of these cards", f"new-{file_id}", type="secondary" if is_own else "primary"
        ):
            send_cards_to(STARTER_RULESET, upload)
