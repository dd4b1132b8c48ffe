"""What a sentence can ask. All of a list must hold."""

from typing import Annotated, Literal

from msgspec import Meta, field

from forlorn.rules.custom.schema.counts import Amount
from forlorn.rules.custom.schema.fields import (
    EdgeId,
    GradeId,
    Holder,
    Kind,
    KindId,
    Part,
    PhaseId,
    SeasonId,
    StateId,
    TeamId,
    Whom,
    about,
)


class Condition(Part, frozen=True, kw_only=True, tag_field="is"):
    negated: Annotated[bool, about("Not", "The opposite must be true.")] = field(
        default=False, name="not"
    )


class Compare(Condition, frozen=True, kw_only=True, tag="amount"):
    """An amount lies between two others. Give either limit, or both."""

    says = "{of} is[ at least {at_least}][ at most {at_most}]"
    of: Annotated[Amount, about("Amount", "What is measured.")]
    at_least: Annotated[Amount | None, about("At least", "The lowest that passes.")] = None
    at_most: Annotated[Amount | None, about("At most", "The highest that passes.")] = None


class Holds(Condition, frozen=True, kw_only=True, tag="holding"):
    """A player holds at least one territory of some kind."""

    says = "a <territory>[ with {of}] is held by {whose}"
    of: Kind = ""
    whose: Holder = "you"


class HereIs(Condition, frozen=True, kw_only=True, tag="here"):
    """The territory in question is of some kind."""

    says = "the <territory> has {of}"
    needs = ("here",)
    of: Kind


class HeldBy(Condition, frozen=True, kw_only=True, tag="held"):
    """Who holds the territory in question."""

    says = "the <territory> is held by {by}"
    needs = ("here",)
    by: Holder = "you"


class Home(Condition, frozen=True, kw_only=True, tag="home"):
    """The territory in question is where a player began, whoever holds it now."""

    says = "the <territory> is the home of {of}"
    needs = ("here",)
    of: Whom = "you"


class Beside(Condition, frozen=True, kw_only=True, tag="beside"):
    """The territory in question borders one of some kind."""

    says = "the <territory> borders one[ with {of}] held by {whose}[ across {edge}]"
    needs = ("here",)
    of: Kind = ""
    whose: Holder = "you"
    edge: Annotated[EdgeId, about("Across", "Only over this kind of edge.")] = ""


class CutOff(Condition, frozen=True, kw_only=True, tag="cut_off"):
    """No line of your side's ground leads from the territory in question to your home."""

    says = "the <territory> is cut off from your home[ and from any {of}]"
    needs = ("here",)
    of: Annotated[KindId, about("Also supplies", "Ground of this kind is as good as home.")] = ""


class InState(Condition, frozen=True, kw_only=True, tag="state"):
    """A player, or the territory or army in question, is in a state."""

    says = "{state} applies[ to {who}][, set by {set_by}]"
    state: Annotated[StateId, about("State", "One of the campaign's states.")]
    who: Whom = "you"
    set_by: Whom = "any"


class InSeason(Condition, frozen=True, kw_only=True, tag="season"):
    """It is that season."""

    says = "it is {season}"
    season: Annotated[SeasonId, about("Season", "One of the calendar's seasons.")]


class InPhase(Condition, frozen=True, kw_only=True, tag="phase"):
    """It is that phase of the turn."""

    says = "it is the {phase} phase"
    phase: Annotated[PhaseId, about("Phase", "One of the calendar's phases.")]


class OnTeam(Condition, frozen=True, kw_only=True, tag="team"):
    """A player is on that team."""

    says = "the team of {who} is {team}"
    team: Annotated[TeamId, about("Team", "One of the campaign's teams.")]
    who: Whom = "you"


class Attacking(Condition, frozen=True, kw_only=True, tag="attacking"):
    """The player began the battle."""

    says = "you are attacking"
    needs = ("battle",)


class Defending(Condition, frozen=True, kw_only=True, tag="defending"):
    """The player is the one who was attacked."""

    says = "you are defending"
    needs = ("battle",)


class Outcome(Condition, frozen=True, kw_only=True, tag="result"):
    """How the battle went for the player."""

    says = "you {outcome} the battle[ as a {grade}][ {how}]"
    needs = ("battle",)
    outcome: Annotated[
        Literal["won", "lost", "drew", "fought"], about("Outcome", "Fought is any of them.")
    ] = "won"
    grade: Annotated[GradeId, about("Grade", "Only a result of this grade.")] = ""
    how: Annotated[
        Literal["anyhow", "on_the_table", "by_dice", "by_forfeit"],
        about("How", "How it was decided."),
    ] = "anyhow"


class Crowded(Condition, frozen=True, kw_only=True, tag="multiplayer"):
    """The battle has three or more sides."""

    says = "the battle has three or more sides"
    needs = ("battle",)


class Double(Condition, frozen=True, kw_only=True, tag="double"):
    """Two or more of the dice that this rule last rolled show the same face."""

    says = "any of the dice match[, {alike} of them or more]"
    needs = ("roll",)
    alike: Annotated[int, Meta(ge=2, le=20), about("Alike", "3 asks for a triple.")] = 2


class Away(Condition, frozen=True, kw_only=True, tag="absent"):
    """A player is missing this turn."""

    says = "{who} missed this <turn>"
    who: Whom = "you"


class AnyOf(Condition, frozen=True, kw_only=True, tag="any"):
    """At least one of several conditions holds."""

    says = "either {of}"
    of: Annotated[tuple["AnyCondition", ...], about("Conditions", "One is enough.")]


AnyCondition = (
    Compare
    | Holds
    | HereIs
    | HeldBy
    | Home
    | Beside
    | CutOff
    | InState
    | InSeason
    | InPhase
    | OnTeam
    | Attacking
    | Defending
    | Outcome
    | Crowded
    | Double
    | Away
    | AnyOf
)
Conditions = Annotated[tuple[AnyCondition, ...], about("If", "All of these must be true.")]
