from crawl.level.geometry import cut, enclosed, in_one_piece, spread

ELL = ((0, 0), (1, 0), (1, 1), (3, 1), (3, 2), (0, 2))
YOKE = ((0, 0), (1, 0), (1, 2), (2, 2), (2, 0), (3, 0), (3, 3), (0, 3))


def test_an_outline_encloses_the_squares_whose_centres_are_inside_it():
    assert enclosed(ELL) == [(0, 0), (0, 1), (1, 1), (2, 1)]
    assert enclosed(((-2, -2), (0.2, -2), (-2, 0.2))) == [(-2, -2), (-1, -2), (-2, -1)]


def test_a_centre_on_the_wall_is_outside():
    assert enclosed(((0, 0), (2, 0), (0, 2))) == [(0, 0)]


def test_squares_that_meet_only_at_a_corner_are_two_pieces():
    assert in_one_piece(enclosed(YOKE))
    assert not in_one_piece([(0, 0), (1, 1)])


def test_a_wall_cuts_off_the_side_it_comes_from():
    assert enclosed(cut(ELL, 0, 2, 1)) == [(0, 0), (0, 1), (1, 1)]
    assert enclosed(cut(ELL, 0, 2, -1)) == [(2, 1)]


def test_a_wall_never_cuts_a_room_in_two():
    assert cut(YOKE, 1, 1, 1) is None


def test_a_spread_counts_the_fewest_steps():
    ring = dict(spread([0], lambda room: [(room + 1) % 5, (room - 1) % 5]))
    assert ring == {0: 0, 1: 1, 4: 1, 2: 2, 3: 2}
