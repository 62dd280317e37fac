"""An action with a `target` and a `loser`, such as a fight, whose outcome is told in the clauses after it."""

from engine.replay import Replay
from engine.words import to_number
from logs.formats.notes.clauses import Clause
from logs.formats.notes.counts import BARE_TOTAL
from logs.formats.notes.facts import Count, Deed, Fact
from logs.formats.notes.outline import Sentence

_ASIDE = "(?:(?:way|onto|with) (?:(?:word|way|onto|the|an|tile|track|place|named|deed) )*)?"
_DICE = "(?:with )?(?:an )?number (?:against|to) (?:an )?number "
_OUTCOME = f"(?:win|lose) (?:the deed )?(?:player )?(?:by number |{_DICE})?"
_LOSS = "lose (?:an |number )(?:more )?(?:track )*|(?:get|lose) number (?:more )?damage "
_TOTAL = "(?:has|total|onto) number (?:track )*(?:left )?"


class Contests:
    def __init__(self, replay: Replay, facts: list[Fact]) -> None:
        self.replay, self.game, self.facts = replay, replay.game, facts
        self.actions = frozenset(
            name
            for name, action in self.game.notation.actions.items()
            if {"target", "loser"} <= action.cells.keys()
        )
        self.open: Deed | None = None
        self._has_just_lost = False  # the clause before told the loss, so "(Total: 7)" is the loser's

    def interrupt(self, players: list[str]) -> None:
        """Note that a clause that names these players was not understood."""
        self._has_just_lost = False
        if self.open:
            self.open.is_spoilt = True
            if set(players) - set(self.open.players):
                self.open = None

    def go_on_with(self, fact: Deed | Count) -> None:
        """End the contest at any fact but the loser's way off, or a count of something else."""
        self._has_just_lost = False
        if self.open and (
            fact.track == self._track(self.open) if isinstance(fact, Count) else not fact.during
        ):
            self.open = None

    def lost_by(self, player: str, sentence: Sentence) -> Deed | None:
        contest = self.open
        is_theirs = contest and contest.cells.get("loser") == player and sentence in contest.also_told_in
        return contest if is_theirs else None

    def read(self, clause: Clause, player: str, sentence: Sentence) -> bool:
        if clause.fits(f"action player {_ASIDE}") and clause.tags[0].value in self.actions:
            self.open = Deed(sentence, player, clause.tags[0].value, {"target": clause.tags[1].value})
            self.facts.append(self.open)
            if cards := clause.values("named"):
                self.open.cells["card"] = cards[0]
            self.open.is_spoilt = clause.has("with") and not clause.has("named")
            return True
        if not self.open or player not in self.open.players:
            return False
        contest = self.open
        told = self._cells(clause, contest, player)
        if told is None or told.keys() - self.game.notation.actions[contest.action].cells.keys():
            return False
        if any(contest.cells.get(cell, text) != text for cell, text in told.items() if "roll" not in cell):
            return False
        contest.cells |= told
        contest.also_told_in.append(sentence)
        self._has_just_lost = told.get("loser") == player
        return True

    def _track(self, contest: Deed) -> str:
        """Return the track that the loser loses from."""
        cells = self.game.notation.actions[contest.action].cells
        return next((track.key for track in self.game.tracks if f"loser_{track.key}" in cells), "")

    def _cells(self, clause: Clause, contest: Deed, player: str) -> dict[str, str] | None:
        own, other = ("", "target_") if player == contest.player else ("target_", "")
        numbers, track, is_decided = clause.values("number"), self._track(contest), "loser" in contest.cells
        dice = dict(zip((f"{own}roll", f"{other}roll"), numbers, strict=False))
        if clause.fits(f"(?:roll (?:an )?|get an )number |roll {_DICE}"):
            is_a_tie = contest.cells.get("roll") == contest.cells.get("target_roll")
            if dice.keys() & contest.cells.keys() and is_a_tie and not is_decided:
                del contest.cells["roll"], contest.cells["target_roll"]
            return None if is_decided or dice.keys() & contest.cells.keys() else dice
        if (
            clause.fits("action (?:an |the )?named ")
            and "card" in self.game.notation.actions[clause.tags[0].value].cells
        ):
            return None if is_decided else {f"{own}card": clause.values("named")[0]}
        if set(clause.values("player")) - {contest.opponent_of(player)}:
            return None
        if clause.fits("deal number damage (?:to player )?"):
            return {"loser": contest.opponent_of(player), "damage": numbers[0]}
        if clause.fits(_OUTCOME) and not clause.fits("lose .*player .*"):
            loser = player if clause.fits("lose .*") else contest.opponent_of(player)
            if len(numbers) > 1:  # "lost 5 to 2" may give the higher die first
                numbers.sort(key=float, reverse=loser != player)
                dice = dict(zip(dice, numbers, strict=True))
                return {"loser": loser} | dice
            return {"loser": loser, "damage": numbers[0]} if numbers else {"loser": loser}
        if set(clause.values("track")) - {track}:
            return None
        if clause.fits(_LOSS) and clause.has("track", "number"):
            return {"loser": player, "damage": next(iter(numbers), "1")}
        if clause.fits("out ") and self.game.can_fall:
            return {"loser": player, f"loser_{track}": "0"}
        is_an_aside = clause.joint.kind == "bracket" and clause.fits(BARE_TOTAL)
        is_theirs = clause.fits(_TOTAL) or (is_an_aside and (clause.subject or self._has_just_lost))
        if is_theirs and (
            contest.cells.get("loser") == player or self._has_lost(contest, player, numbers[0])
        ):
            return {"loser": player, f"loser_{track}": numbers[0]}
        return None

    def _has_lost(self, contest: Deed, player: str, total: str) -> bool:
        """Tell whether a total is below what the player had when the round began."""
        keys = [track.key for track in self.game.tracks]
        if "loser" in contest.cells or (track := self._track(contest)) not in keys:
            return False
        had = self.game.values(self.replay.state, self.replay.players.index(player))[keys.index(track)]
        return (to_number(total) or 0) < had
