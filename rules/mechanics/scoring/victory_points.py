"""Every turn, each flag scores VP and so does each battle won. A feature may add points."""

from collections.abc import Iterator

from forlorn.campaign.modules import Module
from forlorn.campaign.records import EVERYONE
from forlorn.campaign.ruleset import Option
from forlorn.campaign.steps import Step
from forlorn.campaign.transaction import Transaction
from forlorn.campaign.view import View
from forlorn.rules.mechanics.battles.battle import FRIENDLY, Battle, Stake, battles
from forlorn.rules.mechanics.battles.hooks import STAKES
from forlorn.rules.mechanics.display.hooks import SCORES
from forlorn.rules.mechanics.display.sheets import Column
from forlorn.rules.mechanics.territory.control import flags_of
from forlorn.rules.mechanics.territory.features import FEATURE_RULES, working
from forlorn.rules.mechanics.turns.attendance import is_absent
from forlorn.rules.mechanics.turns.hooks import MERITS
from forlorn.rules.mechanics.words import count, listed

ABSENT_FLAGS_SCORE = Option(
    "absent_flags_score",
    "An absent player's flags",
    "yes",
    {"yes": "Still score", "no": "Do not score"},
)
FRIENDLY_WINS = Option(
    "friendly_wins",
    "Friendly wins that score",
    "all",
    {"all": "All of them", "one": "One a turn for each player"},
)
WIN_VP = Option("win_vp", "VP for a win", 1, low=0, high=20)
FLAG_VP = Option("flag_vp", "VP for a flag, each turn", 1, low=0, high=20)

module = Module(options=[WIN_VP, FLAG_VP, ABSENT_FLAGS_SCORE, FRIENDLY_WINS])


class Score(Step, frozen=True, tag="flags.score"):
    def run(self, tx: Transaction) -> None:
        won = _wins(tx)
        for player in (each for each in tx.players if not each.gone):
            flags = len(flags_of(tx, player.id))
            if is_absent(tx, player.id) and ABSENT_FLAGS_SCORE(tx) == "no":
                flags = 0
                tx.log(EVERYONE, f"{player.name} is away, so no flag scores.", player=player.id)
            else:
                _score_features(tx, player.id)
            tx.award(
                player.id, "vp", flags * int(FLAG_VP(tx)), "flags", f"{count(flags, 'flag')} held"
            )
            wins = won.get(player.id, [])
            for battle in wins:
                where = (
                    f"at {tx.map.called(battle.territory)}"
                    if battle.territory
                    else "a friendly game"
                )
                tx.award(player.id, "vp", int(WIN_VP(tx)), "battle", f"Won {where}")
            text = (
                f"{player.name} scored for {count(flags, 'flag')} and {count(len(wins), 'win')}, "
                f"and now has {tx.total(player.id, 'vp')} VP."
            )
            tx.log(EVERYONE, text, player=player.id)


def _score_features(tx: Transaction, player: str) -> None:
    kinds = FEATURE_RULES(tx).features
    for id, territories in working(tx, player).items():
        feature = kinds[id]
        if vp := feature.points * len(territories):
            reason = f"{feature.name} at {listed(map(tx.map.called, territories))}"
            tx.award(player, "vp", vp, id, reason)
            tx.log(EVERYONE, f"{reason} gave {tx.name(player)} {vp} VP.", player=player)


def _wins(tx: Transaction) -> dict[str, list[Battle]]:
    """Those that score, by winner."""
    wins: dict[str, list[Battle]] = {}
    for battle in (each for each in battles(tx) if not each.by_dice):
        theirs = wins.setdefault(battle.winner, [])
        if _scores_a_point(tx, battle, battle.winner):
            theirs.append(battle)
        elif battle.winner:
            text = f"Battle {battle.number} gave no VP: one friendly win scores in a turn."
            tx.log(EVERYONE, text, player=battle.winner)
    return wins


def _scores_a_point(view: View, battle: Battle, winner: str) -> bool:
    if battle.kind != FRIENDLY or FRIENDLY_WINS(view) == "all":
        return True
    earlier = (each for each in view.all(Battle) if each.place < battle.place)
    return not any((each.kind, each.winner) == (FRIENDLY, winner) for each in earlier)


@module.adds(STAKES)
def _stakes(view: View, battle: Battle, winner: str) -> Iterator[Stake]:
    if winner and WIN_VP(view) and _scores_a_point(view, battle, winner):
        yield Stake(winner, "score", f"{WIN_VP(view)} VP")


@module.adds(MERITS)
def _merits(view: View, player: str) -> tuple[int, int]:
    return view.total(player, "vp"), len(flags_of(view, player))


@module.adds(SCORES)
def _scores(view: View, player: str) -> Iterator[tuple[Column, int]]:
    yield Column("VP", "vp"), view.total(player, "vp")
    yield Column("Flags"), len(flags_of(view, player))
