"""The sentences as rule data, read as a definition of the game that they are added to.

Every launch imports this, so it imports the schema and its checks only when there are sentences.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from forlorn.campaign.errors import Refusal
from forlorn.campaign.modules import Data
from forlorn.campaign.ruleset import RuleSet
from forlorn.rules.custom.lending.offer import KINDS, Offer
from forlorn.rules.tools.house_rules.own import SENTENCES, House, feature_names

if TYPE_CHECKING:
    from forlorn.rules.custom.schema.definition import Definition
    from forlorn.rules.custom.schema.sentences import Ban, Modifier, Rule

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

    def definition(
        self, rules: RuleSet, written: Plain, features: Mapping[str, str]
    ) -> "Definition":
        from forlorn.rules.custom.files import from_plain

        return from_plain(self.as_plain(rules, written, features))

    def check_form(self, rules: RuleSet, written: Any) -> Plain:
        if not isinstance(written, dict) or not set(written) <= set(KINDS):
            raise Refusal(f"it is a table. Its keys: {', '.join(KINDS)}.")
        if not written:
            return {}
        from forlorn.rules.custom.lending.checking import well_formed

        return well_formed(written, self.as_plain(rules, written, {}))

    def check_sense(self, rules: RuleSet, house: House) -> None:
        from forlorn.rules.custom.lending.checking import check_sense

        check_sense(self.definition(rules, house[SENTENCES], feature_names(house)), self.offer)

    def in_english(self, rules: RuleSet, house: House) -> list[tuple[str, str]]:
        from forlorn.rules.custom.book.english import English

        it = self.definition(rules, house[SENTENCES], feature_names(house))
        every: list[Rule | Modifier | Ban] = [*it.rules, *it.modifiers, *it.bans]
        return [(each.name, English(it).sentence(each)) for each in every]
