"""What a text says of a track, as an observation."""

from logs.formats.text.prose.meaning.happenings import Count, Deed, Fight, Happening
from logs.formats.text.prose.meaning.telling import full_life
from logs.formats.text.prose.outline import Sentence
from logs.formats.text.prose.rows.row_writer import RowWriter

LIKELY_CHANGE = 3  # of a track outside a fight
EARLIEST_CLAIM = 3  # before this round, one that the rules don't bear out means an arrival


def write_count(writer: RowWriter, count: Count, before: list[Happening], *, is_early: bool) -> None:
    """`is_early` if it was told before its player's move."""
    seat, track, value = count.seat, count.track, count.value
    if count.is_track_a_guess and count.is_change:  # "takes one"
        if value == 1 and writer.is_due(seat) and not writer.untold[seat, track, True]:
            track = writer.idiom.prize
    elif count.is_track_a_guess:
        track = _track_that_fits(writer, seat, track, value or 0)
        if (
            track in writer.keys
            and writer.idiom.life
            and abs(writer.value(seat, track) - (value or 0)) > LIKELY_CHANGE
        ):
            count.sentence.doubt(f"The text doesn't say what the {value} counts, so it isn't entered.")
            return
    if track not in writer.keys:
        if value is not None and not count.is_change:
            writer.write(count.sentence, "observe", tracks={track: value})
        return
    now, key = writer.value(seat, track), (seat, track, value is None or value > 0)
    untold = writer.untold[key] if value is None else writer.untold.pop(key, 0)
    own = [each for each in before if each.seat == seat]
    if value is None:
        if not untold and not any(
            isinstance(each, Deed) and each.action == writer.idiom.heal for each in own
        ):
            count.sentence.doubt("How much isn't told, and the rules give nothing here.")
        return
    has_one_now = any(isinstance(each, Count) and each.track == track for each in own)
    if track == writer.idiom.prize and count.is_change and has_one_now and not untold:  # told twice
        return
    if count.is_only_if_due and not untold and not writer.is_due(seat):
        return
    if track == writer.idiom.prize and not untold and _has_just_come(writer, [] if is_early else own, count):
        count.sentence.doubt("This is taken to mean its tile, since the player has only just come there.")
        return
    if count.is_change:
        is_spent = track == writer.idiom.money and any(
            isinstance(each, Deed) and each.action in (writer.idiom.buy, writer.idiom.heal) for each in own
        )
        missing = 0 if is_spent else max(0, abs(value) - untold)
        writer.untold[key] = max(0, untold - abs(value)) * (track == writer.idiom.prize)
        value = int(now + missing if value > 0 else now - missing)
        if track == writer.idiom.life and now < (full := full_life(writer.replay, seat)) < value:
            is_a_total = count.value and max(now, LIKELY_CHANGE + 1) <= count.value <= full  # "heals, nine"
            value = count.value or 0 if is_a_total else full
        if track == writer.idiom.life and missing and value > max(now, full_life(writer.replay, seat)):
            count.sentence.doubt(
                f"{writer.replay.players[seat]} has lost nothing to regain, so this isn't entered."
            )
            return
    if not writer.replay.state.out[seat] or (track == writer.idiom.life and value != now):
        _observe(writer, count.sentence, seat, track, value)


def _track_that_fits(writer: RowWriter, seat: int, likely: str, value: int) -> str:
    """Of a bare number: the track that stands at it, or else a life that has risen a little."""
    life = writer.idiom.life
    fitting = [
        key for key in (likely, *writer.keys) if key in writer.keys and writer.value(seat, key) == value
    ]
    has_risen = life and 0 < value - writer.value(seat, life) <= LIKELY_CHANGE
    is_far = likely not in writer.keys or abs(writer.value(seat, likely) - value) > 2
    return fitting[0] if fitting else life if has_risen and is_far else likely


def _observe(writer: RowWriter, sentence: Sentence, seat: int, track: str, value: int) -> None:
    """One that would end the game while the text goes on is a misreading."""
    mark = (
        writer.replay.mark()
        if writer.goes_on and track == writer.idiom.prize and not writer.replay.state.over
        else None
    )
    if writer.write(sentence, "observe", seat, tracks={track: value}) and mark and writer.replay.state.over:
        writer.replay.go_back(mark)
        del writer.written[-1], sentence.rows[-1]
        sentence.doubt("That many would have ended the game, so it isn't entered.")


def _has_just_come(writer: RowWriter, own: list[Happening], count: Count) -> bool:
    has_come = any(
        isinstance(each, Fight) or (isinstance(each, Deed) and each.action == writer.idiom.move)
        for each in own
    )
    return (count.is_change or count.value == writer.value(count.seat, count.track) + 1) and (
        has_come or 0 < writer.round < EARLIEST_CLAIM
    )
