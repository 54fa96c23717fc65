"""Looking after a body, and playing to the cameras."""

from crawl.dice.expressions import parse_dice
from crawl.dice.pools import Pool
from crawl.english import counted, listed
from crawl.errors import RefusedError, suggest
from crawl.gametime import clock as time_of_day
from crawl.play import clock
from crawl.play.actors import Actor
from crawl.play.combat.shapes import shift_shape
from crawl.play.commands.effort import able, spend_on
from crawl.play.commands.registry import command
from crawl.play.commands.tuning import carry_out
from crawl.play.events.people import Commentated, Treated
from crawl.play.guests import to_scale
from crawl.play.harm import heal
from crawl.play.naming import find_actor, matches, split_on
from crawl.play.powers.allowing import shifts_first
from crawl.play.powers.reading import read_use
from crawl.play.referee import Referee
from crawl.play.turns import whose_go
from crawl.play.wandering import make_a_din
from crawl.rules.bloodlines import bloodline_rules
from crawl.rules.characters import commentary_uses
from crawl.rules.clock import seconds
from crawl.rules.sheet import SHAPES, Shape

TOPIC = "Characters"


@command("rest", "Rest: all TP come back, bruises go, and LP heal by Vitality.", TOPIC, "action")
def rest(referee: Referee, words: str) -> None:
    if words:
        raise RefusedError(f"A rest always lasts {referee.clock.rest}. Type just `rest`, or `wait {words}`.")
    if clock.spend(referee, referee.actors, seconds(referee.clock.rest), idly=True):
        for actor in referee.actors:
            if actor.inside:
                heal(referee, actor, referee.bodies.profile(actor).statistics.vitality, "rest", rested=True)
        make_a_din(referee)


@command("aid [WHO]", "Give First Aid to someone, or to the worst hurt.", TOPIC, "action", "first-aid")
def aid(referee: Referee, words: str) -> None:
    patient = _patient(referee, words)
    if not spend_on(referee, referee.clock.first_aid, company=patient.tracked) or not patient.inside:
        return
    has_tools = any(actor.has("first-aid") for actor in (*referee.actors, patient))

    def pool(medic: Actor) -> Pool:
        return referee.pool(medic, "first-aid")[1].plus(steps=(not has_tools) + (medic is patient))

    medic = referee.best_by(able(referee), pool)
    roll = referee.test(medic, f"First Aid for {patient.name}", pool(medic))
    if roll.passed:
        healing = parse_dice(referee.hazards.first_aid_lp).repeated(roll.successes)
        heal(
            referee,
            patient,
            referee.throw(to_scale(referee, patient, healing), "LP healed", medic),
            "First Aid",
        )
    referee.emit(Treated(patient.name))


@command("shape SHAPE [with POWER]", "Shift to the man, middle or beast shape.", TOPIC, "either")
def shape(referee: Referee, words: str) -> None:
    words, power = split_on("with", words)
    if power:
        use = read_use(referee, power)
        if not shifts_first(referee, use) or _shape_named(referee, use.user, words) not in use.power.shapes:
            raise RefusedError(f"{use.power.name} does not come with that shift. `use` it on its own.")
        carry_out(referee, use)
        return
    wanted = {actor: found for actor in able(referee) if (found := _shape_named(referee, actor, words))}
    if not wanted:
        own = [
            name for actor in referee.actors for name in _shape_names(referee, actor) if name not in SHAPES
        ]
        raise RefusedError(f"Say which shape. {suggest(words, dict.fromkeys([*SHAPES, *own]))}")
    for actor in [actor for actor in wanted if actor.shape != wanted[actor]] or wanted:
        shift_shape(referee, actor, wanted[actor])


@command(
    "commentary GRADE WORDS",
    "Color commentary, graded decent, good or great (or +4): extra dice for the PC's next turn.",
    TOPIC,
    "either",
    free_text=True,
)
def commentary(referee: Referee, words: str) -> None:
    actor, grades = referee.actor, referee.hazards.commentary
    if actor.guest and len(referee.actors) == 1:
        raise RefusedError(f"{actor.name} has no pool to add dice to. Reward them with `test ... easier`.")
    if len(referee.actors) > 1 or not actor.sheet:
        raise RefusedError("Say which Player speaks, like: as Ann commentary good Watch this, folks!")
    grade, _, text = words.partition(" ")
    grade = grade.lower().rstrip(":,")
    bonuses = grades | {f"+{dice}": dice for dice in range(1, 10)}
    if grade not in bonuses:
        raise RefusedError(f"Begin with the grade: {listed(grades, 'or')}, or a number of dice such as +4.")
    if actor.commentary:
        raise RefusedError(f"{actor.name}'s last commentary has not been used yet.")
    fight = referee.state.fight_of(actor)
    if fight and whose_go(referee.state, fight) is actor and (fight.moved or fight.attacked):
        raise RefusedError(f"Commentary comes before the turn's actions, and {actor.name} has begun them.")
    period = seconds(referee.hazards.commentary_returns[actor.control])
    began = referee.state.time // period * period
    uses = commentary_uses(referee.tables, actor.sheet.player)
    if sum(time >= began for time in actor.commentaries) >= uses:
        raise RefusedError(
            f"{actor.name} has had all {counted(uses, 'use')} until {time_of_day(began + period)}."
        )
    referee.emit(Commentated(actor.name, grade, bonuses[grade], text.strip()))


def _patient(referee: Referee, words: str) -> Actor:
    here = referee.state.present(referee.actor.room)
    if not words:
        hurt = [
            one for one in here if one.side == referee.actor.side and one.lp < one.lp_max and not one.treated
        ]
        if not hurt:
            raise RefusedError("Nobody here has a wound that is still untreated.")
        return min(hurt, key=lambda one: one.lp / one.lp_max)
    patient = find_actor(referee.state, words, referee.actor)
    if patient not in here:
        raise RefusedError(f"{patient.name} is not in this room.")
    if patient.lp == patient.lp_max:
        raise RefusedError(f"{patient.name} has no wound.")
    if patient.treated:
        raise RefusedError(f"{patient.name} has had First Aid, and can have no more until wounded again.")
    return patient


def _shape_names(referee: Referee, actor: Actor) -> dict[str, Shape]:
    own = {referee.bodies.profile(actor, shape).shape_name: shape for shape in SHAPES}
    return own | {shape: shape for shape in SHAPES}


def _shape_named(referee: Referee, actor: Actor, words: str) -> Shape | None:
    known = _shape_names(referee, actor)
    if actor.sheet:
        line = bloodline_rules(referee.tables, actor.sheet.avatar.bloodline)
        known |= {alias: shape for shape in SHAPES for alias in line.body(shape).aliases}
    found = {known[name] for name in matches(words, known, str)}
    return found.pop() if len(found) == 1 else None
