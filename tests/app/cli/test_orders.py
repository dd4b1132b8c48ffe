import io
from pathlib import Path

import pytest

from forlorn.app import api

ORDERS = "orders o.forlorn --as ann"


@pytest.fixture(autouse=True)
def sitting(forlorn):
    with api.new("o.forlorn", ["Ann", "Bo"], options={"orders": "sealed"}) as campaign:
        while not campaign.orders("Ann")["waiting"]:
            prompt = campaign.prompts(umpire=True)[0]
            campaign.answer(prompt["id"], prompt["example"])


def test_orders_load_from_a_file_standard_input_or_the_lines_themselves(forlorn, monkeypatch):
    Path("post.txt").write_text("Recon: HOLD\r\n", "utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("• combat: hold".encode())))
    for source in ("post.txt", "-", "expand: pass\n" + " " * 5000):
        assert forlorn(f"{ORDERS} --load", source).status == 0
    shown = forlorn(ORDERS)
    assert {"recon: hold", "combat: hold", "expand: pass"} < set(shown.out.splitlines())
    assert shown.err == "Ann has not sealed. Yet to seal: Ann, Bo.\n"
    assert forlorn(f"{ORDERS} --json --load", shown.out).json()["text"] == shown.out
    assert forlorn("check o.forlorn").status == 0


def test_sealing_and_unsealing(forlorn):
    plan = forlorn(f"{ORDERS} --load 'recon: hold' --seal --json").json()
    assert (plan["sealed"], plan["waiting"]) == (True, ["Bo"])
    assert "are sealed" in forlorn(f"{ORDERS} --load 'combat: hold'").err
    plan = forlorn(f"{ORDERS} --load 'combat: hold' --unseal --json").json()
    assert [order["word"] for order in plan["orders"] if order["given"]] == ["recon", "combat"]
    forlorn(f"{ORDERS} --seal")
    assert "carried out" in forlorn("orders o.forlorn --as Bo --seal").err


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--seal --load 'recon: hold\ncombta: hold'", "Line 2"),
        ("--load lost.txt", "There is no file lost.txt"),
        ("--load o.forlorn", "20,000 characters"),
        ("--load wide.txt", "not UTF-8"),
        ("--load .", "cannot be read"),
        ("--load '' --seal", "no orders in that text"),
        ("--seal --unseal", "not both"),
        ("--load 'recon: hold' --unseal", "only once you have sealed"),
    ],
)
def test_a_refusal_changes_nothing(forlorn, files, flags, message):
    Path("wide.txt").write_text("recon: hold", "utf-16")
    before, outcome = files(), forlorn(f"{ORDERS} {flags}")
    assert outcome.status == 1 and message in outcome.err
    assert files() == before
