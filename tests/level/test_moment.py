from crawl.content.things import Item
from crawl.level.moment import Moment, moment_at, shifts_between
from tests.level.drawn import level, shift, way, with_room

RING = (way(1, 2), way(2, 5), way(1, 4), way(4, 5))


def test_a_shift_has_happened_at_its_own_time_and_not_before():
    sealing = level(*RING, shifts=(shift(600, "seal", passages=(12,)),))
    assert 12 in moment_at(sealing, 599).passages
    assert 12 not in moment_at(sealing, 600).passages


def test_a_collapse_takes_its_passages_and_leaves_loose_treasure_next_door():
    loose, buried = Item(1, "cup", "treasure", gp=5), Item(2, "ring", "treasure", gp=50, hidden=True)
    whole = with_room(
        level(*RING, shifts=(shift(600, "collapse", room=5, refuge=2),)), 5, items=(loose, buried)
    )
    moment = moment_at(whole, 600)
    assert (sorted(moment.rooms), sorted(moment.passages)) == ([1, 2, 4], [12, 14])
    assert moment.rooms[2].items == (loose,)


def test_changes_can_be_taken_back():
    moment = Moment(level(*RING))
    before = moment.copy()
    moment.apply(moment.apply(moment.changes(shift(600, "collapse", room=5, refuge=2))))
    assert (moment.rooms, moment.passages) == (before.rooms, before.passages)


def test_the_cycle_repeats_for_ever_after_the_horizon():
    cycle = (shift(600, "seal", passages=(12,)), shift(1200, "open", passages=(12,)))
    whole = level(*RING, horizon=3600, period=1800, cycle=cycle)
    assert [each.time for each in shifts_between(whole, 4200, 6600)] == [4800, 6000, 6600]
    assert 12 not in moment_at(whole, 3600 + 1000 * 1800 + 600).passages
    assert 12 in moment_at(whole, 3600 + 1000 * 1800 + 1200).passages
