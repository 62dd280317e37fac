"""Text from bytes."""

from schema.problems import Refused

WESTERN = "cp1252"
READ_AS_WESTERN = (
    "The file is not UTF-8, and was read as Western text (cp1252). "
    "If a name looks wrong, name its code page with --encoding, or on Files."
)
_UNREADABLE = (
    "This is not a text file in UTF-8, UTF-16 or the Western code page. Save it as CSV UTF-8 or as a "
    "workbook, or name its encoding, as in --encoding cp1251."
)


def decode(data: bytes, named: str | None = None) -> tuple[str, str | None]:
    """Return the text, and the code page if one was assumed. That is only ever the Western one."""
    # Sound UTF-8 is never put to the library, which takes some of it for Western where symbols meet accents.
    encoding = named or ("utf_8" if is_utf_8(data) else _likely_encoding(data))
    try:
        text = data.decode(encoding)
    except LookupError:
        raise Refused(f"There is no encoding called {encoding}. Name one such as cp1250.") from None
    except UnicodeError:
        raise Refused(f"The file is not in {encoding}. Name another encoding.") from None
    if "\0" in text:
        raise Refused(_UNREADABLE)
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return text, WESTERN if encoding == WESTERN and not named else None


def is_utf_8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _likely_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and few files need it

    if (best := from_bytes(data, cp_isolation=["utf_8", "utf_16", WESTERN]).best()) is None:
        raise Refused(_UNREADABLE)
    return best.encoding
