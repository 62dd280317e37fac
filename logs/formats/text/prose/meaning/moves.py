"""Clauses about a player's own deeds: rolling, moving, staying, buying and playing cards."""

import re

from logs.formats.text.prose.grammar.clauses import DENIED, DONE, EARLIER, MEANT, Clause, seats_in
from logs.formats.text.prose.meaning import fight_rolls, fights, outcomes, pronouns
from logs.formats.text.prose.meaning.dice import card_in, hold
from logs.formats.text.prose.meaning.happenings import Deed, Fight
from logs.formats.text.prose.meaning.telling import DIE, Telling

MOST_HEALINGS = 5
_FACE = r"(?<= )#(\d+)(?! T:| damage| card)(?= )"


def shared_out(things: list[str], seats: list[int]) -> list[str]:
    """One for each, as after "respectively", or else the same for all."""
    if len(seats) > 1 and len(things) >= len(seats):
        return things[: len(seats)]
    return [things[-1] if things else ""] * len(seats)


def _own_move(telling: Telling, seat: int) -> Deed:
    """The move that is being told. One that has led to a fight, or has arrived elsewhere, is over."""
    move = telling.deed(seat, telling.idiom.move)
    fought = [f for f in telling.recent(Fight, seat) if f.took_place]
    if move and not (fought and telling.spans_rounds and fought[0] in telling.since(move)):
        return move
    return telling.add(Deed(seat, telling.sentence, telling.idiom.move, has_arrived=False))


def roll(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if clause.mood != DONE or (telling.idiom.fight and fight_rolls.roll(telling, clause, seats)):
        return
    faces = re.findall(_FACE, clause.text)
    for seat, face in zip(
        seats, shared_out(faces, seats) if seats[1:] else ["+".join(faces[:2])], strict=False
    ):
        if face or not telling.fight_of(seat):
            _own_move(telling, seat).cells |= {"roll": face} if face else {}
            telling.topic = DIE, seat
    if telling.places_in(clause.rest) and not clause.find("for"):
        move(telling, clause, seats)


def _destinations(telling: Telling, clause: Clause) -> list[str]:
    """Not where a move comes from, nor what it only makes for."""
    tags, is_ahead = [], clause.verb not in ("leave", "retreat", "push")
    for tag in clause.rest:
        if tag in ("from", "off", "toward", "not", "past", "will", "wishes", "out") or (
            tag == "for" and clause.verb != "leave" and (clause.verb == "head" or not clause.find(r"P:\d+"))
        ):
            is_ahead = False
        elif (
            tag in ("to", "for")
            and (clause.verb == "leave" or "toward" not in clause.rest)
            and "not" not in clause.rest
        ):
            is_ahead = True
        elif is_ahead:
            tags.append(tag)
    places = telling.places_in(tags)
    return [place for place in places if place in telling.lexicon.places] or places


def move(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if clause.mood == DENIED and clause.verb in ("move", "leave") and not clause.find(r"[PST]:\d+|@\S+"):
        stay(telling, Clause(verb="stay"), seats)
    if clause.find("short") or (
        clause.mood == DENIED and clause.verb == "move" and telling.previous.verb in ("move", "head")
    ):
        for begun in filter(None, (telling.deed(seat, telling.idiom.move) for seat in seats)):
            begun.cells.pop("to", None)
        return
    if clause.mood in (DENIED, EARLIER) or (clause.is_aside and clause.verb != "retreat"):
        return
    places = _destinations(telling, clause) if clause.mood == DONE and not clause.is_starting else []
    for seat, place in zip(seats, shared_out(places, seats), strict=True):
        if _is_a_retreat(telling, clause, seat):
            retreat(telling, seat, place)
            continue
        fight = telling.fight_of(seat)
        if clause.mood != MEANT and not (
            fight
            and fight.took_place
            and (seat == fight.seat or (telling.is_in_this_breath(fight) and not clause.is_named))
        ):
            deed = _own_move(telling, seat)
            if place and (
                place in telling.lexicon.places or deed.cells.get("to") not in telling.lexicon.places
            ):
                deed.cells["to"] = place
            deed.has_arrived |= bool(place) or clause.verb == "move"
            if match := clause.find(r"with #(\d)(?! T:)"):
                deed.cells.setdefault("roll", match[1])
        _goes_after(telling, clause, seat, place, seats.index(seat))


def _goes_after(telling: Telling, clause: Clause, seat: int, place: str, position: int) -> None:
    """Reaching a player may be all that is told of an attack."""
    others = seats_in(clause.rest)
    others = others[position:] or others
    others += [other for other in [pronouns.object_of(telling, clause, seat)] if other is not None]
    others += [other for other, theirs in telling.places.items() if place and theirs == place]
    if (
        telling.idiom.fight
        and (other := next((o for o in others if o != seat), None)) is not None
        and not clause.find("from|not")
    ):
        fights.begin(telling, seat, other, is_sure=False)


def _is_a_retreat(telling: Telling, clause: Clause, seat: int) -> bool:
    fight = telling.fight_of(seat)
    if (
        not fight
        or clause.mood != DONE
        or fight.beaten not in (None, seat)
        or not fight.is_sure
        or fight.is_over
    ):
        return False
    if (
        telling.deed(seat, telling.idiom.retreat) in telling.since(fight)
        and seat != fight.seat
        and not telling.is_in_this_breath(fight)
    ):
        return False
    moves = (telling.idiom.move, telling.idiom.stay, telling.idiom.retreat)
    has_a_turn_left = seat != fight.seat and not any(telling.deed(seat, action) for action in moves)
    if (
        has_a_turn_left
        and clause.find(r"S:\d+")
        and (clause.is_named or not telling.is_in_this_breath(fight))
    ):
        return False
    if clause.verb == "retreat" or clause.find("back|away|off|measure"):
        return (fight.took_place or clause.verb == "retreat") and not _has_own_move_since(
            telling, fight, seat
        )
    is_same_breath = telling.is_in_this_breath(fight)
    has_had_a_turn = seat == fight.seat or any(
        deed.action in (telling.idiom.move, telling.idiom.stay) for deed in telling.recent(Deed, seat)
    )
    return (
        fight.is_decided
        and (is_same_breath or has_had_a_turn)
        and not _has_own_move_since(telling, fight, seat)
    )


def _has_own_move_since(telling: Telling, fight: Fight, seat: int) -> bool:
    move = telling.deed(seat, telling.idiom.move)
    return move in telling.since(fight)


def retreat(telling: Telling, seat: int, place: str) -> None:
    if not (fight := telling.fight_of(seat)):
        return
    if fight.beaten is None:
        fight.loser, fight.is_loser_a_guess = seat, True
    after = telling.since(fight)
    deed = telling.deed(seat, telling.idiom.retreat)
    deed = deed if deed in after else None
    (deed or telling.add(Deed(seat, telling.sentence, telling.idiom.retreat))).cells |= (
        {"to": place} if place else {}
    )


def push(telling: Telling, clause: Clause, seats: list[int]) -> None:
    """ "Knocks Bo off", or "is pushed back"."""
    if not seats:
        return None
    if clause.mood != DONE:
        return fights.attack(telling, Clause(verb="fight", mood=MEANT, rest=clause.rest), seats)
    has_object = pronouns.object_of(telling, clause, seats[0]) is not None and not clause.is_passive
    if not has_object and not clause.is_passive and not telling.fight_of(seats[0]):
        return move(telling, clause, seats)
    if (
        fight := outcomes.outcome(telling, clause, seats[0], has_lost=not has_object)
    ) and fight.beaten is not None:
        retreat(telling, fight.beaten, (*_destinations(telling, clause), "")[0])


def stay(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if clause.mood != DONE or clause.is_aside:
        return
    for seat, place in zip(seats, shared_out(_destinations(telling, clause), seats), strict=True):
        fight, moved = telling.fight_of(seat), telling.deed(seat, telling.idiom.move)
        if fight and seat == fight.seat and fight.took_place:
            continue
        if (
            moved
            and (moved.has_arrived or moved.sentence is telling.sentence)
            and (place or moved.has_arrived)
        ):
            moved.cells |= {"to": place} if place and "to" not in moved.cells else {}
        elif not (earlier := telling.deed(seat, telling.idiom.stay)):
            telling.add(Deed(seat, telling.sentence, telling.idiom.stay, {"to": place} if place else {}))
        elif place:
            earlier.cells.setdefault("to", place)


def buy(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if clause.mood != DONE or clause.is_aside:
        return None
    if clause.find(telling.life):
        return heal(telling, seats, clause)
    several = clause.find("#([2-4]) card")
    card = "" if several else card_in(telling, clause)
    for seat in seats:
        earlier = telling.deed(seat, telling.idiom.buy)
        if earlier and clause.verb != "buy":  # "buys a card and gets a King"
            earlier.cells |= {"card": card} if card else {}
            continue
        for _ in range(int(several[1]) if several else 1):
            telling.add(Deed(seat, telling.sentence, telling.idiom.buy, {"card": card} if card else {}))
        telling.topic = telling.idiom.money, seat


def heal(telling: Telling, seats: list[int], *payments: Clause) -> None:
    """So often as the money in one of the `payments` pays for."""
    paid = next(filter(None, (clause.find(rf"#(\d+) {telling.money}") for clause in payments)), None)
    times = (
        min(MOST_HEALINGS, int(paid[1]) // telling.idiom.heal_price)
        if paid and telling.idiom.heal_price
        else 1
    )
    for seat in seats:
        for _ in range(max(1, times)):
            telling.add(Deed(seat, telling.sentence, telling.idiom.heal))
        telling.topic = telling.idiom.life, seat


def play(telling: Telling, clause: Clause, seats: list[int]) -> None:
    card = card_in(telling, clause, bare=True)
    if clause.mood != DONE or not seats or not (card or clause.find("card")):
        return
    seat = seats[0]
    is_for_a_fight = not card or card in telling.idiom.fight_cards
    if (
        is_for_a_fight
        and (fight := telling.fight_of(seat))
        and (not fight.is_decided or telling.is_in_this_breath(fight))
    ):
        for one in fight.seats if seats[1:] else [seat]:
            hold(telling, telling.speaks_of(fight), one, card or "?")
    elif telling.wins_outright(card) and (other := fights.likely_opponent(telling, clause, seat)) is not None:
        hold(telling, fights.begin(telling, seat, other, is_sure=True), seat, card)
    else:
        telling.add(Deed(seat, telling.sentence, telling.idiom.play, {"card": card} if card else {}))


def act(telling: Telling, clause: Clause, seats: list[int], action: str) -> None:
    """One of the game's own actions. What the clause names goes into the cells that it has."""
    if clause.mood in (DENIED, MEANT, EARLIER) or clause.is_aside:
        return
    lexicon, asked = telling.lexicon, telling.replay.game.actions[action].cells
    faces = re.findall(_FACE, clause.text.partition(" to ")[0])
    cards = [lexicon.cards[int(tag[2:])] for tag in clause.rest if tag[:2] == "C:"]
    targets = [telling.replay.players[seat] for seat in seats_in(clause.rest)]
    for seat, face in zip(seats, shared_out(faces, seats), strict=True):
        named = [*targets, *telling.places_in(clause.rest), *([] if "card" in asked else cards)]
        said = {"card": "".join(cards[:1]), "target" if "target" in asked else "choice": "".join(named[:1])}
        # "Rolls 3, 5 and 1" is so many rows, where a roll is an action.
        for rolled in (
            faces if "roll" in asked and faces and not seats[1:] and clause.verb != "have" else [face]
        ):
            cells = {cell: text for cell, text in (said | {"roll": rolled}).items() if text and cell in asked}
            telling.add(Deed(seat, telling.sentence, action, cells))


def turn_to_the_mover(telling: Telling, seats: list[int]) -> None:
    """A total after somebody's own move is theirs, and of what their station pays."""
    last, idiom = telling.happenings[-1] if telling.happenings else None, telling.idiom
    if (
        isinstance(last, Deed)
        and last.sentence is telling.sentence
        and last.seat in seats
        and last.action != idiom.retreat
    ):
        paid = [track for track, station in idiom.stations.items() if station == last.cells.get("to")]
        is_theirs = telling.topic and telling.topic[1] == last.seat and telling.topic[0] != DIE
        telling.topic = (paid[0], last.seat) if paid else telling.topic if is_theirs else None


def name_the_card(telling: Telling, clause: Clause) -> None:
    """As in "uses her card, which is a Queen"."""
    if not clause.find(r"C:\d+") or clause.verb not in ("have", "", "other", "bracket"):
        return
    last = telling.happenings[-1] if telling.happenings else None
    if (
        isinstance(last, Deed)
        and last.sentence is telling.sentence
        and last.action in (telling.idiom.play, telling.idiom.buy)
    ):
        last.cells.setdefault("card", card_in(telling, clause))
    elif fight := telling.fight:
        for seat in [seat for seat, card in fight.cards.items() if card == "?"]:
            hold(telling, fight, seat, card_in(telling, clause))
