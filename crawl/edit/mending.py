"""After an edit: whatever spoke of what has changed is made true again, in the fewest new words."""

import re
from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import astuple, replace

from crawl.content.things import Item
from crawl.edit.bench import Bench
from crawl.edit.phrases import Phrases
from crawl.english import capital
from crawl.generate.clues import Lead, bearing, leads_of
from crawl.generate.lore import set_piece_for, wanderer_from
from crawl.generate.survey import Survey, where_is
from crawl.level.model import Clue, Level, Room, Sect, SetPiece, Sign, Wanderer


class Mender:
    def __init__(self, bench: Bench, before: Level) -> None:
        self.bench, self.teller, self.tables = bench, bench.teller, bench.tables
        self.old, self.new = Survey(before, bench.tables), Survey(bench.level, bench.tables)
        self.phrases = Phrases(self.old, self.new)
        self._was, self._now = self.old.moment.all_rooms, self.new.moment.all_rooms
        self._old_leads, self._new_leads = list(leads_of(self.old)), list(leads_of(self.new))

    def mend(self) -> None:
        level = self.bench.level
        sects = self._sects()
        hook, history = (
            self._legend(text, self.old.heart, self.new.heart) for text in (level.hook, level.history)
        )
        self._note("the hook", level.hook, hook)
        self.bench.level = replace(
            level,
            rooms=tuple(self._room(room, sects) for room in level.rooms),
            hook=hook,
            history=history,
            sects=sects,
            feuds=self._feuds(sects),
            wanderers=tuple(self._wanderers()),
        )

    def _note(self, thing: str, old: object, new: object) -> None:
        if old != new:
            self.bench.notes.append(
                f"{capital(thing)} {'is changed to match' if new else 'was untrue, and is gone'}."
            )

    def _room(self, room: Room, sects: tuple[Sect, ...]) -> Room:
        clue = room.clue and self._clue(room, room.clue)
        piece = room.set_piece and self._set_piece(room, room.set_piece)
        sign = room.sign and self._sign(room, room.sign, sects)
        items = tuple(map(self._key, room.items))
        self._note(f"the clue in room {room.id}", room.clue, clue)
        self._note(f"the set piece in room {room.id}", room.set_piece, piece)
        self._note(f"the sign in room {room.id}", room.sign, sign)
        self._note(f"the tag on the key in room {room.id}", room.items, items)
        return replace(room, clue=clue, set_piece=piece, sign=sign, items=items)

    def _key(self, key: Item) -> Item:
        if key.opens is None:
            return key
        number = self.new.moment.all_passages[key.opens].a
        was, now = self._was[number], self._now[number]
        if was.name == now.name:
            return key
        text = _swapped(key.text, was.name, now.name) or self.teller.line("key", where_is(now), room=now.name)
        return replace(key, text=text)

    def _clue(self, host: Room, clue: Clue) -> Clue | None:
        old = next((lead for lead in self._old_leads if (lead.room.id, lead.truth) == _told(clue)), None)
        if old is None:
            return clue if self._was[clue.room] == self._now[clue.room] else None
        heirs = [lead for lead in self._new_leads if self._is_heir(lead, old)]
        if not heirs or heirs[0].room.id == host.id:
            return None
        new = heirs[0]
        how, _, message = clue.text.partition(': "')
        was, now = (f"{lead.room.name} ({bearing(host, lead.room)})" for lead in (old, new))
        if was != now:
            message = _swapped(message, was, now)
        if not message or any(str(old.facts[name]) in message for name in _differences(old, new)):
            message = self.teller.line(new.use, where_is(host), room=now, **new.facts) + '"'
        return Clue(f'{how}: "{message}', new.room.id, new.truth)

    def _is_heir(self, new: Lead, old: Lead) -> bool:
        """Whether it tells of the same thing: a prize, key or port may have moved."""
        if new.use != old.use:
            return False
        if new.use in ("key-clue", "secret-clue"):
            return new.truth == old.truth and (new.use == "key-clue" or new.room.id == old.room.id)
        moved = old.room.port and not self._now[old.room.id].port
        if moved and new.use in ("port-clue", "dead-port-clue"):
            return not self._was[new.room.id].port
        return new.use == "prize-clue" or new.room.id == old.room.id

    def _set_piece(self, room: Room, piece: SetPiece) -> SetPiece | None:
        entry = next((entry for entry in self.tables.set_pieces if entry.id == piece.source), None)
        if entry is None:
            return piece
        texts = self.phrases.mended((piece.text, *piece.choices), (entry.text, *entry.choices), room)
        if texts:
            return replace(piece, text=texts[0], choices=tuple(texts[1:]))
        used = {each.set_piece.source for each in self._now.values() if each.set_piece}
        unused = (each for each in self.tables.set_pieces if each.id not in used)
        return set_piece_for(room, unused, self.new.facts(room), self.teller)

    def _legend(self, text: str, old: Room, new: Room) -> str:
        """Words told of the level's heart and its prize. A sentence that cannot be mended is left out."""
        templates = [
            words for entry in self.tables.legends for words in astuple(entry) if isinstance(words, str)
        ]
        was, now = _prize(old), _prize(new)
        kept = []
        for sentence in re.split(r"(?<=[.!?]) ", text):
            if was and was != now and (said := _words_for(was).search(sentence)):
                if now is None:
                    continue
                swaps = dict(zip(_said_of(was), _said_of(now), strict=True))
                sentence = said.re.sub(lambda found: swaps[found[0]], sentence)  # noqa: B023
            kept += self.phrases.mended([sentence], templates, new, heart_moves=False) or []
        return " ".join(kept)

    def _sign(self, room: Room, sign: Sign, sects: tuple[Sect, ...]) -> Sign | None:
        if sign.of == "sect":
            old = next((sect for sect in self.bench.level.sects if sect.name in sign.note), None)
            new = next((sect for sect in sects if old and sect.id == old.id), None)
            if old and new:
                return replace(
                    sign, note=re.sub(rf"room {old.rooms[0]}\b", f"room {new.rooms[0]}", sign.note)
                )
            return None if old else sign
        heart = next((each for each in self._now.values() if each.sign and each.sign.of == "heart"), room)
        text, note = (self._legend(words, self._was[heart.id], heart) for words in (sign.text, sign.note))
        return replace(sign, text=text, note=note if sign.of == "heart" else sign.note) if text else None

    def _sects(self) -> tuple[Sect, ...]:
        old = self.bench.level.sects
        housed = [replace(sect, rooms=rooms) for sect in old if (rooms := self._dens(sect))]
        was = {sect.id: (sect, rival) for sect, rival in zip(old, old[1:] + old[:1], strict=True)}
        sects = {
            sect.id: self._sect(sect, was[sect.id][1], rival)
            for sect, rival in zip(housed, housed[1:] + housed[:1], strict=True)
        }
        for sect in old:
            if sect.id not in sects:
                self.bench.notes.append(f"That was the last room of {sect.name}, who have left the level.")
            else:
                self._note(f"the entry for {sect.name}", sect, sects[sect.id])
        return tuple(sects.values())

    def _dens(self, sect: Sect) -> tuple[int, ...]:
        natives = {native for entry in self.tables.sects if entry.id == sect.id for native in entry.natives}
        changed = [room for room in self._now.values() if room.creatures != self._was[room.id].creatures]
        lost = {room.id for room in changed}
        won = [room.id for room in changed if not room.later and natives & {c.source for c in room.creatures}]
        return tuple(dict.fromkeys([*(room for room in sect.rooms if room not in lost or room in won), *won]))

    def _sect(self, sect: Sect, old_rival: Sect, rival: Sect) -> Sect:
        entry = next((entry for entry in self.tables.sects if entry.id == sect.id), None)
        if entry is None:
            return sect
        home, den = self._now[sect.rooms[0]], f"room {old_rival.rooms[0]}"
        same_rival = (old_rival.id, old_rival.rooms[0]) == (rival.id, rival.rooms[0])

        def mended(text: str, templates: tuple[str, ...]) -> str:
            of_rival = old_rival.name in text or re.search(rf"\b{den}\b(?! \()", text)
            if (same_rival or not of_rival) and (texts := self.phrases.mended([text], templates, home)):
                return texts[0]
            quarrel = {"rival": rival.name, "den": f"room {rival.rooms[0]}"} if rival.id != sect.id else {}
            return self.teller.one_of(templates, self.new.facts(home) | quarrel)

        return replace(sect, aim=mended(sect.aim, entry.aims), offer=mended(sect.offer, entry.offers))

    def _feuds(self, sects: tuple[Sect, ...]) -> tuple[str, ...]:
        level, left = self.bench.level, {sect.id for sect in sects}
        if len(sects) == len(level.sects):
            return level.feuds
        feuds = {entry.id: entry.feuds for entry in self.tables.sects}
        pairs = [
            {one.id, two.id}
            for one, two in combinations(level.sects, 2)
            if two.id in feuds.get(one.id, ()) or one.id in feuds.get(two.id, ())
        ]
        return tuple(feud for feud, pair in zip(level.feuds, pairs, strict=False) if pair <= left)

    def _wanderers(self) -> Iterator[Wanderer]:
        for wanderer in self.bench.level.wanderers:
            room = self._now[wanderer.lair]
            if room.creatures == self._was[room.id].creatures:
                yield wanderer
                continue
            roamers = self.new.roamers(room)[:1]
            self._note(f"the wanderer from room {room.id}", wanderer, roamers)
            yield from (wanderer_from(room, creature, self.teller) for creature in roamers)


def _told(clue: Clue) -> tuple[int, str]:
    return clue.room, clue.truth


def _differences(old: Lead, new: Lead) -> list[str]:
    return [name for name in old.facts if old.facts[name] != new.facts.get(name)]


def _swapped(text: str, old: str, new: str) -> str:
    """Nothing, if a short name might be mistaken for other words."""
    return text.replace(old, new) if text.count(old) == 1 else ""


def _prize(room: Room) -> Item | None:
    return max(room.items, key=lambda item: item.gp) if room.gp else None


def _said_of(prize: Item) -> tuple[str, str]:
    return prize.name, f"{prize.gp:,} GP"


def _words_for(prize: Item) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w,])(?:{'|'.join(map(re.escape, _said_of(prize)))})(?!\w)")
