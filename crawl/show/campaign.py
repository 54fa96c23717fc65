"""Changing a campaign's folder. Each of these either happens whole or raises and changes nothing."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from crawl.content.tables import Document, joined
from crawl.english import listed
from crawl.errors import SplinterError
from crawl.play.casting import Options, own_sheets
from crawl.play.log import Log
from crawl.rules.sheet import Sheet
from crawl.show.ledger import (
    CAMPAIGN_FORMAT,
    Campaign,
    Played,
    Ruled,
    Signed,
    changing,
    folder_of,
    game_folder,
    is_campaign,
    save_campaign,
)
from crawl.show.results import endings, result_of
from crawl.show.roster import active_pcs, id_of, league, named, studio_for


class Added(NamedTuple):
    game: Played
    change: Literal["added", "updated", "already there"]
    before: Campaign
    after: Campaign


def new_campaign(
    folder: Path,
    seed: str,
    *,
    title: str = "",
    party: Sequence[str] = (),
    sheets: Sequence[Sheet] = (),
    spares_losers: bool = False,
    tables: Document | None = None,
) -> Campaign:
    if is_campaign(folder):
        raise SplinterError(f"{folder} already holds a campaign. Choose another folder for a new one.")
    empty = Campaign(
        format=CAMPAIGN_FORMAT,
        title=" ".join(title.split()) or folder.resolve().name,
        seed=seed,
        spares_losers=spares_losers,
        own=tables or {},
    )
    save_campaign(campaign := _signed(empty, party, sheets), folder)
    return campaign


def sign(folder: Path, party: Sequence[str], sheets: Sequence[Sheet]) -> Campaign:
    """A name gets a character made up, unless it is a rival's, who becomes a PC. A PC's sheet is replaced."""
    with changing(folder) as campaign:
        return _saved(_signed(campaign, party, sheets), folder)


def rule(folder: Path, ruling: Ruled) -> Campaign:
    with changing(folder) as campaign:
        return _saved(replace(campaign, ledger=(*campaign.ledger, ruling)), folder)


def set_rules(
    folder: Path, spares_losers: bool | None, tables: Sequence[Document] = (), title: str = ""
) -> Campaign:
    """For games to come. Those that have been added keep their results."""
    with changing(folder) as campaign:
        spares = campaign.spares_losers if spares_losers is None else spares_losers
        title, own = " ".join(title.split()) or campaign.title, joined([campaign.own, *tables])
        return _saved(replace(campaign, title=title, spares_losers=spares, own=own), folder)


def add_game(folder: Path, log: Log) -> Added:
    """A game counts once, whatever its log is called. If its ending has been undone, the new one stands."""
    with changing(folder) as campaign:
        ends, known = endings(log), _known(campaign, log)
        if known and not known.taken_back and (not ends or ends[-1] in known.endings):
            return Added(known, "already there", campaign, campaign)
        place = campaign.ledger.index(known) if known else len(campaign.ledger)
        earlier = replace(campaign, ledger=campaign.ledger[:place])
        game = result_of(log, earlier, known.number if known else _number(campaign, folder_of(folder), log))
        after = replace(campaign, ledger=(*earlier.ledger, game, *campaign.ledger[place + 1 :]))
        change: Literal["added", "updated"] = "updated" if known and not known.taken_back else "added"
        return Added(game, change, campaign, _saved(after, folder))


def remove_game(folder: Path, which: int | Log) -> Played:
    """Take a game back, by its number or its log. Later games keep the results that they had."""
    with changing(folder) as campaign:
        if isinstance(which, int):
            game, called = next((one for one in campaign.games if one.number == which), None), f"Game {which}"
        else:
            game, called = _known(campaign, which), f"The game in {which.path}"
        if not game or game.taken_back:
            numbers = listed(one.number for one in campaign.games)
            held = f"Its games are numbered {numbers}." if numbers else "It has no games."
            raise SplinterError(f"{called} is not in this campaign. {held}")
        ledger = tuple(replace(game, taken_back=True) if one is game else one for one in campaign.ledger)
        _saved(replace(campaign, ledger=ledger), folder)
        return game


def _saved(campaign: Campaign, folder: Path) -> Campaign:
    save_campaign(campaign, folder_of(folder))
    return campaign


def _known(campaign: Campaign, log: Log) -> Played | None:
    """Two logs are of one game if they reach an ending by the same steps, or are billed as the same one."""
    ends, billed = set(endings(log)), _episode(campaign, log)
    for game in campaign.played:
        if ends & set(game.endings):
            return game
        if billed and game.opening == log.hashes[0]:
            if not game.taken_back and ends:
                raise SplinterError(
                    f"{log.path} is game {game.number} with another ending, and is already counted. "
                    f"Take it back first, with `campaign remove`, if this one is to stand."
                )
            return game
    return None


def _episode(campaign: Campaign, log: Log) -> int:
    billing = log.header.setup.billing
    return billing.episode if billing and billing.campaign == campaign.seed else 0


def _number(campaign: Campaign, folder: Path, log: Log) -> int:
    """A game from elsewhere must not take the number of one that has been prepared or begun."""
    used = {0, *(game.number for game in campaign.played)}
    if (episode := _episode(campaign, log)) not in used:
        return episode
    return next(
        number
        for number in count()
        if number not in used and not any(game_folder(folder, number).glob("*.json*"))
    )


def _signed(campaign: Campaign, party: Sequence[str], sheets: Sequence[Sheet]) -> Campaign:
    members, signings = league(campaign), []
    living = [member for member in members if member.status == "active"]
    if taken := [member.name for name in party if (member := named(active_pcs(members), name))]:
        raise SplinterError(f"{taken[0]} is already on the roster. A new Player needs a name of their own.")
    rivals = [member for name in party if (member := named(living, name))]
    adopted = [one.own_sheet for one in rivals]
    seed = f"{campaign.seed}/{len(campaign.ledger)}"
    for sheet in own_sheets(campaign.tables, seed, Options(party, [*sheets, *adopted])):
        name = sheet.player.name
        player = id_of(name, sheet)
        same = [one for one in members if player in (one.id, id_of(one.name, one.sheet))]
        same += [one for one in active_pcs(members) if one.name.casefold() == name.casefold()]
        if same and same[0].status == "dead":
            raise SplinterError(f"{name} was {same[0].death}. `campaign rule --alive` overrules that.")
        player = same[0].id if same else player
        signings.append(Signed(player=player, sheet=sheet, studio=studio_for(campaign, player)))
    return replace(campaign, ledger=(*campaign.ledger, *signings))
