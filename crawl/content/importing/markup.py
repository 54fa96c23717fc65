"""Taking HTML out of a result, while leaving alone any angle brackets that are only text."""

import re

_BREAKS = re.compile(
    r"</?(p|br|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|section|blockquote)(\s[^<>]*)?/?>", re.I
)
_STYLES = re.compile(
    r"</?(a|b|i|u|s|em|strong|span|sub|sup|small|mark|code|font|img)(\s[^<>]*=[^<>]*)?/?>|<!--[^>]*-->", re.I
)


def without_html(text: str) -> str:
    return " ".join(_STYLES.sub("", _BREAKS.sub(" ", text)).split())
