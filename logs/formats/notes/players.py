"""Who plays in a write-up. A capital letter makes nobody a player."""

import re
from collections import Counter
from itertools import pairwise

from engine.contract.game import AnyGame
from logs.formats.notes.outline import Outline
from logs.formats.notes.tagging import LABEL, WRITER, Tagger, with_labels_spelt_out, words_in
from logs.formats.shorthand.scribe import PLAYERS
from logs.formats.shorthand.seating import seats_in
from schema.limits import MAX_NAME
from schema.problems import Refused
from schema.row import Row

MOST_SUGGESTED = 12
_VERBS = {"action", "gain", "score", "get", "lose", "total", "has", "roll", "win", "colon"}
_NOBODY = {"it", "you", "someone", "somebody", "this", "that"}
REMARK = re.compile(r"(?<=[^\W\d]) *\([^()]*\)")  # after a name, as in "Cy (new)"
_TOTAL = re.compile(rf"([^\W\d][\w' -]{{0,{MAX_NAME - 1}}}): (.*)")


def listed_seats(text: str, game: AnyGame) -> list[Row]:
    """Return the seats of a line such as `Players: Ada, Bo and me`, or none if it is a sentence."""
    if not (line := PLAYERS.fullmatch(text.replace("*", ""))):
        return []
    names = re.sub(r"\b(?:me|myself|I)\b", WRITER, re.sub(r"^[0-9]+ *\((.*)\)\.?$", r"\1", line[1]))
    try:
        seats = seats_in(REMARK.sub("", names), game)
    except Refused:
        return []
    words = [word for seat in seats for word in (seat.player or "").split() if not word.isdigit()]
    are_names = all(word[0].isalpha() and not word[0].islower() for word in words)
    is_lower_case_list = "," in names and len(words) == len(seats) and names.islower()
    return seats if words and (are_names or is_lower_case_list) else []


def seats_of(outline: Outline, game: AnyGame) -> list[Row]:
    """Return the seats of a `players` line, or else of those whom the text labels."""
    for sentence in reversed(outline.opening):
        if seats := listed_seats(sentence.text, game):
            return seats
    names = _labelled(outline, game) or _with_totals(outline, game)
    return [Row(player=name, action="seat") for name in names]


def _labelled(outline: Outline, game: AnyGame) -> list[str]:
    """Return the players whom the text labels. A label beyond the rules' seats is a slip of the pen."""
    told = (with_labels_spelt_out(sentence.text) for sentence in outline.sentences if sentence.round)
    labels = {label for text in told for label in LABEL.findall(text)}
    if numbers := [
        int(label) for label in labels if label.isdigit() and int(label) <= game.referee.max_players
    ]:
        return [f"Player {number}" for number in range(1, max(numbers) + 1)]
    return [f"Player {letter}" for letter in sorted(labels) if letter.isalpha()]


def _with_totals(outline: Outline, game: AnyGame) -> list[str]:
    """Return the players whom a sentence such as `Ada: 5 points` names."""
    tagger, names = Tagger(game, ()), list[str]()
    for sentence in outline.sentences:
        if sentence.round and (total := _TOTAL.fullmatch(sentence.text)):
            name, amount = total.groups()
            is_a_name = {tag.kind for tag in tagger.tags(name)} == {"word"} and name.istitle()
            if is_a_name and [tag.kind for tag in tagger.tags(amount)] in (
                ["number", "track"],
                ["signed", "track"],
            ):
                names.append(name)
    return [*dict.fromkeys(names)]


def names_to_suggest(outline: Outline, game: AnyGame) -> list[str]:
    """Return the words that stand before a verb of the game, in the order in which they first do."""
    tagger, found = Tagger(game, ()), Counter[str]()
    for sentence in (sentence for sentence in outline.sentences if sentence.round):
        capitals = {word.lower(): word for word in words_in(sentence.text) if word[0].isupper()}
        tags = tagger.tags(sentence.text)
        for tag, following in pairwise(tags):
            if (
                tag.kind == "word"
                and tag.text in capitals
                and following.kind in _VERBS | {"number", "signed"}
            ):
                found[WRITER if tag.text == "i" else capitals[tag.text][:MAX_NAME]] += 1
    commonest = dict(found.most_common(MOST_SUGGESTED))
    return [name for name in found if name in commonest and name.lower() not in _NOBODY]
