"""Reading and saving the GM's files, so that a failure has a plain message and loses nothing."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import count
from pathlib import Path, PurePath
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
import tomli

from crawl.english import slug
from crawl.errors import SplinterError
from crawl.limits import MAX_GAME_FILE_MB, MAX_TABLE_MB

T = TypeVar("T")
P = TypeVar("P", bound=PurePath)

_LONGEST_STEM = 50
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")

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
    except FileNotFoundError as error:
        beside = {file.name.lower(): file for file in path.parent.glob("*")}
        near = [name for name, file in beside.items() if file.stem.lower() == path.name.lower()]
        near = sorted(near) or get_close_matches(path.name.lower(), beside, n=1, cutoff=0.85)
        hint = f" Did you mean {beside[near[0]]}?" if near else ""
        raise SplinterError(f"Cannot read {path}: {error.strerror}.{hint}") from error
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
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else ""
        hints = [hint for pattern, hint in _TOML_SLIPS.items() if re.search(pattern, line)]
        if str(error).startswith(("Cannot overwrite", "Cannot declare")):
            hints = [f"`{line.partition('=')[0].strip()}` is there twice: delete one of them."]
        raise SplinterError(" ".join([f"{path} is not valid TOML: {error}.", *hints[:1]])) from error
    except (RecursionError, ValueError) as error:
        raise SplinterError(f"{path} has brackets too deep, or a number too long, to be read.") from error


class _Versioned(msgspec.Struct):
    format: object = None


def read_stored(path: Path, schema: type[T], newest: int, advice: str) -> T:
    """One of our JSON files. Its version is checked first, since a newer one may fit no schema of ours."""
    text = read_text(path, MAX_GAME_FILE_MB)
    try:
        check_format(msgspec.json.decode(text, type=_Versioned).format, newest, path)
        return msgspec.json.decode(text, type=schema)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SplinterError(f"{path} is damaged: {error}. {advice}") from error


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
        # Windows will not replace a file that a viewer has open.
        held = isinstance(error, PermissionError) and sys.platform == "win32"
        hint = " If another program has it open, close it there." * held
        raise SplinterError(f"Cannot write {path}: {error.strerror}.{hint}") from error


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


def stem_for(name: str, otherwise: str) -> str:
    """Any text, as the start of a file's name that every system allows."""
    stem = slug(name)[:_LONGEST_STEM].rstrip("-") or otherwise
    return f"{otherwise}-{stem}" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def numbered(path: P) -> Iterator[P]:
    """gm.png, gm-2.png, gm-3.png and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))
