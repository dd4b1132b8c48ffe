"""What has changed since format 1, so that a campaign saved in it keeps its rules and history.

Each change is declared once, by its old tag. See "Changing the format" in docs/campaign-file.md.
"""

from typing import Any

from forlorn.campaign.storage.rewrites import FORMAT_1

__all__ = ["FORMAT_1"]


@FORMAT_1.answer("desk.skip")
def _a_skip_gave_the_plainest_answer(answer: Any, rules: str) -> Any:
    return answer | {"flag": False, "later": False}
