"""The clauses of a round, read as facts. A clause is read only if all of it fits one of a few shapes."""

from engine.replay import Replay
from logs.formats.notes import counts, deeds, english
from logs.formats.notes.clauses import IDLE, Clause, clauses_of, one_for_each
from logs.formats.notes.contests import Contests
from logs.formats.notes.facts import Count, Deed, Fact, Win
from logs.formats.notes.outline import Sentence
from logs.formats.notes.tagging import WRITER, Tag, Tagger, words_in

UNREAD = "Not all of it is understood."
LOOSE_DIE = "It is not clear what the die was rolled for."

_LED_UP_TO = "(?:has|to) (?:action|gain|score|lose) .*"
_WITHOUT_EFFECT = f"(?:{IDLE}|(?:hedge|if|game|colon|ordinal|has|left) )*"


class Telling:
    """A reader that gathers the facts of one round, or of one dictated line."""

    def __init__(
        self, replay: Replay, tagger: Tagger, speaker: str | None = None, *, may_end: bool = True
    ) -> None:
        """Begin with no facts. `speaker` is the subject of a sentence that names none."""
        self.may_end = may_end
        self.game, self.tagger, self.speaker = replay.game, tagger, speaker
        self.facts: list[Fact] = []
        self.contests = Contests(replay, self.facts)
        self._die: tuple[str, str, Sentence] | None = None  # a player and their roll, for the next clause
        self._named: list[str] = []  # in this sentence so far, or else in the one before
        self._pronouns: set[bool] = set()  # whether "she" was used since the last name, and whether "he" was
        self._sentence, self._says_each = Sentence("", 0), False
        self._count: Count | None = None  # of the clause before

    def hear(self, sentence: Sentence) -> None:
        self._sentence, tags = sentence, self.tagger.tags(sentence.text)
        self._says_each = not english.EACH.isdisjoint(map(str.lower, words_in(sentence.text)))
        clauses = clauses_of(tags)
        if not sentence.is_told or any(tag.kind == "if" for tag in tags):
            self._leave(clauses)
            self._named = []
        elif clauses and any(tag.kind == "respectively" for tag in tags) and len(clauses[0].subject) > 1:
            for own in one_for_each(tags, len(clauses[0].subject)):
                self._read_all(clauses_of(own))
            self._named = []
        else:
            self._read_all(clauses)

    def _read_all(self, clauses: list[Clause]) -> None:
        subjects, named = [self.speaker] if self.speaker else [], list[str]()
        before, self._count = Clause(Tag("")), None
        for at, clause in enumerate(clauses):
            subjects = self._subjects(clause, before, subjects, named or self._named)
            named += [*subjects, *clause.values("player"), *("" for _ in clause.values("odd"))]
            if not (at or subjects) and clause.fits("(?:way|onto) the deed "):  # as in "For the battle,"
                continue
            if clause.has("hedge"):
                self._leave(clauses[at:])
                named.append("")
                break
            self._complete(clause, before)
            is_a_purpose = clause.joint.kind == "to" and clause.tags[0].value not in self.contests.actions
            if subjects and not is_a_purpose and self._read(clause, subjects):
                before = clause
                continue
            self._leave([clause])
            named.append("")  # it may have brought in somebody else
            if not (at or subjects or clause.has("odd")) and len(clauses) > 1:
                self._sentence.doubt(UNREAD)  # it may say when, or in which game
            before, self._count = Clause(Tag("")), None
            if is_a_purpose or clause.has("player", "odd", "pronoun", "try"):
                subjects = []  # a further "and gains 2" may be anybody's
        self._named = named

    def _subjects(self, clause: Clause, before: Clause, earlier: list[str], named: list[str]) -> list[str]:
        """Return the players whom a clause is about. A pronoun is read only if it can't mean anybody else."""
        kinds = {tag.kind for tag in clause.subject}
        if kinds == {"player"}:
            self._pronouns.clear()
            return [tag.value for tag in clause.subject]
        if kinds == {"pronoun"}:
            self._pronouns.add(clause.subject[0].text == "she")
            is_plain = len(set(named)) == len(self._pronouns) == 1 and not self.contests.open
            return named[:1] if is_plain and named[0] not in ("", WRITER) else []
        if kinds == {"they"}:
            return earlier if set(earlier) == set(named) else []
        if clause.joint.kind == "who":
            return [tag.value for tag in before.tags[-1:] if tag.kind == "player"]
        is_another = kinds or clause.fits("(?:word|odd|the|an word) .*")
        return [] if is_another else earlier

    def _complete(self, clause: Clause, before: Clause) -> None:
        """Take away a clause's words that only lead up to the verb, and put in a verb that was left out."""
        tags = clause.tags
        if clause.joint.kind == "leaving" and clause.fits("(?:with|onto|to|total) number .*"):
            tags[0] = Tag("total")
        while clause.fits("manage .+") or (clause.fits(_LED_UP_TO) and tags[0].text != "had"):
            del tags[0]
        is_listed = clause.joint.text == "and" or (clause.joint.kind == "comma" and clause.subject)
        repeats = clause.fits(
            "(?:an )?(?:number|signed) (?:track )*" if clause.subject else "(?:an|number) track .*"
        )
        if is_listed and repeats and before.fits("(?:gain|score|get|lose|has|total|roll) .*"):
            tags.insert(0, before.tags[0])

    def _leave(self, clauses: list[Clause]) -> None:
        self._die = None
        for clause in clauses:
            if clause.subject or self._says_each or not clause.fits(_WITHOUT_EFFECT):
                self._sentence.doubt(UNREAD)
                self.contests.interrupt(
                    [tag.value for tag in clause.subject + clause.tags if tag.kind == "player"]
                )

    def _read(self, clause: Clause, subjects: list[str]) -> bool:
        if clause.fits("try |roll "):  # as in "tries to attack", which the next clause tells
            return True
        if len(subjects) == 1 and self.contests.read(clause, subjects[0], self._sentence):
            self._count = None
            if clause.has("player"):  # the die was for getting there
                self._take_the_die(subjects[0])
            return True
        if len(subjects) == 1 and clause.fits("roll (?:an )?number "):
            self._die = subjects[0], clause.values("number")[0], self._sentence
            self._sentence.doubts.append(LOOSE_DIE)
            return True
        if clause.fits("win the game ") and self.may_end:
            self.facts += [Win(self._sentence, player) for player in subjects]
            return True
        if clause.fits(deeds.DEED):
            self._count = None
            return all(self._read_deed(clause, player) for player in subjects)
        if self._count and subjects == [self._count.player] and counts.add_its_total(clause, self._count):
            return True
        return all(self._read_count(clause, player, is_shared=len(subjects) > 1) for player in subjects)

    def _read_deed(self, clause: Clause, player: str) -> bool:
        name, during = clause.tags[0].value, self.contests.lost_by(player, self._sentence)
        deed = Deed(self._sentence, player, name, during=during)
        if name in self.contests.actions or not deeds.fill_in(deed, clause, self.game):
            return False
        rolling = None if deed.answers else deeds.rolling_action(self.game)
        if rolling and (die := self._take_the_die(player)):  # who rolls and then sits somewhere went there
            deed.action, deed.cells = rolling, {"roll": die} | deed.cells
        self.contests.go_on_with(deed)
        self.facts.append(deed)
        return True

    def _take_the_die(self, player: str) -> str | None:
        if not self._die or self._die[0] != player:
            return None
        (_, die, sentence), self._die = self._die, None
        sentence.doubts.remove(LOOSE_DIE)
        return die

    def _read_count(self, clause: Clause, player: str, *, is_shared: bool) -> bool:
        count = Count(self._sentence, player, is_sure=self._says_each or not is_shared)
        has_a_verb_or_a_name = clause.subject or not clause.fits("(?:colon|track|signed) .*")
        if not (has_a_verb_or_a_name and counts.fill_in(count, clause, self.game, is_shared=is_shared)):
            return False
        self.contests.go_on_with(count)
        self._count = count
        self.facts.append(count)
        return True
