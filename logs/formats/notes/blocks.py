"""Plain text or Markdown as its headings, bullets and paragraphs."""

import re
from dataclasses import dataclass

from logs.formats.notes.labels import label_of, parted

LONGEST_BARE_HEADING = 8  # words
BULLET = re.compile(r"\s*(?:[-+*–—]\s+|[•◦▪·]\s*|[0-9]{1,3}[.)]\s+)(?=\S)")
_HASHES = re.compile(r"(#{1,6}) +(.*)")
_BOLD = re.compile(r"(?:\*\*|__)([^*_]+)(?:\*\*|__):?")
_RULE = re.compile(r"[-=*_ ]{3,}")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May|MAY)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th)?\b"
_DATE = re.compile(
    rf"""(?<![\w./-]) (?: [0-9]{{4}}(?P<mark>[-/.])[01]?[0-9](?P=mark)[0-3]?[0-9]
      | [0-3]?[0-9](?P<other>[-/.])[0-3]?[0-9](?P=other)20[0-9]{{2}}
      | [0-3]?[0-9]/[0-3]?[0-9]/[0-9]{{2}} | [0-3][0-9]\.[01][0-9]\.[0-9]{{2}}
      | (?: {_DAY}\.?[ ](?:of[ ])?{_MONTH} | {_MONTH}[ ]{_DAY} ) (?:,?[ ][0-9]{{4}})? ) (?![0-9])""",
    re.IGNORECASE | re.VERBOSE,
)
_LOWEST = 7  # the level of a heading that has no hashes


@dataclass
class Block:
    line: int
    lines: list[str]
    level: int = 0  # of a heading, from 1
    is_a_bullet: bool = False

    @property
    def text(self) -> str:
        """The block's lines, joined into one. A table keeps its lines."""
        return ("\n" if self.lines[0].startswith("|") else " ").join(self.lines)


def date_in(text: str) -> str:
    found = _DATE.search(text)
    return found[0] if found else ""


def blocks_of(text: str) -> list[Block]:
    """Cut a text into blocks. With no blank line and no bullet in all of it, each line is a paragraph."""
    lines = text.strip("\n").split("\n")
    has_paragraphs = any(not line.strip() or BULLET.match(line) for line in lines)
    blocks: list[Block] = []
    is_open = False  # the last block may go on in this line
    for number, written in enumerate(text.split("\n"), 1):
        line = " ".join(written.split())
        if not line or _RULE.fullmatch(line):
            if (
                line
                and is_open
                and not (blocks[-1].is_a_bullet or len(blocks[-1].lines) > 1 or ":" in blocks[-1].text)
            ):
                blocks[-1].level = 1 if line[0] == "=" else 2
            is_open = False
        elif bullet := BULLET.match(line):
            if is_open and _heads_a_list(blocks[-1]):
                blocks[-1].level = _LOWEST
            blocks.append(Block(number, [line[bullet.end() :]], is_a_bullet=True))
            is_open = True
        elif heading := _heading(number, line, may_go_on=is_open):
            if blocks and blocks[-1].level and line == date_in(line) and not date_in(blocks[-1].text):
                blocks[-1].lines = [f"{blocks[-1].text}, {line}"]  # a date right below its heading
            else:
                blocks.append(heading)
            is_open = False
        elif (is_labelled := bool(label_of(parted(line)[0]))) or not is_open:
            blocks.append(Block(number, [line]))
            is_open = has_paragraphs and (not is_labelled or label_of(parted(line)[0]) == "goal")
        else:
            blocks[-1].lines.append(line)
    return blocks


def _heads_a_list(block: Block) -> bool:
    is_short = len(block.text.split()) <= LONGEST_BARE_HEADING // 2 and len(block.lines) == 1
    return is_short and not block.is_a_bullet and block.text[-1].isalpha() and ":" not in block.text


def _heading(number: int, line: str, *, may_go_on: bool) -> Block | None:
    if marked := _HASHES.fullmatch(line):
        hashes, words = marked.groups()
        return Block(number, [words.strip(" *_:#") or line], len(hashes))
    if bold := _BOLD.fullmatch(line):
        return Block(number, [bold[1].strip(" :") or line], _LOWEST)
    if len(line.split()) > LONGEST_BARE_HEADING or line.endswith((".", "?", "!")):
        return None
    rest = line.replace(date, "") if (date := date_in(line)) else line
    is_dated = date and not label_of(parted(line)[0]) and len(rest.split()) <= LONGEST_BARE_HEADING // 2
    if is_dated or (line.endswith(":") and len(line) > 1 and not (may_go_on and line[0].islower())):
        return Block(number, [line.removesuffix(":")], _LOWEST)
    return None
