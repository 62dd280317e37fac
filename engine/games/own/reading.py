"""The rows of an own game."""

import math
from collections.abc import Mapping
from random import Random

from engine.contract.actions import Action
from engine.contract.cells import Cells
from engine.contract.counting import PLACE
from engine.contract.referee import Deed
from engine.contract.state import NOBODY
from engine.contract.story import Shown, ShownInSecret, secret
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.language import wording
from engine.language.compile.rules import PLAY, Move
from engine.language.parts.values import PLAYERS, Card, Unsure
from engine.language.record import gaps
from engine.language.record.rows import (
    PHRASE,
    SUPPOSE,
    cells_of,
    facts_in_words,
    move_actions,
    secret_cells,
    trigger_actions,
)
from engine.language.run.answers import Written
from engine.language.run.careful_cards import CarefulLibrary
from engine.words import count, fold, quote, shorten, suggest


def card_entry(card: str) -> str:
    """Return a card's name in the ledger, which differs from that of any action."""
    return f"{card} "


def actions_of(agenda: OwnAgenda) -> dict[str, Action]:
    rules, found = agenda.rules, move_actions(agenda.program)
    if agenda.settings.cards and agenda.has_turns:
        name = next((name for name in found if fold(name) == PLAY), PLAY)
        cells = {"card": "Card"} | cells_of(agenda.program, *rules.cards.values())
        own = found.get(name, Action("Play a card"))
        secrets = secret_cells(agenda.program, *rules.cards.values())
        found[name] = own._replace(
            cells=cells | dict(own.cells),
            phrase="{player} plays[ {card}]" + PHRASE,
            players_in=("target", "choice"),
            secret_cells=(*secrets, "card") if _plays_face_down(agenda) else secrets,
        )
    found = trigger_actions(agenda.program) | found
    found = dict(sorted(found.items(), key=lambda pair: bool(pair[1].trigger)))
    if agenda.is_scripted and SUPPOSE not in map(fold, found):
        found[SUPPOSE] = Action(
            "Suppose what went unseen", {"value": "Seed"}, False, False, "{label}", by_program=True
        )
    return found


def activities(agenda: OwnAgenda, actions: Mapping[str, Action]) -> list[str]:
    """Return what a turn may be spent on, least eventful first, so that a buy outranks its coins."""

    def rank(name: str) -> int:
        if name in agenda.passes:
            return 0
        if (move := agenda.rules.moves.get(name)) is None or move.card is not None:
            return 1
        return 3 if move.targets or move.part.cost else 2

    return sorted((name for name, action in actions.items() if action.in_turn), key=rank)


def _plays_face_down(agenda: OwnAgenda) -> bool:
    return any(agenda.program.names.landing_of(card).seen_by != "all" for card in agenda.rules.cards)


def read(agenda: OwnAgenda, state: OwnState, name: str, action: Action, activity: int, cells: Cells) -> Deed:
    if action.trigger:
        return Deed(lambda: agenda.follow_due(state, cells.row.cells))
    if action.by_program:
        return _read_suppose(agenda, state, cells)
    own = next((move for move in agenda.rules.actions if move.name == name), None)
    card = _read_card(agenda, cells) if own is None or "card" in action.cells else None
    move = agenda.rules.cards.get(card, own) if card is not None and fold(name) == PLAY else own

    is_secret = (
        move is not None
        and move.card is not None
        and agenda.program.names.landing_of(move.card).seen_by != "all"
    )

    def apply() -> None:
        story, player = state.told, state.names[state.seat]
        state.awaits_effects = False
        if agenda.phases.are_named and not agenda.has_no_actions(state):
            _enter_phase(agenda, state, move)
        if state.over:
            story.flag("The game was over before this, so this row changes nothing.")
            return
        _check_turn(agenda, state, cells.row.round)
        if move is None and card is None and agenda.rules.cards:
            story.say(f"{player} plays a card that nobody saw.")
            _play_unseen(agenda, state)
        elif move is None:
            story.say(f"{player} plays {card or 'a card'}.")
            _play_plain_card(agenda, state, card)
        else:
            if problem := agenda.referee.why_not(state, PLAYERS[state.seat], move):
                story.flag(problem)
            terms = wording.terms_of(agenda.program.names, move.part)
            opening = (
                (f"{player}: " if move.card is None else f"{player} plays ")
                + terms
                + facts_in_words(state, move, cells, card)
            )
            opening = secret(opening, f"{player} plays a card") if is_secret else opening
            said = {cell: text for cell, text in cells.row.cells.items() if cell not in move.part.asks}
            cells.clean |= agenda.follow_move(state, move, said, opening=opening)
        played = card if move is None or "card" in move.part.asks else move.card
        if played or move is None:
            story.shown.append((ShownInSecret if is_secret else Shown)(state.seat, card=played or "?"))
            story.marks.append(("card", state.seat))
            state.credit(card_entry(played or "unseen"), state.seat)
        if played in agenda.program.script.played_anyway or (move is None and _is_any_card_played(agenda)):
            _await_effects(agenda, state, played, is_secret=is_secret)
        if played and move is not None and move.card is None:  # a card that the row only names
            state.tally.taken += ((played, name),)
        state.spend_turn_on(activity)
        state.credit(name, state.seat)

    is_full = state.seat == cells.seat != NOBODY and (
        agenda.has_no_actions(state) or not agenda.in_phase_for(state, move)
    )
    return Deed(apply, needs_new_turn=is_full)


def _enter_phase(agenda: OwnAgenda, state: OwnState, move: Move | None) -> None:
    if (entered := agenda.in_phase_for(state, move)) is None:
        agenda.phases.enter(state)
        what = f"to {move.name}" if move and move.card is None else "to play this card"
        state.told.flag(
            f"{state.names[state.seat]} is in the phase {quote(state.phase_name or '')}, too late {what}."
        )
        return
    is_the_only_one = sum(agenda.phases.allows(each, move) for each in agenda.phases.ahead(state)) == 1
    agenda.reach_phase(state, entered.phase)
    if is_the_only_one:
        state.unsure_of -= {"phase"}


def _is_any_card_played(agenda: OwnAgenda) -> bool:
    return agenda.settings.play_any_card and bool(agenda.settings.unfollowed_cards())


def _await_effects(agenda: OwnAgenda, state: OwnState, card: str | None, *, is_secret: bool) -> None:
    """Show the text of a card with no rule, and leave it to the table to say what it changed."""
    if text := next((part.text for part in agenda.settings.cards if part.name == card), ""):
        quoted = f"“{shorten(' '.join(text.split()), 300)}”"
        state.told.say(secret(quoted, "") if is_secret else quoted)
    state.has_unruled_effects = state.awaits_effects = True
    seats = (*range(len(state.names)), NOBODY)
    state.unconfirmed = frozenset((seat, track.name) for seat in seats for track in agenda.settings.tracks)


def _read_card(agenda: OwnAgenda, cells: Cells) -> Card | str | None:
    library, text = agenda.rules.library, cells.text("card") or ""
    assert isinstance(library, CarefulLibrary)
    if (card := library.card_called(text)) is not None:
        cells.clean["card"] = str(card)
        return card
    if agenda.settings.cards and not Written(text).is_unseen:
        cells.refuse("card", f"There is no card {quote(text)}. {suggest(text, library.names.cards)}")
    return None if Written(text).is_unseen else text


def _check_turn(agenda: OwnAgenda, state: OwnState, written_round: int | None) -> None:
    name, room = state.names[state.seat], agenda.phases.actions[state.phase]
    state.may_be_out -= {state.seat}
    was_unsure, state.unsure_of = "turn" in state.unsure_of, state.unsure_of - {"over", "turn"}
    if state.out[state.seat]:
        state.told.flag(f"{name} is out of the game.")
    elif was_unsure and not agenda.has_no_actions(state) and agenda.go_on_unsure(state, written_round):
        state.actions_left = math.inf
    elif state.turn_ended or (state.actions_left <= 0 and (room == math.inf or agenda.phases.are_named)):
        state.told.flag(f"{name}'s turn had ended before this.")
    elif state.actions_left <= 0:
        state.told.flag(f"{name} has acted already, and a turn has {count(int(room), 'action')}.")
    if state.actions_left > room or "phase" in state.unsure_of:  # nobody knows how many are left
        state.unsure_of |= {"turn"}


def _play_unseen(agenda: OwnAgenda, state: OwnState) -> None:
    agenda.count_recorded_options(state)
    state.actions_taken += 1
    agenda.referee.play_unseen_card(state, PLAYERS[state.seat])
    free = {move.part.free for move in agenda.rules.cards_in[state.phase].values()}
    if len(free) > 1:
        state.actions_left, state.unsure_of = math.inf, state.unsure_of | {"turn"}
    if not any(free):
        state.actions_left -= 1
    agenda.after_rule(state, False)
    agenda.rules.queue(state, "after_action", state.seat, Unsure(0), Unsure(0), Unsure(0))


def _play_plain_card(agenda: OwnAgenda, state: OwnState, card: str | None) -> None:
    """Play a card that is only a name. That is no finding in a game whose cards are all like that."""
    if (agenda.rules.cards or agenda.program.script.rules()) and not agenda.settings.play_any_card:
        state.told.flag(f"{card or 'No card'} has no effect, so it can't be played.")
    state.tally.cards.append(card or "?")
    state.actions_left -= 1


def _read_suppose(agenda: OwnAgenda, state: OwnState, cells: Cells) -> Deed:
    seed = cells.whole("value", 0, 2**32) or 0

    def apply() -> None:
        gaps.fill_gaps(agenda.program.names, state, Random(seed))
        state.actions_left = min(state.actions_left, agenda.phases.actions[state.phase])
        state.told.say("Suppose that what is unsure is as it stands, with unseen cards dealt to fit.")

    return Deed(apply)


def read_place(agenda: OwnAgenda, state: OwnState, cells: Cells, *, overrules: bool) -> Deed | None:
    terrain, text = agenda.program.names.terrain, cells.text(PLACE)
    if text is None or text == "?" or not terrain.spaces:
        return None
    cells.require("player", "a player")
    space = terrain.written(text)
    if space is None:
        cells.refuse(
            PLACE, f"The board has no space {quote(text)}. {suggest(text, map(str, terrain.spaces))}"
        )
    cells.clean[PLACE] = str(space)

    def apply() -> None:
        name, before = state.names[cells.seat], state.places[cells.seat]
        is_open = type(before) is Unsure or (
            agenda.is_unsure(state) and ("place", 0) in agenda.written_by_triggers
        )
        if not (overrules or is_open or before == space or not agenda.program.does("place")):
            state.told.flag(
                f"The table had {name} on {space}, but the rules give "
                f"{'no space' if before is None else before}."
            )
        state.places[cells.seat] = space
        state.told.say(f"{name} is on {space}.")

    return Deed(apply)
