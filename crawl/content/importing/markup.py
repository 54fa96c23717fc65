"""Taking HTML and unseen characters out of a result. Angle brackets that are only text stay."""

import re
from unicodedata import normalize

_BREAKS = re.compile(
    r"</?(p|br|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|section|blockquote)(\s[^<>]*)?/?>", re.I
)
_STYLES = re.compile(
    r"</?(a|b|i|u|s|em|strong|span|sub|sup|small|mark|code|font|img)(\s[^<>]*=[^<>]*)?/?>|<!--[^>]*-->", re.I
)


def printable(text: str) -> str:
    """Without a terminal's colours, or control characters other than tabs and line ends."""
    text = re.sub("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]", "", text)
    return normalize("NFC", text.replace("\xa0", " "))


def without_html(text: str) -> str:
    return " ".join(_STYLES.sub("", _BREAKS.sub(" ", text)).split())
