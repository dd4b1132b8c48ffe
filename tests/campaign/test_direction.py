import pytest

from forlorn.campaign.errors import Refusal
from forlorn.campaign.players import clean_name
from forlorn.campaign.prompts import Text
from forlorn.campaign.records import EVERYONE, LogLine
from forlorn.campaign.storage.codec import decode_fact, encode
from forlorn.map.direction import isolated, quoted

DAN, NUR = "דן הגדול", "نور"


def marked(text):
    return text.replace("\u2068", "[").replace("\u2069", "]")


@pytest.mark.parametrize(
    "shown",
    [
        f"[{DAN}] beat [{NUR}], 25–10.",
        f"[{DAN}] 25, [{NUR}] 10",
        f"[{DAN}], [{NUR}] and Ann",
        f"Ann beat [{DAN}]. [{NUR}]: +2 VP",
        f"[{DAN} & {DAN}]’s flag",
        "Éowyn’s Стражи · 侍 🎲 25 VP",
    ],
)
def test_each_name_is_isolated_once(shown):
    bare = shown.replace("[", "").replace("]", "")
    assert marked(isolated(bare)) == marked(isolated(isolated(bare))) == shown


def test_a_players_own_sentence_stays_whole():
    assert marked(isolated("Report: " + quoted(f"{DAN}, 3 {DAN}!"))) == f"Report: [{DAN}, 3 {DAN}!]"


@pytest.mark.parametrize("control", "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_no_direction_control_is_kept_or_shown(control):
    typed = f"Ann{control} 25"
    line = LogLine(audience=EVERYONE, turn=1, phase="", text=typed)
    assert isolated(typed) == decode_fact(encode(line)).text == "Ann 25"
    for check in (lambda text: clean_name(text, "It"), Text(key="k", label="It").check):
        if control in "\u202d\u202e":
            with pytest.raises(Refusal, match="direction overrides"):
                check(typed)
        else:
            assert check(typed) == "Ann 25"
