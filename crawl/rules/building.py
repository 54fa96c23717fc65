"""Making a sensible, legal character from a seed."""

from typing import ClassVar

from crawl.content.lore import Texts
from crawl.content.rolling import Roller
from crawl.content.tables import RuleSection, Tables
from crawl.content.things import Item, Record, Share, Statistic, Statistics
from crawl.dice.expressions import roll
from crawl.dice.pools import Pool
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.bloodlines import Bloodline, Bloodlines, bloodline_id
from crawl.rules.characters import Characters, player_skill_points, starting_harmonic_levels, talent_points
from crawl.rules.combat import Combat
from crawl.rules.gear import gear_item
from crawl.rules.harmonics.book import harmonics_of
from crawl.rules.harmonics.using import hopeless
from crawl.rules.names import STATISTICS, Positive, find_id, find_word
from crawl.rules.sheet import ATTRIBUTES, ORIGINS, SHEET_FORMAT, Avatar, Origin, Player, Rank, Sheet
from crawl.rules.skills import Skills
from crawl.rules.tests import score_pool

MOST_REROLLS = 500


class Background(Record, frozen=True):
    skills: Texts
    possessions: tuple[str, ...] = ()


class Calling(Record, frozen=True):
    statistics: tuple[Statistic, ...]
    fights_with: str
    skills: tuple[str, ...]
    kit: tuple[str, ...]

    def __post_init__(self) -> None:
        if sorted(self.statistics) != sorted(STATISTICS):
            raise ValueError("list each of the six statistics once")


class Building(RuleSection, frozen=True):
    section: ClassVar[str] = "building"
    attribute_floors: dict[str, Positive]
    attribute_weights: dict[str, Positive]
    professional_share: Share
    sectless_share: Share
    kit_share: Share
    genders: Texts
    useful_skills: dict[str, Share]
    background: dict[Origin, Background]
    calling: dict[str, Calling]
    tool: dict[str, str]
    needs: dict[str, str]
    follows: dict[str, dict[str, tuple[str, ...]]]


def make_sheet(
    tables: Tables,
    seed: str,
    *,
    name: str | None = None,
    bloodline: str | None = None,
    origin: str | None = None,
) -> Sheet:
    """`name` is the Player's. What is not given is chosen by the seed."""
    builder = Builder(tables, seed, bloodline)
    player = builder.player(name, origin)
    rolled = builder.assigned(builder.rolls())
    harmonics = builder.harmonics(player.wits, rolled)
    skills = builder.skills(player.wits, rolled, harmonics)
    avatar = Avatar(
        name=builder.words("avatar-name"),
        bloodline=builder.bloodline,
        sect=builder.sect(),
        rolled=rolled,
        skills=skills,
        harmonics=harmonics,
        gear=builder.kit(rolled, skills),
    )
    return Sheet(format=SHEET_FORMAT, player=player, avatar=avatar)


def origin_called(text: str) -> Origin:
    return find_word(text, ORIGINS, "origin")


class Builder:
    """Makes each choice in turn, to suit one calling of one bloodline."""

    def __init__(self, tables: Tables, seed: str, bloodline: str | None = None) -> None:
        self.tables = tables
        self.rules = tables.rules(Characters)
        self.taste = tables.rules(Building)
        self.dice = Dice(seed, "character")
        self._roller = Roller(tables, Dice(seed, "character", "words"))
        lines = tables.rules(Bloodlines).bloodline
        chosen = self.dice.pick(list(lines))
        self.bloodline = chosen if bloodline is None else bloodline_id(tables, bloodline)
        self.line: Bloodline = lines[self.bloodline]
        calling, self._favoured = self.dice.pick(list(self.taste.follows[self.bloodline].items()))
        self.calling = self.taste.calling[calling]

    def words(self, table: str) -> str:
        return self._roller.text(f"{{{table}}}")

    def player(self, name: str | None, origin: str | None) -> Player:
        chosen: Origin = "professional" if self.dice.chance(self.taste.professional_share) else "amateur"
        chosen = chosen if origin is None else origin_called(origin)
        strength, speed, wits, will = self._attributes(self.rules.origin[chosen].points)
        only = self.rules.origin[chosen].owns_only
        rolled_name = self.words("player-name")
        return Player(
            name=name or rolled_name,
            origin=chosen,
            strength=strength,
            speed=speed,
            wits=wits,
            will=will,
            skills=self.player_skills(chosen, wits),
            possessions=(only,)
            if only
            else tuple(self.dice.shuffled(self.taste.background[chosen].possessions)[:2]),
            gender=self.dice.pick(self.taste.genders),
            appearance=self.words("player-appearance"),
            story=self.words(f"{chosen}-story"),
        )

    def player_skills(self, origin: Origin, wits: int) -> dict[str, Rank]:
        left = player_skill_points(self.tables, origin, wits)
        first, *rest = self.taste.background[origin].skills
        wanted = self.dice.shuffled(rest)
        wanted.insert(0 if self.dice.chance(0.7) else len(wanted), first)
        skills: dict[str, Rank] = {}
        for skill in wanted:
            affordable = [rank for rank, rules in self.rules.rank.items() if rules.cost <= left]
            if affordable:
                skills[skill] = self.dice.weighted(affordable, (self.rules.rank[r].cost for r in affordable))
                left -= self.rules.rank[skills[skill]].cost
        return skills

    def rolls(self) -> list[int]:
        """Six scores, rolled again while they are poor or make no legal Avatar."""
        needed = sorted((self.line.lowest_roll(statistic) for statistic in STATISTICS), reverse=True)
        for _ in range(MOST_REROLLS):
            scores = sorted((roll(self.rules.statistic_roll, self.dice) for _ in STATISTICS), reverse=True)
            if sum(scores) > self.rules.reroll_up_to and all(map(int.__ge__, scores, needed)):
                return scores
        raise SplinterError(
            f"Six rolls of {self.rules.statistic_roll} almost never make a legal {self.line.name} "
            f"that totals over {self.rules.reroll_up_to}. See [rules.characters] in the house rules."
        )

    def assigned(self, scores: list[int]) -> Statistics:
        """Roughly in the calling's order: the least wanted takes the lowest score it can."""
        order = self.calling.statistics
        wanted = sorted(order, key=lambda statistic: order.index(statistic) + 2 * self.dice.fraction())
        left, given = sorted(scores), {}
        for statistic in reversed(wanted):
            given[statistic] = next(score for score in left if score >= self.line.lowest_roll(statistic))
            left.remove(given[statistic])
        return Statistics(*(given[statistic] for statistic in STATISTICS))

    def sect(self) -> str:
        sectless = self.dice.chance(self.taste.sectless_share)
        return "" if sectless or not self.line.sects else self.dice.pick(self.line.sects)

    def skills(self, wits: int, rolled: Statistics, harmonics: dict[str, int]) -> dict[str, int]:
        man = rolled + self.line.man.modifiers
        known, top = self.tables.rules(Skills).skill, self.rules.skill_limit.start
        caps = {
            key: min(top, cap) if (cap := skill.cap(man)) is not None else top for key, skill in known.items()
        }
        useful = [key for key, share in self.taste.useful_skills.items() if self.dice.chance(share)]
        first, *others = self.calling.skills or [self.calling.fights_with]
        needed = [skill for key, skill in self.taste.needs.items() if harmonics.get(key, 0) > 1]
        wanted = [self.calling.fights_with, *needed, first, *useful[:2], *others, *useful]
        wanted += self.dice.shuffled(known)
        left = talent_points(self.tables, wits, man)
        levels: dict[str, int] = {}
        for key in dict.fromkeys(find_id(each, known, "skill") for each in wanted):
            # A low level rolls worse than no training at all, so it is not worth its points.
            untrained = score_pool(man[known[key].governing(man)]).plus(steps=known[key].untrained_steps)
            least = max(2, int(untrained.mean / Pool(1).mean) + 1)
            aim = self.dice.between(3, 5) if levels else self.dice.between(top - 2, top)
            level = min(max(aim, least), caps[key], left)
            if level >= least:
                levels[key] = level
                left -= level
        for key in [*levels, *(key for key in known if key not in levels)]:
            if more := min(left, caps[key] - levels.get(key, 0)):
                levels[key] = levels.get(key, 0) + more
                left -= more
        return levels

    def harmonics(self, wits: int, rolled: Statistics) -> dict[str, int]:
        own = harmonics_of(self.tables, self.bloodline)
        weights = {key: 1 for key, harmonic in own.items() if not hopeless(harmonic, self.line, rolled)}
        weights |= {
            key: weight for key, weight in zip(self._favoured, (8, 4), strict=False) if key in weights
        }
        levels: dict[str, int] = {}
        for _ in range(starting_harmonic_levels(wits, rolled + self.line.man.modifiers)):
            if room := [key for key in weights if levels.get(key, 0) < self.rules.harmonic_limit.start]:
                chief = max(room, key=weights.__getitem__)
                key = self.dice.weighted(room, (weights[key] for key in room)) if levels else chief
                levels[key] = levels.get(key, 0) + 1
        return levels

    def kit(self, rolled: Statistics, skills: dict[str, int]) -> tuple[Item, ...]:
        man, combat = rolled + self.line.man.modifiers, self.tables.rules(Combat)
        armour_helps = man.celerity // combat.celerity_per_ef < combat.worn_armour_ceiling
        room = man.might * self.rules.stone_per_might * self.taste.kit_share
        tools = [tool for skill, tool in self.taste.tool.items() if skill in skills]
        kit: list[Item] = []
        for name in (*self.calling.kit[:1], *tools, *self.calling.kit[1:]):
            item = gear_item(self.tables, name, len(kit) + 1)
            if item.stone <= room and (armour_helps or not item.armour):
                kit.append(item)
                room -= item.stone
        return tuple(kit)

    def _attributes(self, points: int) -> list[int]:
        lowest, highest = self.rules.attribute_range
        scores = dict.fromkeys(ATTRIBUTES, lowest)
        for _ in range(points - lowest * len(ATTRIBUTES)):
            room = [attribute for attribute in ATTRIBUTES if scores[attribute] < highest]
            if room := [each for each in room if scores[each] < self.taste.attribute_floors[each]] or room:
                scores[self.dice.weighted(room, (self.taste.attribute_weights[each] for each in room))] += 1
        return list(scores.values())
