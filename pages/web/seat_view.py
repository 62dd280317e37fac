"""A game in progress as one seat may see it. Nothing else of a table reaches a player's browser."""

from collections.abc import Sequence

from engine.contract.core import Track
from engine.contract.picture import Cards, Scene
from engine.contract.state import DRAWN, LOST, NOBODY, WON, State
from engine.play.bots import bot_names
from engine.play.questions import cards_seen, dice_seen, question_of
from engine.replay.step import Step
from engine.words import listing
from logs.play.following import rows_of_play
from logs.play.table import NOTICE, Table
from pages.web.views import View, setting_view
from schema.row import Number

MOST_NEWS = 40  # steps
MOST_KNOWN = 12  # cards of a pile that lies face down
_HALTED = "The game can't go on under these rules. The host's screen says why."


def seat_view(table: Table, seat: int) -> View:
    """Return what the player in a seat sees, or an onlooker for NOBODY."""
    dealer, (session, _, replay) = table.dealer, table.snapshot
    game, holders, own = dealer.game, table.holders, dealer.waiting.get(seat)
    first = next(iter(dealer.waiting.values()), None)
    waiting = own or first
    state = waiting.state if waiting else dealer.start
    # Among choices that are made together, another's trail may rest on answers that only stand in.
    trail = waiting.trail if waiting and (own or not waiting.ask.is_together) else []
    cards = cards_seen(dealer, trail, seat)
    cards += [str(card) for card in own.ask.shown if card not in cards] if own else []
    view = setting_view(session, replay)
    del view["seq"]  # it would tell of the others' notes
    view |= {
        "seat": seat,
        "round": state.round,
        "heading": _heading(table, seat, state),
        "is_over": dealer.state.over or replay.ended,
        "trouble": _HALTED if dealer.trouble else "",
        "moment": _moment(table, seat, state),
        "news": _news(table, seat),
        "so_far": {"dice": dice_seen(trail, seat), "cards": cards},
        "question": None,
        "holders": [
            {"bot": holder.bot, "stand_in": table.playing_for(at), "is_on_a_phone": bool(holder.key)}
            for at, holder in enumerate(holders)
        ],
        "bot_names": bot_names(game),
    }
    if own and seat in table.asked and not holders[seat].bot:
        view["question"] = {
            "token": table.token(seat),
            "may_reconsider": dealer.may_reconsider(seat),
            **question_of(game, own)._asdict(),
        }
    return view


def _heading(table: Table, seat: int, state: State) -> str:
    names = table.names
    if state.over:
        winners = listing(names[winner] for winner in state.winners)
        wins = f"{winners} {'wins' if len(state.winners) == 1 else 'win'}"
        return {WON: wins, DRAWN: "A draw", LOST: "Everybody has lost"}.get(state.outcome, "The game is over")
    if table.snapshot.replay.ended:
        return "The host has ended the game"
    if state.seat != NOBODY and not any(each.ask.is_together for each in table.dealer.waiting.values()):
        return f"{names[state.seat]}'s turn"
    if seat in table.asked:
        return f"{names[seat]}, your choice"
    is_secret = any(table.dealer.waiting[other].is_secret for other in table.asked)
    others = "the others" if is_secret or not table.asked else listing(names[other] for other in table.asked)
    return f"Waiting for {others}"


def _moment(table: Table, seat: int, state: State) -> View:
    game = table.dealer.game
    return {
        "seat": state.seat,
        "out": state.out,
        "scene": scene_for(table, seat, state)._asdict(),
        "tracks": [_charted(game.values(state, each), game.tracks) for each in range(len(state.names))],
        "table": _charted(game.table_values(state), game.table_tracks),
        "unsure": [],
    }


def scene_for(table: Table, seat: int, state: State) -> Scene:
    """Return the table as a seat sees it, with the face-down cards that it knows, the uppermost first."""
    game = table.dealer.game
    scene, known_to_all = game.picture.scene(state).view(seat), game.sight.known(state, NOBODY)
    piles = [
        Cards(f"known in {label}", NOBODY, tuple((card, 1) for card in cards[:MOST_KNOWN]))
        for label, cards in game.sight.known(state, seat)
        if len(cards) <= MOST_KNOWN or (label, cards) not in known_to_all  # anybody can count a whole deck
    ]
    return scene._replace(piles=(*scene.piles, *piles))


def _charted(values: Sequence[Number], tracks: Sequence[Track]) -> list[Number]:
    """Blank the tracks that are not shown, in which a rule may keep a secret."""
    return [value if track.charted else 0 for value, track in zip(values, tracks, strict=True)]


def _news(table: Table, seat: int) -> list[View]:
    """Return the latest steps as an onlooker hears them, each with the cards that only this seat saw."""
    dealer, (session, history, replay) = table.dealer, table.snapshot
    written = rows_of_play(replay, history.log)[table.play.start :]
    places = {logged.key: place for place, logged in enumerate(written)}

    def seen_in(step: Step) -> list[str]:
        if (place := places.get(step.logged.key) if step.logged else None) not in dealer.draws:
            return []
        drawn = cards_seen(dealer, dealer.draws[place], seat, only_secrets=True)
        shown = [] if seat == NOBODY else dealer.shown[place][seat]
        return drawn + [card for card in shown if card not in drawn]

    def is_notice(step: Step) -> bool:
        return bool(step.logged and session.entries[step.logged.key - 1].id.startswith(NOTICE))

    def is_news(step: Step) -> bool:
        if not step.logged or is_notice(step):
            return True
        return (
            bool(step.action and step.is_play and not step.action.is_remark)
            and step.logged.row.action != "seat"
        )

    steps = [step for step in replay.steps if is_news(step)]
    rows = [step for step in steps if step.logged and not is_notice(step)]
    if rows and table.asked and (rows[-1].round, rows[-1].seat) == (dealer.start.round, dealer.start.seat):
        while not steps[-1].logged:  # the replay has looked past a turn that goes on
            steps.pop()
    return [
        {
            "at": at,
            "round": step.round,
            "seat": step.seat,
            "text": step.note if is_notice(step) else step.open_text,
            "is_notice": is_notice(step) or step.changes_a_rule,
            "shown": [tuple(shown) for shown in step.open_shown],
            "seen": seen_in(step),
        }
        for at, step in [*enumerate(steps)][-MOST_NEWS:]
    ]
