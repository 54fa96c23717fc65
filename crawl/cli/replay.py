"""`splinter replay`: a game told again from its log."""

from pathlib import Path

import click

from crawl.cli.options import PATH, at_option, json_option, side_option, view_option
from crawl.cli.printing import notice_tear, print_json, print_lines, print_story
from crawl.cli.sources import state_in
from crawl.english import counted
from crawl.errors import SplinterError
from crawl.gametime import clock
from crawl.play.history import History
from crawl.play.log import read_log
from crawl.play.views import find_side, pc_sides, summary
from renderers.table.lines import Line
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
def command(
    log: Path,
    at: int | None,
    view: str,
    side: str | None,
    rolls: bool,
    as_json: bool,
    events: bool,
    verify: bool,
) -> None:
    """Tell a game again from its log, as a timed story with the standings.

    With --at, it stops at that time.
    """
    gm = view == "gm" and side is None
    if events and not gm:
        raise SplinterError("--events prints everything that the log holds, so it has no players' view.")
    if verify:
        click.echo(_verified(log), err=as_json or events)
    if events:
        for event in History.of(notice_tear(read_log(log))).rerun(at):
            print_json(event)
    elif as_json:
        print_json(summary(state_in(log, at), gm=gm))
    elif not verify:
        _tell(History.of(notice_tear(read_log(log))), at, side, gm=gm, dice=rolls)


def _tell(history: History, at: int | None, side: str | None, *, gm: bool, dice: bool) -> None:
    state = history.state
    sides = None if gm else {find_side(state, side)} if side else pc_sides(state)
    print_lines([Line(state.level.title, "heading"), Line("")])
    print_story(story(state, history.rerun(at), gm=gm, dice=dice, sides=sides))
    when = "Final standings" if state.progress.over else f"The game goes on. At {clock(state.time)}"
    print_lines([Line(""), Line(f"{when}:", "heading"), *standings_screen(state, gm=gm)])


def _verified(path: Path) -> str:
    from crawl.play.verify import verify  # it brings in the whole engine, which a replay can do without

    verdict = verify(notice_tear(read_log(path, check_hashes=False)))
    report = f"{path} verifies: {counted(verdict.replayed, 'command')} played again, with the same events."
    if verdict.typed_rolls:
        report += f" {counted(verdict.typed_rolls, 'roll')} came from the table, and cannot be checked."
    if verdict.chain_only:
        older = counted(verdict.chain_only, "command")
        report += f" For {older} made under other rules, only the hashes were checked."
    return report
