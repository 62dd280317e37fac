"""Writes turns as rows. It plays them as it goes, since "gains one" needs the number before."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

from pydantic import ValidationError

from engine.replay import Replay
from engine.replay.step import Logged
from logs.formats.text.prose.happenings import HIGHEST_FACE, LOSER, Count, Deed, Fight, Happening, Verdict
from logs.formats.text.prose.outline import Sentence
from logs.formats.text.prose.telling import full_life
from logs.formats.text.prose.turns import Turn
from schema.row import Number, Row

LIKELY_CHANGE = 3  # of a track outside a fight
EARLIEST_CLAIM = 3  # before this round, one that the rules don't bear out means an arrival


class Scribe:
    def __init__(self, replay: Replay, *, is_live: bool = False) -> None:
        """At a live table the turn order gives the rounds, and a total is no turn."""
        self.is_live = is_live
        self.replay, self.idiom = replay, replay.game.idiom
        self.keys = [track.key for track in replay.game.tracks]
        self.round, self.goes_on = 0, False  # whether later rounds are told
        self._claims_before: list[Count] = []  # what this turn's player gained before moving
        self.written: list[tuple[Sentence, Row]] = []
        self._changes = Counter[
            tuple[int, str, bool]
        ]()  # by the rules, and not told yet: (seat, track, is a gain)

    def begin_round(self, number: int) -> None:
        """A prize that the rules gave may be told a round or two late."""
        self.round = number
        self._changes = Counter({key: n for key, n in self._changes.items() if key[1] == self.idiom.prize})

    def value(self, seat: int, track: str) -> Number:
        return self.replay.game.values(self.replay.state, seat)[self.keys.index(track)]

    def write(
        self,
        sentence: Sentence,
        action: str,
        seat: int | None = None,
        cells: Mapping[str, str] | None = None,
        tracks: Mapping[str, Number] | None = None,
        player: str | None = None,
    ) -> bool:
        """A row that can't be applied is left out, and its sentence says why."""
        replay, first = self.replay, len(self.replay.steps)
        try:
            row = Row(
                round=self.round or None,
                player=player if seat is None else replay.players[seat],
                action=action,
                cells={cell: text for cell, text in (cells or {}).items() if text},
                tracks=dict(tracks or {}),
                line=sentence.line,
            )
        except ValidationError:
            sentence.doubt("A number or a name here is too long to enter.")
            return False
        replay.add(Logged(row))
        steps = replay.steps[max(0, first - 1) :]
        if refusals := next((step.refusals for step in reversed(steps) if step.logged), ()):
            sentence.doubt(f"Not entered: {refusals[0].message}")
            return False
        for before, after in pairwise(steps):
            for whose, (old, new) in enumerate(zip(before.tracks, after.tracks, strict=False)):
                for key, was, now in zip(self.keys, old, new, strict=True) if old is not new else ():
                    if key not in row.tracks or whose != seat:
                        self._changes[whose, key, now > was] += int(abs(now - was))
        if self.is_live:
            row = row.model_copy(
                update={"round": next(s.round for s in reversed(steps) if s.logged) or None, "line": None}
            )
        self.written.append((sentence, row))
        sentence.rows.append(row)
        return True

    def write_turn(self, turn: Turn) -> None:
        idiom, happenings = self.idiom, self._with_a_first_row(turn)
        for at, each in enumerate(happenings):
            if isinstance(each, Fight):
                self._fight(each)
            elif isinstance(each, Count):
                self._count(each, happenings[:at])
            elif isinstance(each, Verdict):
                self.write(each.sentence, "end", each.seat)
            elif isinstance(each, Deed):
                is_needless = each.action == idiom.retreat and self.replay.state.out[each.seat]
                if not is_needless and not self._is_replaced(each, happenings[at + 1 :]):
                    self._deed(each, happenings)

    def _is_replaced(self, deed: Deed, later: list[Happening]) -> bool:
        """A stay before a move of the same turn only says where the turn began."""
        moves = (
            isinstance(each, Fight) or (isinstance(each, Deed) and each.action == self.idiom.move)
            for each in later
            if each.seat == deed.seat
        )
        return deed.action == self.idiom.stay and any(moves)

    def _with_a_first_row(self, turn: Turn) -> list[Happening]:
        """Gains come as a turn begins or a move ends, so they are judged after the row that does that."""
        idiom, happenings = self.idiom, turn.happenings
        own = [each for each in happenings if each.seat == turn.seat]
        is_told = [
            isinstance(each, Fight) or (isinstance(each, Deed) and each.action in (idiom.move, idiom.stay))
            for each in own
        ]
        if not idiom.stay or not own:
            return happenings
        if True not in is_told:
            counts = [
                each
                for each in own
                if isinstance(each, Count) and each.value != 0 and (each.is_change or not self.is_live)
            ]
            return [*(Deed(turn.seat, each.sentence, idiom.stay) for each in counts[:1]), *happenings]
        firsts = [each for each, told in zip(own, is_told, strict=True) if told]
        first = next(
            (each for each in firsts if not (isinstance(each, Deed) and each.action == idiom.stay)), firsts[0]
        )
        at = happenings.index(first)
        early = [
            each
            for each in happenings[:at]
            if isinstance(each, Count) and each.seat == turn.seat and self._comes_with_the_turn(each)
        ]
        self._claims_before = early
        if isinstance(first, Fight):  # its damage would hide them
            early_rows: list[Happening] = [
                *(Deed(turn.seat, each.sentence, idiom.move) for each in early[:1]),
                *early,
            ]
            return [*(each for each in happenings[:at] if each not in early), *early_rows, *happenings[at:]]
        return [*(each for each in happenings[: at + 1] if each not in early), *early, *happenings[at + 1 :]]

    def _comes_with_the_turn(self, count: Count) -> bool:
        return count.is_change or (
            count.track in self.keys and count.value != self.value(count.seat, count.track)
        )

    def _deed(self, deed: Deed, turn: list[Happening]) -> None:
        idiom, cells = self.idiom, dict(deed.cells)
        if deed.action in (idiom.move, idiom.stay) and "to" not in cells:
            cells["to"] = self._station_implied(deed, turn)
        if deed.action == idiom.move and not all(
            0 < int(face) <= HIGHEST_FACE for face in cells.get("roll", "1").split("+")
        ):
            deed.sentence.doubt(f"A die can't show {cells.pop('roll')}, so the roll is left out.")
        self.write(deed.sentence, deed.action, deed.seat, cells)

    def _station_implied(self, deed: Deed, turn: list[Happening]) -> str:
        """Whoever gains what a station pays, by no other means, is on one."""
        idiom, game = self.idiom, self.replay.game
        has_means = any(
            isinstance(each, Fight) or (isinstance(each, Deed) and each.action in (idiom.heal, idiom.play))
            for each in turn
        )
        gains = [
            each
            for each in turn
            if isinstance(each, Count)
            and each.seat == deed.seat
            and each.is_change
            and each.track in idiom.stations
            and each.value in (None, 1)
        ]
        totals = (
            each for each in turn if isinstance(each, Count) and each.seat == deed.seat and not each.is_change
        )
        has_means |= any(
            each.track == idiom.life and (each.value or 0) > self.value(each.seat, idiom.life) + 1
            for each in totals
        )
        is_placed = deed.action == idiom.stay and game.scene(self.replay.state).tokens[deed.seat] is not None
        is_leaving = deed.action == idiom.move and gains[:1] and gains[0] in self._claims_before
        return idiom.stations[gains[0].track] if gains and not (has_means or is_placed or is_leaving) else ""

    def _count(self, count: Count, before: list[Happening]) -> None:
        seat, track, value = count.seat, count.track, count.value
        if count.is_track_a_guess:
            track = next(
                (key for key in (track, *self.keys) if key in self.keys and self.value(seat, key) == value),
                track,
            )
            if (
                track in self.keys
                and self.idiom.life
                and abs(self.value(seat, track) - (value or 0)) > LIKELY_CHANGE
            ):
                count.sentence.doubt(f"The text doesn't say what the {value} counts, so it isn't entered.")
                return
        if track not in self.keys:
            if value is not None and not count.is_change:
                self.write(count.sentence, "observe", tracks={track: value})
            return
        now, key = self.value(seat, track), (seat, track, value is None or value > 0)
        untold = self._changes.pop(key, 0)
        own = [each for each in before if each.seat == seat]
        if value is None:
            if not untold and not any(
                isinstance(each, Deed) and each.action == self.idiom.heal for each in own
            ):
                count.sentence.doubt("How much isn't told, and the rules give nothing here.")
            return
        if track == self.idiom.prize and not untold and self._has_just_come(own, count):
            count.sentence.doubt("This is taken to mean its tile, since the player has only just come there.")
            return
        if count.is_change:
            is_spent = track == self.idiom.money and any(
                isinstance(each, Deed) and each.action in (self.idiom.buy, self.idiom.heal) for each in own
            )
            missing = 0 if is_spent else max(0, abs(value) - untold)
            self._changes[key] = max(0, untold - abs(value)) * (track == self.idiom.prize)
            value = int(now + missing if value > 0 else now - missing)
            if track == self.idiom.life and missing and value > max(now, full_life(self.replay, seat)):
                count.sentence.doubt(
                    f"{self.replay.players[seat]} has lost nothing to regain, so this isn't entered."
                )
                return
        if not self.replay.state.out[seat] or (track == self.idiom.life and value != now):
            self._observe(count.sentence, seat, track, value)

    def _observe(self, sentence: Sentence, seat: int, track: str, value: int) -> None:
        """One that would end the game while the text goes on is a misreading."""
        mark = (
            self.replay.mark()
            if self.goes_on and track == self.idiom.prize and not self.replay.state.over
            else None
        )
        if self.write(sentence, "observe", seat, tracks={track: value}) and mark and self.replay.state.over:
            self.replay.go_back(mark)
            del self.written[-1], sentence.rows[-1]
            sentence.doubt("That many would have ended the game, so it isn't entered.")

    def _has_just_come(self, own: list[Happening], count: Count) -> bool:
        has_come = any(
            isinstance(each, Fight) or (isinstance(each, Deed) and each.action == self.idiom.move)
            for each in own
        )
        has_come &= count not in self._claims_before
        return (count.is_change or count.value == self.value(count.seat, count.track) + 1) and (
            has_come or 0 < self.round < EARLIEST_CLAIM
        )

    def _fight(self, fight: Fight) -> None:
        names, life = self.replay.players, self.idiom.life
        self._check_the_attacker(fight)
        loser = self._loser_of(fight)
        throws = fight.throws if fight.throws[-1] or loser is not None else fight.throws[:-1]
        cards = {
            cell: fight.cards.get(seat, "")
            for cell, seat in zip(("card", "target_card"), fight.seats, strict=True)
        }
        for throw in throws:
            cells = {"target": names[fight.defender], "to": fight.place, **cards}
            is_legible = all(0 < face <= HIGHEST_FACE for face in throw.values())
            for cell, seat in zip(("roll", "target_roll"), fight.seats, strict=True):
                cells[cell] = str(throw.get(seat, "")) * is_legible
            if throw is throws[-1]:
                cells |= self._outcome(fight, loser, throw if not is_legible else {})
            if not self.write(fight.sentence, self.idiom.fight, fight.seat, cells):
                return
            cards, fight.rows = {}, fight.sentence.rows[-1:]
        for seat, told in fight.lives.items():
            if seat not in (loser, LOSER):
                self.write([fight.sentence, *fight.sentences][-1], "observe", seat, tracks={life: told})

    def _check_the_attacker(self, fight: Fight) -> None:
        """A pronoun yields to the one player whose life fits both the damage and what is left."""
        left = fight.lives.get(LOSER)
        if not (fight.is_attacker_a_guess and left and fight.damage) or fight.throws[-1]:
            return
        seats = range(len(self.replay.players))
        fitting = [seat for seat in seats if self.value(seat, self.idiom.life) == left + fight.damage]
        if len(fitting) == 1 and fitting[0] not in fight.seats:
            fight.seat = fight.loser = fitting[0]

    def _loser_of(self, fight: Fight) -> int | None:
        """Where only a pronoun tells, the one whose life fits the numbers."""
        lives = {seat: self.value(seat, self.idiom.life) for seat in fight.seats}
        if fight.beaten is not None and not (fight.is_loser_a_guess and fight.by_the_dice is None):
            return fight.beaten
        if dropped := [seat for seat, told in fight.lives.items() if seat != LOSER and told < lives[seat]]:
            return dropped[0]
        told = fight.lives.get(LOSER)
        fitting = [
            seat
            for seat in fight.seats
            if told is not None
            and (told < lives[seat] if fight.damage is None else told == max(0, lives[seat] - fight.damage))
        ]
        if len(fitting) == 1:
            return fitting[0]
        if fight.beaten is not None:
            fight.sentence.doubt(
                f"No name says who lost, so it is taken to be {self.replay.players[fight.beaten]}."
            )
        return fight.beaten

    def _outcome(self, fight: Fight, loser: int | None, totals: dict[int, int]) -> dict[str, str]:
        """`totals` are numbers that no die shows, as when a card's bonus is counted in."""
        if loser is None and len({*totals.values()}) == 2:
            loser = min(totals, key=totals.__getitem__)
        if loser is None:
            return {}
        left, damage = fight.lives.get(loser, fight.lives.get(LOSER)), fight.damage
        if left == self.value(loser, self.idiom.life) and (damage or len(fight.throws[-1]) == 2):
            left = fight.lives.get(LOSER) if loser in fight.lives else None  # what they had before
        if damage is None and left is None and len(totals) == 2:
            damage = max(totals.values()) - min(totals.values())
        numbers = {"damage": damage, "loser_health": left}
        return {
            "loser": self.replay.players[loser],
            **{cell: str(n) for cell, n in numbers.items() if n is not None},
        }
