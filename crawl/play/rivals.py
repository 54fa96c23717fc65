"""Rival Players who are tracked by d100, and meeting them."""

from crawl.content.rolling import Roller, Where
from crawl.content.things import Item
from crawl.play.actors import Actor
from crawl.play.events.contest import AskedToLeave, RivalMet, RivalParted, RivalRoll, RoomCrossed
from crawl.play.events.places import Carried
from crawl.play.harm import Blame, blame, kill
from crawl.play.modes import mode_of
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.clock import seconds
from crawl.rules.modes import mode_rules
from crawl.rules.rivals import RivalRules, RivalTable


def tracked(state: State) -> list[Actor]:
    """The rivals who still roll: alive, off the map, and not yet at the port."""
    return [rival for rival in state.living() if rival.tracked and rival.room is None and not rival.waiting]


def cross_room(referee: Referee, room: int, crossers: list[Actor], started: int) -> None:
    """One set of rolls for a room, once in each direction; and for a split party, once a round."""
    state = referee.state
    table = mode_of(state).table_for_a_room(state)
    if table is None or not tracked(state) or (room, state.progress.direction) in state.crossed:
        return
    if state.progress.direction == "in" and room in state.level.spawns:
        return  # they began there
    this_round = started // seconds(referee.clock.round)
    split = any(pc not in crossers and not pc.waiting for pc in state.pcs())
    already_rolled = split and state.progress.rivals_round == this_round
    referee.emit(RoomCrossed(room, this_round))
    if not already_rolled:
        rules = referee.tables.rules(RivalRules)
        for rival in tracked(state):
            if not (table == "way-in" and rules.seasoned and rival.rolls_in >= rules.way_in_rolls):
                _roll(referee, rival, table)


def next_beat(referee: Referee) -> int | None:
    """When rivals next roll by the clock, if they do."""
    state, mode = referee.state, mode_of(referee.state)
    if not any(mode.table_for_the_clock(state, rival) for rival in tracked(state)):
        return None
    beat = seconds(mode_rules(referee.tables, state.setup.mode).beat or referee.tables.rules(RivalRules).beat)
    return (state.time // beat + 1) * beat


def roll_by_the_clock(referee: Referee) -> None:
    for rival in tracked(referee.state):
        if table := mode_of(referee.state).table_for_the_clock(referee.state, rival):
            _roll(referee, rival, table)


def roll_what_is_owed(referee: Referee) -> None:
    """Without these rolls, a party could win in its second minute with a coin each."""
    state = referee.state
    if not mode_of(state).has_a_way_in:
        return
    fewest = referee.tables.rules(RivalRules).way_in_rolls
    for _ in range(fewest):
        for rival in state.living():
            if rival.tracked and not rival.waiting and rival.rolls_in < fewest:
                _roll(referee, rival, "way-in", settle=False)


def meet(referee: Referee, rival: Actor, room: int) -> None:
    state = referee.state
    doors = [way.end_in(room) for way in state.exits(room)] or [state.moment.rooms[room].label_at]
    referee.emit(RivalMet(rival.name, room, referee.dice("meetings").pick(doors)))


def part_from(referee: Referee, room: int | None) -> None:
    """Rivals who are not in a fight go their own way again."""
    for actor in referee.state.present(room):
        if actor.tracked and not referee.state.fight_of(actor):
            referee.emit(RivalParted(actor.name))


def _roll(referee: Referee, rival: Actor, table: RivalTable, *, settle: bool = True) -> None:
    state, rules = referee.state, referee.tables.rules(RivalRules)
    if not rival.inside or state.progress.over:  # an earlier rival's roll has decided it
        return
    d100 = referee.throw("1d100", f"{rival.name} on the {table} table", purpose="rivals")
    result = rules.result(table, d100.total)
    gp = (
        referee.throw(rules.treasure_gp, f"{rival.name}'s find", purpose="rivals").total
        if result == "treasure"
        else 0
    )
    referee.emit(RivalRoll(rival.name, table, d100.total, result, gp, d100.typed))
    if result == "killed":
        kill(referee, rival, _killer(referee, rival, table))
    elif result == "treasure":
        stone = round(gp / rules.haul_gp_a_stone, 1)
        haul = Item(state.progress.last_item + 1, "bundle of loot", "treasure", gp=gp, stone=stone)
        referee.emit(Carried((haul,), None, rival.name))
    elif result == "weapon":
        _arm(referee, rival)
    elif result == "way-out":
        referee.emit(AskedToLeave((rival.name,)))
    elif result == "encounter" and rules.meetings and rival.room is None and (pcs := state.pcs()):
        meet(referee, rival, state.room_of(referee.dice("meetings").pick(pcs)).id)
    if settle and result in ("killed", "way-out"):
        mode_of(state).settle(referee)


def _killer(referee: Referee, victim: Actor, table: RivalTable) -> Blame:
    enemies = [rival for rival in tracked(referee.state) if rival.side != victim.side]
    if table == "fighting" and enemies:
        return blame(referee.dice("rivals").pick(enemies))
    return Blame("level", "by the Splinter")


def _arm(referee: Referee, rival: Actor) -> None:
    state, roller = referee.state, Roller(referee.tables, referee.dice("gear"))
    where = Where(tech=roller.dice.pick(state.level.zones).tech)
    if entry := roller.draw((gear for gear in referee.tables.gear if gear.weapon), where):
        referee.emit(Carried((roller.gear(entry, state.progress.last_item + 1, where),), None, rival.name))
