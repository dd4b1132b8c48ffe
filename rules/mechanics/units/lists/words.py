"""How lists write their costs and totals, in the languages of the apps."""

import re
from typing import Final

# A whole number, perhaps in groups: 2000, 2,000, 2.000 or 2 000.
NUMBER: Final = r"(?:[0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,2}|[0-9]{1,9})"
POINTS: Final = (
    r"(?:point\(s\)|points?|pts?|pkte?|punkt(?:e|en|y|ów)?|p\.?ti|punt(?:i|en|os?)|ptos?|pontos"
    r"|poäng|очк\w*|ポイント|포인트|分|点)"
)
# What a skirmish game may count in.
CURRENCY: Final = rf"(?:{POINTS}|credits|creds|ducats|(?:gold )?crowns|gold|gc|gp|p|¢)(?!\w)\.?"
TOTAL: Final = (
    r"(?:(?:army |grand |list |points |puntos )?(?:total(?:e|e?s)?|sum(?:me|a)?|razem"
    rf"|gesamt(?:punkte|kosten|summe)?)(?: army)?(?: des?)?(?: {POINTS}| cost)?"
    r"|army points|points d.armée)"
)


def whole_number(text: str) -> int:
    """Of text that matches NUMBER."""
    return int(re.sub("[^0-9]", "", text))
