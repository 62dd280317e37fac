"""Which code page a file is in, from the few names in it that are not ASCII.

charset-normalizer needs sentences to tell the Latin ones apart, so for those each word is tried against alphabets.
"""

import re
from itertools import pairwise

_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gbk", "cp949", "big5"]
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,40}")
_WESTERN = ("àâæçéèêëîïôœùûü", "äöüßé", "áéíñóúüï", "àáâãçéêíóôõú", "àèéìòù", "åæøé", "åäöéšž", "áéíóúðþæöý")
# In order of likelihood, each with the letters of the languages that use it.
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": ("áčďéěíňóřšťúůýž", "áäčďéíľĺňóôŕšťúýž", "ąćęłńóśźż", "áéíóöőúüű", "ăâîşţ", "čćđšž"),
    "cp1254": ("çğıİöşüâ",),
    "mac_roman": _WESTERN,
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž"),
}
# Where a letter of the right alphabet seldom stands.
_ODD = re.compile(
    r"[aeiouø]ø|ø[aeiu]|[aiou]è|è[aeiouk]|^è.|[ìòù].|ý[^n]|[^aeiouáéíóúrf]ð|.þ|[bcdfghjlm]š[lmnrsgh]|ğur$|^ğ|.ã[^oe]|ř[r]|^sř|æ$|ñ$|ê[dktc]\b"
)
_MARKS = set("’‘“”„–—…€£°×½·«»\xa0¿¡")


def likely_code_page(data: bytes) -> str:
    words = [*dict.fromkeys(_ACCENTED_WORD.findall(data[:200_000]))][:2000]
    # In a Latin script, few words have no ASCII letter.
    if (
        sum(len(word) > 2 and not re.search(rb"[A-Za-z]{2}|^[A-Za-z]", word) for word in words)
        > len(words) / 3
    ):
        from charset_normalizer import from_bytes  # slow to import, and most files are UTF-8

        if best := from_bytes(
            b" ".join(re.findall(rb"[\x80-\xff][\x40-\xff]*", data[:200_000])), cp_isolation=_OTHER_SCRIPTS
        ).best():
            return best.encoding
    is_from_a_mac = b"\r" in data[:5000] and b"\n" not in data[:5000]
    pages = sorted(_ALPHABETS, key=lambda page: not (is_from_a_mac and page == "mac_roman"))
    return min(pages, key=lambda page: sum(_oddness(word.decode(page, "replace"), page) for word in words))


def _oddness(word: str, page: str) -> int:
    marks = [sign for sign in word if not sign.isalpha()]
    oddness = 3 * sum(sign not in _MARKS for sign in marks)
    # An apostrophe may stand inside a word, and no other mark. Nor does an opening one end a word.
    inner = re.findall(
        r"(?<=[^\W\d_])[^\w\xa0–—×](?=[^\W\d_])|(?<=[^\W\d_])[‘„“¿¡]$|^[’”…](?=[^\W\d_])", word
    )
    oddness += 2 * len(inner) - 2 * len(re.findall(r"(?i)\w’(?:s|t|d|m|ll|re|ve)$|^[odl]’\w", word))
    letters = {
        sign if sign == "İ" else sign.lower() for sign in word if sign.isalpha() and not sign.isascii()
    }
    oddness += 2 * (not any(letters <= set(alphabet) for alphabet in _ALPHABETS[page]))
    oddness += 3 * any(
        one.islower() and other.isupper() and not other.isascii() for one, other in pairwise(word)
    )
    oddness += 2 * bool(word[1:2].isupper() and not word[1].isascii() and word[2:].islower())
    oddness += bool(word[:1].islower() and not word[0].isascii() and page != "cp1252")
    return oddness + len(_ODD.findall(word.lower()))
