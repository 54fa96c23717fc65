"""Standing with the sects, and what their people make of it."""

from crawl.level.storeys import storey_of
from crawl.play.actors import WILD, Actor, names
from crawl.play.endless.sightings import crew
from crawl.play.events.endless import StandingMoved
from crawl.play.events.people import Reacted
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.endless import QuestRules
from crawl.rules.hazards import Mood


def sect_of(state: State, actor: Actor) -> str | None:
    if not actor.creature or actor.side != WILD or actor.room is None or not state.level.storeys:
        return None
    return storey_of(state.level, actor.room).natives.get(actor.creature.source)


def envoys(state: State, room: int | None) -> dict[str, Actor]:
    """For each sect, one of its people here who can talk and is willing to."""
    willing = (
        one
        for one in state.present(room)
        if one.creature and one.creature.sentient and one.able and one.mood != "hostile"
    )
    return {sect: one for one in willing if (sect := sect_of(state, one)) and room not in state.fights}


def standing_with(state: State, side: str, sect: str | None) -> int:
    return state.sides[side].standing.get(sect or "", 0)


def move_standing(referee: Referee, side: str, sect: str, change: int) -> None:
    state, rules = referee.state, referee.tables.rules(QuestRules)
    before = standing_with(state, side, sect)
    after = max(-rules.most_standing, min(rules.most_standing, before + change))
    if after != before:
        referee.emit(StandingMoved(crew(state, side), side, sect, after - before, after, rules.regard(after)))


def recognise(referee: Referee, visitor: Actor) -> None:
    """Allies and enemies are known on sight, whatever their people thought before."""
    state, rules = referee.state, referee.tables.rules(QuestRules)
    bands: dict[str, list[Actor]] = {}
    for one in state.present(visitor.room):
        if one.able and (sect := sect_of(state, one)) and one.room not in state.fights:
            bands.setdefault(sect, []).append(one)
    for sect, band in bands.items():
        standing = standing_with(state, visitor.side, sect)
        mood: Mood = "friendly" if standing > 0 else "hostile"
        if not rules.enemies_at < standing < rules.allies_at and any(one.mood != mood for one in band):
            referee.tell(f"They are known here as {rules.regard(standing)} of {sect}.")
            assert band[0].creature
            who = band[0].title if len(band) == 1 else f"the {band[0].creature.plural}"
            referee.emit(Reacted(names(band), who, mood))
