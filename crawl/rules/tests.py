"""The dice that a body rolls for a statistic or a skill."""

from crawl.content.tables import Tables
from crawl.content.things import Statistic
from crawl.dice.pools import Pool
from crawl.rules.names import STATISTIC_NAMES, STATISTICS, Named, find_id
from crawl.rules.profile import Profile
from crawl.rules.skills import Skills


def score_pool(score: int) -> Pool:
    return Pool(score // 2)


def statistic_pool(profile: Profile, statistic: Statistic) -> Pool:
    return score_pool(profile.statistics[statistic])


def skill_pool(tables: Tables, profile: Profile, skill_id: str) -> Pool:
    """The skill's level in dice or, with none, its statistic with a handicap; and any passive bonus."""
    bonus = sum(passive.skill_dice.get(skill_id, 0) for passive in profile.passives)
    if level := profile.skills.get(skill_id):
        return Pool(level + bonus)
    skill = tables.rules(Skills).skill[skill_id]
    untrained = statistic_pool(profile, skill.governing(profile.statistics))
    return untrained.plus(dice=bonus, steps=skill.untrained_steps)


def ability_id(tables: Tables, name: str) -> str:
    return find_id(name, _abilities(tables), "skill or statistic")


def _abilities(tables: Tables) -> dict[str, Named]:
    return {**STATISTIC_NAMES, **tables.rules(Skills).skill}


def named_pool(tables: Tables, profile: Profile, name: str) -> tuple[str, Pool]:
    """The proper name and the pool of a skill or statistic, as a GM types it."""
    key = ability_id(tables, name)
    pool = statistic_pool(profile, key) if key in STATISTICS else skill_pool(tables, profile, key)
    return _abilities(tables)[key].name, pool


def control_pools(profile: Profile) -> tuple[Pool, Pool]:
    """The Player's dice and the Avatar's, in the contest for control. The Player wins a tie."""
    return Pool(profile.gnosis), statistic_pool(profile, "conviction")
