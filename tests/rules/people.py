"""Characters built by hand, and a way to run the commands."""

import shlex

from click.testing import CliRunner
from msgspec.structs import replace

from crawl.cli.main import splinter
from crawl.content.tables import our_tables
from crawl.content.things import Statistics
from crawl.rules.bloodlines import bloodline_rules
from crawl.rules.names import STATISTICS
from crawl.rules.profile import UNALTERED, avatar_profile
from crawl.rules.sheet import SHEET_FORMAT, Avatar, Player, Sheet

TABLES = our_tables()


def person(bloodline="vryx", *, skills=None, harmonics=None, gear=(), sect="", veteran=False, **given):
    """A legal character. Statistics are given as in man shape, and are 7 unless given."""
    modifiers = bloodline_rules(TABLES, bloodline).man.modifiers
    rolled = Statistics(*(given.pop(each, 7) - modifiers[each] for each in STATISTICS))
    given["skills"] = given.pop("player_skills", {})
    player = Player(name="Ada", origin="professional", strength=4, speed=4, wits=4, will=4)
    avatar = Avatar(
        name="Ogive",
        bloodline=bloodline,
        sect=sect,
        rolled=rolled,
        skills=skills or {},
        harmonics=harmonics or {},
        gear=tuple(gear),
    )
    return Sheet(format=SHEET_FORMAT, player=replace(player, **given), avatar=avatar, veteran=veteran)


def body(bloodline="vryx", shape="man", alteration=UNALTERED, **given):
    return avatar_profile(TABLES, person(bloodline, **given), shape, alteration)


def run(line, typed=None):
    return CliRunner().invoke(splinter, shlex.split(line), input=typed, catch_exceptions=False)
