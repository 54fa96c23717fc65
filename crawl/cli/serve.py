"""`splinter serve`: the GM screen in the browser."""

import gc
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

import click

from crawl.english import listed
from crawl.web.server import Server

USUAL_PORT = 7746


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    show_default=True,
    help="0 picks any that is free.",
)
@click.option("--lan", is_flag=True, help="Let phones and a TV on your network open the players' links.")
@click.option("--no-open", is_flag=True, help="Only print the link.")
def command(port: int, lan: bool, no_open: bool) -> None:
    """Prepare and run games in the browser, with a live view for the players.

    Levels, characters and games are kept in the folder that you start it in.
    """
    server = Server(Path.cwd(), port, lan=lan)
    click.echo(server.link)
    click.echo(f"That link is the GM's alone. Files are kept in {Path.cwd()}. Ctrl-C stops it.", err=True)
    if shared_at := server.studio.shared_at:
        click.echo(f"Players' links will work on your network, at {listed(shared_at, 'or')}.", err=True)
    elif lan:
        click.echo("Warning: this machine is on no network, so only it can open the links.", err=True)
    if not no_open:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
    gc.freeze()  # or now and then a move would wait while all that is imported was swept
    with suppress(KeyboardInterrupt):
        server.run()
