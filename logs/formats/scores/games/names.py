"""Which names are one person's, and which are nobody's?"""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations, product

from engine.words import fold, is_typo_of, quote
from logs.formats.questions import Answers, either
from logs.formats.scores.games.records import Game, Kind, Part, Record
from logs.formats.scores.played import Scores
from logs.formats.scores.vocabulary import is_a_first_name, is_only, person

MOST_COMPARED = 300  # names, each with each
MEND, KEEP = "mend", "keep"
_MENDED = "Taken for slips of the pen. If they are other players, use --slips keep"
_MAY_BE_ONE = "These are read as two players, and may be one. If so, spell them alike"


def settle_totals_among_names(records: list[Record]) -> None:
    """Somebody may be called Sum. A row of totals holds the others' sum, and one of averages their mean."""
    named = [record for record in records if record.is_play and record.name]
    suspects = {name for name in {record.name for record in named} if _may_sum_up(name)}
    by_round: defaultdict[object, list[Record]] = defaultdict(list)
    for record in named if suspects else ():
        if record.name not in suspects:
            by_round[_round_of(record)].append(record)
    for name in suspects:
        own = [record for record in named if record.name == name]
        if _is_nobody(name, own, by_round, is_last=own[0] is named[-1]):
            for record in records:
                record.kind = Kind.ASIDE if record.name == name else record.kind


def _round_of(record: Record) -> object:
    return record.label, *record.fields.values()


def _may_sum_up(name: str) -> bool:
    return is_only(name, "total", "aggregate", "score", "no_player") and not is_a_first_name(name)


def _is_nobody(name: str, own: list[Record], by_round: dict[object, list[Record]], *, is_last: bool) -> bool:
    if is_only(name, "no_player"):
        return True
    if len(own) == 1 and (is_last or _round_of(own[0]) not in by_round):
        stands_below_the_rounds = not own[0].label and len(by_round) > 1
        if is_only(name, "aggregate") or stands_below_the_rounds:
            return True
    fits = sum(_sums_up(record, by_round.get(_round_of(record), [])) for record in own)
    return fits > len(own) / 2


def _sums_up(record: Record, others: list[Record]) -> bool:
    for track, value in record.parts[0].numbers.items():
        numbers = [other.parts[0].numbers[track] for other in others if track in other.parts[0].numbers]
        if len(numbers) > 1:
            is_the_mean = (
                is_only(record.name, "aggregate") and abs(sum(numbers) / len(numbers) - value) <= 0.5
            )
            if is_the_mean or abs(sum(numbers) - value) < 1e-6:
                return True
    return False


class Names:
    """Gives each person one spelling throughout a file: the first."""

    def __init__(self, scores: Scores, slips: str | None) -> None:
        self.scores, self.slips = scores, slips
        self._spellings: dict[str, str] = {}
        self._games, self._first_line = Counter[str](), dict[str, int]()
        self._met: set[tuple[str, str]] = set()  # names that are alike, and were in one round
        self._has_asked = False

    def settle(self, game: Game) -> bool:
        """Gives whether one name stands twice in a row."""
        named = [(record, part) for record in game for part in record.parts if part.name]
        played = [(record, part) for record, part in named if record.is_play]
        namesakes = _namesakes(played)
        for _, part in named:
            key = person(part.name)
            if key in namesakes:
                part.name = _apart(part.name, namesakes[key])
            else:
                part.name = self._spellings.setdefault(key, part.name)
        twins = sum(_number_equals(record.parts) for record in game)
        self._find_slips(played)
        for record, part in played:
            self._first_line.setdefault(part.name, record.line)
        self._games.update({part.name for _, part in played})
        return twins > 0

    def _find_slips(self, played: list[tuple[Record, Part]]) -> None:
        """Luo plays one round, and it is one that Lou misses."""
        rounds: defaultdict[str, set[float]] = defaultdict(set)
        for record, part in played:
            rounds[part.name].add(record.round)
        commonest_first = sorted(rounds, key=lambda name: -len(rounds[name]))[:MOST_COMPARED]
        for common, rare in combinations(commonest_first, 2):
            if not _could_be_a_slip(rare, common):
                continue
            if rounds[rare] & rounds[common]:
                self._met |= {(rare, common), (common, rare)}
                continue
            own = [(record, part) for record, part in played if part.name == rare]
            if len(own) == 1 and self.slips != KEEP and own[0][0].is_one_players:
                self._mend(*own[0], common)
            elif own and not (is_a_first_name(rare) and is_a_first_name(common)):
                self.scores.remark(_MAY_BE_ONE, f"{quote(rare)} in row {own[0][0].line} and {common}")

    def _mend(self, record: Record, part: Part, common: str) -> None:
        """Two letters that are swapped are a slip. Tom may well have stood in for Tim, so that is asked."""
        place = f"{quote(part.name)} in row {record.line}"
        is_a_swap = sorted(person(part.name)) == sorted(person(common)) and not is_a_first_name(part.name)
        if self.slips == MEND or is_a_swap:
            self.scores.remark(_MENDED, f"{place} as {common}")
            part.name = common
            self.scores.answers = self.scores.answers._replace(slips=MEND)
        elif not self._has_asked:
            self._has_asked = True
            text = f"{place} plays only the round that {common} misses. Is that another player, or a slip?"
            choices = {"Another player": Answers(slips=KEEP), "A slip of the pen": Answers(slips=MEND)}
            self.scores.doubts.append(either(text, choices))

    def remark_on_rare_ones(self) -> None:
        common = [name for name, games in self._games.most_common(MOST_COMPARED) if games > 1]
        rare_ones = [name for name, games in self._games.items() if games == 1 and not is_a_first_name(name)]
        for rare, name in product(rare_ones[:MOST_COMPARED], common):
            if _could_be_a_slip(rare, name) and (rare, name) not in self._met:
                self.scores.remark(_MAY_BE_ONE, f"{quote(rare)} in row {self._first_line[rare]} and {name}")


@lru_cache(maxsize=8192)
def _could_be_a_slip(one: str, other: str) -> bool:
    """P1 is no slip for P2, nor Al for Ali."""
    is_too_plain = any(map(str.isdigit, one + other)) or min(len(one), len(other)) < 3
    return not is_too_plain and is_typo_of(person(one), person(other))


def _namesakes(played: list[tuple[Record, Part]]) -> dict[str, list[str]]:
    """Spellings of one name that sit in one round, and so are different people."""
    beside: defaultdict[tuple[float, str], dict[str, None]] = defaultdict(dict)
    for record, part in played:
        beside[record.round, person(part.name)][part.name] = None
    return {key: [*spellings] for (_, key), spellings in beside.items() if len(spellings) > 1}


def _apart(name: str, namesakes: list[str]) -> str:
    """Two seats can't have names that differ only in their case."""
    alike = [other for other in namesakes if fold(other) == fold(name)]
    if name in alike[1:]:
        return f"{name} ({alike.index(name) + 1})"
    return alike[0] if alike else name


def _number_equals(parts: list[Part]) -> bool:
    seen = Counter[str]()
    for part in parts:
        seen[key := fold(part.name)] += 1
        if seen[key] > 1 and part.name:
            part.name = f"{part.name} ({seen[key]})"
    return any(times > 1 for name, times in seen.items() if name)
