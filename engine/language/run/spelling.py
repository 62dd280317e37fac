"""How a row writes an answer, so that it reads back as that option and no other."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from engine.language.parts.values import Pile, SealedPile, spell
from engine.words import fold

UNSEEN, NOTHING, TOGETHER = "?", "-", "+"
LONGEST_OPTION = 200  # characters


class Spelling:
    """The spelling of one question's options.

    An option is written plainly unless that could be read as something else: as an earlier option, as one of
    our own marks, or as the start of a longer option that has a joiner in it.
    """

    def __init__(
        self, plainly: Callable[[Any], str], options: Sequence[Any], joiner: str, *, are_joined: bool = False
    ) -> None:
        """Take the options to spell. With `are_joined`, an answer is a list of them."""
        self.plainly, self.options, self.are_joined = plainly, options, are_joined
        self.joiners = {joiner, TOGETHER} if are_joined else {joiner}

    def of_one(self, option: Any) -> str:
        marked = self._marked.get(_key(option)) if self._marked else None
        return marked or self.plainly(option)

    def of_some(self, options: Sequence[Any]) -> str:
        return TOGETHER.join(map(self.of_one, options)) or NOTHING

    @cached_property
    def _marked(self) -> dict[str, str]:
        plain = {_key(option): self.plainly(option) for option in self.options}
        starts = {
            text[:at] for text in plain.values() for at, sign in enumerate(text) if sign in self.joiners
        }
        own_marks = (UNSEEN, NOTHING) if self.are_joined else (UNSEEN,)
        every, used, marked = set(plain.values()), set[str](), {}
        for key, text in plain.items():
            spelt, number = f'"{text}"' if fold(text) in own_marks else text, 1
            while spelt in used or spelt in starts or (spelt != text and spelt in every):
                number += 1
                spelt = f"{text} ({number})"
            used.add(spelt)
            if spelt != text:
                marked[key] = spelt
        return marked


@lru_cache(maxsize=256)
def are_plain(options: tuple[int | str, ...]) -> bool:
    """Tell whether these words and whole numbers surely need no mark, whatever their cell's joiner."""
    texts = {spell(option, ()) for option in options}
    is_odd = any(fold(text) == UNSEEN or len(text) > LONGEST_OPTION or {*text} & {";", "+"} for text in texts)
    return len(texts) == len(set(options)) and not is_odd


def _key(option: Any) -> str:
    """Return a key that, unlike equality, tells 1 from True, and a pile from one with like cards."""
    if isinstance(option, Pile | SealedPile):
        return f"pile {option.at}"
    return repr([*map(_key, option)]) if isinstance(option, list) else repr(option)
