"""Games that are played in Playtrace, as tests need them."""

from random import Random

from engine.bots.seating import seat_players
from engine.play.dealer import Dealer
from logs.play.starting import Seat, start_play
from logs.play.table import table_for
from schema.play import Given
from tests.support.own_games import own

# Every card has a name of its own, and none is ever shuffled back. So a name in a response tells on it.
GEMS = [f"Gem{letter}x" for letter in "ABCDEFGHIJKLMNOPQRST"]
HIDDEN_HANDS = own(
    id="hidden-hands",
    tracks=[{"name": "points"}, {"name": "ticket", "chart": False}],
    actions=[
        {"name": "lay", "target": "hand", "do": "move(target, hand, shown)\npoints += roll(6)\ndraw()"},
        {"name": "bury", "target": "hand", "do": "move(target, hand, grave)\nticket = 987654\ndraw()"},
    ],
    piles=[
        {"name": "deck", "seen_by": "nobody"},
        {"name": "hand", "per": "player", "seen_by": "owner"},
        {"name": "grave", "per": "player", "seen_by": "owner"},
        {"name": "shown"},
    ],
    cards=[{"name": name, "copies": {"deck": 1}} for name in GEMS],
    triggers=[
        {
            "name": "deal",
            "when": "setup",
            "do": "for p in players:\n    draw(deck, p.hand)\n    draw(deck, p.hand)",
        }
    ],
    can_pass=False,
    end_after_round=4,
    max_players=3,
).rules


def dealer_of(game, players=2, seed="seed"):
    rows = []
    start = seat_players(game, ["Ada", "Bo", "Cy", "Di"][:players], Random(1), rows)
    dealer = Dealer(game, start, seed)
    dealer.began, dealer.seat_rows = start, rows
    return dealer


def give(dealer, seat, option):
    dealer.give(Given(seat, list(dealer.waiting[seat].ask.options).index(option), True))


def table_of(database, rules, *seats):
    """A seat is a name, a name with @ for a phone, or a name with :bot."""
    named = [(text.rstrip("@").partition(":"), text.endswith("@")) for text in seats]
    seated = [Seat(name, bot, is_on_a_phone) for (name, _, bot), is_on_a_phone in named]
    table = table_for(database, start_play(database, rules, seated))
    table.use(lambda table: table.set_pace(is_quick=True))
    return table


def move(table, option=0):
    """Answers for the first person who is asked, or else lets the bots move."""

    def work(table):
        if people := [seat for seat in table.asked if not table.holders[seat].bot]:
            place = option % len(table.dealer.waiting[people[0]].ask.options)
            table.answer(people[0], table.token(people[0]), [place])
        else:
            table.let_bots_move()

    table.use(work)


def play_to_the_end(table):
    while table.use(lambda table: table.asked):
        move(table)
