"""Notes on an evening, kept whole as a session with no rounds."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from engine.replay import Replay
from engine.rulesets import game_for
from engine.words import count, listing, quote
from logs.formats.notes.blocks import Block, blocks_of, date_in
from logs.formats.notes.labels import label_of, parted, take_detail
from logs.formats.notes.players import REMARK, listed_seats
from logs.formats.notes.versions import Versions
from logs.formats.reading import Reading, reading_of_a_sheet
from logs.formats.shorthand.drafts import TextDraft
from logs.formats.tables.table import Table
from schema.limits import MAX_GAMES_IN_A_FILE, MAX_TEXT
from schema.problems import Refusal, Refused
from schema.row import Row
from schema.ruleset import Ruleset

LONGEST_HEADING = 200  # characters; a longer one is a note
_ASKS = re.compile(r"\?(?![\w=])|[？؟]")  # the mark in a link's address asks nothing
_OF_IDEAS = re.compile(r"(?:for )?next time|ideas?|(?:what |things )?to (?:try|change)", re.IGNORECASE)
_WHICH_GAME = "These look like notes on an evening, and need their game. Name it with --game."


@dataclass
class Evening(Reading):
    """The reading of one evening's notes, which is refused until its game is known."""


def read_evenings(text: str, table: Table, versions: Versions) -> list[Evening]:
    above, evenings = _parted_by_date(blocks_of(text))
    if len(evenings) > MAX_GAMES_IN_A_FILE:
        raise Refused(f"A file holds {MAX_GAMES_IN_A_FILE:,} games at most. Split it.")
    found = []
    for number, blocks in enumerate(evenings, 1):
        lines = (line for block in above + blocks for line in block.lines)
        if not (rules := versions.of(lines, may_be_a_remark=True)):
            return [Evening(table.name, refusals=[Refusal(message=_WHICH_GAME)])]
        part = f", evening {number}" if len(evenings) > 1 else ""
        draft = TextDraft(replace(table, name=table.name + part, title=table.title + part))
        draft.rules = rules
        for block in above:
            _note(draft, block.line, block.text, "")
        _write(blocks, draft, rules)
        found.append(evening := Evening(**vars(reading_of_a_sheet(draft))))
        evening.how, above = _how(draft.rows, rules), []
        if number == 1 and not versions.given and rules.id not in versions.catalog:
            evening.notices.append(
                f"There is no game {quote(game_for(rules).name)} yet, so these notes begin it."
            )
    return found


def _parted_by_date(blocks: list[Block]) -> tuple[list[Block], list[list[Block]]]:
    """Return what stands above the first dated heading, and the blocks of each evening."""
    starts = [at for at, block in enumerate(blocks) if block.level and date_in(block.text)]
    if not starts:  # then each further labelled date begins one, with the heading just above it
        dated = [at for at, block in enumerate(blocks) if _is_a_labelled_date(block)]
        starts = [0, *(at - 1 if blocks[at - 1].level else at for at in dated[1:])]
    ends = [*starts[1:], len(blocks)]
    return blocks[: starts[0]], [blocks[start:end] for start, end in zip(starts, ends, strict=True)]


def _is_a_labelled_date(block: Block) -> bool:
    heading, text = parted(block.text)
    return label_of(heading) == "date" and bool(date_in(text))


def _write(blocks: list[Block], draft: TextDraft, rules: Ruleset) -> None:
    if blocks and blocks[0].level and not label_of(title := blocks[0].text) and len(title) <= LONGEST_HEADING:
        is_a_section = blocks[0].level > 2 and not date_in(title)
        if not is_a_section and not _OF_IDEAS.fullmatch(title) and not _ASKS.search(title):
            draft.title, blocks = title, blocks[1:]
            if date := date_in(title):
                draft.read_date(date)
    heading, seats = "", list[Row]()
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.level and following and not following.level and len(block.text) <= LONGEST_HEADING:
            heading = block.text
            continue
        heading = "" if block.level else heading
        label, text = parted(block.text) if label_of(parted(block.text)[0]) else (heading, block.text)
        is_one_of_a_list = label == heading and block.is_a_bullet
        if (
            label_of(label) == "players"
            and not (seats or is_one_of_a_list)
            and (seats := _seats(text, rules))
            and not REMARK.search(text)  # which stays as a note
        ):
            continue
        if not take_detail(label, text, draft):
            tag = "question" if _ASKS.search(block.text) else "idea" if _OF_IDEAS.fullmatch(heading) else ""
            _note(draft, block.line, f"{heading}: {block.text}" if heading else block.text, tag)
    draft.rows = [*seats, *draft.rows, Row(action="end")]


def _seats(text: str, rules: Ruleset) -> list[Row]:
    """Return the seats that a line lists, or none unless the rules take them all. It is then a note."""
    game = game_for(rules)
    if number := re.fullmatch(r"([0-9]{1,2})(?: players?| people)?\.?", text):
        seats = [Row(player=f"P{seat}", action="seat") for seat in range(1, int(number[1]) + 1)]
    else:
        seats = listed_seats(f"players {text}", game)
    replay = Replay.of_rows(game, [*seats[: game.referee.most_seats + 1], Row(action="end")])
    return [] if replay.refusals or replay.findings or not replay.has_only_notes else seats


def _note(draft: TextDraft, line: int, text: str, tag: str) -> None:
    for start in range(0, len(text), MAX_TEXT):
        draft.add(line, None, "", "note", {"value": tag} if tag else {}, {}, text[start : start + MAX_TEXT])


def _how(rows: list[Row], rules: Ruleset) -> str:
    tags = Counter(row.cells.get("value") for row in rows if row.action == "note")
    among = listing(count(tags[tag], tag) for tag in ("question", "idea") if tags[tag])
    notes = count(tags.total(), "note") + (f", with {among}" if among else "")
    return f"Read as one evening under {rules.id}, which counts in no figure: {notes}."
