"""Make a mid-turn save of each rule set and template, which later versions must open and play on.

    python -m tests.saves.make [--overwrite]

A save that is there already is never replaced without --overwrite: it stands for the clubs' own
files, so after a release a failing one calls for a migration and not for a new save.
"""

import lzma
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from forlorn.campaign.audit import faults
from forlorn.campaign.records import UMPIRE, tag_of
from forlorn.campaign.storage.schema import FORMAT_VERSION
from forlorn.rules.catalogue import on_offer
from forlorn.rules.tools.bots.demo import demo_campaign
from forlorn.rules.tools.house_rules.change import CHANGE_RULES

FOLDER = Path(__file__).parent
AT_A_TABLE = ("companion.", "treachery.start", "treachery.checklist", "treachery.agendas")


def mid_turn(rules):
    """In the second turn's Battles phase, and part way through any game that is scored here."""
    for seed in range(1, 50):  # until there is a battle to play
        campaign = demo_campaign(rules, players=4, turns=1, seed=seed, until="battles")
        if any(tag_of(type(a.step)).endswith(".result") for a in campaign.prompts(UMPIRE)):
            break
    campaign.generator = Random(seed)
    campaign.set_pin("p1", "1234")
    campaign.act(CHANGE_RULES.id, {"options": {"turns": 4}, "house": {}})  # so that it soon ends
    for _ in range(3):
        prompts = {tag_of(type(a.step)): a for a in campaign.prompts(UMPIRE)[::-1]}
        if asked := next((prompts[step] for step in prompts if step.startswith(AT_A_TABLE)), None):
            campaign.answer(asked.id, asked.prompt.example())
    return campaign


def packed(rules):
    with TemporaryDirectory() as scratch, mid_turn(rules) as campaign:
        campaign.save_as(path := Path(scratch, "c.forlorn"))
        assert faults(campaign) == []
        return lzma.compress(path.read_bytes())


def main(arguments, folder=FOLDER):
    if arguments not in ([], ["--overwrite"]):
        return __doc__
    offered = on_offer()
    paths = {id: folder / f"{id}-{FORMAT_VERSION}.forlorn.xz" for id in offered}
    wanted = {id: path for id, path in paths.items() if arguments or not path.exists()}
    for id, path in wanted.items():
        path.write_bytes(packed(offered[id]))
        print(f"Wrote {path.name}")
    return None if wanted else "Every save is there already. To replace them, add --overwrite."


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
