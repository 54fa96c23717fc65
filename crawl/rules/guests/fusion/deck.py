"""The Drama Deck: where every card is, kept in a file between commands."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from crawl.dice.streams import Dice
from crawl.english import counted, listed
from crawl.errors import SplinterError
from crawl.files import read_stored, replace_file
from crawl.rules.guests.asking import one_of
from crawl.rules.guests.fusion.rules import Card, Rules

DECK_FORMAT = 1


class Holding(msgspec.Struct, forbid_unknown_fields=True):
    hand: list[str] = []
    pool: list[str] = []
    pooled: bool = False  # this round


class Deck(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = DECK_FORMAT
    pile: list[str]
    discards: list[str] = []
    players: dict[str, Holding] = {}
    log: list[str] = []


def load_deck(path: Path) -> Deck:
    return read_stored(path, Deck, DECK_FORMAT, "If it is not a Drama Deck, name another file.")


def save_deck(deck: Deck, path: Path) -> None:
    replace_file(path, msgspec.json.format(msgspec.json.encode(deck)))


class Dealer:
    """Each move changes the deck, and adds to its log what was done."""

    def __init__(self, rules: Rules, deck: Deck | None, dice: Dice) -> None:
        self.rules, self.dice = rules, dice
        self.deck = deck or Deck(
            pile=dice.shuffled(card.name for card in rules.cards for _ in range(card.copies))
        )

    def card(self, name: str) -> Card:
        return next((card for card in self.rules.cards if card.name == name), Card(name))

    def deal(self, names: Sequence[str]) -> None:
        if not names:
            raise SplinterError("Name those to be dealt in, like: deal Ann Bob")
        for name in names:
            if name.casefold() in map(str.casefold, self.deck.players):
                raise SplinterError(f"{name} has a hand already. `draw {name}` adds a card to it.")
            self.deck.players[name] = Holding()
            self.draw(name, self.rules.hand)

    def draw(self, who: str, number: int = 1) -> None:
        deck, drawn = self.deck, []
        for _ in range(number):
            if not deck.pile:
                deck.pile, deck.discards = self.dice.shuffled(deck.discards), []
            if not deck.pile:
                raise SplinterError("Every card is in a hand or a pool. Discard some first.")
            drawn.append(deck.pile.pop())
        deck.players[who].hand += drawn
        deck.log.append(f"{who} draws {listed(drawn)}.")

    def pool(self, who: str, text: str, *, freely: bool = False) -> None:
        holding = self.deck.players[who]
        if holding.pooled and not freely:
            raise SplinterError(f"{who} has moved a card this round. `next` begins another, or add --freely.")
        holding.pool.append(name := _taken(holding.hand, text, f"card in {who}'s hand"))
        holding.pooled |= not freely
        self.deck.log.append(f"{who} moves {name} to the pool.")

    def play(self, who: str, text: str) -> None:
        holding = self.deck.players[who]
        if not holding.pool:
            raise SplinterError(f"A card is played from the pool, and {who}'s is empty. `pool` one first.")
        card = self.card(_taken(holding.pool, text, f"card in {who}'s pool"))
        self.deck.discards.append(card.name)
        self.deck.log.append(
            f"{who} plays {card.name}. {card.does}" + f" {who} earns {card.used} karma." * bool(card.used)
        )

    def discard(self, who: str, text: str) -> None:
        self.deck.discards.append(name := _taken(self.deck.players[who].hand, text, f"card in {who}'s hand"))
        self.deck.log.append(f"{who} discards {name}.")

    def retrieve(self, who: str, text: str) -> None:
        self.deck.players[who].hand.append(name := _taken(self.deck.discards, text, "discard"))
        self.deck.log.append(f"{who} takes {name} from the discards.")

    def next_round(self) -> None:
        for holding in self.deck.players.values():
            holding.pooled = False
        self.deck.log.append("A new round begins.")

    def end_night(self) -> None:
        self.deck.log.append("The night ends, and pools go back to hands.")
        for who, holding in self.deck.players.items():
            holding.hand, holding.pool, holding.pooled = holding.hand + holding.pool, [], False
            if worth := [card for card in map(self.card, holding.hand) if card.held]:
                earned = sum(card.held for card in worth)
                self.deck.log.append(f"{who} earns {earned} karma for {listed(card.name for card in worth)}.")
            if (over := len(holding.hand) - self.rules.hand) > 0:
                self.deck.log.append(f"{who} must `discard` {counted(over, 'card')}.")


def _taken(cards: list[str], text: str, noun: str) -> str:
    cards.remove(name := one_of(text, cards, noun))
    return name
