"""Which code page a file is in, from the few names in it that are not ASCII.

charset-normalizer needs whole sentences. So each page is tried, and the least odd spelling wins.
"""

import re
from collections.abc import Sequence

_SAMPLE_BYTES, _SAMPLE_WORDS = 200_000, 500
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]{0,40}")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gbk", "cp949", "big5"]
# The bytes of a word in everyday characters. The Korean ones lie within the Chinese, and so come first.
_COMMON_WORDS = {
    "cp949": re.compile(rb"(?:[\xb0-\xc8][\xa1-\xfe])+"),
    "gbk": re.compile(rb"(?:[\xb0-\xd7][\xa1-\xfe])+"),
    "big5": re.compile(rb"(?:[\xa4-\xc6][\x40-\x7e\xa1-\xfe])+"),
    "cp932": re.compile(rb"(?:[\x81-\x98][\x40-\xfc])+"),
    "cp1255": re.compile(rb"[\xe0-\xfa]+"),
}

# What counts against a spelling, from a mere tie-breaker to a certainty.
_RARE, _ODD, _WRONG = 1, 3, 6

# The letters of each language, and what it costs to assume that language.
_WESTERN = {
    "àâæçéèêëîïôœùûü": 0,  # French and Dutch
    "äöüßé": 0,  # German
    "áéíñóúüªº": 0,  # Spanish
    "àáâãçéêíóôõúªº": 0,  # Portuguese
    "àçèéìíïòóùú": 0,  # Italian and Catalan
    "åæøéäöü": 0,  # the Nordic languages
    "áéíóúýšž": 0,  # Czech, where both pages agree
    "áéíóúðþæöý": _RARE,  # Icelandic
    "äöõüšž": _RARE,  # Estonian
}
# Of two pages that do equally well, the earlier is the likelier.
_LANGUAGES = {
    "cp1252": _WESTERN,
    "cp1250": {
        "áäčďéěíĺľňóôŕřšťúůýž": 0,  # Czech and Slovak
        "ąćęłńóśźż": 0,  # Polish
        "áéíóöőúüű": 0,  # Hungarian
        "čćđšž": 0,  # Croatian and Slovene
        "ăâîşţ": _RARE,  # Romanian
    },
    "cp1254": {"âçğıîöşûü": 0},
    "mac_roman": _WESTERN,
    "cp1257": {"ąčęėįšųūž": _RARE, "āčēģīķļņšūž": _RARE},
}

_VOWEL, _CONSONANT = "[aeiouáéíóúâäöüı]", "[b-df-hj-np-tv-xz]"
# Where a letter seldom stands, and so is likelier to be the one that another page has for its byte.
_MISPLACED = re.compile(
    "|".join(
        (
            rf"{_VOWEL}[øæ]|[øæ]{_VOWEL}|æ$",  # ř, ć
            rf"[aeáí]è|[iou]è$|è(?:{_VOWEL}|k|{_CONSONANT}[iíoy])",  # č
            rf"[ìòù]\w|[aeiouáí]ò|(?:^|[áí]|{_CONSONANT})ï",  # ě, ň, ů, ď
            r"[ijz]ê|ê(?:[bdgk]|c[^h])",  # ę
            rf"ñ(?!{_VOWEL})|œ(?![ui])",  # ń, ś
            r"õ(?![en])|zû|ã[^oes]",  # ő, ű, ă
            r"ý\w|(?:[sz]l|[cçmz])ý",  # the dotless i
            rf"(?:e|\Bi)\w*ı|(?<!{_VOWEL})ğ|auğ",  # ý, ð
            r"[eiou]đ|ađ(?!a$)|đur$|[ªº]\w",  # ğ, ð, ş
            rf"(?!rš[kt]|rž|dź|lżb){_CONSONANT}[šžśźżľ]{_CONSONANT}|^[žźż][bqs]|ś[sz]|śl$",  # a Mac's vowels
            rf"^ç(?!{_VOWEL})|^î[^ln]|^[^\Wàáåèéíóø0-9]$",  # a Mac's capital, or a mark on its own
        )
    )
)
_MARKS = frozenset("’‘“”„–—…€£°±×½·•«»¿¡™©®\xa0@[\\]^_`{|}~")
_LETTER = r"[^\W\d_]"
_MISPLACED_MARK = re.compile(
    "|".join(
        (
            rf"{_LETTER}[‘“„¿¡£•©«]|[”°±€£®™»]{_LETTER}|^[…’]{_LETTER}",
            r"(?:\w\w|[A-Z])’(?!(?:s|t|d|m|ll|re|ve)$)[a-z]",  # not Kit's, O'Neil or l'eau
            r"^[A-Z][a-z]?[–—][a-z]|[–—][b-z]$|–a$",  # too short to be two words
        )
    )
)


def likely_code_page(data: bytes) -> str:
    words = [*dict.fromkeys(_ACCENTED_WORD.findall(data[:_SAMPLE_BYTES]))][:_SAMPLE_WORDS]
    oddness = {page: sum(_oddness(word, page) for word in words) for page in _LANGUAGES}
    if b"\r" in data and b"\n" not in data:  # only a Mac ends its lines so
        oddness["mac_roman"] -= _RARE
    latin = min(oddness, key=oddness.__getitem__)
    foreign = [word for word in words if _is_mostly_not_ascii(word)]
    if len(foreign) > len(words) / 3 and oddness[latin] >= _ODD * len(foreign):
        return _other_script(foreign) or latin
    return latin


def _is_mostly_not_ascii(word: bytes) -> bool:
    return len(word) > 1 and sum(byte > 0x7F for byte in word) >= max(2, len(word) / 2)


def _oddness(data: bytes, page: str) -> int:
    word = data.decode(page, "replace")
    lower = word.replace("İ", "i").lower()
    letters = {sign for sign in lower if sign.isalpha() and not sign.isascii()}
    costs = (cost for alphabet, cost in _LANGUAGES[page].items() if letters.issubset(alphabet))
    return (
        min(costs, default=_WRONG)
        + _WRONG * sum(not sign.isalpha() and sign not in _MARKS for sign in word)
        + _WRONG * (len(data) > 2 and min(data) > 0x7F)
        + _WRONG * _has_a_stray_capital(word)
        + _ODD * len(_MISPLACED.findall(lower))
        + _ODD * len(_MISPLACED_MARK.findall(word))
    )


def _has_a_stray_capital(word: str) -> bool:
    """As in JosŽ and LŽa."""
    return any(
        sign.isupper() and not sign.isascii() and word[at - 1].isalpha() and not word.isupper()
        for at, sign in enumerate(word[1:], 1)
    )


def _other_script(words: Sequence[bytes]) -> str | None:
    for page, is_a_word in (("cp1253", _is_greek), ("cp1251", _is_cyrillic)):
        spelt = [word.decode(page, "replace") for word in words]
        # Hebrew would pass for either, but for having no capitals.
        if any(map(str.istitle, spelt)) and sum(map(is_a_word, spelt)) >= 0.8 * len(spelt):
            return page
    for page, common in _COMMON_WORDS.items():
        if all(map(common.fullmatch, words)):
            return page
    from charset_normalizer import from_bytes  # slow to import, and few files need it

    best = from_bytes(b" ".join(words), cp_isolation=_OTHER_SCRIPTS).best()
    return best.encoding if best else None


def _is_greek(word: str) -> bool:
    accents = len(re.findall("[άέήίόύώ]", word.lower()))
    return _is_cased_as_a_word(word) and accents == 1 and word.lower()[-1] in "αάεέηήιίοόυύωώςν"


def _is_cyrillic(word: str) -> bool:
    return _is_cased_as_a_word(word) and bool(re.search("[аеёиоуыэюяієї]", word.lower()))


def _is_cased_as_a_word(word: str) -> bool:
    return word.isalpha() and not any(map(str.isascii, word)) and (word.istitle() or word.islower())
