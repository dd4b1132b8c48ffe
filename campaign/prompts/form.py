"""A prompt with several boxes."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from forlorn.campaign.errors import Refusal
from forlorn.campaign.prompts.base import Answer, Prompt
from forlorn.campaign.prompts.fields import Field, check_under


class Form(Prompt, frozen=True, kw_only=True):
    """Answered with an object. A key that is left out takes its field's default."""

    kind = "form"

    fields: Sequence[Field] = ()
    fault: Callable[[dict[str, Answer]], str] = lambda _: ""  # what is wrong between fields
    blind: Mapping[str, Answer] = {}  # the blind example, where a guess would invent a result
    # What the example and the window choose, where a key that is left out has to mean "none".
    suggested: Mapping[str, Answer] = {}

    def filled_in(self, values: Mapping[str, Answer]) -> "Form":
        """The same form, with these as its defaults."""
        fields = [each.but(default=values.get(each.key, each.default)) for each in self.fields]
        return self.but(fields=fields, suggested={})

    def check(self, answer: Answer) -> dict[str, Answer]:
        keys = [field.key for field in self.fields]
        if not isinstance(answer, dict):
            raise Refusal(f"Answer with an object. Its keys: {', '.join(keys) or 'none'}.")
        for key in answer:
            if key not in keys:
                raise Refusal(f"Nothing here is called “{key}”. Keys: {', '.join(keys)}.")
        checked: dict[str, Answer] = {}
        for field in self.fields:
            if field.applies(checked):
                given = field.given(checked)
                value = answer.get(field.key, given.default)
                checked[field.key] = check_under(field.label, given, value, field.group)
        if fault := self.fault(checked):
            raise Refusal(fault)
        return checked

    def example(self) -> dict[str, Answer]:
        answer: dict[str, Answer] = {}
        for field in self.fields:
            answer[field.key] = field.given(answer).example() if field.follows else field.example()
        return self.check(answer | dict(self.suggested))

    def blind_example(self) -> dict[str, Answer]:
        needed = (field for field in self.fields if field.default is None)
        return dict(self.blind) or {f.key: f.example() for f in needed} | dict(self.suggested)

    def random(self, generator: Random) -> dict[str, Answer]:
        # Fields constrain each other, so each try leaves more of them as in the example.
        for daring in (0.8, 0.6, 0.4, 0.3, 0.2, 0.1):
            answer: dict[str, Answer] = {}
            for field in self.fields:
                stirred = field.default is None or generator.random() < daring
                given = field.given(answer)
                answer[field.key] = given.random(generator) if stirred else given.example()
            try:
                return self.check(answer)
            except Refusal:
                continue
        return self.example()
