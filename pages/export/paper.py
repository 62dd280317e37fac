"""A one-page record sheet, for a table that wants no phone."""

from html import escape

from engine.contract.game import AnyGame
from engine.contract.picture import Board
from engine.rulesets import game_for, name_of
from engine.words import shorten
from logs.formats.shorthand.cheat_sheet import cheat_sheet
from logs.formats.shorthand.forms import is_listed
from schema.ruleset import Ruleset

MOST_COLUMNS, MOST_KEYS = 6, 18
FILLS = {"gold": "#f6e3a1", "green": "#c5e6c0", "red": "#f3c4bf", "violet": "#dccdf0", "goal": "#c9dcf2"}
# The page fits inside both A4 and Letter, and the rounds take whatever height is left.
_STYLE = """
@page { margin: 10mm }
* { box-sizing: border-box; print-color-adjust: exact; -webkit-print-color-adjust: exact }
body { margin: 0 auto; width: 188mm; height: 256mm; display: flex; flex-direction: column; gap: 3mm;
  overflow: hidden; font: 9pt/1.25 system-ui, sans-serif; color: #000; background: #fff }
@media screen { body { margin-top: 10mm } }
h1 { margin: 0; font-size: 14pt; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
p { margin: 0 }
code { font: 600 8.5pt ui-monospace, monospace }
.line { display: flex; gap: 2mm; align-items: end; height: 6mm; flex: none; white-space: nowrap }
.line i { flex: 1; border-bottom: .2mm solid #555 }
.top { display: flex; gap: 5mm; flex: none; align-items: start }
.board { flex: 0 0 100mm; font-size: 7.5pt }
.board svg { display: block; width: 100%; max-height: 100mm; margin-bottom: 1mm }
.board b { display: inline-block; width: 3mm; height: 3mm; border: .2mm solid #555; vertical-align: middle }
.key { flex: 1; min-width: 0; max-height: 112mm; overflow: hidden; font-size: 8pt }
dl { margin: 1mm 0 0; display: grid; grid-template-columns: fit-content(50%) 1fr; gap: .6mm 3mm }
dd { margin: 0 }
.rounds { flex: 1; min-height: 0; display: grid; border: solid #555; border-width: .2mm 0 0 .2mm }
.rounds > div { border: solid #555; border-width: 0 .2mm .2mm 0; padding: .5mm 1mm;
  color: #555; font-size: 7.5pt }
"""


def record_sheet(rules: Ruleset) -> bytes:
    game = game_for(rules)
    board, title = game.board(), escape(name_of(rules))
    setting_up = [name for name, action in game.actions.items() if is_listed(action)]
    lines = [
        f"<code>rules {escape(shorten(rules.id, 40))}</code> &emsp; "
        "<code>date</code><i></i><code>title</code><i></i>",
        f"<code>players</code> (in turn order{_starting_words(game)})<i></i>",
        *(f"<code>{escape(name)}s</code><i></i>" for name in setting_up),
    ]
    key = cheat_sheet(game)
    key = key if len(key) <= MOST_KEYS else [*key[: MOST_KEYS - 5], *key[-5:]]
    pairs = "".join(
        f"<dt><code>{escape(shorten(line, 40))}</code></dt><dd>{escape(shorten(meaning, 70))}</dd>"
        for line, meaning in key
    )
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{title}: record sheet</title><style>{_STYLE}</style>
<body><h1>{title}</h1>
{"".join(f'<p class="line">{line}</p>' for line in lines)}
<div class="top">{_board(board) if board.places else ""}
<div class="key"><p>Write each turn in its box, where the name can be left out. Any word may be cut short.
Afterwards type it in on Files: the lines above, then a line for each box.
After an empty box, give the name.</p><dl>{pairs}</dl></div></div>
{_rounds(game, _rows_beside(board, len(key)))}
</body></html>
""".encode(errors="replace")


def _starting_words(game: AnyGame) -> str:
    return f", each with their {escape(game.seat_label.lower())}" * bool(game.seat_places)


def _rows_beside(board: Board, keys: int) -> int:
    is_tall = bool(board.places) and _size(board)[1] > 0.7 * _size(board)[0]
    return 15 if is_tall or (board.places and keys > 13) else 20


def _rounds(game: AnyGame, rows: int) -> str:
    players = max(min(game.max_players(), MOST_COLUMNS), game.rules.min_players)
    boxes = ["Round", *(f"Player {seat}:" for seat in range(1, players + 1))]
    for number in range(1, rows + 1):
        boxes += [str(number), *[""] * players]
    style = f"grid-template: 7mm repeat({rows}, minmax(0, 1fr)) / 11mm repeat({players}, 1fr)"
    return f'<div class="rounds" style="{style}">{"".join(f"<div>{box}</div>" for box in boxes)}</div>'


def _size(board: Board) -> tuple[float, float]:
    places = board.places
    left, right = min(p.x - p.width / 2 for p in places), max(p.x + p.width / 2 for p in places)
    return right - left, max(p.y for p in places) - min(p.y for p in places) + 1


def _board(board: Board) -> str:
    places, (width, height) = {place.id: place for place in board.places}, _size(board)
    left, top = min(p.x - p.width / 2 for p in board.places), min(p.y for p in board.places) - 0.5
    jumps = {arrow.start: f"→{arrow.end}" for arrow in board.arrows}
    shapes = [
        f'<line x1="{places[one].x}" y1="{places[one].y}" x2="{places[other].x}" y2="{places[other].y}"/>'
        for one, other in board.links
    ]
    for place in board.places:
        name = shorten(place.id, 20)
        sign = jumps.get(place.id) or (place.label if place.label != place.id else "")
        size = min(0.44 if len(places) > 200 else 0.34, 1.6 * place.width / len(name))
        shapes.append(
            f'<rect x="{place.x - place.width / 2}" y="{place.y - 0.5}" width="{place.width}" height="1" '
            f'fill="{FILLS.get(place.kind, "#fff")}"/>'
        )
        for text, shift, scale in ((name, -0.06 if sign else 0.12, 1), (shorten(sign, 8), 0.34, 0.8)):
            shapes += [
                f'<text x="{place.x}" y="{place.y + shift}" font-size="{size * scale:.3f}" stroke="none">'
                f"{escape(text)}</text>"
            ] * bool(text)
    legend = " &ensp;".join(
        f'<b style="background: {FILLS[kind]}"></b> {escape(shorten(meaning, 40))}'
        for kind, meaning in board.legend[:6]
        if kind in FILLS
    )
    return (
        f'<div class="board"><svg viewBox="{left - 0.05} {top - 0.05} {width + 0.1} {height + 0.1}" '
        'role="img" aria-label="The board" stroke="#555" stroke-width="0.02" text-anchor="middle" '
        f'text-rendering="geometricPrecision">{"".join(shapes)}</svg>{legend}</div>'
    )
