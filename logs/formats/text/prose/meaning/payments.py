"""Clauses about healing, and about what is paid or played for it."""

from dataclasses import replace

from logs.formats.text.prose.grammar.clauses import DONE, Clause
from logs.formats.text.prose.grammar.english import GERUND
from logs.formats.text.prose.meaning import amounts, moves, totals
from logs.formats.text.prose.meaning.telling import Telling


def heals(telling: Telling, clause: Clause, seats: list[int]) -> None:
    money, previous = telling.money, telling.previous
    is_paid = clause.find(f"(?:with|for) (?:@his 's )?(?:#\\d+ )?{money}") or (
        previous.verb == "spend" and previous.subject == clause.subject and not previous.begins("measure")
    )
    if clause.mood == DONE and is_paid and telling.idiom.heal:
        moves.heal(telling, seats, clause, previous)
    elif clause.find(r"card|C:\d+"):
        moves.play(telling, clause, seats)
    cut = clause.text.partition(" with ")[0].partition(" for ")[0] if is_paid else clause.text
    amounts.gain(telling, replace(clause, rest=cut.split()), seats)


def spends(telling: Telling, clause: Clause, seats: list[int]) -> None:
    if not telling.idiom.buy:
        return amounts.loss(telling, clause, seats)
    bought = replace(
        clause,
        verb="buy",
        rest=clause.text.replace(" on ", " for ").replace(" to ", " for ").partition(" for ")[2].split(),
    )
    following, healed = telling.following, clause.find(r"(?:back|up) (?:up )?to (#\d+|full)")
    if bought.find(r"card|C:\d+"):
        moves.buy(telling, bought, seats)
    elif clause.mood == DONE and healed:
        moves.heal(telling, seats, clause)
        totals.state(telling, replace(clause, verb="total", rest=["to", healed[1], telling.life]), seats)
    elif clause.mood == DONE and (
        bought.find(rf"V:heal:\S+|{telling.life}")
        or clause.find(rf"\+\d+ {telling.life}")
        or (following.verb not in ("heal", "buy", "gain", "get") and following.find(r"to #\d+|full"))
        or (following.verb not in ("heal", "buy") and _only_pays_for_health(telling, clause))
        or (following.verb == "get" and following.begins(r"(?:back|up) (?:up )?to (?:#\d+|full)"))
    ):
        moves.heal(telling, seats, clause)
    elif clause.find("measure") and telling.following.form != GERUND:
        moves.stay(telling, clause, seats)


def plays(telling: Telling, clause: Clause, seats: list[int]) -> None:
    moves.play(telling, clause, seats)
    if healed := clause.find(rf"for (#\d+ {telling.life})"):
        amounts.gain(telling, replace(clause, verb="heal", rest=healed[1].split()), seats)


def _only_pays_for_health(telling: Telling, clause: Clause) -> bool:
    paid, idiom = clause.find(rf"#(\d+) {telling.money}"), telling.idiom
    if not (paid and idiom.heal_price and idiom.card_price):
        return False
    return int(paid[1]) % idiom.heal_price == 0 < int(paid[1]) % idiom.card_price
