"""A script in words, for a rulebook and a board. Rules are shown as they were written."""

from collections import Counter
from collections.abc import Iterable, Mapping

from engine.contract.picture import Paragraph
from engine.language.compile.program import Program
from engine.language.parts.card_keys import CardKeys
from engine.language.parts.declarations import (
    ActionPart,
    AddedCard,
    CardPart,
    Timing,
    TrackPart,
    TriggerPart,
    as_list,
)
from engine.language.parts.names import Names
from engine.language.record.rows import label_of
from engine.words import amount_of, count, listing
from schema.row import Number

_HOLDERS = {
    "player": "Each player",
    "table": "The table",
    "space": "Each space",
    "card": "Each card in play",
    "player and space": "On each space, each player",
}
_SEEN = {"all": "open to all", "owner": "seen only by its owner", "nobody": "face down"}


def terms_of(names: Names, part: ActionPart) -> str:
    """Word a move with its cost and gain, as in "build (pay 5 gold, gain 3 points)"."""

    def amounts(side: Mapping[str, Number]) -> str:
        return listing(
            amount_of(amount, names.spoken(names.track_called(key).part.name)) for key, amount in side.items()
        )

    sides = [
        f"{verb} {amounts(side)}"
        for verb, side in (("pay", part.cost), ("gain", part.gain))
        if isinstance(side, dict) and side
    ]
    return f"{part.name} ({', '.join(sides)})" if sides else part.name


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _code(part: ActionPart | TriggerPart) -> str:
    heads = (("only if", part.only_if), ("target", part.target if isinstance(part, ActionPart) else ""))
    return "\n".join(
        [*(f"# {head}: {' '.join(code.split())}" for head, code in heads if code), part.do]
    ).strip()


def tracks(parts: Iterable[TrackPart]) -> list[Paragraph]:
    found = []
    for track in parts:
        sides = (("below", track.min), ("above", track.max))
        bounds = "".join(f", never {side} {bound}" for side, bound in sides if bound is not None)
        who, name = _HOLDERS[track.per], _spaced(track.name)
        by_hand = " The table fills it in." if track.by_hand else ""
        if track.values:
            words = f"has a {name}: {listing(track.values, 'or')}. At first it is {track.start or 'none'}"
        else:
            words = f"starts with {amount_of(track.start, name)}{bounds}"
        found.append(Paragraph("Set-up", f"{who} {words}.{by_hand}"))
    return found


def dials(program: Program) -> list[Paragraph]:
    return [
        Paragraph("Dials", f"{label_of(_spaced(name))}: {value}.")
        for name, value in program.script.dials.items()
    ]


def piles(program: Program) -> list[Paragraph]:
    found = []
    for pile, cards in program.names.copies_in().items():
        if cards or any(part.name == pile.name for part in program.script.piles):
            kinds = [f"{copies} × {name}" for name, copies in Counter(cards).items()]
            held = listing(kinds) if len(kinds) <= 12 else count(len(cards), "card")
            whose = {"player": "Each player's", "space": "Each space's", "table": "The"}[pile.per]
            refill = f" When empty, it takes the {_spaced(pile.refill)}." if pile.refill else ""
            found.append(
                Paragraph(
                    "Set-up",
                    f"{whose} {_spaced(pile.name)} is {_SEEN[pile.seen_by]}, and starts with "
                    f"{held or 'no cards'}.{refill}",
                )
            )
    return found


def _timing(program: Program, part: ActionPart) -> str:
    keys = program.script.card_keys.get(part.name) or CardKeys()
    timing, words = part if isinstance(part, Timing) else keys, ""
    if timing.phase:
        words += f", in the phase {listing(as_list(timing.phase), 'or')}"
    if timing.together:
        words += ", with all choosing at once"
    return f"{words}, played to the {_spaced(keys.played_to)}" if keys.played_to else words


def _moment(program: Program, part: TriggerPart) -> str:
    words = (
        f"After {listing(as_list(part.after), 'or')}"
        if part.after
        else program.script.moments[part.when].words
    )
    return f"{words}, all at once" if part.together else words


def moves(program: Program) -> list[Paragraph]:
    found, shown = [], set()
    for part in (*program.script.actions, *program.script.cards):
        if part.name in program.script.built_in_cards:
            continue
        is_card = isinstance(part, CardPart)
        fields = (
            ", ".join(f"{_spaced(key)} {value}" for key, value in part.fields.items())
            if isinstance(part, CardPart)
            else ""
        )
        words = [
            terms_of(program.names, part),
            f": {fields}" if fields else "",
            ", free" if part.free else "",
            _timing(program, part),
            ", as a battle card" if isinstance(part, AddedCard) and part.when else "",
            ".",
            f" {part.text}" if part.text else "",
        ]
        code = "" if is_card and _code(part) in shown else _code(part)
        found.append(Paragraph("Cards" if is_card else "A turn", "".join(words), code=code))
        shown.add(code)
        if keys := program.names.cards_in_play.get(part.name):
            whose = ", in anybody's turn" if keys.on_any_turn else ""
            moment = _moment(program, keys.trigger(part.name))
            where = f"{part.name}, while in the {_spaced(keys.while_in)}{whose}. {moment}:"
            found.append(Paragraph("Cards", where, code=keys.then))
    return found


def triggers(program: Program) -> list[Paragraph]:
    moments = program.script.moments
    return [
        Paragraph(
            "Along the way",
            f"{_moment(program, part)}{f': {part.name}' if part.name else ''}. {part.text}".strip(),
            code=_code(part),
        )
        for when in moments
        for part in program.script.triggers
        if part.when == when
    ]


def appendix(program: Program) -> list[Paragraph]:
    script = program.script
    helpers = (
        [Paragraph("Helpers", "Any rule may call these.", code=script.helpers)] if script.helpers else []
    )
    return helpers + [
        Paragraph("Strategies", f"{label_of(_spaced(name))}.", code=code)
        for name, code in script.strategies.items()
    ]
