"""Saving Markdown that is remade from time to time, and that a GM may have written in meanwhile."""

import logging
import re
from hashlib import sha256
from pathlib import Path

from crawl.files import numbered, read_bytes, replace_file
from crawl.limits import MAX_GAME_FILE_MB

_SEAL = re.compile(rb"\s*<!-- splinter (\w+) -->\s*\Z")


def save_markdown(path: Path, text: str) -> None:
    """A file that is not as we left it is kept under another name."""
    if path.is_file() and not _is_untouched(old := read_bytes(path, MAX_GAME_FILE_MB)):
        kept = next(name for name in numbered(path.with_stem(f"{path.stem}-yours")) if not name.exists())
        replace_file(kept, old)
        logging.getLogger("crawl.notes").warning(f"Notice: {path} had your changes, and is now {kept.name}.")
    replace_file(path, text.encode() + b"\n<!-- splinter %s -->\n" % _digest(text.encode()))


def _is_untouched(data: bytes) -> bool:
    seal = _SEAL.search(data[-100:])
    return seal is not None and seal[1] == _digest(data.removesuffix(seal[0]))


def _digest(data: bytes) -> bytes:
    """Of the words alone, since an editor may change the ends of lines."""
    return sha256(b" ".join(data.split())).hexdigest()[:12].encode()
