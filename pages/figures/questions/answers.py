"""What the questions are asked about, and the words and colours that their answers share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.lab.statistics.comparison import share_in_words
from engine.measures.metrics import amount
from engine.measures.overview import Overview, Span
from engine.words import count
from logs.sessions.queries import BY_BOTS, RECORDED, WITH_BOTS
from pages.figures.colours import SIMULATED, TABLE
from pages.figures.plots import Plot

FEWEST_FOR_A_CLAIM = 20  # games. With fewer, a sentence only counts.


class Panel(NamedTuple):
    """One version's games, which get one chart for each question."""

    name: str  # blank if there is no other panel
    game: AnyGame
    sessions: Overview | None
    bots: Overview | None = None
    shown: Callable[[str, str], str] = lambda text, _kind: text  # a name from the rules, as it may be shown
    is_one_session: bool = False  # on its own dashboard

    @property
    def overviews(self) -> list[Overview]:
        return [each for each in (self.sessions, self.bots) if each]

    def title(self, subject: str) -> str:
        return f"{subject}: {self.name}" if self.name else subject


class Answer(NamedTuple):
    question: str
    sentences: list[str]
    plots: list[Plot]
    note: str = ""  # on how to read the charts


def said_of_each(panels: Sequence[Panel], say: Callable[[Panel, Overview], str]) -> list[str]:
    """Return a line for each panel that has one: a sentence on its sessions, and one on its bots."""
    lines = []
    for panel in panels:
        said = filter(None, (say(panel, overview) for overview in panel.overviews))
        if line := " ".join(f"{words[0].upper()}{words[1:]}." for words in said):
            lines.append(f"{panel.name}: {line}" if panel.name else line)
    return lines


def source_in_words(overview: Overview) -> str:
    if overview.source == WITH_BOTS:
        return "people-and-bots"
    return RECORDED if overview.source == RECORDED else BY_BOTS


def games_in_words(overview: Overview, games: int) -> str:
    source = source_in_words(overview)
    return f"1 {source} game" if games == 1 else f"{games:,} {source} games"


def charted_in_words(overview: Overview) -> str:
    """Name the games that a band or a count of uses rests on."""
    games = games_in_words(overview, overview.charted)
    if overview.source == BY_BOTS:
        return f"{games} of {count(overview.players, 'player')}"
    return f"the latest {games}" if overview.is_a_sample else games


def colour_of(overview: Overview) -> str:
    return SIMULATED if overview.source == BY_BOTS else TABLE


def so_many_of(part: float, whole: int) -> str:
    """Return a count while the numbers are small, and otherwise a share."""
    if whole < FEWEST_FOR_A_CLAIM:
        return f"{amount(part)} of {whole}"
    return f"{share_in_words(part, whole)} of {whole:,}"


def so_many_games(overview: Overview, part: float, whole: int) -> str:
    return f"{so_many_of(part, whole).rpartition(' ')[0]} {games_in_words(overview, whole)}"


def span_in_words(span: Span, words: Callable[[float], str] = amount) -> str:
    """Return the range of a few games, or the median of many."""
    if words(span.least) == words(span.most):
        return words(span.least)
    if span.games < FEWEST_FOR_A_CLAIM:
        return f"{words(span.least)} to {words(span.most)}"
    return f"about {words(span.median)}"


def rounds_in_words(span: Span) -> str:
    said = span_in_words(span, "{:.0f}".format)
    return f"{said} round" if said in ("1", "about 1") else f"{said} rounds"
