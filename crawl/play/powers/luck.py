"""Luck in a search."""

from msgspec.structs import replace

from crawl.content.rolling import Roller, Where
from crawl.play.events.places import Carried
from crawl.play.events.tuning import Marked
from crawl.play.powers.paying import Use, amount, pay
from crawl.play.referee import Referee
from crawl.rules.harmonics.oddities import Luck


def why_not(referee: Referee, use: Use) -> str | None:
    mark, side = _mark(use), use.user.side
    if any(mark in player.marks for player in referee.state.players if player.side == side):
        return f"{use.power.name} has been tried in this room, and works only once in each."
    return None


def try_luck(referee: Referee, use: Use) -> None:
    """Change what lies hidden in the room, just before the search finds it."""
    state, rules = referee.state, use.power.odd
    assert isinstance(rules, Luck)
    room = state.room_of(use.user)
    pay(referee, use)
    referee.emit(Marked(use.user.name, _mark(use)))
    if amount(referee, use, "1d100", f"needs {rules.percent} or under") <= rules.percent:
        roller, where = Roller(referee.tables, referee.dice("luck")), Where(room.tech, room.danger)
        if entry := roller.draw(referee.tables.treasure, where) or roller.draw(referee.tables.treasure):
            find = roller.treasure(entry, state.progress.last_item + 1, where)
            referee.emit(Carried((replace(find, hidden=True),), None, room.id))
    hoard = tuple(item for item in state.loose[room.id] if item.hidden and item.gp)
    if hoard and rules.value_times > 1:
        referee.emit(Carried(tuple(replace(i, gp=i.gp * rules.value_times) for i in hoard), room.id, room.id))


def _mark(use: Use) -> str:
    return f"luck in room {use.user.room}"
