"""The settings of an own game."""

import math
import re
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from engine.language.compile.rules import PASS
from engine.language.parts.card_keys import split_cards
from engine.language.parts.declarations import (
    ActionPart,
    BoardPart,
    CardPart,
    OwnAction,
    PhasePart,
    PilePart,
    TrackPart,
    TriggerPart,
    as_parts,
)
from engine.language.parts.names import BUILT_IN_PILES, Phase, Script, identifier
from engine.language.ruleset import AS_TEXT, ScriptedRules
from engine.words import fold, listing, quote
from schema.limits import MAX_ROUNDS, MAX_TRACKS
from schema.row import TrackValue
from schema.ruleset import Editing, later_setting, setting

_OF_A_TURN = ("turn_start", "after_action", "turn_end")
USUAL_LEADS = ("points", "score", "vp")


class OwnRules(ScriptedRules):
    lead_track: str = setting(
        "",
        "The track that leads",
        description="Blank for the one called points, score or VP, or else the last.",
    )
    high_is_good: bool = setting(True, "High is good")
    actions_per_turn: int = setting(
        1,
        "Actions in a turn",
        ge=0,
        le=20,
        description="0 is until the player passes, or a rule ends the turn.",
    )
    end_after_round: int = setting(
        0, "The game ends after round", ge=0, le=MAX_ROUNDS, description="0 is no limit."
    )
    end_at: TrackValue | None = setting(None, "The game ends when the lead track reaches")
    tracks: Annotated[list[TrackPart], Field(max_length=MAX_TRACKS)] = setting(
        [TrackPart(name="points")],
        "Tracks",
        Editing("records", ("name", "start", "min", "max", "by_hand")),
        description="The numbers that each player keeps. Write yes under By hand if the table fills one in.",
    )
    actions: Annotated[list[OwnAction], Field(max_length=50)] = setting(
        [],
        "Actions",
        Editing("records", ("name", "cost", "gain", "asks")),
        description="Write amounts as gold: 2, wood: 1. Asks may list roll, target and card. "
        "With no actions, the game is a score pad.",
    )

    title: str = later_setting("", "The game's title", AS_TEXT, max_length=200)
    can_pass: bool = later_setting(True, "A player may pass")
    last_standing: bool = later_setting(True, "The last one standing wins")
    cards: Annotated[list[CardPart], Field(max_length=1000)] = later_setting(
        [],
        "Cards",
        Editing("records", ("name", "copies", "cost", "gain")),
        description="A card with a cost or a gain is played from the hand.",
    )
    piles: Annotated[list[PilePart], Field(max_length=50)] = later_setting([], "Piles", AS_TEXT)
    played_to: str = later_setting("discard", "Played cards go to", AS_TEXT)
    board: BoardPart = later_setting(BoardPart(), "Board", AS_TEXT)
    triggers: Annotated[list[TriggerPart], Field(max_length=200)] = later_setting([], "Triggers", AS_TEXT)
    phases: Annotated[list[PhasePart], Field(max_length=20)] = later_setting([], "Phases of a turn", AS_TEXT)
    play_any_card: bool = later_setting(
        False, "Any card may be played", description="Also one with no rule. The table says what it changed."
    )

    @property
    def is_score_pad(self) -> bool:
        has_play = self.actions or self.cards or self.triggers or self.board != BoardPart()
        return (
            not has_play
            and bool(self.tracks)
            and all(t.per == "player" and not t.values for t in self.tracks)
        )

    @property
    def has_rule_text(self) -> bool:
        return bool(self.program.script.rules())

    def changes_to_name(self, kind: str, name: str) -> dict[str, Any]:
        if self.has_rule_text:
            return super().changes_to_name(kind, name)
        if kind == "track":
            # Which track leads may go by their names or their order, and must stay as it is.
            lead = {"lead_track": self.lead_part.name} if self.lead_part else {}
            return {"add_tracks": [{"name": name, "by_hand": True}], **lead}
        changes: dict[str, Any] = {"add_actions": [{"name": name}]}
        if self.is_score_pad:  # on which every number is filled in by hand, and a turn has no known length
            changes["tracks"] = [track.model_dump() | {"by_hand": True} for track in self.tracks]
            changes["actions_per_turn"] = 0
        return changes

    @property
    def lead_part(self) -> TrackPart | None:
        if self.lead_track:
            for track in (tracks := [track for track in self.tracks if track.is_a_plain_number]):
                if fold(track.name) == fold(self.lead_track):
                    return track
            names = listing((track.name for track in tracks), "or") or "one that is declared"
            raise ValueError(f"There is no track {quote(self.lead_track)}. Use {names}.")
        own = {fold(track.name): track for track in self.tracks if track.per == "player" and not track.values}
        return next((own[name] for name in (*USUAL_LEADS, *reversed(own)) if name in own), None)

    @property
    def lead(self) -> int:
        """The lead track's place among those of its kind."""
        lead = self.lead_part
        return (
            [track for track in self.tracks if track.per == lead.per and not track.values].index(lead)
            if lead
            else 0
        )

    def fixed_figures(
        self, *, late_is_last_third: bool = True, may_end_early: bool = False
    ) -> frozenset[str]:
        """Return the figures that come out the same, or all but, in every whole game of these rules."""
        fixed = {"late_share"} if late_is_last_third else set()
        if self.end_after_round and self.end_at is None and not may_end_early:
            fixed |= {"rounds", "late_rounds"} if late_is_last_third else {"rounds"}
        return frozenset(fixed)

    def script(self) -> Script:
        script = Script(
            self.tracks,
            self.dials,
            self.actions,
            self.cards,
            self.triggers,
            self.helpers,
            self.strategies,
            self.max_players,
            self.piles,
            self.played_to,
            self.board,
            is_own_game=True,
            phases=[*map(self._phase, self.phases)],
        )
        piles = {identifier(pile.name) for pile in self.piles} | {pile.name for pile in BUILT_IN_PILES}
        texts = " ".join([*script.rules(), *self.strategies.values()])
        cards, keys = split_cards(self.cards, texts, piles, has_phases=bool(self.phases))
        script = script._replace(cards=cards, card_keys=keys)
        if self.play_any_card:
            script = script._replace(keeps_hands=_fills_hands(script))
        if self.play_any_card and (script.keeps_hands or any(card.is_playable for card in cards)):
            script = script._replace(played_anyway=frozenset(_without_rules(script)))
        if not _needs_turns(script):
            return script._replace(has_turns=False)
        may_pass = any(phase.can_pass for phase in script.phases) if script.phases else self.can_pass
        if may_pass and all(fold(part.name) != PASS for part in (*self.actions, *self.cards)):
            return script._replace(actions=[*self.actions, ActionPart(name=PASS)])
        return script

    def _phase(self, part: PhasePart) -> Phase:
        actions = self.actions_per_turn if part.actions is None else part.actions
        has_a_pass = self.can_pass or any(fold(action.name) == PASS for action in self.actions)
        return Phase(part.name, actions or math.inf, has_a_pass if part.can_pass is None else part.can_pass)

    def unfollowed_cards(self) -> list[str]:
        return _without_rules(self.program.script) if self.play_any_card else []

    @field_validator("tracks", "actions", "cards", "piles", "triggers", "phases", mode="before")
    @classmethod
    def _tables_by_name(cls, value: Any) -> Any:
        return as_parts(value)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        self.check_script()
        lead, goal = self.lead_part, self.end_at
        if goal is None:
            return self
        if lead is None:
            raise ValueError(
                "The game can't end at a number without a lead track. Add a track for the players."
            )
        if (
            goal == lead.start
            or (lead.max is not None and goal > lead.max)
            or (lead.min is not None and goal < lead.min)
        ):
            raise ValueError(
                f"The game can't end when {quote(lead.name)} reaches {goal}. "
                "Choose a value within its bounds, other than its start."
            )
        return self


def _without_rules(script: Script) -> list[str]:
    in_play = {card for card, keys in script.card_keys.items() if keys.while_in}
    return [card.name for card in script.cards if not (card.do or card.gain or card.name in in_play)]


def _fills_hands(script: Script) -> bool:
    """Tell whether the rules keep the hands. Otherwise the table deals, and any card may turn up."""
    start_there = any(isinstance(card.copies, dict) and "hand" in card.copies for card in script.cards)
    return start_there or bool(re.search(r"\b(hand|draw)\b", " ".join(script.rules())))


def _needs_turns(script: Script) -> bool:
    """Tell whether anything happens in a turn, or else all is done by choosing at once."""
    keys = script.card_keys.values()
    in_play = [each.trigger("") for each in keys if each.while_in]
    return bool(
        not any(trigger.together for trigger in script.triggers)
        or script.actions
        or script.played_anyway
        or any(card.is_playable for card in script.cards)
        or any(each.played_to for each in keys)
        or any(trigger.when in _OF_A_TURN for trigger in (*script.triggers, *in_play))
    )
