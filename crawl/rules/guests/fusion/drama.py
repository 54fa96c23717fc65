"""What `roll` and `odds` offer for the Drama Deck."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import msgspec

from crawl.dice.chances import percent
from crawl.dice.streams import Dice
from crawl.errors import SplinterError
from crawl.rules.guests.asking import Asked, Option, one_of
from crawl.rules.guests.fusion.checking import ATTRIBUTE, pool_of
from crawl.rules.guests.fusion.deck import Dealer, load_deck, save_deck
from crawl.rules.guests.fusion.pools import PoolCheck
from crawl.rules.guests.fusion.races import Initiative, Race
from crawl.rules.guests.fusion.rules import Rules
from crawl.rules.guests.fusion.system import Fusion, Sheet
from crawl.rules.guests.trials import Reckoning, Report, Trial

MOVES = ("show", "deal", "draw", "pool", "play", "discard", "retrieve", "next", "night")


@dataclass(frozen=True)
class Move(Trial):
    rules: Rules
    path: Path
    verb: str
    words: tuple[str, ...]
    freely: bool

    def roll(self, dice: Dice) -> Report:
        if not self.path.exists() and self.verb != "deal":
            raise SplinterError(f"There is no deck in {self.path}. Begin with: deck deal Ann Bob")
        dealer = self._dealer(dice)
        deck, before = dealer.deck, len(dealer.deck.log)
        if self.verb != "show":
            self._make(dealer)
            save_deck(deck, self.path)
        hands = [
            f"  {who}: {', '.join(held.hand) or 'no cards'}."
            + f" Pool: {', '.join(held.pool)}." * bool(held.pool)
            for who, held in deck.players.items()
        ]
        counts = f"{len(deck.pile)} in the pile and {len(deck.discards)} discarded, in {self.path}:"
        facts = {
            "did": deck.log[before:],
            "players": msgspec.to_builtins(deck.players),
            "pile": len(deck.pile),
        }
        return Report([*deck.log[before:], counts, *hands], facts | {"discards": deck.discards})

    def odds(self) -> Report:
        deck = self._dealer(Dice("any order")).deck
        cards = Counter(sorted(deck.pile or deck.discards))
        chances = {name: Fraction(copies, cards.total()) for name, copies in cards.items()}
        lines = [f"{percent(chance):>7}  {name}" for name, chance in chances.items()]
        return Report([f"The next card, of {cards.total()}:", *lines], {"cards": chances})

    def _dealer(self, dice: Dice) -> Dealer:
        return Dealer(self.rules, load_deck(self.path) if self.path.exists() else None, dice)

    def _make(self, dealer: Dealer) -> None:
        if self.verb == "deal":
            dealer.deal([name for word in self.words for name in map(str.strip, word.split(",")) if name])
        elif self.verb in ("next", "night"):
            (dealer.next_round if self.verb == "next" else dealer.end_night)()
        elif self.verb == "draw":
            for word in self.words or [""]:
                dealer.draw(one_of(word, dealer.deck.players, "player"))
        else:
            who, card = (
                one_of("".join(self.words[:1]), dealer.deck.players, "player"),
                " ".join(self.words[1:]),
            )
            if self.verb == "pool":
                dealer.pool(who, card, freely=self.freely)
            else:
                {"play": dealer.play, "discard": dealer.discard, "retrieve": dealer.retrieve}[self.verb](
                    who, card
                )


@Fusion.procedure(
    Option("file", "Where the deck is kept.", str, "drama-deck.json"),
    Option("freely", "Pool a card beyond the round's one, as with Desperation."),
)
def deck(system: Fusion, asked: Asked[Sheet], file: str, freely: bool) -> Trial:
    """Keep the Drama Deck: deal, draw, pool, play, discard, retrieve, next (round) or night (its end).

    deck deal Ann Bob
    deck draw Ann
    deck night
    """
    words, names = asked.alone.words, tuple(sheet.name.split()[0] for sheet in asked.ours.sheets)
    verb = one_of("".join((*words, *names)[:1]) or "show", MOVES, "move")
    rest = words[1:] + names if verb in ("deal", "draw") else names + words[1:]  # a card follows its holder
    return Move(system.rules, Path(file), verb, rest, freely)


@Fusion.procedure()
def card(system: Fusion, asked: Asked[Sheet]) -> Trial:
    """What a card does, or with no name, what they all do.

    card glory
    """
    cards = {each.name: each.does for each in system.rules.cards}
    named = [one_of(asked.alone.text, cards, "card")] if asked.alone else list(cards)
    return Reckoning(
        *(f"{name}: {cards[name]}" for name in named), cards={name: cards[name] for name in named}
    )


@Fusion.procedure()
def initiative(system: Fusion, asked: Asked[Sheet]) -> Trial:
    """One round: which side goes first, each side's effect, and the letters that show.

    initiative runners vs guards
    """
    return Initiative(system.rules, (asked.ours.text or "Heroes", asked.theirs.text or "Villains"))


@Fusion.procedure(
    Option("tn", "The target number of every step, if not the usual.", range(1, 100)), ATTRIBUTE
)
def race(system: Fusion, asked: Asked[Sheet], tn: int | None, attribute: int | None) -> Trial:
    """An A-B-C-D race between two sides.

    race 6 vs 4 --attribute 4 --tn 5
    race kit.toml int vs 5
    """
    if not (asked.ours and asked.theirs):
        raise SplinterError("Name two sides with `vs` between them, like: race 6 vs 4")
    rules = system.rules
    first, second = (
        PoolCheck(
            rules=rules,
            tn=tn or rules.targets[rules.usual - 1],
            **pool_of(system, side, None if side.sheet else attribute),
        )
        for side in (asked.ours, asked.theirs)
    )
    return Race(rules, (first, second))
