"""The gear that a sheet names."""

from crawl.content.rolling import Roller
from crawl.content.tables import Tables
from crawl.content.things import Item
from crawl.dice.streams import Dice
from crawl.rules.names import Named, find_id


def gear_item(tables: Tables, name: str, item_id: int) -> Item:
    """The gear with this id or name. Any dice in its text always fall the same way."""
    entries = {entry.id or entry.name: entry for entry in tables.gear}
    if name not in entries:
        name = find_id(name, {key: Named(name=entry.name) for key, entry in entries.items()}, "gear")
    return Roller(tables, Dice(name, "gear")).gear(entries[name], item_id)
