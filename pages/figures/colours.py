"""A player's colour, the same on every board and chart."""

# Okabe and Ito's palette for colour-blind readers, then four from Paul Tol's.
# Tokens carry initials as well, so colour is never the only sign.
PLAYER_COLOURS = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#B8A900",
    "#8C8C8C",
    "#AA4499",
    "#44AA99",
    "#999933",
    "#CC6677",
)
_NEEDS_LIGHT_INK = ("#0072B2", "#D55E00", "#AA4499")

# For what is not a player, so that no bar is mistaken for one.
NEUTRAL = "#8A94A3"
SERIES_COLOURS = ("#4477AA", "#EE6677", "#228833", "#CCBB44", "#66CCEE", "#AA3377", "#EE7733", "#7766CC")
LATE_SHADE, STALE_SHADE = "rgba(130,140,160,0.16)", "rgba(230,167,0,0.25)"
# On the charts of many games: what the table did, or its winners; the other players; and the bots.
TABLE, OTHERS_COLOUR, SIMULATED = "#D55E00", "#4F8FBF", "#9163E0"
DRAGGING, STALE_STRIP = "#DC4A38", "#E6A700"
RULE_CHANGE = "#7766CC"


def faint(colour: str) -> str:
    """Return a colour such as #D55E00 as the fill of a band."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},0.2)"


def player_colour(seat: int) -> str:
    return PLAYER_COLOURS[seat % len(PLAYER_COLOURS)]


def series_colour(index: int) -> str:
    return SERIES_COLOURS[index % len(SERIES_COLOURS)]


def ink_on(colour: str) -> str:
    return "#fff" if colour in _NEEDS_LIGHT_INK else "#111"
