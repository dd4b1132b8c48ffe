"""The sentences as rule data, read as a definition of the game that they are added to."""

from collections.abc import Iterator, Mapping
from typing import Any

from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Data
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.custom.checks.problem import Problem, hint, quoted
from forlorn.rules.custom.checks.shape import misfits
from forlorn.rules.custom.checks.walk import Visit, visits
from forlorn.rules.custom.files import check_limits, from_plain, to_plain
from forlorn.rules.custom.lending.offer import KINDS, LISTED, Offer
from forlorn.rules.custom.schema.definition import Definition
from forlorn.rules.custom.schema.fields import Part
from forlorn.rules.custom.schema.outline import fields_of, names_in
from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule
from forlorn.rules.tools.house_rules.own import SENTENCES, House, feature_names

Plain = dict[str, Any]


class Written(Data[Plain]):
    def __init__(self, offer: Offer) -> None:
        super().__init__(SENTENCES, Plain)
        self.offer = offer

    def as_plain(self, rules: RuleSet, written: Plain, features: Mapping[str, str]) -> Plain:
        """It has only what sentences can name: the game itself does the rest."""
        return {
            "title": rules.title,
            "calendar": {"phases": [{"does": "rules_only"}]},
            "currencies": {id: {"name": name} for id, name in self.offer.currencies.items()},
            "tiles": {id: {"name": name} for id, name in features.items()},
            **({"army_size": {}} if self.offer.has("figure", "army_size") else {}),
            **({"armies": {}} if self.offer.has("figure", "speed") else {}),
            **written,
        }

    def definition(self, rules: RuleSet, house: House) -> Definition:
        return from_plain(self.as_plain(rules, house[SENTENCES], feature_names(house)))

    def check_form(self, rules: RuleSet, written: Any) -> Plain:
        if not isinstance(written, dict) or not set(written) <= set(KINDS):
            raise Refusal(f"it is a table. Its keys: {', '.join(KINDS)}.")
        if not written:
            return {}
        check_limits(written)
        if problem := next(misfits(plain := self.as_plain(rules, written, {})), None):
            raise Refusal(str(problem))
        return {key: value for key, value in to_plain(from_plain(plain)).items() if key in KINDS}

    def check_sense(self, rules: RuleSet, house: House) -> None:
        from forlorn.rules.custom.checks.review import problems  # no launch waits for it

        definition = self.definition(rules, house)
        found = [
            each for visit in visits(definition) for each in self._unoffered(definition, visit)
        ]
        found += problems(definition)
        for problem in found:
            if problem.blocks and problem.path and problem.path[0] in KINDS:
                raise Refusal(f"Our own rules: {problem}")

    def in_english(self, rules: RuleSet, house: House) -> list[tuple[str, str]]:
        from forlorn.rules.custom.book.english import English  # no launch waits for it

        it = self.definition(rules, house)
        every: list[Rule | Modifier | Ban] = [*it.rules, *it.modifiers, *it.bans]
        return [(each.name, English(it).sentence(each)) for each in every]

    def _unoffered(self, definition: Definition, visit: Visit) -> Iterator[Problem]:
        block, used = visit.block, []
        if isinstance(block, Part):
            family = str(block.__struct_config__.tag_field)
            used.append((family, str(block.__struct_config__.tag), self.offer.of(family)))
        for field in fields_of(block):
            value, kinds = getattr(block, field.name), names_in(field.type)
            if kinds and value and isinstance(value, str):
                listed = kinds[0] in LISTED
                known = self.offer.of(kinds[0]) if listed else list(definition.names(*kinds))
                used.append((field.encode_name, value, known))
        for key, id, known in used:
            if id not in known:
                text = f"{definition.title} has no {quoted(id)} here."
                yield visit.problem(key, text, hint(id, known) or "Leave it out.")
