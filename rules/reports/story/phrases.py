"""Ways of saying each kind of event.

A key is a kind, then any facts that must hold. The first that fits is used, and the bare kind
otherwise. `wording.py` has the facts, and fills the gaps.
"""

from typing import Final

SENTENCES: Final[dict[str, tuple[str, ...]]] = {
    "victory, shared": ("Nothing could part {who}, who shared the victory",),
    "victory, tied": ("The campaign went to {who}",),
    "victory": (
        "{who} won the campaign, {amount} clear of {whom}",
        "The campaign went to {who}, with {whom} {amount} behind",
    ),
    "lead, first, tied": ("{who} went top on a tie-break",),
    "lead, first": (
        "{who} pulled clear at the top, by {amount}",
        "{who} set the pace, {amount} ahead of the field",
        "{who} finished the turn alone at the top",
        "{who} broke away to lead by {amount}",
    ),
    "lead, tied": ("{who} edged past {whom} at the top, on a tie-break",),
    "lead, at last": (
        "{who} went top, ending {run} turns in front for {whom}",
        "After {run} turns on top, {whom} gave way to {who}",
        "{who} overhauled {whom}, who had led for {run} turns",
    ),
    "lead": (
        "{who} took the lead from {whom}",
        "{who} climbed past {whom} into first place",
        "The lead changed hands, from {whom} to {who}",
    ),
    "ahead, tied": ("Only a tie-break kept {who} ahead of {whom}",),
    "ahead": (
        "{who} stayed top, {amount} clear of {whom}",
        "{who} made it {run} turns in front, with {whom} {amount} behind",
        "Nobody caught {who}, who finished the turn {amount} ahead",
    ),
    "level": ("{who} finished the turn level at the top", "The lead is shared by {who}"),
    "taken, unopposed": (
        "{who} took {ground} from {whom}",
        "{whom} lost {ground} to {who}",
        "{who} moved in on {ground}, at the expense of {whom}",
    ),
    "taken, forfeit": ("{whom} gave up {prized} to {who} without a game",),
    "taken, dice": (
        "{who} beat {whom} on the dice for {prized}",
        "The dice went against {whom}, and {who} took {prized}",
    ),
    "taken, upset": (
        "Outnumbered {theirs} pts to {ours}, {who} still beat {whom} to take {prized}",
        "{who} stormed {prized} with just {ours} pts, against the {theirs} of {whom}",
        "{whom} had the larger army, {theirs} pts to {ours}, but {who} took {prized}",
    ),
    "taken, at last": (
        "{who} took {prized} at the {nth} attempt, beating {whom}{score}",
        "At the {nth} time of asking, {who} beat {whom}{score} and took {prized}",
    ),
    "taken, rout": (
        "{who} swept {whom} aside{score} and took {prized}",
        "{who} overran {prized}, routing {whom}{score}",
    ),
    "taken, close": (
        "{who} scraped past {whom}{score} to take {prized}",
        "It was a near thing,{score}, but {who} won {prized} from {whom}",
        "{who} prised {prized} from {whom},{score}",
    ),
    "taken": (
        "{who} beat {whom}{score} and took {prized}",
        "{who} stormed {prized}, defeating {whom}{score}",
        "{whom} lost the fight for {prized} to {who}",
        "{who} seized {prized} after a battle with {whom}",
        "Victory over {whom} put {prized} in the hands of {who}",
    ),
    "held, forfeit": ("{who} kept {prized} when {whom} forfeited",),
    "held, dice": (
        "The dice kept {whom} out of {prized}, which stays with {who}",
        "{who} held {prized} against {whom} on the dice",
    ),
    "held, upset": (
        "{who} held {prized} against a larger army, with {ours} pts to the {theirs} of {whom}",
        "{whom} threw {theirs} pts at {prized}, and {who} held it with {ours}",
    ),
    "held, rout": (
        "{who} crushed an attack by {whom} on {prized},{score}",
        "{whom} came to grief at {place}, where {who} won{score}",
        "{who} kept {prized} with ease, beating {whom}{score}",
    ),
    "held, close": (
        "{who} clung on to {prized}, edging out {whom}{score}",
        "{whom} all but took {prized}, which {who} saved{score}",
        "{who} only just kept {whom} out of {prized},{score}",
    ),
    "held": (
        "{who} held {prized} against {whom}",
        "{who} threw {whom} back from {prized}",
        "{whom} came for {prized}, but {who} stood firm",
        "An attack by {whom} on {prized} broke against {who}",
    ),
    "won, forfeit": ("{whom} forfeited to {who}{where}",),
    "won, dice": (
        "{who} beat {whom}{where} on the dice",
        "The dice favoured {who} over {whom}{where}",
    ),
    "won, upset": (
        "{who} beat {whom}{where} with just {ours} pts against {theirs}",
        "Outnumbered {theirs} pts to {ours}, {who} still saw off {whom}{where}",
    ),
    "won, crowd": (
        "{who} came out on top{where}{top}, ahead of {whom}",
        "{who} outlasted {whom} to win{where}{top}",
        "{who} got the better of {whom}{where}, finishing first{top}",
    ),
    "won, rout": (
        "{who} routed {whom}{score}{where}",
        "{who} ran away with it{where}, beating {whom}{score}",
        "{whom} had no answer to {who}{where}, and lost{score}",
    ),
    "won, close": (
        "{who} edged out {whom}{score}{where}",
        "{who} just got past {whom}{where},{score}",
    ),
    "won": (
        "{who} beat {whom}{score}{where}",
        "{who} saw off {whom}{score}{where}",
        "{who} got the better of {whom}{where}",
        "{whom} went down to {who}{score}{where}",
    ),
    "drawn, dice": ("Not even the dice could part {who}{where}",),
    "drawn": (
        "{who} fought to a draw{where}",
        "Nothing could part {who}{where}",
        "{who} shared the honours{where}",
    ),
    "claimed, start": (
        "{who} set out from {ground}",
        "{who} began with {ground}",
        "{who} dug in at {ground}",
    ),
    "claimed": (
        "{who} claimed {ground}",
        "{who} pushed into {ground}",
        "{who} spread to {ground}",
        "{who} occupied {ground}",
    ),
    "lost": ("{who} lost hold of {ground}", "{who} no longer held {ground}"),
    "streak": (
        "That made it {run} wins in a row for {who}",
        "{who} stretched a winning run to {run} games",
    ),
    "halted": (
        "{who} ended a run of {run} wins for {whom}",
        "After {run} wins in a row, {whom} met their match in {who}",
    ),
    "out": ("{who} went out of the campaign", "The campaign ended for {who}"),
    "unit, honoured": (
        "{name}, of {who}, earned the honour “{text}”",
        "{name} made a name for {who}, and came away with the honour “{text}”",
    ),
    "unit": (
        "{name}, of {who}, destroyed {many} units",
        "{name} accounted for {many} units in the service of {who}",
    ),
    "news": ("{text}",),
    "correction, down": ("A correction took {amount} {name} from {who}: “{text}”",),
    "correction": ("A correction gave {who} {amount} {name}: “{text}”",),
}

HEADLINES: Final[dict[str, tuple[str, ...]]] = {
    "victory, shared": ("Honours shared by {who}",),
    "victory": ("Victory to {who}",),
    "lead, first": ("{who} out in front", "Advantage {who}", "Daylight for {who}"),
    "lead": ("{who} on top", "A new leader: {who}", "The lead passes to {who}"),
    "ahead": ("Still no catching {who}", "{who} still in front"),
    "level": ("Neck and neck at the top", "Nothing in it at the top"),
    "taken with the lead": ("{place} falls, and the lead with it", "{place} costs {whom} the lead"),
    "taken, upset": ("{place} falls against the odds", "An upset at {place}"),
    "taken, at last": ("{place} falls at last", "Persistence pays at {place}"),
    "taken": ("{place} falls to {who}", "{place} goes to {who}", "{place} changes hands"),
    "held, upset": (
        "{place} holds against the odds",
        "The few hold {place}",
        "A stand to remember at {place}",
    ),
    "held": ("{place} holds", "No way past {who} at {place}"),
    "won, upset": ("A win against the odds for {who}", "Numbers no help to {whom}"),
    "traded": ("Blow for blow", "Give and take for {who} and {whom}"),
    "won, crowd": ("The day goes to {who}", "{who} above the crowd"),
    "won, rout": ("{whom} swept aside", "A big win for {who}"),
    "won, close": ("{who} by a whisker",),
    "won": ("The day goes to {who}", "{who} too strong for {whom}"),
    "drawn": ("Stalemate{where}", "Honours even{where}"),
    "claimed": ("{who} on the march", "{place} claimed by {who}", "New ground for {who}"),
    "lost": ("{place} slips from {who}",),
    "streak": ("{Run} in a row for {who}",),
    "halted": ("The run is over for {whom}",),
    "out": ("The end for {who}", "Farewell to {who}"),
    "unit": ("A day to remember for {name}",),
}
