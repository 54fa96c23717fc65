"""`splinter replay`: a game told again from its log."""

from collections.abc import Iterator
from pathlib import Path

import click

from crawl.cli.options import PATH, at_option, json_option, side_option, view_option
from crawl.cli.printing import notice_tear, print_json, print_lines, print_story
from crawl.cli.sources import log_in, refuse_to_overwrite
from crawl.english import counted
from crawl.errors import SplinterError
from crawl.files import replace_file
from crawl.gametime import clock
from crawl.play.history import History
from crawl.play.log import read_log
from crawl.play.views import find_side, pc_sides, summary
from crawl.show.moments import report
from crawl.show.ratings import ratings_at
from renderers.table.lines import Line
from renderers.table.ratings import ratings_recap
from renderers.table.scores import standings_screen
from renderers.table.story import story


@click.command("replay")
@click.argument("log", type=PATH)
@at_option
@view_option
@side_option
@click.option("--rolls", is_flag=True, help="Tell every roll and every blow as well.")
@json_option
@click.option("--events", is_flag=True, help="Print each event as a line of JSON.")
@click.option("--verify", is_flag=True, help="Play the commands again, and compare every event.")
@click.option("--gif", type=PATH, metavar="FILE.gif", help="Write an animation of the game.")
@click.option(
    "--steps", type=click.IntRange(2, 1000), metavar="N", help="At most this many in the GIF.  [default: 110]"
)
@click.option("--html", type=PATH, metavar="FILE.html", help="Write a page on which to watch it, offline.")
def command(
    log: Path,
    at: int | None,
    view: str,
    side: str | None,
    rolls: bool,
    as_json: bool,
    events: bool,
    verify: bool,
    gif: Path | None,
    steps: int | None,
    html: Path | None,
) -> None:
    """Tell a game again from its log, as a timed story with the ratings and standings.

    With --at, it stops at that time.
    """
    gm, log = view == "gm" and side is None, log_in(log)
    if events and not gm:
        raise SplinterError("--events prints everything that the log holds, so it has no players' view.")
    if steps and not gif:
        raise SplinterError("--steps sets the length of an animation. Add --gif FILE.gif.")
    if verify:
        click.echo(_verified(log), err=as_json or events)
    if gif or html:
        for path in _film(log, at, side, gif, html, steps, gm=gm, dice=rolls):
            click.echo(f"Wrote {path}", err=as_json or events)
    if events:
        for event in History.of(notice_tear(read_log(log))).rerun(at):
            print_json(event)
    elif as_json:
        history = History.of(notice_tear(read_log(log)))
        ratings = report(ratings_at(history, at, _audience(history, side, gm=gm)))
        print_json(summary(history.state_at(at), gm=gm) | {"ratings": ratings})
    elif not (verify or gif or html):
        _tell(History.of(notice_tear(read_log(log))), at, side, gm=gm, dice=rolls)


def _audience(history: History, side: str | None, *, gm: bool) -> list[str] | None:
    return None if gm else _sides(history, side)


def _sides(history: History, side: str | None) -> list[str]:
    """Until the game is over, competitors must not see each other's moves."""
    state = history.state
    return pc_sides(state) if state.progress.over and not side else [find_side(state, side)]


def _tell(history: History, at: int | None, side: str | None, *, gm: bool, dice: bool) -> None:
    state, sides = history.state, _audience(history, side, gm=gm)
    print_lines([Line(state.level.title, "heading"), Line("")])
    print_story(story(state, history.rerun(at), gm=gm, dice=dice, sides=sides))
    print_lines([Line(""), *ratings_recap(ratings_at(history, at, sides))])
    when = "Final standings" if state.progress.over else f"The game goes on. At {clock(state.time)}"
    print_lines([Line(""), Line(f"{when}:", "heading"), *standings_screen(state, gm=gm)])


def _film(
    log: Path,
    at: int | None,
    side: str | None,
    gif: Path | None,
    html: Path | None,
    steps: int | None,
    *,
    gm: bool,
    dice: bool,
) -> Iterator[Path]:
    from renderers.replay.gif import replay_gif  # these bring in Pillow and Jinja2
    from renderers.replay.html import replay_page

    for path, endings in ((gif, (".gif",)), (html, (".html", ".htm"))):
        if path and path.suffix.lower() not in endings:
            raise SplinterError(f"{path} should end in {endings[0]}, or it will not open.")
        if path:
            refuse_to_overwrite(path)
    history = History.of(notice_tear(read_log(log)))
    sides = pc_sides(history.state) if gm else _sides(history, side)
    if gif:
        replace_file(gif, replay_gif(history, at, None if gm else sides, steps))
        yield gif
    if html:
        replace_file(html, replay_page(history, at, sides, gm=gm, dice=dice))
        yield html


def _verified(path: Path) -> str:
    from crawl.play.verify import verify  # it brings in the whole engine, which a replay can do without

    verdict = verify(notice_tear(read_log(path, check_hashes=False)))
    told = f"{path} verifies: {counted(verdict.replayed, 'command')} played again, with the same events."
    if verdict.typed_rolls:
        told += f" {counted(verdict.typed_rolls, 'roll')} came from the table, and cannot be checked."
    if verdict.chain_only:
        older = counted(verdict.chain_only, "command")
        told += f" For {older} made under other rules, only the hashes were checked."
    return told
