"""What has changed since format 1, so that a campaign saved in it keeps its rules and history.

Each change is declared once, by its old tag. See "Changing the format" in docs/campaign-file.md.
"""

import re
from typing import Any

from forlorn.campaign.storage.rewrites import FORMAT_1

__all__ = ["FORMAT_1"]


@FORMAT_1.answer("desk.skip")
def _a_skip_gave_the_plainest_answer(answer: Any, rules: str) -> Any:
    return answer | {"flag": False, "later": False}


@FORMAT_1.answer(
    "missions.enter_army",
    "missions.change_army",
    "desk.roster",
    "crusade.order",
    "crusade.set_order",
)
def _no_list_was_matched(answer: Any, rules: str) -> Any:
    """Later answers name the units by the ids that they were given then."""
    return answer | {"roster": [{"id": ""} | row for row in answer["roster"]]}


_POOLS = {
    "markers": "Markers (held|dug|removed)",
    "most": "More markers",
    "enemies": r"(Other e|E)nemy \w+ (destroyed|killed)$",
    "prize": "The (last |active )?marker|Units in more quarters",
}


@FORMAT_1.fact("rule_data")
def _scoring_lines_have_pools(data: Any, rules: str) -> Any:
    for mission in data["body"]["missions"] if data["id"] == "missions" else ():
        for line in mission["scoring"]:
            for pool, text in _POOLS.items():
                if re.match(text, line["text"]):
                    line["pool"] = pool
            if line["text"].startswith("Markers removed"):
                line["spends"] = True
    return data


@FORMAT_1.fact("rule_data")
def _features_are_data_alone(data: Any, rules: str) -> Any:
    if data["id"] != "features":
        return data
    names = {"battle": "reminder", "income": "vp_or_battle"}
    features = {
        id: {names.get(key, key): value for key, value in feature.items()}
        for id, feature in data["body"]["features"].items()
    }
    features["spaceport"]["passage"] = True
    ruins = {"id": "ruins", "body": data["body"]["ruins"]}
    return [data | {"body": {"features": features}}, data | ruins]
