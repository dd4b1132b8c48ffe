"""The three ways to come by a campaign."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from forlorn.app.api.campaign_file import CampaignFile, StrPath
from forlorn.app.api.errors import ForlornError, plain_errors
from forlorn.app.api.rescue import with_a_way_back
from forlorn.campaign.engine import Campaign
from forlorn.campaign.errors import SaveError
from forlorn.campaign.founding import Founding
from forlorn.campaign.players import MAX_NAME, Entrant
from forlorn.rules.catalogue import DEFAULT_RULES, RULE_SETS, map_for, rule_set, rules_named


@plain_errors()
def open(path: StrPath) -> CampaignFile:
    """Open a campaign file."""
    try:
        return CampaignFile(Campaign.open(Path(path), RULE_SETS))
    except SaveError as error:
        raise with_a_way_back(Path(path), error) from error


@plain_errors()
def new(
    path: StrPath,
    players: Sequence[str],
    *,
    rules: str = DEFAULT_RULES,
    map: StrPath | None = None,
    options: Mapping[str, int | str] | None = None,
    name: str | None = None,
) -> CampaignFile:
    """Start a campaign in a new file. Without a name it is called after the file.

    `rules` is a rule set's id, or the path of a rules file.
    """
    if isinstance(players, str):
        raise ForlornError('Give the players as a list of names, such as ["Ann", "Bo"].')
    file, (chosen, house) = _unused(path), rules_named(rules)
    founding = Founding(
        name=file.stem[:MAX_NAME] if name is None else name,
        rules=chosen,
        map=map_for(chosen, map, len(players)),
        entrants=[Entrant(player) for player in players],
        options={**house.options, **(options or {})},
        data=house.data(chosen),
    )
    return _saved(Campaign.found(founding), file)


@plain_errors()
def demo(
    path: StrPath,
    *,
    rules: str = DEFAULT_RULES,
    map: StrPath | None = None,
    players: int = 5,
    turns: int = 3,
    seed: int | None = None,
    until: str | None = None,
) -> CampaignFile:
    """Have bots play whole turns into a new file, and then on to the phase `until`."""
    from forlorn.rules.tools.bots.demo import demo_campaign  # only now: no other command needs bots

    file, chosen = _unused(path), rule_set(rules)
    campaign = demo_campaign(
        chosen,
        map_for(chosen, map, players),
        players=players,
        turns=turns,
        seed=seed,
        until=until or "",
    )
    return _saved(campaign, file)


def _unused(path: StrPath) -> Path:
    # Saving checks again. This is so that nobody waits for the bots only to be refused.
    file = Path(path)
    if os.path.lexists(file):
        raise ForlornError(f"{file} already exists. Choose another name.")
    if not file.parent.is_dir():
        raise ForlornError(f"There is no folder {file.parent}. Make it, or choose another.")
    return file


def _saved(campaign: Campaign, file: Path) -> CampaignFile:
    campaign.save_as(file)
    return CampaignFile(campaign)
