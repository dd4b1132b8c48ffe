"""A form with each kind of field."""

from forlorn.campaign.asking import Asked
from forlorn.campaign.prompts import (
    Allocation,
    Bin,
    Choice,
    Form,
    Grid,
    GridRow,
    Item,
    Number,
    Place,
    Select,
    Several,
    Table,
    Text,
    Toggle,
)
from forlorn.campaign.seat import Seat


def every_field():
    choices = [
        Choice("a", "Ambush", "From the flank"),
        Choice("b", "Bombard"),
        Choice("c", "Charge"),
    ]
    barred = Choice("d", "Dig in", blocked="The ground is too hard.")
    cells = [Number(key="lost", label="Lost", high=9), Toggle(key="fled", label="Fled")]
    fields = [
        Select(key="kind", label="Plan", choices=[*choices, barred], default="a"),
        Number(key="size", label="Size", high=99, follows=("kind", {"a": 10, "b": 20})),
        Toggle(key="hidden", label="In secret"),
        Text(key="secret", label="Words", default="Hush", lines=3, when=("hidden", [True])),
        Several(key="rank", label="In order", choices=choices, ranked=True, default=[]),
        Place(key="where", label="Where", legal=["F1", "F2"], why_not=lambda _: "Too far."),
        Table(
            key="units",
            label="Units",
            noun="unit",
            columns=[Text(key="name", label="Name"), *cells],
            default=[{"id": "u1", "name": "Guard", "lost": 0, "fled": False}],
            sample=lambda generator: [{"name": "Scouts", "lost": generator.randint(0, 9)}],
        ),
        Grid(
            key="fates",
            label="Fates",
            group="After",
            rows=[GridRow(id=id, label=id, cells=cells) for id in "AB"],
        ),
        Allocation(
            key="share",
            label="Share out",
            items=[Item("x", "Tank", points=90), Item("y", "Chief", fixed="They lead.")],
            bins=[Bin("van", "Vanguard"), Bin("rear", "Rearguard")],
            default={"van": ["y"]},
            suggest=lambda _: {"van": ["y"], "rear": ["x"]},
        ),
    ]
    return Form(title="Everything", fields=fields)


def put_to_ann(prompt, monkeypatch):
    asked = Asked(
        id="1",
        actor="p1",
        seat="p1",
        kind=prompt.kind,
        title=prompt.title,
        step=None,
        prompt=prompt,
    )
    monkeypatch.setattr(Seat, "prompts", lambda _: [asked])
    return asked
