"""What a rule's names and fields mean. Each becomes a place in the state, so nothing else can be reached."""

import ast
from collections.abc import Iterable

from engine.language.compile.effects import ANYONE, ME, Effect
from engine.language.compile.scope import Compiled, Scope, refuse
from engine.language.parts import kinds
from engine.language.parts.kinds import (
    NOTHING,
    WHOLE,
    Kind,
    is_flat,
    joined,
    list_of,
)
from engine.language.parts.names import PIECES, Names, PileSlot, TrackSlot, identifier
from engine.words import listing, quote, suggest


class Naming:
    def __init__(self, names: Names, scope: Scope, *, careful: bool, track_kind: Kind) -> None:
        self.names, self.scope, self.careful, self.track_kind = names, scope, careful, track_kind

    # Names.

    def me(self, node: ast.AST, what: str) -> str:
        if not self.scope.has_me:
            refuse(
                node,
                f"This rule belongs to the table, so it has no player for {what}. Name one, as in: "
                "for p in players:",
            )
        self.scope.uses_me = True
        return "me"

    def built_in(self) -> list[str]:
        of_a_board = ["place", "spaces"] if self.names.terrain.spaces else []
        return ["me", "players", "others", "round", *of_a_board]

    def later_names(self) -> dict[str, Compiled]:
        """Return the names that came after the first release. A rule's own value of such a name stands."""
        script = self.names.script
        found = {
            "active": Compiled("active(state)", kinds.PLAYER),
            "order": Compiled("this_order(state)", list_of(kinds.PLAYER)),
        }
        if script.phases:
            found["phase"] = Compiled("this_phase(state)", kinds.TEXT, words=[p.name for p in script.phases])
        return found if script.is_own_game else {}

    def known_names(self) -> Iterable[str]:
        scope, names = self.scope, self.names
        return (
            *scope.own,
            *scope.given,
            *names.tracks,
            *names.constants,
            *names.piles,
            *self.built_in(),
            *self.later_names(),
        )

    def name(self, node: ast.Name) -> Compiled:
        name, scope, names = node.id, self.scope, self.names
        for table in (*reversed(scope.inner), scope.own):
            if name in table:
                scope.read.add(name)
                return Compiled(f"v_{name}", table[name])
        if (track := names.tracks.get(name)) and name not in names.constants:
            return self.of_track(self.own_track(node, track), track)
        if name in names.constants:
            value, kind = names.constants[name]
            return Compiled(
                f"c_{[*names.constants].index(name)}" if isinstance(value, list) else f"({value!r})", kind
            )
        if pile := names.piles.get(name):
            return self.own_pile(node, pile)
        if name == "bonus" and name in scope.given:
            return Compiled("state.bonus", self.track_kind)
        if name in self.built_in():
            return self._built_in(node, name)
        if name == "fallen" and names.script.names_the_fallen:
            return Compiled("fallen(state)", list_of(kinds.PLAYER))
        if later := self.later_names().get(name):
            return later
        hint = (
            {
                "phase": "Give the game phases.",
                "target": "A target is known only in the do of an action or card that has one.",
                "card": "A card is known only in a card's own rules, and in after_action.",
                "action": "The action is known only in after_action.",
                "place": "Give the game a board.",
                "spaces": "Give the game a board.",
            }.get(name)
            or self._known_only_at(name)
            or suggest(name, self.known_names())
        )
        refuse(node, f"There is no name {quote(name)}. {hint}")

    def _known_only_at(self, name: str) -> str:
        whens = [when for when, moment in self.names.script.moments.items() if name in moment.gives]
        return f"It is known only with when = {listing(map(quote, whens), 'or')}." if whens else ""

    def _built_in(self, node: ast.AST, name: str) -> Compiled:
        match name:
            case "me":
                return Compiled(self.me(node, "me"), kinds.PLAYER)
            case "players":
                return Compiled("living(state)" if self.careful else "state.players", list_of(kinds.PLAYER))
            case "others":
                return Compiled(f"others(state, {self.me(node, 'others')})", list_of(kinds.PLAYER))
            case "round":
                return Compiled("this_round(state)" if self.careful else "state.round", WHOLE)
            case "place":
                return Compiled(f"state.places[{self.me(node, 'place')}.at]", self.names.space_kind)
        return Compiled("all_spaces", list_of(self.names.space_kind))

    def _check_it_needs_no_owner(self, node: ast.AST, name: str, per: str) -> None:
        if per not in ("player", "table"):
            owner = "card" if per == "card" else "place"
            refuse(
                node, f"{quote(name)} is kept for each {per}. Say whose, as in {owner}.{identifier(name)}."
            )

    def kind_held(self, track: TrackSlot) -> Kind:
        return kinds.TEXT if track.part.values else self.track_kind

    def of_track(self, text: str, track: TrackSlot) -> Compiled:
        return Compiled(text, self.kind_held(track), words=track.part.values)

    def own_track(self, node: ast.AST, track: TrackSlot) -> str:
        self._check_it_needs_no_owner(node, track.part.name, track.part.per)
        if track.part.per == "table":
            return f"state.table[{track.at}]"
        self.me(node, quote(track.part.name))
        return f"mine[{track.at}]"

    def own_pile(self, node: ast.AST, pile: PileSlot) -> Compiled:
        self._check_it_needs_no_owner(node, pile.name, pile.per)
        return self.pile(pile, f"{self.me(node, quote(pile.name))}.at" if pile.per == "player" else "", ME)

    def pile(self, pile: PileSlot, holder: str, whose: str) -> Compiled:
        at, each = self.names.pile_at(pile, 0), len(self.names.piles_per[pile.per])
        text, effect = (
            f"state.piles[{at} + {each} * {holder}]" if holder else f"state.piles[{at}]",
            Effect("pile", pile.name, whose),
        )
        if self.scope.role == "strategy" and pile.seen_by != "all" and (pile.seen_by, whose) != ("owner", ME):
            return Compiled(f"look({text}, me)", kinds.PILE, effect, sealed=pile.seen_by == "nobody")
        if self.careful and pile.seen_by != "all":
            return Compiled(f"peek(state, {text})", kinds.PILE, effect, unread=text)
        return Compiled(text, kinds.PILE, effect)

    # Fields.

    def whose(self, node: ast.expr) -> str:
        if not isinstance(node, ast.Name) or any(node.id in inner for inner in self.scope.inner):
            return ANYONE
        if node.id == "me":  # unless a helper has taken the name for somebody else
            return ANYONE if "me" in self.scope.own else ME
        return node.id if node.id in self.scope.own else ANYONE

    def fields(self) -> dict[Kind, dict[str, Kind]]:
        names, board = self.names, self.names.terrain.board
        held: dict[str, dict[str, Kind]] = {per: {} for per in names.tracks_per}
        for name, track in names.tracks.items():
            held[track.part.per][name] = self.kind_held(track)
        for name, pile in names.piles.items():
            held[pile.per].setdefault(name, kinds.PILE)
        place = {"place": names.space_kind} if names.terrain.spaces else {}
        where = {"number": WHOLE} if names.terrain.is_track else {"name": kinds.TEXT} if place else {}
        where |= {"row": WHOLE, "column": WHOLE} if board.rows_and_columns else {}
        return {
            kinds.PLAYER: {"seat": WHOLE, **place, **held["player"]},
            kinds.CARD: names.card_fields | held["card"],
            names.space_kind: where | held["space"] | held[PIECES],
        }

    def field_kind(self, node: ast.AST, owner: Kind, name: str) -> Kind:
        fields = self.fields()
        found = [
            table[name]
            for kind, table in fields.items()
            if name in table and (owner == kind or owner not in fields)
        ]
        if not found and (self.scope.is_final or all(name not in table for table in fields.values())):
            known = fields.get(owner) or [other for table in fields.values() for other in table]
            track = self.names.tracks.get(name)
            hint = (
                f"It is the table's, so write {name} alone."
                if track and track.part.per == "table"
                else suggest(name, known)
            )
            lacks = f"{owner.name.capitalize()} has no" if owner in fields else "Nothing has"
            refuse(node, f"{lacks} {quote(name)}. {hint}")
        if owner.item and self.scope.is_final:
            refuse(
                node,
                f"{owner.name.capitalize()} has no {quote(name)}. Take one of its items first, as in [0].",
            )
        return joined(*found)

    def ranked_by(self, node: ast.AST, owner: Kind, name: str) -> None:
        """Check a field that is named in quotes."""
        self.field_kind(node, owner, name)
        if self.pieces(owner, name):
            self.me(node, quote(name))

    def pieces(self, owner: Kind, name: str) -> TrackSlot | None:
        """Return the track for each player and space that a field is, unless it may be a card's field."""
        track = self.names.tracks.get(name)
        may_be_a_card = name in self.names.card_fields and owner != self.names.space_kind
        return track if track and track.part.per == PIECES and not may_be_a_card else None

    def pieces_of(self, track: TrackSlot, space: Compiled, player: Compiled) -> str:
        at = space.text if space.kind == self.names.space_kind else f"a_space({space.text})"
        seat = player.text if player.kind == kinds.PLAYER else f"player({player.text})"
        return f"state.pieces[{seat}.at][{track.at}][{at}.at]"

    def acting(self, node: ast.Attribute) -> Compiled:
        return Compiled(self.me(node, f"{quote(node.attr)}. Say whose, as in s.{node.attr}[p]"), kinds.PLAYER)

    def pieces_named(self, node: ast.expr) -> TrackSlot | None:
        """Return the track in `s.armies[p]`, or None for any other expression."""
        if isinstance(node, ast.Subscript) and isinstance(field := node.value, ast.Attribute):
            track = self.names.tracks.get(field.attr)
            is_a_list = not is_flat(
                self.names.card_fields.get(field.attr, NOTHING)
            )  # of a card, by that name
            if track and track.part.per == PIECES and not isinstance(node.slice, ast.Slice) and not is_a_list:
                return track
        return None
