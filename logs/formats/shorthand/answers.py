"""The placing of an entry's words on a form's questions, in every way that fits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.contract.actions import Action
from engine.contract.offers import Question
from engine.words import to_number
from logs.formats.shorthand.forms import (
    NOT_OFFERED,
    PASSED_OVER,
    UNKNOWN_WORD,
    Form,
    Given,
    Next,
    holds_cards,
)
from logs.formats.shorthand.tokens import Token
from logs.formats.shorthand.vocabulary import COORDINATE, Match, Vocabulary, Words
from schema.problems import Refused
from schema.row import Number

MOST_TRIES = 2000  # for one entry, so that the time for a text follows its length
LONGEST_UNKNOWN = 6  # words of a name that only the referee knows
FILLER = 2
_FILLERS = re.compile("and|against|at|card|for|is|now|of|on|onto|the|then|to|v|versus|vs|with")
_ARTICLES = ("a", "an")  # only after a verb, since A may be a card or a row
_UNSEEN = ("?", "unseen")


class Placing(NamedTuple):
    end: int  # the first token that has no place yet
    given: tuple[Given, ...] = ()
    tracks: tuple[tuple[str, Number], ...] = ()
    cost: int = 0
    guesses: int = 0

    def cells(self) -> dict[str, str]:
        parts: dict[str, list[Given]] = {}
        for each in self.given:
            if each.text is not None and not _is_a_track(each.question):
                parts.setdefault(each.question.cell, []).append(each)
        return {
            cell: given[0].question.joiner.join(each.text or "?" for each in given)
            for cell, given in parts.items()
            if any(each.text for each in given)
        }

    def numbers(self) -> dict[str, Number]:
        asked = {
            question.cell: number
            for question, text in self.given
            if _is_a_track(question) and (number := to_number(text or "")) is not None
        }
        return asked | dict(self.tracks)


def _is_a_track(question: Question) -> bool:
    return question.kind == "number" and question.is_a_track


class Manner(NamedTuple):
    name: str
    action: Action
    is_named: bool  # the entry says which action it is
    is_lenient: bool  # it may have answers that the rules don't offer


class Placer:
    def __init__(self, tokens: Sequence[Token], words: Vocabulary, players: Words) -> None:
        self.tokens, self.words, self.players = tokens, words, players
        self.expected: dict[int, list[Iterable[str]]] = {}  # what could stand at each token, likeliest first
        self._tries = 0

    def expect(self, at: int, words: Iterable[str]) -> None:
        self.expected.setdefault(at, []).append(words)

    def placings(self, form: Form, start: int, manner: Manner) -> Iterator[Placing]:
        waiting = [Placing(start)]
        while waiting:
            self._tries += 1
            if self._tries > MOST_TRIES:
                raise Refused("These words can be read in too many ways. Write them out in full.")
            path = waiting.pop()
            if path.end == len(self.tokens) and (cost := form.cost_of_stopping(path.given)) is not None:
                yield path._replace(cost=path.cost + cost)
            self.expect(path.end, ())
            for step in form.after(path.given):
                waiting += self._answered(path, step, manner)
            follows_a_verb = manner.is_named and path.end == start
            waiting += self._with_a_track(path, may_be_an_amount=follows_a_verb and manner.action.in_turn)
            if self._is_a_filler(path, follows_a_verb=follows_a_verb):
                waiting.append(path._replace(end=path.end + 1, cost=path.cost + FILLER))
            if path.given and not manner.is_named:  # as in "rolls 4 and moves to A3"
                verbs = (m for m in self.words.actions.at(self.tokens, path.end) if not m.guesses)
                waiting += [path._replace(end=m.end) for m in verbs if m.value == manner.name]

    def _is_a_filler(self, path: Placing, *, follows_a_verb: bool) -> bool:
        key, follows_a_die = self._key(path.end), path.given and path.given[-1].question.kind == "die"
        return bool(
            _FILLERS.fullmatch(key) or (follows_a_verb and key in _ARTICLES) or (follows_a_die and key == "-")
        )

    def _key(self, at: int) -> str:
        return self.tokens[at].key if at < len(self.tokens) and not self.tokens[at].is_quoted else ""

    def _answered(self, path: Placing, step: Next, manner: Manner) -> Iterator[Placing]:
        question = step.question
        starts = [] if step.needs_label else [(path.end, step.cost)]
        if step.cost < NOT_OFFERED:
            self.expect(path.end, step.legal or self._usual(question, manner))
        is_past_them = path.tracks and path.guesses and not path.given  # p 2 3 is no track and then a die
        if path.end == len(self.tokens) or is_past_them or not self._may_follow(path, step):
            return
        # Or `Bo draws Maid` could be any action of Bo's that draws a card.
        is_a_draw = question.cell == "drawn" and (manner.is_named or manner.action.trigger)
        labels = self.words.draws if is_a_draw else self.words.labels(question.cell)
        for label in labels.at(self.tokens, path.end):
            if not label.guesses and question.cell != "to":
                starts.append((label.end, 0))
                if self._key(label.end) in (*_ARTICLES, "is"):
                    starts.append((label.end + 1, FILLER))
                self.expect(label.end, step.legal or self._usual(question, manner))
        if question.is_sealed and set(step.legal).isdisjoint(self.players.names):  # as in "auction Bo 2 Cy 1"
            who = self.players.at(self.tokens, path.end)
            starts += [(m.end, step.cost) for m in who if self.players.names.index(m.value) == question.seat]
        for start, cost in starts:
            step = step._replace(takes_unseen=step.takes_unseen or start > path.end)
            for match, more in self._answers(start, step, manner) if start < len(self.tokens) else ():
                given = (*path.given, *step.skipped, Given(question, match.value))
                total, guesses = (
                    path.cost + cost + more + PASSED_OVER * match.guesses,
                    path.guesses + match.guesses,
                )
                yield Placing(match.end, given, path.tracks, total, guesses)

    def _may_follow(self, path: Placing, step: Next) -> bool:
        link, before = self.tokens[path.end].link, path.given[-1].question if path.given else None
        if not link or not before:
            return not step.needs_link and (not link or step.question.kind == "number")
        if link == "+":
            return before.cell == step.question.cell and not step.skipped
        return before.kind == step.question.kind == "die" and not step.skipped and not step.needs_link

    def _usual(self, question: Question, manner: Manner) -> list[str]:
        return [name for words in self._beyond_the_offer(question, manner) for name in words.names[:30]]

    def _beyond_the_offer(self, question: Question, manner: Manner) -> list[Words]:
        words, cell = self.words, question.cell
        if question.kind in ("place", "die", "number"):
            return [words.places] if question.kind == "place" else []
        if holds_cards(cell):
            return [words.cards]
        players = [self.players] if cell in manner.action.players_in else []
        is_open = cell in ("target", "choice") and (not players or "choice" in manner.action.players_in)
        return [*players, words.cards, words.places] if is_open else players

    def _answers(self, at: int, step: Next, manner: Manner) -> Iterator[tuple[Match, int]]:
        question, token = step.question, self.tokens[at]
        if step.takes_unseen and self._key(at) in _UNSEEN:
            yield Match("", at + 1), 0
        elif question.optional and not step.is_fixed and self._key(at) in ("-", "?"):
            if token.key == "?":
                yield Match("?", at + 1), NOT_OFFERED
            else:
                yield Match("", at + 1), 0
        elif question.kind == "some":
            yield from self._several(at, step)
        elif question.kind == "number":
            # With no action, +5 is what a turn brought and 5 is the total.
            is_signed, number = (token.link + token.key).startswith(("+", "-")), to_number(token.key)
            if number is not None and (manner.is_named or is_signed != question.is_a_track):
                yield Match(str(number), at + 1), 0
        elif step.is_fixed and question.optional:  # it goes without saying, so A is a card and not Ada
            yield from ((match, 0) for match in self._among(step.legal, at) if not match.guesses)
        elif offered := self._among(step.legal, at):
            yield from (
                (match, 0) for match in offered if not match.guesses or not self._is_whole(at, step, manner)
            )
            if self._is_whole(at, step, manner) and manner.is_lenient:
                yield from self._not_offered(at, step, manner)
        elif manner.is_lenient and not step.is_fixed:
            yield from self._not_offered(at, step, manner)

    def _is_whole(self, at: int, step: Next, manner: Manner) -> bool:
        """Tell whether a name is written out here. It then means itself, even if a longer one is offered."""
        known = self._beyond_the_offer(step.question, manner)
        return any(not match.guesses for words in known for match in words.at(self.tokens, at))

    def _among(self, legal: tuple[str, ...], at: int) -> list[Match]:
        if not legal:
            return []
        players = [match for match in self.players.at(self.tokens, at) if match.value in legal]
        return [*dict.fromkeys([*self.words.among(legal).at(self.tokens, at), *players])]

    def _not_offered(self, at: int, step: Next, manner: Manner) -> Iterator[tuple[Match, int]]:
        question, token = step.question, self.tokens[at]
        cost = NOT_OFFERED if question.options else 0
        known = [] if step.is_fixed else self._beyond_the_offer(question, manner)
        found = [
            match for words in known for match in words.at(self.tokens, at) if match.value not in step.legal
        ]
        yield from ((match, cost) for match in found)
        if found or step.is_fixed or self._among(step.legal, at):
            return
        is_a_number = to_number(token.key) is not None
        if question.kind == "die" and is_a_number and not token.key.startswith("+"):
            yield Match(token.key, at + 1), cost
        elif question.cell == "choice" and is_a_number and not question.options and manner.action.trigger:
            yield Match(token.key, at + 1), NOT_OFFERED
        elif question.kind == "place" and (COORDINATE.fullmatch(token.key) or token.key == "$"):
            yield Match(token.text, at + 1), NOT_OFFERED
        elif manner.is_named and step.takes_unseen and self._is_left_to_the_referee(question, manner):
            for end in range(at + 1, min(len(self.tokens), at + LONGEST_UNKNOWN) + 1):
                if self._key(end - 1) in manner.action.cells:
                    return
                spelt = (t.key if t.key.isdigit() else t.text for t in self.tokens[at:end])
                yield Match(" ".join(spelt), end), UNKNOWN_WORD + 2 * FILLER * (end - at)

    def _is_left_to_the_referee(self, question: Question, manner: Manner) -> bool:
        """Tell whether a question takes a word that only the game can judge."""
        cell = question.cell
        if cell == "drawn" and self.words.cards.names:  # a rule that stops first would never judge it
            return False
        if question.options or question.kind == "die":
            return question.typed and question.kind != "die"
        return (
            holds_cards(cell) or cell in manner.action.players_in or next(iter(manner.action.cells)) == cell
        )

    def _several(self, at: int, step: Next) -> Iterator[tuple[Match, int]]:
        if self._key(at) in ("-", "none", "nothing"):
            yield Match("-", at + 1), 0
        items: list[str] = []
        guesses, (fewest, _) = 0, step.question.sizes
        while at < len(self.tokens) and (not items or self.tokens[at].link or len(items) < fewest):
            if len(found := self._among(step.legal, at)) != 1:
                return
            items.append(found[0].value)
            at, guesses = found[0].end, guesses | found[0].guesses
        yield Match("+".join(items), at, guesses), 0

    def _with_a_track(self, path: Placing, *, may_be_an_amount: bool) -> Iterator[Placing]:
        """Yield the ways to read a track's total next, as `health 8` or as `8 health`.

        `Bo trades 2 wood` gives no total, and on a track that is kept by hand no finding would tell so.
        """
        at, tracks = path.end, self.words.tracks
        if at >= len(self.tokens) or self.tokens[at].link:
            return
        pairs = []
        for match in tracks.at(self.tokens, at):
            number_at = match.end + 1 if self._key(match.end) in ("is", "at", "now") else match.end
            self.expect(number_at, ())
            pairs.append((match, number_at, number_at + 1, FILLER * match.guesses))
        pairs += [
            (m, at, m.end, 2 * FILLER)
            for m in tracks.at(self.tokens, at + 1)
            if not (m.guesses or (may_be_an_amount and self.words.track[m.value].by_hand))
        ]
        for match, number_at, end, cost in pairs:
            key, floor = self._key(number_at), self.words.track[match.value].floor
            is_tied = number_at < len(self.tokens) and self.tokens[number_at].link
            is_a_change = (
                is_tied or key.startswith("+") or (key.startswith("-") and floor is not None and floor >= 0)
            )
            if (
                (number := to_number(key)) is not None
                and not is_a_change
                and match.value not in path.numbers()
            ):
                seen = (*path.tracks, (match.value, number))
                yield Placing(end, path.given, seen, path.cost + cost, path.guesses + match.guesses)
