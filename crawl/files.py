"""Reading and saving the GM's files, so that a failure has a plain message and loses nothing."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unicodedata import normalize

from crawl.errors import SplinterError
from crawl.limits import MAX_TABLE_MB

# What a word processor, a web page or a first attempt leaves on a line.
_TOML_SLIPS = {
    "^```": "Delete the lines of backticks.",
    r"[=\[,]\s*[“”‘’]": 'Retype its curly quotes as straight ones, like "this".',
    '^[^"]*\xa0': "It has a no-break space: retype the spaces on that line.",
    r'^[^"]*=\s*(?!true|false)[\w:]*[^\W\d]': 'Words, dice and times go in quotes, like "2d6" or "5m".',
}


def read_bytes(path: Path, max_mb: int) -> bytes:
    try:
        if path.stat().st_size > max_mb * 1_000_000:
            raise SplinterError(f"{path} is over the limit of {max_mb} MB.")
        return path.read_bytes()
    except OSError as error:
        raise SplinterError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path, max_mb: int) -> str:
    try:
        return read_bytes(path, max_mb).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise SplinterError(f"{path} is not UTF-8 text. Use Save As, and choose UTF-8.") from error


def read_toml(path: Path) -> dict[str, Any]:
    text = normalize("NFC", re.sub(r"\r+\n?", "\n", read_text(path, MAX_TABLE_MB)))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else ""
        hints = [hint for pattern, hint in _TOML_SLIPS.items() if re.search(pattern, line)]
        raise SplinterError(" ".join([f"{path} is not valid TOML: {error}.", *hints[:1]])) from error


def check_format(found: object, newest: int, where: object) -> None:
    """Refuse a stored file that a later release wrote, rather than misread it."""
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        said = "no format" if found is None else f"format {found!r}"
        raise SplinterError(f"{where} has {said}. It should be a number with no quotes: format {newest}.")
    if found > newest:
        raise SplinterError(
            f"{where} has format {found!r}, and this splinter reads up to format {newest}. "
            "A newer splinter may open it."
        )


def replace_file(path: Path, data: bytes) -> None:
    """Write the whole file or leave the old one: for things that can simply be remade."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SplinterError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def sole_writer(path: Path, busy: str, patience: float = 0) -> Iterator[None]:
    """`busy` ends the message for a second writer. The system lifts the lock however the process ends."""
    from filelock import FileLock, Timeout  # slow to import, and reading needs no lock

    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=patience)
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise SplinterError(f"{path} {busy}") from error
    except OSError as error:
        raise SplinterError(f"Cannot write beside {path}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def save_file(path: Path, data: bytes, *, force: bool) -> None:
    """Like replace_file, for the GM's own work: a file that differs stays unless forced."""
    if not force and path.is_file() and path.read_bytes() != data:
        raise SplinterError(f"{path} already exists and differs. Choose another name, or add --force.")
    replace_file(path, data)
