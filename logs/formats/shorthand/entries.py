"""One entry of shorthand: a player, an action and its answers, of which the first two may be left out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from engine.contract.actions import Action
from engine.contract.offers import Question
from engine.language.run.answers import TABLE_SAYS
from engine.replay.phrases import in_brief
from engine.words import fold, listing, quote, suggest
from logs.formats.shorthand.answers import Manner, Placer, Placing
from logs.formats.shorthand.forms import CellForm, OfferForm
from logs.formats.shorthand.spelt_out import made_row, with_named
from logs.formats.shorthand.table import Open, Table, Trial, waiting_for
from logs.formats.shorthand.tokens import Entry
from logs.formats.shorthand.vocabulary import COORDINATE, Match, players_called, vocabulary_of
from schema.problems import Refused
from schema.row import Row

MOST_WORDS = 200
MOST_TRIALS = 24
LONGEST_NAME = 4  # words
MOST_SHOWN = 4  # readings in a refusal
OBSERVE = "observe"


class NotShorthand(Refused):
    """A word has no place in any reading, so the line may be a sentence."""


class NotNext(NotShorthand):
    """An entry leaves out the player or the action, and isn't what the table is waiting for."""


class Head(NamedTuple):
    player: str | None  # None if it is left out
    action: str | None
    end: int
    guesses: int


class Candidate(NamedTuple):
    guesses: int  # words cut short, and how far the action is from going without saying
    cost: int  # of its answers, against others for the same player and action
    row: Row
    offered_round: int | None = None
    is_anonymous: bool = False
    is_assumed: bool = False  # the row has a player whom the entry doesn't name

    @property
    def rank(self) -> tuple[int, int]:
        """A key that sorts the likeliest reading first."""
        return self.guesses, self.cost


class EntryReader:
    def __init__(self, table: Table, entry: Entry) -> None:
        if len(entry.tokens) > MOST_WORDS:
            raise NotShorthand(f"An entry has {MOST_WORDS} words at most. Put each on a line of its own.")
        self.table, self.game, self.entry, self.tokens = table, table.game, entry, entry.tokens
        self.words = vocabulary_of(self.game)
        self.players = players_called(tuple(table.replay.players))
        self.placer = Placer(self.tokens, self.words, self.players)

    def read(self, attempt: Callable[[Candidate], Trial]) -> Trial:
        """Read the entry. What the rules offer is tried first, and only then a row as a sheet has it."""
        heads, refused, trials = self.heads(), list[Refused](), 0
        found: list[tuple[Candidate, Trial]] = []
        for head in sorted(heads, key=lambda head: head.guesses):
            if found and head.guesses > min(candidate.guesses for candidate, _ in found):
                break
            for stage in self.stages(head):
                candidates, before = sorted(stage, key=lambda each: each.rank), len(found)
                best: dict[tuple[str | None, str], tuple[int, int]] = {}
                for each in candidates:
                    if best.get(deed := (each.row.player, each.row.action), each.rank) < each.rank:
                        continue
                    if any(each.row == other.row for other, _ in found[before:]):
                        continue
                    if (trials := trials + 1) > MOST_TRIALS:
                        break
                    try:
                        found.append((each, attempt(each)))
                        best[deed] = each.rank
                    except Refused as refusal:
                        refused.append(refusal)
                if len(found) > before or (candidates and not head.action):
                    break
        if not found:
            raise refused[0] if refused else self._misfit()
        return self._the_only(found)

    def _the_only(self, found: list[tuple[Candidate, Trial]]) -> Trial:
        least = min(candidate.guesses for candidate, _ in found)
        trials = [trial for candidate, trial in found if candidate.guesses == least]
        distinct = [next(alike) for _, alike in groupby(sorted(trials, key=_gist), _gist)]
        if len(distinct) == 1:
            return distinct[0]
        briefs = [in_brief(trial.row, self.game) for trial in distinct[:MOST_SHOWN]]
        if len(set(briefs)) < len(briefs):
            cells = (listing(f"{cell}={text}" for cell, text in t.row.cells.items()) for t in distinct)
            briefs = [f"{brief} ({said})" for brief, said in zip(briefs, cells, strict=False)]
        more = ["more"] if len(distinct) > MOST_SHOWN else []
        readings = listing([*(f'"{brief}"' for brief in briefs), *more], "or")
        typed = " ".join(token.link + token.text for token in self.tokens)
        raise Refused(f"{quote(typed)} could mean {readings}. Write more of it.")

    def heads(self) -> list[Head]:
        tokens, actions, kinds = self.tokens, self.words.actions, self.game.notation.all_actions
        found = []
        for who in [*self.players.at(tokens, 0), Match("", 0)]:
            player = who.value or None
            self.placer.expect(who.end, ())
            # A trigger that only asks the table is seldom meant, so a word that is cut short never means one.
            matches = actions.at(tokens, who.end)
            verbs = [
                verb for verb in matches if not (verb.guesses and _only_asks_the_table(kinds[verb.value]))
            ]
            longest = max((verb.end for verb in verbs if not verb.guesses), default=0)
            for verb in (verb for verb in verbs if verb.end >= longest):
                kind = kinds[verb.value]
                is_common = verb.value not in self.game.notation.actions
                if not player or kind.needs_player or kind.trigger or is_common:
                    found.append(Head(player, verb.value, verb.end, who.guesses + verb.guesses))
                if not player and is_common:  # as in "winner Ada"
                    takes_a_name = kind.needs_player or kind.closes
                    self.placer.expect(verb.end, self.players.names if takes_a_name else [])
                    whom = self.players.at(tokens, verb.end)
                    found += [Head(m.value, verb.value, m.end, verb.guesses + m.guesses) for m in whom]
            found.append(Head(player, None, who.end, who.guesses))
        return found + self._newcomers()

    def _newcomers(self) -> list[Head]:
        """Read a name that nobody has yet, which stands before `joins` or `seat`."""
        return [
            Head(" ".join(token.text for token in self.tokens[:at]), verb.value, verb.end, 0)
            for at in range(1, min(len(self.tokens), LONGEST_NAME + 1))
            for verb in self.words.actions.at(self.tokens, at)
            if verb.value in ("seat", "join")
            and verb.value not in self.game.notation.actions
            and not verb.guesses
            if all(who.end != at or who.guesses for who in self.players.at(self.tokens, 0))
        ]

    def stages(self, head: Head) -> Iterator[list[Candidate]]:
        table, game = self.table, self.game
        if head.action and head.action not in game.notation.actions:
            yield [*self._by_cells(head, head.action, 0)]
            return
        offers = table.open_to(head.player)
        offered = self._by_offers(head, offers)
        offered += self._played_instead_of_drawn(head, offered)
        may_be_a_track = not offered or (head.player and self._is_a_split_place(head))
        yield [*offered, *(self._only_tracks(head) if may_be_a_track else ())]
        later = table.in_a_turn_of(head.player)
        yield self._by_offers(head, later)
        main = {each.offer.row.action: each.offer.row.cells for each in (*later, *offers) if each.offer.main}
        turn_starts = [
            name for name, action in game.notation.actions.items() if action.trigger == "turn_start"
        ]
        if head.action:
            yield [*self._by_cells(head, head.action, 0)]
            yield [*self._by_cells(head, head.action, 0, main[head.action])] if main.get(head.action) else []
        elif any(not match.guesses for match in self.words.draws.at(self.tokens, head.end)):
            yield [found for name in turn_starts for found in self._by_cells(head, name, 0)]
        elif head.end < len(self.tokens):
            if self.words.cards.at(self.tokens, head.end):  # with more after it than a draw would have
                main = {name: fixed for name, fixed in main.items() if name not in turn_starts}
            yield [found for name, fixed in main.items() for found in self._by_cells(head, name, 1, fixed)]
            is_a_name = not head.player and self.players.at(self.tokens, 0)
            if not (self.tokens[head.end].key.isdigit() or head.guesses or is_a_name):
                in_turn = (name for name, action in game.notation.actions.items() if action.in_turn)
                yield [found for name in in_turn for found in self._by_cells(head, name, 2)]

    def _played_instead_of_drawn(self, head: Head, offered: list[Candidate]) -> list[Candidate]:
        """Return the plays that a bare card's name may mean as well, since draws often go unrecorded."""
        actions = self.game.notation.actions
        draws = [each for each in offered if actions[each.row.action].trigger and "drawn" in each.row.cells]
        if head.action or not draws:
            return []
        plays = self._by_offers(head, self.table.in_a_turn_of(head.player))
        return [
            play._replace(guesses=draw.guesses)
            for draw in draws
            for play in plays
            if play.row.cells.get("card") == draw.row.cells["drawn"].partition(";")[0]
        ]

    def _by_offers(self, head: Head, offers: Iterable[Open]) -> list[Candidate]:
        found, is_a_verb = [], self.words.actions.at(self.tokens, head.end)
        may_skip = bool(head.action) or not is_a_verb or self._is_a_split_place(head)
        for offer, state, is_prompted in sorted(offers, key=lambda each: not each.offer.main):
            if head.action not in (None, name := offer.row.action):
                continue
            is_a_score = bool(offer.questions) and all(q.kind == "number" for q in offer.questions)
            is_plain = bool(head.action) or offer.main or is_a_score
            form = OfferForm(self.game, state, offer, may_skip_dice=may_skip, is_named=bool(head.action))
            manner = Manner(name, self.game.notation.actions[name], bool(head.action), is_plain)
            for placing in self.placer.placings(form, head.end, manner):
                if (
                    head.action
                    or placing.given
                    or (is_a_score and self._is_a_total(offer.questions, placing))
                ):
                    row = self._row(offer.row.player, name, placing, offer.row.cells)
                    guesses = head.guesses if head.action else head.guesses + placing.guesses
                    if not is_plain:
                        guesses += 1
                    offered_round = offer.row.round if is_prompted else None
                    is_assumed = self._is_assumed(head, row)
                    found.append(Candidate(guesses, placing.cost, row, offered_round, is_assumed=is_assumed))
        return found

    def _is_a_split_place(self, head: Head) -> bool:
        """Tell whether a tile follows as dictation writes it. `e 1` is one, but also `energy 1` cut short."""
        places = self.words.places.at(self.tokens, head.end)
        return any(match.end == head.end + 2 and COORDINATE.fullmatch(fold(match.value)) for match in places)

    def _is_a_total(self, questions: Iterable[Question], placing: Placing) -> bool:
        """Tell whether the entry gives the lead track a new number, which on a score pad is a turn."""
        lead = self.game.tracks[self.game.lead_track].key
        return lead in placing.numbers() and any(asked.cell == lead for asked in questions)

    def _only_tracks(self, head: Head) -> Iterator[Candidate]:
        if head.action or (head.end == len(self.tokens) and not self.entry.named):
            return
        for found in self._by_cells(head, OBSERVE, 0):
            row = found.row
            is_labelled = not row.cells or any(fold(token.text) in row.cells for token in self.tokens)
            is_a_turn = (
                not self.game.referee.keeps_turns and self.game.tracks[self.game.lead_track].key in row.tracks
            )
            if (
                (row.tracks or row.cells)
                and is_labelled
                and not (is_a_turn and self.table.in_a_turn_of(head.player))
            ):
                yield found

    def _by_cells(
        self, head: Head, name: str, more_guesses: int, fixed: dict[str, str] | None = None
    ) -> Iterator[Candidate]:
        action, of_the_table = (
            self.game.notation.all_actions[name],
            {track.key for track in self.game.table_tracks},
        )
        manner = Manner(name, action, bool(head.action), is_lenient=True)
        for placing in self.placer.placings(CellForm(self.game, name, fixed or ()), head.end, manner):
            if not (head.action or placing.given or name == OBSERVE):
                continue
            row = self._row(head.player, name, placing, fixed or {})
            is_the_tables = action.states_tracks and not row.cells and row.tracks.keys() <= of_the_table
            is_anonymous = not row.player and action.needs_player and not is_the_tables
            if is_anonymous and (name in self.game.notation.actions or name == OBSERVE):
                offered = (each.offer.row for each in self.table.open_to(None))
                player = next((other.player for other in offered if other.action == name), self.table.actor)
                row = row.model_copy(update={"player": player})
            guesses = head.guesses if head.action else head.guesses + placing.guesses
            yield Candidate(
                guesses + more_guesses, placing.cost, row, None, is_anonymous, self._is_assumed(head, row)
            )

    def _is_assumed(self, head: Head, row: Row) -> bool:
        is_named = head.player or any(fold(name) == "player" for name, _ in self.entry.named)
        return row.player is not None and not is_named

    def _row(self, player: str | None, name: str, placing: Placing, fixed: dict[str, str]) -> Row:
        row = made_row(player=player, action=name, cells=fixed | placing.cells(), tracks=placing.numbers())
        return with_named(row, self.entry.named, self.game)

    def _misfit(self) -> Refused:
        expected, names = self.placer.expected, self.players.names
        if not names:
            return NotShorthand("Nobody is seated. Begin with a line such as 'players Ada, Bo'.")
        at = max(expected, default=0)
        if at >= len(self.tokens):
            typed = quote(" ".join(token.text for token in self.tokens))
            return NotShorthand(
                f"{typed} doesn't say what happened. Add an action, or a track and its number."
            )
        known = [word for words in expected.get(at, ()) for word in words]
        if at == 0 or any(who.end == at for who in self.players.at(self.tokens, 0)):
            known = [*(names if at == 0 else []), *self.words.actions.names, *self.words.track]
        word = self.tokens[at].text
        fix = suggest(word, known) if known else "Take it out, or put # before a note."
        if at < 2 and self.tokens[0].key.isdigit() and self.table.prompts:
            word = " ".join(token.link + token.text for token in self.tokens).replace(" -", "-")
            fix = f"{waiting_for(self.table.prompts[0])} For anything else, name the player and the action."
            return NotNext(f"{quote(word)} doesn't fit here. {fix}")
        return NotShorthand(f"{quote(word)} doesn't fit here. {fix}")


def _only_asks_the_table(action: Action) -> bool:
    return bool(action.trigger) and [*action.cells] == [TABLE_SAYS]


def _gist(trial: Trial) -> str:
    row = trial.row
    return ascii((row.player, row.action, sorted(row.cells.items()), sorted(row.tracks.items())))
