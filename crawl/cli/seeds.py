"""`splinter seeds`: the ready-made recipes."""

import click

from crawl.content.tables import our_tables
from crawl.english import counted
from crawl.generate.recipes import checked_recipe, ready_made
from crawl.rules.modes import mode_rules


@click.command("seeds")
def command() -> None:
    """List the ready-made level recipes."""
    recipes = sorted(ready_made().items(), key=lambda named: named[1].mode or "")
    rows = []
    for name, written in recipes:
        recipe = checked_recipe(written.recipe(name), our_tables())
        floors = f" on {counted(recipe.floors, 'floor')}" if recipe.floors > 1 else ""
        mode = mode_rules(our_tables(), recipe.mode).title
        rows.append((name, f"{mode}, {recipe.rooms} rooms{floors}, danger {recipe.danger}. {written.pitch}"))
    formatter = click.HelpFormatter(max_width=100)
    formatter.write_dl(rows)
    click.echo(f"{formatter.getvalue()}\nTo make one: splinter generate {recipes[0][0]}")
