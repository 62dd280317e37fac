"""The drafter, which puts a round's facts to the rules, and keeps the rows that they take."""

import copy
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from engine.replay import Replay, pacing
from engine.words import fold
from logs.formats.notes.facts import Count, Deed, Fact, Win
from logs.formats.notes.outline import Sentence
from logs.formats.shorthand.scribe import Scribe
from logs.formats.shorthand.spelling import as_word
from logs.formats.shorthand.spelt_out import made_row
from schema.problems import Refused
from schema.row import Number, Row

_OUTCOME_CELLS = {"loser", "target_roll"}


class Drafter:
    def __init__(self, scribe: Scribe, *, is_live: bool = False) -> None:
        self.scribe, self.game, self.is_live = scribe, scribe.replay.game, is_live
        self.written: list[tuple[Sentence, Row]] = []
        # What the rules have changed in this round, by player and track, that no sentence has yet told.
        self._untold: dict[tuple[str, str], list[Number]] = {}
        self._scorers: set[str] = set()
        self._goes_on = False  # a later round is told

    def begin_round(self, number: int, *, is_the_last: bool) -> None:
        self.scribe.round = self.scribe.last_round = number
        self._goes_on = not is_the_last

    def write_round(self, facts: list[Fact]) -> None:
        """Write a round's actions in turn order, and then its numbers, so that none is counted twice."""
        deeds = [fact for fact in facts if isinstance(fact, Deed)]
        if not self.is_live:
            deeds.sort(key=lambda deed: self.scribe.replay.players.index((deed.during or deed).player))
        for deed in deeds:
            self._write_deed(deed)
        self._untold, self._scorers, acting_later = self._changes_by_the_rules(), set(), set[str]()
        for fact in reversed(facts):
            if isinstance(fact, Deed):
                acting_later.update(fact.players)
            elif isinstance(fact, Count):
                fact.is_stale = fact.player in acting_later
        for count in (fact for fact in facts if isinstance(fact, Count)):
            self._write_count(count)
        for win in (fact for fact in facts if isinstance(fact, Win)):
            self.write(win.sentence, Row(player=win.player, action="end"))

    def write(self, sentence: Sentence, entry: Row | str, *, may_be_disputed: bool = True) -> bool:
        """Write an entry, and return whether the rules took it. A refusal is a doubt about its sentence."""
        scribe = copy.copy(self.scribe)
        try:
            rows = [*scribe.take(entry)] if isinstance(entry, str) else [scribe.add(entry)]
        except Refused as refused:
            sentence.doubt(refused.reasons)
            return False
        own = next(at for at in reversed(range(len(scribe.replay.steps))) if scribe.replay.steps[at].logged)
        finding = scribe.replay.flagged.get(own)
        if finding and not (finding.gap or may_be_disputed or self.is_live):
            sentence.doubt(f"It is left out, since the rules disagree: {finding.message}")
            return False
        self.scribe = scribe
        self.written += [(sentence, row) for row in rows]
        sentence.rows += rows
        return True

    def _write_deed(self, deed: Deed) -> None:
        cells, is_a_contest = deed.cells, "target" in deed.cells
        if is_a_contest and (deed.is_spoilt or not {"roll", "target_roll"} <= cells.keys()):
            cells = {cell: text for cell, text in cells.items() if not cell.endswith("roll")}
        if is_a_contest and not _OUTCOME_CELLS & cells.keys():
            deed.sentence.doubt("No outcome is plainly told.")
            return
        entry: Row | str = made_row(player=deed.player, action=self._action_for(deed), cells=cells)
        if deed.answers:
            entry = self._in_shorthand(deed)
        if self.write(deed.sentence, entry, may_be_disputed=is_a_contest):
            for sentence in deed.also_told_in:
                sentence.rows = sentence.rows or deed.sentence.rows[-1:]

    def _action_for(self, deed: Deed) -> str:
        """Return a deed's action.

        Where the table waits for a player to go somewhere out of turn, that is what going means.
        """
        if "to" in self.game.notation.actions[deed.action].cells and (deed.during or self.is_live):
            for offer, *_ in self.scribe.table().open_to(deed.player):
                action = self.game.notation.actions.get(offer.row.action)
                if action and not action.in_turn and [*action.cells] == ["to"] and "roll" not in deed.cells:
                    return offer.row.action
        return deed.action

    def _in_shorthand(self, deed: Deed) -> str:
        """Write a deed as a line of shorthand.

        Shorthand completes a word that is cut short, so only answers that were written whole count.
        """
        for answers in deed.answers:
            line = " ".join(map(as_word, [deed.player, deed.action, *answers]))
            with suppress(Refused):
                (row,) = copy.copy(self.scribe).take(line)
                if not row.tracks and all(
                    fold(text) in fold("".join(answers)) for text in row.cells.values()
                ):
                    return line
        return line

    def _value(self, replay: Replay, count: Count) -> Number:
        at = [track.key for track in self.game.tracks].index(count.track)
        return self.game.values(replay.state, replay.players.index(count.player))[at]

    def _changes_by_the_rules(self) -> dict[tuple[str, str], list[Number]]:
        changes = defaultdict(list)
        for player, track, change in (
            self._changes(self._to_the_rounds_end()) if self.game.referee.keeps_turns else ()
        ):
            changes[player, track].append(change)
        return changes

    def _to_the_rounds_end(self) -> Replay:
        """Return the replay as of the round's end.

        A turn that has no row may still pay, once a later round shows that it is over.
        """
        replay = self.scribe.replay
        if self.scribe.round and self._goes_on:
            (replay := replay.fork()).stop_looking_ahead()
            pacing.enter_round(replay, self.scribe.round + 1)
        return replay

    def _changes(self, replay: Replay) -> Iterator[tuple[str, str, Number]]:
        steps, this_round = replay.steps, self.scribe.round or replay.state.round
        for at in reversed(range(1, len(steps))):
            step = steps[at]
            if step.round < this_round:
                return
            if step.round == this_round and not (step.action and step.action.states_tracks):
                for player, old, new in zip(replay.players, steps[at - 1].tracks, step.tracks, strict=False):
                    for track, had, has in zip(self.game.tracks, old, new, strict=True):
                        if has != had:
                            yield player, track.key, has - had

    def _write_count(self, count: Count) -> None:
        now = self._value(self.scribe.replay, count)
        untold = self._untold.get((count.player, count.track), [])
        by_the_rules = self._value(self._to_the_rounds_end(), count) if untold else now
        is_borne_out = count.change in untold if count.total is None else count.total == by_the_rules
        if count.change is not None and count.change in untold:
            untold.remove(count.change)
        if is_borne_out and (count.total is None or by_the_rules != now):
            if self.is_live:
                self._write_total(count, now)
        elif not (count.is_sure or is_borne_out):
            count.sentence.doubt("It may mean something else, and the rules don't bear it out.")
        elif untold and not is_borne_out and (count.is_stale or count.total is None):
            count.sentence.doubt(f"It is not clear how this fits with what else changed {count.track}.")
        elif count.total is not None:
            self._write_total(count, count.total)
            if untold and self._value(self._to_the_rounds_end(), count) != count.total:
                count.sentence.doubt(f"The rules change {count.track} again before the round is over.")
            if (
                count.change is not None
                and not self.game.referee.keeps_turns
                and now + count.change != count.total
            ):
                count.sentence.doubt(f"{count.player} had {now}, so the two numbers disagree.")
        elif count.change is not None and self._is_a_pads_turn(count):
            self.write(count.sentence, f"{as_word(count.player)} {count.change:+}")
        elif count.change is not None:
            self._write_total(count, round(now + count.change, 9))
        self._scorers.add(count.player)

    def _is_a_pads_turn(self, count: Count) -> bool:
        is_lead = count.track == self.game.tracks[self.game.lead_track].key
        return not self.game.referee.keeps_turns and is_lead and count.player not in self._scorers

    def _write_total(self, count: Count, total: Number) -> None:
        if self._is_a_pads_turn(count):
            self.write(count.sentence, f"{as_word(count.player)} {as_word(count.track)} {total}")
            return
        try:
            row = made_row(player=count.player, action="observe", tracks={count.track: total})
        except Refused as refused:
            count.sentence.doubt(refused.reasons)
        else:
            self.write(count.sentence, row)
