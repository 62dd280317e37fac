"""One typed line, read against the table as it stands."""

import re
from contextlib import suppress

from engine.contract.actions import NOTE_TAGS
from engine.replay import Replay
from engine.replay.prompts import outlook
from engine.words import fold
from logs.formats.notes.dictation import read_sentence
from logs.formats.notes.english import SCORED
from logs.formats.shorthand.entries import LONGEST_NAME, EntryReader
from logs.formats.shorthand.scribe import Awareness, Scribe
from logs.formats.shorthand.table import Table
from logs.formats.shorthand.tokens import entry_of, split_line
from logs.formats.shorthand.vocabulary import COMMON_WORDS
from schema.problems import Refused
from schema.row import Row

MOST_COMPLETIONS = 12
FEWEST_SPOKEN_WORDS = 4
_SPOKEN = re.compile(r" (?:and|but|the|an?) .* (?:and|but|the|an?) ")
_SIGNED = re.compile(r" [+-][0-9]")


def read_line(replay: Replay, text: str, awareness: Awareness = Awareness.FULL) -> list[Row]:
    """Return the rows of a typed line, without changing the replay.

    A blank line has no rows, nor has one that names the round that is due.
    """
    if _SPOKEN.search(text) or SCORED.search(text):  # shorthand would take "a three" for an Ace and a 3
        with suppress(Refused):
            if spoken := _as_a_sentence(replay, text, awareness):
                return spoken
    scribe = Scribe(replay, is_live=True, awareness=awareness)
    try:
        rows = [row for line in text.splitlines() for row in scribe.take(line)]
    except Refused:
        if spoken := _as_a_sentence(replay, text, awareness):
            return spoken
        refuse_face_down(replay, text, awareness)
        raise
    _refuse_an_unclear_minus(replay, text, rows)
    if not rows and scribe.round and scribe.round < replay.state.round:
        raise Refused(f"Round {replay.state.round} has begun. To add to an earlier one, use Fix.")
    if scribe.round and scribe.round > outlook(scribe.replay).state.round:
        # Without a row of its own, the round would be forgotten before the next entry came.
        rows.append(scribe.add(Row(round=scribe.round, action="observe")))
    return rows


def _refuse_an_unclear_minus(replay: Replay, text: str, rows: list[Row]) -> None:
    """Refuse `Bo wood -1` unless Bo has no wood, since `Bo wood +1` is a gain and `Bo wood 1` a total."""
    if len(rows) != 1 or rows[0].action != "observe" or rows[0].player not in replay.players:
        return
    if not {*text.lower().split()}.isdisjoint(("observe", *COMMON_WORDS["observe"])):
        return
    name = rows[0].player
    held = zip(replay.game.tracks, replay.tracks()[replay.players.index(name)], strict=True)
    for track, had in held:
        if had and (number := rows[0].tracks.get(track.key, 0)) < 0:
            raise Refused(
                f"That may be a loss or a total. Write '{name} loses {-number} {track.key}' "
                f"or '{name} has {track.key} {number}'."
            )


def refuse_face_down(replay: Replay, text: str, awareness: Awareness = Awareness.FULL) -> None:
    """Raise the refusal that an onlooker would get, if any. The true one might list what a hand holds."""
    scribe = Scribe(replay, is_live=True, awareness=awareness, face_down=True)
    for line in text.splitlines():
        list(scribe.take(line))


def _as_a_sentence(replay: Replay, text: str, awareness: Awareness) -> list[Row]:
    """Read a line as English. A few words with a slip in them are shorthand, and get its refusal."""
    tells_a_gain = SCORED.search(text) or _SIGNED.search(text)
    if (len(text.split()) < FEWEST_SPOKEN_WORDS and not tells_a_gain) or "#" in text:
        return []
    try:
        rows = read_sentence(Scribe(replay, is_live=True), text)
    except Refused:
        read_sentence(Scribe(replay, is_live=True, face_down=True), text)  # its refusal tells of no hand
        raise
    if awareness is Awareness.FULL:
        return rows
    scribe = Scribe(replay, is_live=True, awareness=awareness)

    def as_spoken(row: Row) -> Row:
        is_named = row.player and re.search(rf"\b{re.escape(row.player)}\b", text, re.IGNORECASE)
        return row.model_copy(update={"round": None, "player": row.player if is_named else None})

    return [scribe.add(as_spoken(row)) for row in rows]


def completions(replay: Replay, text: str) -> list[str]:
    """Return what may replace the line's last word, or follow its last space, the likeliest first."""
    entries, note = split_line(text)
    if note is not None:
        return [tag for tag in NOTE_TAGS if tag.startswith(fold(note)) and tag != note]
    is_fresh = not entries or text.rstrip().endswith(";")
    typed = [] if is_fresh else entries.pop().split()
    begun = typed.pop() if typed and not text[-1].isspace() else ""
    scribe = Scribe(replay, is_live=True, face_down=True)
    try:
        for entry in entries:
            list(scribe.take(entry))
        table = scribe.table()
        found = [
            " ".join(words[back:])
            for back in range(min(len(typed), LONGEST_NAME) + 1)
            for word in _words_after(table, " ".join(typed[: len(typed) - back]))
            if len(words := word.split()) > back
            and fold("".join(words[:back])) == fold("".join(typed[len(typed) - back :]))
            and fold("".join(words[back:])).startswith(fold(begun))
        ]
    except Refused:
        return []
    return [*dict.fromkeys(found)][:MOST_COMPLETIONS]


def _words_after(table: Table, text: str) -> list[str]:
    reader = EntryReader(table, entry_of(text))
    end, game, heads = len(reader.tokens), table.game, reader.heads()
    for head in heads:
        with suppress(Refused):
            stages = reader.stages(head)
            next(filter(None, stages) if head.end < end or head.action else stages, None)
    answers = [word for words in reader.placer.expected.get(end, ()) for word in words]
    bare = [head.player for head in heads if head.end == end and not head.action]
    if not bare:
        return answers
    offers = [each.offer for player in bare for each in table.open_to(player) or table.in_a_turn_of(player)]
    offered = [offer.row.action for offer in offers if not offer.main]
    players = [*filter(None, [table.actor]), *table.replay.players] if None in bare else []
    common = [name for name, action in game.notation.all_actions.items() if not action.by_program]
    return [
        *players[:1],
        *offered,
        *answers[:6],
        *players,
        *answers,
        *reader.words.actions.names,
        *reader.words.track,
        *common,
    ]
