"""What a rule was told and what it changed, in the words that a player would use."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from engine.contract.state import NOBODY
from engine.contract.story import Secret, openly, secret
from engine.language.parts.declarations import TrackPart
from engine.language.parts.names import PIECES, Names
from engine.language.parts.values import Unsure, capital, guess, spell
from engine.language.run import knowledge
from engine.language.run.answers import Asker
from engine.language.run.holdings import all_holdings
from engine.language.run.state import ScriptState
from engine.words import amount_of, count, listing, shorten

MOST_CHANGES = 12
MOST_SPACES_NAMED = 6
_VERBS = {"target": "", "roll": "rolls", "drawn": "draws", "choice": "chooses"}
_FACE_DOWN = ""  # in place of a card's name; no answer is spelt so


def followed_by(opening: str, words: str, open_words: str = "", *, is_secret: bool) -> str:
    if is_secret or isinstance(opening, Secret):
        return secret(opening + words, openly(opening) + (open_words or words))
    return opening + words


# The answers.


def answers(state: ScriptState, asker: Asker, seat: int, is_card: bool, is_for_onlookers: bool) -> str:
    """Return a row's answers, to follow its opening. Those of anybody but `seat` say whose they are.

    An onlooker doesn't hear of a secret choice, since that there was one may itself tell of the cards.
    """
    hidden = asker.secrets if is_for_onlookers else set()
    heard = [
        (cell, asker.whose.get(at, seat), _FACE_DOWN if at in hidden else text)
        for at, (cell, text) in enumerate(asker.given)
        if cell in _VERBS and (at not in hidden or cell == "drawn")
    ]
    told, subject = "", seat
    for cell, entries in groupby(heard, lambda entry: entry[0]):
        texts_of: dict[int, list[str]] = {}
        for _, whose, text in entries:
            texts_of.setdefault(whose, []).append(text)
        for whose, texts in texts_of.items():
            verb = "gets" if cell == "drawn" and whose not in (seat, NOBODY) else _VERBS[cell]
            if cell == "target":
                told += f"{' on' if is_card and not told else ''} {_listed(cell, texts)}"
            elif whose == subject:
                told += f", {verb} {_listed(cell, texts)}"
            else:
                who = "The table" if whose == NOBODY else state.names[whose]
                told, subject = f"{told}. {who} {verb} {_listed(cell, texts)}", whose
    return told


def _listed(cell: str, texts: list[str]) -> str:
    words = [{"-": "nothing"}.get(text, text) for text in texts if text not in (_FACE_DOWN, "?")]
    if face_down := texts.count(_FACE_DOWN):
        words.append("a card" if face_down == 1 else f"{face_down} cards")
    if unseen := texts.count("?"):
        noun = {"roll": "die", "drawn": "card", "choice": "option"}.get(cell, cell)
        words.append(f"an unseen {noun}" if unseen == 1 else f"{unseen} unseen {noun}s")
    return shorten(listing(words), 200)


# The changes.


def take_as_told(names: Names, before: ScriptState, asker: Asker) -> None:
    """Give the state before a rule what the table said of it, so that only true changes are told."""
    if told := {id(unsure): truth for unsure, truth in asker.tracks_told}:
        before.places = [told.get(id(place), place) for place in before.places]
        for holding in all_holdings(names, before):
            holding.set(told.get(id(holding.value), holding.value))


def changes(names: Names, state: ScriptState, before: ScriptState) -> list[str]:
    found = [*_of_the_players(names, state, before)]
    for track, now, earlier in zip(names.tracks_per["space"], state.on_spaces, before.on_spaces, strict=True):
        found += _on_spaces(names, track, "The", now, earlier)
    for seat, own in enumerate(state.pieces):
        for track, now, earlier in zip(names.tracks_per[PIECES], own, before.pieces[seat], strict=True):
            found += _of_pieces(names, track, state.names[seat], now, earlier)
    if state.on_cards:
        found += _on_cards(names, state, before)
    if len(found) > MOST_CHANGES + 1:
        return [*found[:MOST_CHANGES], f"{len(found) - MOST_CHANGES} more numbers change."]
    return found


def _of_the_players(names: Names, state: ScriptState, before: ScriptState) -> Iterator[str]:
    owners = [
        (state.owner(seat), "player", now, before.values[seat]) for seat, now in enumerate(state.values)
    ]
    for owner, per, now, earlier in [*owners, ("The", "table", state.table, before.table)]:
        for track, new, old in zip(names.tracks_per[per], now, earlier, strict=True):
            if words := _change(track, old, new):
                yield f"{owner} {names.spoken(track.name)}: {words}."
    if type(state.bonus) is not Unsure and (gain := state.bonus - guess(before.bonus)):
        yield f"That is {gain:+} on the roll."
    for name, new, old in zip(state.names, state.places, before.places, strict=True):
        if type(new) is Unsure and type(old) is not Unsure:
            yield f"{name}'s place: unsure."
        elif type(new) is not Unsure and (type(old) is Unsure or new != old):
            yield f"{name} leaves the board." if new is None else f"{name} goes to {new}."


def _on_spaces(
    names: Names, track: TrackPart, owner: str, now: list[Any], earlier: list[Any]
) -> Iterator[str]:
    changed = [
        (words, space)
        for space, new, old in zip(names.terrain.spaces, now, earlier, strict=True)
        if new is not old and (words := _change(track, old, new))
    ]
    for words, pairs in groupby(changed, lambda pair: pair[0]):
        spaces = [space for _, space in pairs]
        where = listing(spaces) if len(spaces) <= MOST_SPACES_NAMED else count(len(spaces), "space")
        yield f"{owner} {track.name} {'of' if track.per == 'space' else 'on'} {where}: {words}."


def _of_pieces(names: Names, track: TrackPart, player: str, now: list[Any], earlier: list[Any]) -> list[str]:
    gains = _gains(names, track, now, earlier)
    if gains is None:
        return [*_on_spaces(names, track, f"{player}'s", now, earlier)]
    if way := _way(gains):
        return [_moves(player, track, way)]
    return [
        f"{player} {'places' if gain > 0 else 'loses'} {amount_of(abs(gain), track.name)} on {space}."
        for space, gain in gains.items()
    ]


def _gains(names: Names, track: TrackPart, now: list[Any], earlier: list[Any]) -> dict[Any, Any] | None:
    """Return by how many a player's pieces have changed on each space, or None if they can't be counted."""
    if track.values or not track.chart or Unsure in map(type, (*now, *earlier)):
        return None
    triples = zip(names.terrain.spaces, now, earlier, strict=True)
    return {space: round(new - old, 9) for space, new, old in triples if new != old}


class _Way(NamedTuple):
    pieces: Any
    start: Any
    end: Any


def _way(gains: dict[Any, Any]) -> _Way | None:
    if len(gains) != 2 or sum(gains.values()):
        return None
    start, end = sorted(gains, key=gains.__getitem__)
    return _Way(gains[end], start, end)


def _moves(player: str, track: TrackPart, way: _Way) -> str:
    return f"{player} moves {amount_of(way.pieces, track.name)} from {way.start} to {way.end}."


def of_a_card(opening: str, sentence: str, found: list[str]) -> tuple[str, list[str]]:
    """Join "Ada's Farm." and "Ada's coins: 3 → 4." into one sentence. Return it, and the other changes."""
    owner, mark, _ = opening.partition("'s ")
    own = [change for change in found if mark and change.startswith(owner + mark)]
    if not own:
        return sentence, found
    words = (change.removeprefix(f"{opening}: ").removeprefix(owner + mark) for change in own)
    joined = listing(each.replace(": ", " ", 1).removesuffix(".") for each in words)
    return f"{opening}: {joined}.", [change for change in found if change not in own]


class March(NamedTuple):
    sentence: str
    in_place_of: str  # one of the changes


def march(
    names: Names, state: ScriptState, before: ScriptState, seat: int, verb: str, asker: Asker
) -> March | None:
    """Tell in one sentence of an action whose answers were only how many pieces went from where to where."""
    if not (state.pieces and re.fullmatch("[a-z]*[a-rt-z]|[a-z]+ss", verb)):
        return None
    tracks = names.tracks_per[PIECES]
    for track, now, earlier in zip(tracks, state.pieces[seat], before.pieces[seat], strict=True):
        way = _way(_gains(names, track, now, earlier) or {})
        if way and {text for _, text in asker.given} <= {spell(part, ()) for part in way}:
            what = way.pieces if len(tracks) == 1 else amount_of(way.pieces, track.name)
            sentence = f"{state.names[seat]} {_third_person(verb)} {what} from {way.start} to {way.end}."
            return March(sentence, _moves(state.names[seat], track, way))
    return None


def _third_person(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("ch", "sh", "ss", "x", "z", "o")) else f"{verb}s"


def _on_cards(names: Names, state: ScriptState, before: ScriptState) -> Iterator[str]:
    for pile in state.piles:
        owner = names.pile_and_owner(pile.at)[1]
        whose = capital(state.owner(NOBODY if owner is None else owner))
        for copy in knowledge.known(pile):
            if now := state.on_cards.get(copy.token):
                triples = zip(
                    names.tracks_per["card"], names.card_values(before.on_cards, copy), now, strict=True
                )
                said = [
                    f"{track.name} {words}"
                    for track, *values in triples
                    if (words := _change(track, *values))
                ]
                if said:
                    yield f"{whose} {copy}: {listing(said)}."


def _change(track: TrackPart, old: Any, new: Any) -> str:
    if not track.chart:
        return ""
    if type(new) is Unsure:
        return "" if type(old) is Unsure else "unsure"
    if type(old) is Unsure:
        return f"now {spell(new, ()) if track.values else new}"
    if old == new:
        return ""
    return spell(new, ()) if track.values else f"{old} → {new}"
