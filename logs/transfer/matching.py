"""Which stored session each game of a file is. Where two readings fit, the match is marked as not sure."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from logs.formats.scores.sessions import app_session_id
from logs.sessions.sources import NOTES, Source, with_day_and_month_swapped
from logs.transfer.arrivals import Arrival, ArrivedFile
from logs.transfer.known_games import FEWEST_GAMES, MOST_TRIED, EarlierFile, Known, KnownGames

FEWEST_TELLING = 4  # scores or moves; fewer are often equal by chance
NEARLY_ALL = 0.75  # of an earlier file's games


class Match(NamedTuple):
    known: Known
    is_sure: bool


def matches_of(
    file: ArrivedFile, known: KnownGames, copies: Mapping[int, str], replaced: Sequence[EarlierFile]
) -> dict[int, Match]:
    """Return the matches by each game's place in the file. `copies` has the ids of those known already.

    No game is matched with one of the `replaced` imports, since those will be taken back.
    """
    return _Matcher(file, known, copies, replaced).run()


def misread(file: ArrivedFile, known: KnownGames) -> list[EarlierFile]:
    """Return the imports that read the very same sheet as wholly other games, such as its rounds as games."""
    marks = {tuple(game.prepared.source.marks) for game in file.games}
    names = {known.game_key(game.name) for game in file.games if game.name}

    def is_replaced(stored: Known) -> bool:
        is_of_another_game = names and stored.id in known.named and stored.game not in names
        return not (is_of_another_game or tuple(stored.source.marks) in marks or stored.id in known.put_away)

    return [
        each
        for each in known.files_with(file.cells)
        if len(each.games) != len(file.games) and all(is_replaced(known.by_id[id_]) for id_ in each.games)
    ]


class _Matcher:
    def __init__(
        self, file: ArrivedFile, known: KnownGames, copies: Mapping[int, str], replaced: Sequence[EarlierFile]
    ) -> None:
        self.file, self.known, self.copies = file, known, [*copies.values()]
        self.sources = [game.prepared.source for game in file.games]
        self.names = [known.game_key(game.prepared.summary["game_name"]) for game in file.games]
        self.own_names = {name for name, game in zip(self.names, file.games, strict=True) if game.name}
        self.open = {at for at, game in enumerate(file.games) if not game.prepared.session.simulated} - {
            *copies
        }
        self.matches: dict[int, Match] = {}
        self.taken = {*copies.values(), *(id_ for each in replaced for id_ in each.games)}

    def run(self) -> dict[int, Match]:
        self._by_their_apps_ids()
        files = self.known.files_like([game.prepared for game in self.file.games], self.file.cells)
        self._as_the_same_cells(files)
        self._by_evening()
        self._by_place_in_the_file(files)
        self._by_the_ids_of_their_scores()
        self._as_games_that_went_missing(files)
        return self.matches

    def _take(self, at: int, known: Known, *, is_sure: bool) -> None:
        if is_sure or known.id not in self.known.put_away:  # nobody is asked about what they took back
            self.matches[at] = Match(known, is_sure)
            self.open.remove(at)
            self.taken.add(known.id)

    def _is_free(self, at: int, known: Known) -> bool:
        return at in self.open and known.id not in self.taken

    def _is_another_game(self, at: int, known: Known) -> bool:
        """Tell whether a stored session is of another game.

        A name that only a file's name gave tells nothing, since files are renamed.
        """
        game = self.file.games[at]
        if not (game.origin or game.is_notes) and game.prepared.summary["version_key"] != known.version:
            return True  # a log's rules are part of its play
        if not game.name or known.game == self.names[at]:
            return False
        return known.id in self.known.named or known.game in self.own_names

    def _by_their_apps_ids(self) -> None:
        """Match plays by their apps' ids. A play with an id is that one or none, however like another."""
        for at, game in enumerate(self.file.games):
            if game.origin and game.origin.app_id:
                versions = ("", *self.known.chosen_versions)
                ids = (app_session_id(game.origin.app_id, version) for version in versions)
                if known := next(filter(None, map(self.known.by_id.get, ids)), None):
                    self._take(at, known, is_sure=True)
                self.open.discard(at)

    def _as_the_same_cells(self, files: Sequence[EarlierFile]) -> None:
        """Match the games of the very same sheet, which was read with other flags or roles before."""
        alike = (file for file in files if file.cells and file.cells == self.file.cells)
        stored = [
            (at, self.known.by_id[id_])
            for file in alike
            if len(file.games) == len(self.sources)
            for at, id_ in enumerate(file.games)
        ]
        for at, known in stored:
            if self._is_free(at, known) and not self._is_another_game(at, known):
                self._take(at, known, is_sure=True)
        for at, known in stored:  # another name was typed, or another of the sheet's games was picked
            if self._is_free(at, known) and self._is_unchanged(at, known):
                self._take(at, known, is_sure=False)

    def _by_evening(self) -> None:
        """Match each dated game by its date, its players and its place among such games."""
        places = defaultdict[tuple[str, ...], list[int]](list)
        for at in sorted(self.open):
            places[
                self.names[at], self.sources[at].kind, self.sources[at].players, *self.sources[at].days
            ].append(at)
        evenings = []
        for ats in places.values():
            stored = self.known.on_the_evening_of(self.sources[ats[0]])
            stored = [each for each in stored if not self._is_another_game(ats[0], each)]
            evenings.append((ats, sorted(stored, key=lambda each: each.game != self.names[ats[0]])))
        equal = [pair for ats, stored in evenings for pair in self._equal_games(ats, stored)]
        homes = self._homes(equal)
        for at, known in equal:
            if self._is_free(at, known):
                self._take(at, known, is_sure=(self.names[at], known.game) in homes)
        self._take_as_corrected(
            [pair for ats, stored in evenings for pair in self._differing_games(ats, stored, homes)], homes
        )

    def _take_as_corrected(self, differing: Sequence[tuple[int, Known]], homes: set[tuple[str, str]]) -> None:
        """Match games that differ from stored ones.

        A game is surely corrected if it came in one file with at least as many others that are known.
        """
        sure = [*self.copies, *(match.known.id for match in self.matches.values() if match.is_sure)]
        files = {file for id_ in sure for file in self.known.files_of[id_]}
        housed = {name for name, _ in homes}
        for at, known in differing:
            game = self.file.games[at]
            is_home = (self.names[at], known.game) in homes or known.game == self.names[at]
            if not self._is_free(at, known) or (self.names[at] in housed and not is_home):
                continue
            if _goes_on(known.source, self.sources[at]):
                self._take(at, known, is_sure=True)
            elif game.origin or game.is_notes or _resembles(known, game):
                is_of_this_file = is_home and not files.isdisjoint(self.known.files_of[known.id])
                self._take(at, known, is_sure=is_of_this_file and len(differing) <= len(sure))

    def _equal_games(self, ats: Sequence[int], stored: Sequence[Known]) -> Iterator[tuple[int, Known]]:
        """Pair games with equal stored ones. Of several, the one in the same place goes first."""
        in_place = {
            at: known
            for at, known in zip(ats, stored, strict=False)
            if known.source.marks == self.sources[at].marks
        }
        yield from in_place.items()
        used, rest = {known.id for known in in_place.values()}, defaultdict[object, deque[Known]](deque)
        for known in stored:
            if known.id not in used:
                rest[*known.source.marks,].append(known)
        for at in ats:
            if at not in in_place and (equal := rest[*self.sources[at].marks,]):
                yield at, equal.popleft()

    def _homes(self, equal: Sequence[tuple[int, Known]]) -> set[tuple[str, str]]:
        """Return pairs of a game's name in the file and one that its sessions are surely stored under."""
        tally = Counter((self.names[at], known.game) for at, known in equal)
        telling = {(self.names[at], known.game) for at, known in equal if not known.source.is_bare}
        most = {(name, game) for (name, game), n in tally.items() if 2 * n > self.known.sizes[game]}
        return {(name, game) for name, game in tally if name == game} | telling | most

    def _differing_games(
        self, ats: Sequence[int], stored: Sequence[Known], homes: set[tuple[str, str]]
    ) -> Iterator[tuple[int, Known]]:
        """Pair each game that has no match yet with the next stored game in order."""
        stored = [each for each in stored if each.source.kind == self.sources[ats[0]].kind]
        stored = [each for each in stored if (self.names[ats[0]], each.game) in homes] or stored
        places, place = {known.id: place for place, known in enumerate(stored)}, 0
        for at in ats:
            if at in self.matches:
                place = places.get(self.matches[at].known.id, place - 1) + 1
            elif place < len(stored) and stored[place].id not in self.taken:
                yield at, stored[place]
                place += 1

    def _by_place_in_the_file(self, files: Sequence[EarlierFile]) -> None:
        """Match by place, if the file begins with all of an earlier one's games, over half unchanged."""
        candidates = [[self.known.by_id[id_] for id_ in file.games] for file in files if self.open]
        if any(map(self._take_with_rows_shifted, candidates)):
            return
        candidates = [
            games
            for games in candidates
            if len(games) <= len(self.sources) and all(map(self._may_be, range(len(games)), games))
        ]
        for games in sorted(candidates, key=self._unchanged_among, reverse=True):
            if 2 * self._unchanged_among(games) > len(games):
                for at, known in enumerate(games):
                    is_undated = not (known.source.days or self.sources[at].days)
                    if self._is_free(at, known) and (
                        is_undated or _resembles(known, self.file.games[at], is_in_its_place=True)
                    ):
                        self._take(at, known, is_sure=True)
                return
        for games in candidates:
            pairs = [*zip(games, self.file.games, strict=False)]
            are_many = len(games) >= FEWEST_GAMES and not any(known.source.is_bare for known in games)
            if all(
                _is_on_the_same_day(known, game) and _resembles(known, game, is_in_its_place=are_many)
                for known, game in pairs
            ):
                for at, known in enumerate(games):
                    if self._is_free(at, known):
                        self._take(at, known, is_sure=False)
                return

    def _take_with_rows_shifted(self, games: Sequence[Known]) -> bool:
        """Match an undated file that has nearly all of an earlier one's games, with a row gone or put in."""
        if len(games) < FEWEST_GAMES or any(known.source.days or known.source.is_bare for known in games):
            return False
        places = defaultdict[object, deque[int]](deque)
        for at, source in enumerate(self.sources):
            places[source.players, *source.marks].append(at)
        pairs = [
            (equal.popleft(), known)
            for known in games
            if (equal := places[known.source.players, *known.source.marks])
        ]
        is_in_order = all(one[0] < other[0] for one, other in pairwise(pairs))
        is_nearly_all = len(pairs) >= max(FEWEST_GAMES, NEARLY_ALL * len(games))
        if not (
            is_in_order and is_nearly_all and len(pairs) > self._unchanged_among(games[: len(self.sources)])
        ):
            return False
        for at, known in pairs:
            if self._is_free(at, known) and not self._is_another_game(at, known):
                self._take(at, known, is_sure=False)
        return True

    def _as_games_that_went_missing(self, files: Sequence[EarlierFile]) -> None:
        """Match the dated games that an earlier file had and this lacks, as a date or place may change."""
        missing = defaultdict[object, list[Known]](list)
        for id_ in dict.fromkeys(id_ for file in files if self.open for id_ in file.games):
            if id_ not in self.taken and (source := self.known.by_id[id_].source).days and not source.is_bare:
                for key in _likenesses(source):
                    missing[key].append(self.known.by_id[id_])
        for at in sorted(self.open):
            for known in (
                each for key in _likenesses(self.sources[at]) for each in missing[key][:MOST_TRIED]
            ):
                is_alike = 2 * _in_common(known.source, self.sources[at]) > len(known.source.marks)
                if is_alike and self._is_free(at, known) and not self._is_another_game(at, known):
                    self._take(at, known, is_sure=False)

    def _may_be(self, at: int, known: Known) -> bool:
        labels = known.source.label, self.sources[at].label
        is_numbered_otherwise = all(labels) and labels[0] != labels[1]
        is_of_its_kind = known.source.kind == self.sources[at].kind
        return is_of_its_kind and not is_numbered_otherwise and not self._is_another_game(at, known)

    def _unchanged_among(self, games: Sequence[Known]) -> int:
        return sum(self._is_unchanged(at, known) for at, known in enumerate(games))

    def _is_unchanged(self, at: int, known: Known) -> bool:
        old, new = known.source, self.sources[at]
        has_its_scores = old.marks == new.marks or _goes_on(old, new)
        return (
            has_its_scores and old.players == new.players and _is_on_the_same_day(known, self.file.games[at])
        )

    def _by_the_ids_of_their_scores(self) -> None:
        """Match by ids made of scores, under which an earlier release stored a growing sheet in pieces."""
        ids = {at: self.file.games[at].prepared.session.id for at in self.open}
        stored = {at: self.known.by_id[id_] for at, id_ in ids.items() if self.known.is_unrecorded(id_)}
        is_recognised = len(stored) == len(self.sources) or any(
            each.is_sure for each in self.matches.values()
        )
        for at, known in stored.items():
            # The stored one may have been edited, but such an id is blind to a swap.
            days = self.sources[at].days
            is_swapped = (
                known.source.days != days and [*map(with_day_and_month_swapped, days)] == known.source.days
            )
            if self._is_free(at, known) and (days or is_recognised) and not is_swapped:
                self._take(at, known, is_sure=True)


def _likenesses(source: Source) -> list[object]:
    """Return the keys by which a changed game is found.

    A game with the same players may be this one if it has its day or its scores. So may any notes.
    """
    if not source.days:
        return []
    if source.kind == NOTES:
        return [NOTES]
    return [(source.kind, source.players, alike) for alike in (*source.days, tuple(source.marks))]


def _is_on_the_same_day(known: Known, game: Arrival) -> bool:
    """Tell whether two games may be of one day. A stored one with no date may have gained it since."""
    return not known.source.days or not {*known.source.days}.isdisjoint(game.prepared.source.days)


def _in_common(old: Source, new: Source) -> int:
    return (Counter(old.marks) & Counter(new.marks)).total()


def _is_telling(source: Source) -> bool:
    return not source.is_bare and len(source.marks) >= (1 if source.kind == NOTES else FEWEST_TELLING)


def _goes_on(old: Source, new: Source) -> bool:
    """Tell whether the new game has all the old one's scores, and perhaps further rounds, tracks or notes."""
    return _is_telling(old) and len(old.marks) == _in_common(old, new)


def _resembles(known: Known, game: Arrival, *, is_in_its_place: bool = False) -> bool:
    """Tell whether two games share most scores. Half are enough where place or title speaks for it too."""
    old, new = known.source, game.prepared.source
    common = _in_common(old, new)
    if is_in_its_place and not _is_on_the_same_day(known, game):  # then only its date may have been corrected
        return old.marks == new.marks and not old.is_bare
    if is_in_its_place or known.title == game.prepared.session.details.title:
        return 2 * common >= len(old.marks) > 0
    return 2 * common > len(old.marks) and _is_telling(old)
