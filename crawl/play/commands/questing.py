"""Dealing with the sects, in Adventures Unlimited."""

import re

from crawl.english import capital, listed
from crawl.errors import RefusedError
from crawl.level.model import Quest
from crawl.play.actors import names
from crawl.play.arrival import group_name
from crawl.play.commands.effort import able, spend_on
from crawl.play.commands.registry import command
from crawl.play.endless import quests
from crawl.play.endless.standing import envoys, move_standing, standing_with
from crawl.play.events.people import Reacted
from crawl.play.events.places import Carried
from crawl.play.naming import one_of
from crawl.play.referee import Referee
from crawl.play.state import QuestStatus
from crawl.rules.endless import QuestRules
from crawl.rules.modes import mode_rules

TOPIC = "Quests"
SLEIGHTS = ("legerdemain", "deceit")


@command("accept [QUEST]", "Take on a quest, from the people of the sect that offers it.", TOPIC, "action")
def accept(referee: Referee, words: str) -> None:
    state, here = referee.state, envoys(referee.state, referee.actor.room)
    offered = _quests(referee, words, "on offer", "offered")
    quest = _only([quest for quest in offered if quest.sect in here] or offered[-1:], "accept")
    _need_envoy(referee, quest)
    if standing_with(state, referee.actor.side, quest.sect) <= referee.tables.rules(QuestRules).enemies_at:
        raise RefusedError(f"{capital(quest.sect)} will give no work to enemies.")
    quests.take_on(referee, referee.actor, quest)


@command(
    "report [QUEST]", "Tell any of a sect's people that its quest is done, and be paid.", TOPIC, "action"
)
def report(referee: Referee, words: str) -> None:
    done, here = _quests(referee, words, "done and unpaid", "done"), envoys(referee.state, referee.actor.room)
    due = [quest for quest in done if quest.sect in here] or done[-1:]
    _need_envoy(referee, due[0])
    ready = [quest for quest in due if quest.kind != "robbery" or quests.bearer(referee.actors, quest)]
    if not ready:
        assert due[0].item
        raise RefusedError(
            f"Quest {due[0].id} is not paid without the {due[0].item.name}, and nobody here has it."
        )
    for quest in ready:
        quests.pay(referee, referee.actors, quest)


@command(
    "plant [QUEST]",
    "Slip an intrigue's forgery to its marks, by Legerdemain or Deceit. Being caught ends the quest.",
    TOPIC,
    "action",
)
def plant(referee: Referee, words: str) -> None:
    state, side = referee.state, referee.actor.side
    plots = [quest for quest in _quests(referee, words, "under way", "taken") if quest.kind == "intrigue"]
    if not plots:
        raise RefusedError("Only an intrigue has something to plant. `quests` lists what is under way.")
    here = state.present(referee.actor.room)
    quest = ([plot for plot in plots if any(quests.is_mark(plot, one) for one in here)] or plots)[-1]
    marks = [one for one in here if quests.is_mark(quest, one)]
    assert quest.item
    if not marks:
        raise RefusedError(f"Those whom it is meant for are not here. They live in room {quest.rooms[0]}.")
    if not (held := quests.bearer(referee.actors, quest)):
        raise RefusedError(f"Nobody here has the {quest.item.name}.")
    watchers = [mark for mark in marks if mark.able and not mark.unaware]
    if any(mark.mood == "hostile" for mark in watchers):
        raise RefusedError("They are hostile, and will let nobody near. `talk` may change that.")
    if not spend_on(referee, referee.clock.talk, company=True) or not held[0].inside:
        return
    tries = {
        (actor, skill): referee.pool(actor, skill)[1].mean for actor in able(referee) for skill in SLEIGHTS
    }
    planter, skill = max(tries, key=tries.__getitem__)
    watchers = [mark for mark in watchers if mark.able]
    unseen = not watchers or (
        referee.contest(planter, skill, f"to plant the {quest.item.name}", watchers[0], "omniscience").passed
    )
    referee.emit(Carried((held[1],), held[0].name, state.room_of(planter).id))
    if unseen:
        quests.complete(referee, side, quest)
    else:
        quests.fail(referee, side, quest, f"{planter.name} is caught in the act")
        move_standing(referee, side, quest.against, referee.tables.rules(QuestRules).attack)
        referee.emit(Reacted(names(watchers), group_name(watchers), "hostile"))


@command("abandon [QUEST]", "Give up a quest, at some cost in standing.", TOPIC, "ruling")
def abandon(referee: Referee, words: str) -> None:
    quest = _only(_quests(referee, words, "under way", "taken"), "abandon")
    quests.fail(referee, referee.actor.side, quest, "it is given up")


@command("fulfil [QUEST]", "Rule that a quest is done, by some means that no rule foresaw.", TOPIC, "ruling")
def fulfil(referee: Referee, words: str) -> None:
    quests.complete(
        referee, referee.actor.side, _only(_quests(referee, words, "under way", "taken"), "fulfil")
    )


@command(
    "favour SECT +N|-N", "Change standing with a sect, as the story calls for.", TOPIC, "ruling", "favor"
)
def favour(referee: Referee, words: str) -> None:
    _need_quests(referee)
    if not (parts := re.fullmatch(r"(\D+?)\s*([+-][0-9]{1,2})", words)):
        raise RefusedError("Type it like: favour sages +2")
    sects = dict.fromkeys(sect for storey in referee.state.level.storeys for sect in storey.natives.values())
    sect = one_of(parts[1], sects, str, "No sect on these floors is called")
    before = len(referee.events)
    move_standing(referee, referee.actor.side, sect, int(parts[2]))
    if len(referee.events) == before:
        raise RefusedError(f"That would not move their standing with {sect}.")


def _need_quests(referee: Referee) -> None:
    if not mode_rules(referee.tables, referee.state.setup.mode).has_quests:
        raise RefusedError("Quests and standing belong to Adventures Unlimited.")


def _need_envoy(referee: Referee, quest: Quest) -> None:
    if quest.sect not in envoys(referee.state, referee.actor.room):
        raise RefusedError(
            f"Nobody here will speak for {quest.sect}. Any of its people who are not hostile will do, "
            f"and its seat is in room {quest.room}."
        )


def _quests(referee: Referee, words: str, state: str, status: QuestStatus) -> list[Quest]:
    """Those in this state: all of them, or those that the words name by number or kind."""
    _need_quests(referee)
    found = quests.quests_of(referee.state, referee.actor.side, status)
    word = words.lower().removeprefix("the ").removeprefix("quest").strip(" #")
    if not found:
        raise RefusedError(f"No quest is {state}. `quests` lists them.")
    if named := [quest for quest in found if word == str(quest.id) or quest.kind.startswith(word)]:
        return named
    raise RefusedError(f"No quest {word!r} is {state}. Choose {_choices(found[-6:])}.")


def _only(found: list[Quest], verb: str) -> Quest:
    if len(found) > 1:
        raise RefusedError(f"Say which, as in `{verb} {found[0].id}`: {_choices(found)}.")
    return found[0]


def _choices(found: list[Quest]) -> str:
    return listed((f"{quest.id} ({quest.kind})" for quest in found), "or")
