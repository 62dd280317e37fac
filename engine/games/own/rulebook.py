"""An own game in words."""

from collections.abc import Iterable

from engine.games.own.ruleset import OwnRules
from engine.games.own.state import Move
from engine.scene import Paragraph
from engine.words import count, listing
from schema.row import Number


def amounts(rules: OwnRules, by_track: dict[int, Number]) -> str:
    return listing(f"{amount} {rules.tracks[index].name}" for index, amount in by_track.items())


def terms_of(rules: OwnRules, move: Move) -> str:
    sides = [
        f"{verb} {amounts(rules, side)}" for verb, side in (("pay", move.cost), ("gain", move.gain)) if side
    ]
    return f"{move.name} ({', '.join(sides)})" if sides else move.name


def rulebook(rules: OwnRules, moves: Iterable[Move]) -> list[Paragraph]:
    lead = rules.tracks[rules.lead].name
    book = [Paragraph("Set-up", f"{rules.min_players} to {rules.max_players} may play.")]
    for track in rules.tracks:
        bounds = [
            f", never {side} {bound}"
            for side, bound in (("below", track.min), ("above", track.max))
            if bound is not None
        ]
        book.append(
            Paragraph("Set-up", f"Each player starts with {track.start} {track.name}{''.join(bounds)}.")
        )
    if rules.actions:
        book.append(
            Paragraph("A turn", f"Take {count(rules.actions_per_turn, 'action')} that you can pay for.")
        )
        book += [Paragraph("A turn", f"{terms_of(rules, move)}.") for move in moves]
    else:
        book.append(Paragraph("A turn", "Each round, write down what every player has."))
    endings = [f"after round {rules.end_after_round}"] * bool(rules.end_after_round) + [
        f"as soon as someone reaches {rules.end_at} {lead}"
    ] * (rules.end_at is not None)
    best = "most" if rules.high_is_good else "fewest"
    return [
        *book,
        Paragraph(
            "Winning",
            f"The game ends {listing(endings, 'or') or 'when the table says so'}. The {best} {lead} wins.",
        ),
    ]
