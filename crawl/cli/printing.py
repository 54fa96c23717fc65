"""Putting a game's lines on the terminal."""

import shutil
import sys
from collections.abc import Iterable
from textwrap import fill

import click
import msgspec

from crawl.english import one_line
from crawl.gametime import clock
from crawl.play.log import Log
from renderers.table.lines import Line

WIDEST = 110
_STAMP = 9  # columns for the time


def print_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        click.echo(_dressed(line, ""))


def print_story(story: Iterable[tuple[int, Line]]) -> None:
    """The time is printed only where it changes."""
    last = None
    for time, line in story:
        click.echo(_dressed(line, (f"{clock(time)} " if time != last else "").ljust(_STAMP)))
        last = time


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value).decode())


def notice_tear(log: Log) -> Log:
    if log.torn:
        click.echo(
            f"Notice: the last line of {log.path} was never finished, so that command is dropped.", err=True
        )
    return log


def _dressed(line: Line, margin: str) -> str:
    text = line.text
    if line.tone != "fixed":
        width = min(WIDEST, shutil.get_terminal_size().columns - 1) if sys.stdout.isatty() else WIDEST
        lead = "> " if line.tone == "read" else "  " * text.startswith(" ")
        rest = " " * len(margin) + (lead if line.tone == "read" else lead + "  ")
        text = fill(
            one_line(text),
            max(40, width),
            initial_indent=margin + lead,
            subsequent_indent=rest,
            break_on_hyphens=False,
        )
    colour = {"read": "cyan", "alarm": "yellow"}.get(line.tone)
    return click.style(text, fg=colour, bold=line.tone == "heading" or None, dim=line.tone == "dice" or None)
