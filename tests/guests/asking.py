"""Asking `splinter` things, and guest sheets to ask about."""

import json
import shlex

from click.testing import CliRunner

from crawl.cli.main import splinter
from crawl.content.tables import convert, our_tables
from crawl.dice.streams import Dice
from crawl.rules.guests import guest_system

SHEETS = {
    "splintered": {
        "luck": 2,
        "arcana": [{"name": "Cold Fire", "cost": 7}, {"name": "Weightless"}],
        "inversions": [{"name": "Cold", "severity": 2}, {"name": "Late", "severity": 3}],
        "attributes": {
            "strength": 4,
            "endurance": 3,
            "personality": 2,
            "willpower": 3,
            "intelligence": 2,
            "perception": 5,
        },
    },
    "fusion": {
        "karma_pool": 2,
        "attributes": {"bod": 8, "str": 4, "dex": 6, "int": 4, "wil": 9, "cha": 1, "magic": 6},
        "skills": {
            "Security": {"level": 8, "attribute": "int"},
            "Spellcasting": {"level": 7, "attribute": "magic"},
        },
    },
    "splicers": {
        "statistics": {"physical": 14, "cyber": 16, "tech": 6, "mental": 8},
        "augments": [{"name": "Optic jack", "price": 80_000, "statistic": "cyber"}],
    },
    "pulp": {
        "skills": {
            "Art": "Superb",
            **dict.fromkeys(["Endurance", "Burglary"], "Great"),
            **dict.fromkeys(["Resolve", "Pattern", "Guns"], "good"),
            **dict.fromkeys(["Athletics", "Deceit", "Fists", "Rapport"], "Fair"),
            **dict.fromkeys(["Alertness", "Might", "Science", "Stealth", "Weapons"], 1),
        },
    },
}


def system(key):
    return guest_system(our_tables(), key)


def character(key, **changes):
    return convert({"name": "Kit"} | SHEETS[key] | changes, system(key).sheet_type, key)


def broken(key, **changes):
    return " ".join(system(key).broken(character(key, **changes)))


def run(line, typed=None):
    result = CliRunner().invoke(splinter, shlex.split(line), input=typed)
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exc_info
    return result


def facts(line):
    result = run(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refusal(line):
    result = run(line)
    assert result.exit_code, result.output
    return result.output


class Loaded(Dice):
    """Dice that show these faces, in order."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def die(self, sides=6):
        return self.faces.pop(0)
