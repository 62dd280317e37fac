"""Sessions on a score pad, for the tests of a game over many evenings."""

from logs.live import start_session
from schema.row import Row
from schema.session import Details


def evening(
    database, rules, rounds, *, fun=None, notes=(), players=("Ada", "Bo"), is_finished=True, **details
):
    """The first player wins. `notes` are (tag, text), and stand in round 1."""
    rows = [Row(player=name, action="seat") for name in players]
    for number in range(1, rounds + 1):
        rows += [
            Row(
                round=number, player=name, action="observe", tracks={"points": number * (len(players) - seat)}
            )
            for seat, name in enumerate(players)
        ]
        rows += [
            Row(action="note", cells={"value": tag} if tag else {}, note=text)
            for tag, text in notes
            if number == 1
        ]
    rows.append(Row(action="end", player=players[0] if is_finished else None))
    rows += [Row(player=name, action="rating", cells={"fun": str(fun)}) for name in players if fun]
    return start_session(database, rules, rows, Details(**details))
