"""The numbers for traps, secrets, closing walls and meeting the natives."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawl.content.tables import RuleSection
from crawl.content.things import Difficulty, Record, Share, Temper

Mood = Literal["hostile", "guarding", "indifferent", "friendly"]
Control = Literal["player", "avatar"]

MOODS: tuple[Mood, ...] = ("hostile", "guarding", "indifferent", "friendly")


class MoodRow(Record, frozen=True):
    up_to: int
    mood: Mood


class HazardRules(RuleSection, frozen=True):
    section: ClassVar[str] = "hazards"
    crush_damage: str
    tell_difficulty: Difficulty
    secret_door_difficulty: Difficulty
    known_trap_steps: int
    reaction: str
    temper: dict[Temper, int]
    moods: Annotated[tuple[MoodRow, ...], Meta(min_length=1)]
    wanderers_in_six: Annotated[int, Meta(ge=0, le=6)]
    morale_loss: Share
    morale_difficulty: Difficulty
    flee_below: Share
    stalemate_turns: Annotated[int, Meta(ge=1, le=1000)]
    barter_step_gp: Annotated[int, Meta(ge=1)]
    gear_gp: int
    commentary: dict[str, int]
    commentary_returns: dict[Control, str]
    first_aid_lp: str

    def mood(self, reaction: int) -> Mood:
        return next((row for row in self.moods if reaction <= row.up_to), self.moods[-1]).mood
