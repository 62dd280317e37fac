"""Rulesets made up at random. Most of their rules make sense, and `slips` is how often a part doesn't."""

import re

# In a form, a letter in angle brackets stands for any form of that kind: Number, a number that may be asked
# for, Boolean, List, Player, Space, Heap of cards, Deed, a deed of the Turn, X for anything, and Function.
FORMS = {
    "N": "0 | 1 | 2 | 3 | points | gold | pot | goal | round | n | <P>.gold | <P>.seat | <S>.mark "
    "| <N> + <N> | <N> - <N> | (<N>) * 2 | (<N>) % 3 | (<N>) // 2 | -(<N>) | len(<L>) | len(<H>) | sum(<L>) "
    "| abs(<N>) | min(<N>, <N>) | max(<L>, default=0) | count(<H>, 'Ace') | sum(c.value for c in <H>) "
    "| twice(<N>) | (<N> if <B> else <N>) | distance(<S>, <S>) | (<L> + [1])[0]",
    "n": "roll(3) | roll([0, 0, 2]) | sum(dice(2, 3)) | (choose(<L>) or 0) | choose([1, 2], by=<P>) "
    "| len(choose_some(<L>[:3])) | lucky() | <N> | <N>",
    "B": "True | <N> > <N> | <N> == <N> | <N> in <L> | 'Ace' in <H> | not <H> | (<B> and <B>) "
    "| (<B> or <B>) | <P> is me | <S> in home | any(c.value > 1 for c in <H>) | <L> == <L> | <H> is <H> "
    "| 0 < <N> < 3",
    "L": "[1, 2] | [<N>, <N>] | range(3) | sorted(<L>) | distinct(<L>) | <L>[1:] | (<L> + <L>) "
    "| [c.value for c in <H>] | [p.gold for p in players] | [i for i in <L> if i > <N>]",
    "P": "me | me | after(me) | players[0] | most(players, 'gold')[0] | (others + [me])[0]",
    "S": "place | <P>.place | space(2) | ahead(<S>, <N>) | home[0] | within(<S>, 2)[0]",
    "H": "hand | hand | deck | discard | row | <P>.hand | <P>.kept",
    "D": "points += <n> | gold = <n> | pot += <n> | <P>.gold -= <n> | <S>.mark = <n> | n = <n> "
    "| place = ahead(place, <n>) | <P>.place = <S> | draw() | draw(<H>, <H>) | move(hand, hand, <H>) "
    "| move(choose(hand), hand, <H>) | move(choose_some(hand[:4]), hand, <H>) | move(row[:1], row, <H>) "
    "| choose(players).gold += 1 | draw(choose([deck, row, kept])) | say(<P>, <N>, <L>) | milestone() "
    "| c = draw(<H>, <H>); gold += c.value if c else 0 | <T>",
    "T": "end_turn() | skip_turn(<P>) | first_player(<P>) | late_game() | return | play('Two') "
    "| maybe_again() | eliminate(<P>) | win(<P>) | end_game() | tie(players)",
    "X": "None | 'Ace' | 'text' | [] | [[1], [hand]] | 0.5 | 1e-320 | 1000000000000 | 1 / 0 | others "
    "| target | card | action | options | spaces | <X>.value | <X>.gold | <X>[<X>] | <X>[<X>:<X>] "
    "| <X> + <X> | <X> // <X> | <X> % <X> | <X> < <X> | <X> in <X> | [x for x in <X>] | <F>(<X>) "
    "| <F>(<X>, <X>) | <F>(<X>, <X>, <X>) | <N> | <B> | <L> | <P> | <S> | <H>",
    "F": "roll | dice | draw | choose | choose_some | move | play | space | distance | within | ahead "
    "| players_on | after | most | least | count | distinct | len | sum | min | max | abs | any | all "
    "| sorted | range | skip_turn | first_player | eliminate | win | tie | say | twice",
}
# For games with phases, pile tops, cards in play and the like.
LATER_FORMS = {
    "N": "<S>.army | <S>.army[<P>] | sum(c.hurt for c in <H>) | len(connected(<S>, home + [<S>])) "
    "| order[0].seat | (active or me).gold | sorted(players, by='gold')[0].seat | len(<S>.camp)",
    "n": "sum(c.value for c in top(<H>, 2)) | len(top(<H>))",
    "B": "mood == 'wild' | <S>.crop in ['corn', None] | phase == 'one' | <P>.mood != mood "
    "| any(a is b for a in row for b in <H>)",
    "L": "reversed(<L>) | [c.hurt for c in field]",
    "H": "field | <P>.field | <S>.camp",
    "D": "<S>.army += <n> | <S>.army[<P>] = <n> | mood = choose(['calm', 'wild']) | <S>.crop = 'corn' "
    "| put_on_top(top(deck, 2), deck, <H>) | put_under(choose(top(deck, 3)), deck, <H>) | shuffle(<H>) "
    "| put_on_top(hand, hand, <H>) | put_under(choose_some(hand[:3]), hand, <H>) | show(<H>, <P>) "
    "| show(top(deck), others) | pass_on('hand', <N>) | pass_on('field') | draw(deck, field) "
    "| move(choose(field), field, <H>) | wound(choose(field + row)) | move(top(row), row, <H>)",
    "T": "end_phase() | set_order(reversed(order)) | set_order([<P>])",
    "X": "phase | active | order | <X>.hurt | <X>.army[<X>] | <X>.camp | <X>.mood | <X> is <X>",
    "F": "top | put_on_top | put_under | shuffle | show | seen | pass_on | set_order | reversed | connected",
}
HELPERS = """
def twice(x):
    return x + x
def lucky():
    if roll(2) == 1:
        gold += 1
    return gold
def maybe_again():
    if roll(4) == 1:
        extra_turn()
"""


class Inventor:
    has_later_words = False

    def __init__(self, rng, slips):
        self.rng, self.slips = rng, slips

    def some(self, kind, depth=0):
        if kind not in "FDT" and self.rng.random() < self.slips:
            kind = "X"
        is_later = self.has_later_words and kind in LATER_FORMS and self.rng.random() < 0.4
        every = (LATER_FORMS if is_later else FORMS)[kind].split(" | ")
        forms = [form for form in every if depth < 3 or f"<{kind}>" not in form]
        if depth >= 3:
            forms = [form for form in forms if "<" not in form] or forms
        return re.sub(r"<(\w)>", lambda match: self.some(match[1], depth + 1), self.rng.choice(forms))

    def block(self, kind="D", depth=0):
        lines = []
        for _ in range(self.rng.randint(1, 2)):
            if depth < 2 and self.rng.random() < 0.3:
                heads = [f"if {self.some('B', 1)}:"] * 3 + [f"for _ in {self.some('L', 2)}[:2]:"]
                lines += [self.rng.choice(heads), *(f"    {line}" for line in self.block(kind, depth + 1))]
            elif self.rng.random() < self.slips:
                lines.append(f"_ = {self.some('X')}")
            else:
                lines.append(self.some("D") if kind == "D" else f"prefer({self.some('L', 1)} + ['a0'])")
        return lines

    def rule(self):
        return "\n".join(["n = 1", *self.block(), "n += 0"])

    def test(self, kind):
        return re.sub(r"\bn\b", "1", self.some(kind, 1))

    def move(self, name):
        rng = self.rng
        part = {"name": name, "do": self.rule(), "free": rng.random() < 0.1}
        if rng.random() < 0.3:
            part["only_if"] = self.test("B")
        if rng.random() < 0.3:
            target, use = rng.choice(
                [
                    (self.test("L"), "pot += target"),
                    ("others", "target.gold += 1"),
                    ("within(place, 2)", "place = target"),
                    ("row", "move(target, row, hand)"),
                ]
            )
            part |= {"target": target, "do": f"{use}\n{part['do']}"}
        return part | rng.choice([{}, {}, {"cost": {"gold": 1}}, {"gain": {"points": 1}}])

    def trigger(self, at):
        when = self.rng.choice(
            ["turn_start", "turn_end", "after_action", "setup", "round_start", "round_end", "game_end"]
        )
        if "turn" in when or when == "after_action":
            do, only_if = self.rule(), self.test("B")
            return {"name": f"t{at}", "when": when, "do": do, "only_if": only_if if at % 2 else ""}
        for_all = self.rng.choice(
            [
                "draw(deck, p.hand)",
                "p.points += roll(2)",
                "p.gold += choose([1, 2], by=p)",
                "p.points += p.gold",
            ]
        )
        return {"name": f"t{at}", "when": when, "do": f"for p in players:\n    {for_all}"}

    def ruleset(self):
        rng = self.rng
        strategy = "\n".join(["n = 1", *self.block("prefer"), "n += 0"])
        return {
            "id": "invented",
            "game": "custom",
            "actions_per_turn": rng.choice([0, 1, 1, 2]),
            "end_after_round": 4,
            "end_at": rng.choice([None, 6]),
            "dials": {"goal": 3},
            "tracks": [
                {"name": "points"},
                {"name": "gold", "start": 2, "min": 0, "max": 9},
                {"name": "pot", "per": "table", "min": -9, "max": 9},
                {"name": "mark", "per": "space"},
            ],
            "board": {rng.choice(["line", "loop"]): 6, "zones": {"home": [1, 3]}},
            "piles": [{"name": "row"}, {"name": "kept", "per": "player", "seen_by": "owner"}],
            "cards": [
                self.move("Ace") | {"value": 1, "copies": {"deck": 3, "hand": 1}},
                {"name": "Two", "value": 2, "copies": {"deck": 2, "row": 1}, "do": "gold += roll(2)"},
                {"name": "Three", "value": 3, "copies": {"deck": 2, "row": 1}},
            ],
            "actions": [self.move(f"a{at}") for at in range(rng.randint(1, 3))],
            "triggers": [self.trigger(at) for at in range(rng.randint(0, 2))],
            "helpers": HELPERS,
            "strategies": {"mine": strategy.replace("deck", "hand")} if self.slips else {},
        }


class LaterInventor(Inventor):
    has_later_words = True

    def move(self, name):
        return super().move(name) | self.rng.choice([{}, {"phase": "one"}, {"phase": "two"}])

    def trigger(self, at):
        trigger = super().trigger(at)
        if trigger["when"] == "after_action" and at % 2:
            return trigger | {"after": "a0"}
        return trigger | {"together": trigger["do"].startswith("for p") and self.rng.random() < 0.7}

    def ruleset(self):
        rng, rules = self.rng, super().ruleset()
        when = rng.choice([{"after": "a0"}, {"when": "turn_start"}, {"when": "turn_end"}])
        then = rng.choice(["card.hurt += 1", "gold += roll(2)", "points += active.seat", self.rule()])
        in_play = {"while_in": "field", "then": then, "on_any_turn": rng.random() < 0.5, **when}
        rules["cards"].append(
            {"name": "Farm", "value": 1, "copies": {"deck": 2, "field": 1, "camp": 0}, **in_play}
        )
        rules["cards"][1]["played_to"] = "field"
        rules["tracks"] += [
            {"name": "army", "per": "player and space", "min": 0, "max": 9},
            {"name": "hurt", "per": "card"},
            {"name": "mood", "values": ["calm", "wild"]},
            {"name": "crop", "per": "space", "values": ["corn"]},
        ]
        rules["piles"] += [{"name": "field", "per": "player"}, {"name": "camp", "per": "space"}]
        rules["helpers"] += "def wound(c):\n    if c:\n        c.hurt += 1\n"
        rules["phases"] = [{"name": "one", "can_pass": rng.random() < 0.5}, {"name": "two", "actions": 1}]
        return rules
