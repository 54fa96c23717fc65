"""All that one audience may see of a game, ready to be drawn as an animation or a page."""

from typing import NamedTuple

from crawl.content.tables import Tables
from crawl.english import initials, one_line
from crawl.play.history import History
from crawl.rules.modes import mode_rules
from renderers.map.geometry import Box
from renderers.map.inks import Hue
from renderers.replay.beats import Beat, Sides, beats, floors_in_focus, score_unit, thinned
from renderers.replay.patches import Redrawing, around, redrawings

# Every token has initials as well, so no Player is known by colour alone.
_HUES = (Hue.WATER, Hue.DANGER, Hue.LEAF, Hue.GOLD, Hue.WEIRD, Hue.FUTURISTIC, Hue.STEAM, Hue.PRIMEVAL)


class Player(NamedTuple):
    name: str
    initials: str
    hue: Hue  # that of their team, if they have one
    rival: bool
    team: str


class Film(NamedTuple):
    title: str
    mode: str
    limit: int
    unit: str  # of the score
    cast: list[Player]
    beats: list[Beat]
    focus: list[int]  # for each beat, the floor to show
    redrawings: list[Redrawing]  # and what happens to the map
    frames: dict[int, Box]  # by floor, round all that this audience will see of it


def shoot(history: History, until: int | None, sides: Sides, most_beats: int, *, dice: bool = False) -> Film:
    """Afterwards the history is at its end again, and can be shot for another audience."""
    state = history.state
    end, run = state.time, thinned(beats(history, until, sides, dice=dice), most_beats)
    teams = list(dict.fromkeys(player.team for player in state.players if player.team))
    letters = initials(one_line(player.name) for player in state.players)
    cast = [
        Player(
            one_line(player.name),
            letters[who],
            _HUES[(teams.index(player.team) if player.team else who + len(teams)) % len(_HUES)],
            player.role == "rival",
            one_line(player.team or ""),
        )
        for who, player in enumerate(state.players)
    ]
    changes = list(redrawings(history, run, sides))
    for _ in history.rerun():
        pass
    state.progress.time = end
    boxes: dict[int, list[Box]] = {}
    for patch in (patch for change in changes for patch in change.patches):
        boxes.setdefault(patch.floor, []).append(patch.box)
    return Film(
        title=one_line(state.level.title),
        mode=one_line(mode_rules(Tables(frozen=history.header.tables), state.setup.mode).title),
        limit=state.setup.limit,
        unit=score_unit(state),
        cast=cast,
        beats=run,
        focus=floors_in_focus(run, {who for who, player in enumerate(cast) if not player.rival}),
        redrawings=changes,
        frames={floor: around(boxes[floor]) for floor in sorted(boxes)},
    )
