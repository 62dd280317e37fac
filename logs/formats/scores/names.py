"""Which names are one person's?"""

from collections import Counter, defaultdict

from engine.words import fold, is_typo_of, quote
from logs.formats.scores.played import Scores
from logs.formats.scores.records import ASIDE, PLAY, TOTAL, Part, Record
from logs.formats.scores.vocabulary import is_a_first_name, is_only, person

MOST_COMPARED = 300  # names, each with each


def settle_totals_among_names(game: list[Record]) -> None:
    """Somebody may be called Sum. A row of totals holds the others' sum, and one of averages their mean."""
    named = [
        record for record in game if record.kind == PLAY and len(record.parts) == 1 and record.parts[0].name
    ]
    suspects = {
        name
        for name in {r.parts[0].name for r in named}
        if is_only(name, "total", "aggregate", "score", "no_player") and not is_a_first_name(name)
    }
    if not suspects:
        return
    others = [record for record in named if record.parts[0].name not in suspects]
    by_round: defaultdict[str, list[Record]] = defaultdict(list)
    for record in others:
        by_round[record.label].append(record)
    for name in suspects:
        own = [record for record in named if record.parts[0].name == name]
        fits = sum(_sums_up(record, by_round.get(record.label) or others) for record in own)
        plays_rounds = len(own) > 1 or (own[0].label in by_round and own[0] is not named[-1])
        if (
            is_only(name, "no_player")
            or fits > len(own) / 2
            or (is_only(name, "aggregate") and not plays_rounds)
            or (not plays_rounds and not own[0].label and len(by_round) > 1)
        ):
            for record in own:
                record.kind = ASIDE


def _sums_up(record: Record, others: list[Record]) -> bool:
    for track, value in record.parts[0].numbers.items():
        numbers = [other.parts[0].numbers[track] for other in others if track in other.parts[0].numbers]
        if numbers[1:] and (
            abs(sum(numbers) - value) < 1e-6
            or (
                is_only(record.parts[0].name, "aggregate") and abs(sum(numbers) / len(numbers) - value) < 0.51
            )
        ):
            return True
    return False


class Names:
    """Gives each person one spelling throughout a file: the first."""

    def __init__(self, scores: Scores) -> None:
        self.scores, self.spellings = scores, dict[str, str]()
        self.games_of, self.first_line = Counter[str](), dict[str, int]()
        self._together: set[tuple[str, str]] = set()

    def settle(self, game: list[Record]) -> None:
        parts = [
            (record, part)
            for record in game
            if record.kind in (PLAY, TOTAL)
            for part in record.parts
            if part.name
        ]
        beside: defaultdict[tuple[float, str], dict[str, None]] = defaultdict(dict)
        for record, part in parts:
            if record.kind == PLAY:
                beside[record.round, person(part.name)][part.name] = None
        namesakes = {key: [*spellings] for (_, key), spellings in beside.items() if len(spellings) > 1}
        for record in game:
            for part in record.parts:
                if (key := person(part.name)) in namesakes:
                    part.name = _apart(part.name, namesakes[key])
                elif part.name:
                    part.name = self.spellings.setdefault(key, part.name)
            _number_equals(record.parts)
        self._mend_slips(parts)
        for record, part in parts:
            self.first_line.setdefault(part.name, record.line)
        self.games_of.update({part.name for _, part in parts})

    def _mend_slips(self, parts: list[tuple[Record, Part]]) -> None:
        """Luo plays one round, and it is the one that Lou misses."""
        rounds: defaultdict[str, set[float]] = defaultdict(set)
        for record, part in parts:
            if record.kind == PLAY:
                rounds[part.name].add(record.round)
        if len(rounds) > MOST_COMPARED:
            return
        for rare, its in rounds.items():
            for common, theirs in rounds.items():
                if not is_typo_of(person(rare), person(common)) or _differ_by_a_digit(rare, common):
                    continue
                if its & theirs:
                    self._together.add((rare, common))
                elif len(its) < len(theirs) or (
                    len(its) == len(theirs) and [*rounds].index(rare) > [*rounds].index(common)
                ):
                    self._merge(rare, common, parts, is_sure=len(its) == 1)

    def _merge(self, rare: str, common: str, parts: list[tuple[Record, Part]], *, is_sure: bool) -> None:
        for record, part in parts:
            if part.name == rare and is_sure:
                part.name = common
                self.scores.remark(
                    "Taken for slips of the pen", f"{quote(rare)} in row {record.line} as {common}"
                )
            elif part.name == rare:
                self.scores.remark(_MAY_BE_ONE, f"{quote(rare)} in row {record.line} and {common}")
                return

    def remark_on_rare_ones(self) -> None:
        common = [name for name, games in self.games_of.most_common(MOST_COMPARED) if games > 1]
        for rare in [name for name, games in self.games_of.items() if games == 1][:MOST_COMPARED]:
            for name in common:
                is_alike = is_typo_of(person(rare), person(name)) and not _differ_by_a_digit(rare, name)
                if is_alike and (rare, name) not in self._together and not is_a_first_name(rare):
                    self.scores.remark(
                        _MAY_BE_ONE, f"{quote(rare)} in row {self.first_line[rare]} and {name}"
                    )


_MAY_BE_ONE = "These are read as two players, and may be one. If so, spell them alike"


def _differ_by_a_digit(one: str, other: str) -> bool:
    """As P1 and P2 do. Nor is a name of one or two letters a slip for another."""
    return any(map(str.isdigit, one + other)) or min(len(one), len(other)) < 3


def _apart(name: str, namesakes: list[str]) -> str:
    """Two seats can't have names that differ only in their case."""
    alike = [other for other in namesakes if fold(other) == fold(name)]
    return (
        f"{name} ({alike.index(name) + 1})"
        if name in alike[1:]
        else name
        if name in alike or not alike
        else alike[0]
    )


def _number_equals(parts: list[Part]) -> None:
    seen = Counter[str]()
    for part in parts if parts[1:] else ():
        seen[key := fold(part.name)] += 1
        if seen[key] > 1 and part.name:
            part.name = f"{part.name} ({seen[key]})"
