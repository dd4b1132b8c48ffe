"""What has changed since format 1, so that a campaign saved in it keeps its rules and history.

Each change is declared once, by its old tag. See "Changing the format" in docs/campaign-file.md.
"""

import re
from typing import Any

from msgspec.structs import asdict

from forlorn.campaign.crests import usual_crest
from forlorn.campaign.records import ORGANISER
from forlorn.campaign.ruleset import shipped_data
from forlorn.campaign.storage.rewrites import FORMAT_1

__all__ = ["FORMAT_1"]

for _name, _value in ("games_each", "any"), ("mismatch", "as_is"), ("battle_missions", "agreed"):
    FORMAT_1.option(_name, _value, "flags", "forlorn", "detachments")
FORMAT_1.option("orders", "in_turn", "flags", "forlorn", "detachments")
FORMAT_1.option("pairing", "automatic", "missions")
FORMAT_1.option("start", "draft", "flags", "forlorn")


@FORMAT_1.fact("queue")
def _orders_are_called_after_attendance(queue: Any, rules: str) -> Any:
    """So that a campaign that was saved between turns can seal the very next turn's."""
    steps = [step["step"] for step in queue["line"]]
    if rules in ("flags", "forlorn", "detachments") and "attendance.take" in steps:
        place = steps.index("attendance.take") + 1
        place += steps[place] == "mega.between_turns"
        queue["line"].insert(place, {"step": "orders.call"})
    return queue


@FORMAT_1.answer("desk.skip")
def _a_skip_gave_the_plainest_answer(answer: Any, rules: str) -> Any:
    return answer | {"flag": False, "later": False}


@FORMAT_1.answer(
    "missions.enter_army",
    "missions.change_army",
    "desk.roster",
    "crusade.order",
    "crusade.set_order",
)
def _no_list_was_matched(answer: Any, rules: str) -> Any:
    """Later answers name the units by the ids that they were given then."""
    return answer | {"roster": [{"id": ""} | row for row in answer["roster"]]}


_POOLS = {
    "markers": "Markers (held|dug|removed)",
    "most": "More markers",
    "enemies": r"(Other e|E)nemy \w+ (destroyed|killed)$",
    "prize": "The (last |active )?marker|Units in more quarters",
}


@FORMAT_1.fact("rule_data")
def _scoring_lines_have_pools(data: Any, rules: str) -> Any:
    for mission in data["body"]["missions"] if data["id"] == "missions" else ():
        for line in mission["scoring"]:
            for pool, text in _POOLS.items():
                if re.match(text, line["text"]):
                    line["pool"] = pool
            if line["text"].startswith("Markers removed"):
                line["spends"] = True
    return data


@FORMAT_1.fact("rule_data")
def _players_agreed_what_diagrams_show(data: Any, rules: str) -> Any:
    body = data["body"]  # no house rule could change these words
    if data["id"] == "missions":
        body["stock"] = shipped_data("missions")["stock"]
        for mission, new in zip(
            body["missions"], shipped_data("missions")["missions"], strict=True
        ):
            mission |= {key: new[key] for key in ("terrain", "setup", "objectives") if key in new}
    elif data["id"] == "treachery":
        for step in body["sequence"]:
            step["text"] = step["text"].replace("together, and agree what scores", "together")
    elif data["id"] == "locations":
        vaults = body["underground"]
        vaults["terrain"] = vaults["terrain"].partition(" Agree the zones")[0]
    return data


@FORMAT_1.fact("rule_data")
def _features_are_data_alone(data: Any, rules: str) -> Any:
    if data["id"] != "features":
        return data
    names = {"battle": "reminder", "income": "vp_or_battle"}
    features = {
        id: {names.get(key, key): value for key, value in feature.items()}
        for id, feature in data["body"]["features"].items()
    }
    features["spaceport"]["passage"] = True
    hive = features["hive_city"]  # its VP are an option, so its words give no figure
    hive["about"] = hive["about"].replace("D3 VP a turn", "Pays VP each turn")
    ruins = {"id": "ruins", "body": data["body"]["ruins"]}
    return [data | {"body": {"features": features}}, data | ruins]


@FORMAT_1.fold("final_score", into="battle")
def _a_score_stood_beside_its_result(battle: Any, score: Any) -> Any:
    result = battle["result"]
    return battle | {"result": result | {"scores": score["points"]}} if result else battle


@FORMAT_1.fact("battle")
def _a_battle_had_two_sides(battle: Any, rules: str) -> Any:
    battle["sides"] = [battle.pop("attacker"), battle.pop("defender")]
    return battle


def _only(record: Any, keys: str) -> Any:
    return {key: record[key] for key in ("record", "id", "audience", *keys.split())}


def _battle(old: Any, **fields: Any) -> Any:
    return _only(old, "turn number") | {"record": "battle", "sides": old["players"]} | fields


@FORMAT_1.fact("treachery_table")
def _a_table_was_no_battle(table: Any, rules: str) -> Any:
    totals = {player: score.pop("total") for player, score in table["scores"].items()}
    leaders = [player for player in totals if totals[player] == max(totals.values())]
    result: Any = {"winner": "", "how": "void"} if table["closed"] else None
    if totals:
        winner = "" if leaders[1:] else leaders[0]
        result = {"winner": winner, "report": table["report"], "scores": totals}
    kind, over = ("mega", "final") if table["mega"] else ("treachery", "settled")
    stage = over if table["closed"] else "open"
    return [
        _battle(
            table, kind=kind, label=table["title"], way="treachery", stage=stage, result=result
        ),
        _only(table, "size mission armies agendas scores"),
    ]


def _mega_battle(mega: Any, **fields: Any) -> Any:
    return _battle(mega, kind="mega", label="Mega battle", way=mega["way"], **fields)


@FORMAT_1.fact("mega_battle")
def _a_mega_battle_was_no_battle(mega: Any, rules: str) -> Any:
    terms = _only(mega, "scenario title about prize lasting")
    if mega["fought"]:
        return terms | {"winner": mega["players"][0]}
    # One that is fought as Treachery has its battle from its table.
    return [terms, _mega_battle(mega)] if mega["way"] == "usual" else terms


@FORMAT_1.filing("mega_battle")
def _a_mega_battle_was_not_filed(mega: Any, filed: list[Any]) -> list[Any]:
    if not mega["fought"]:
        return filed
    table = [fact for fact in filed if fact["record"] == "battle" and fact["id"] == mega["id"]]
    scores = table[0]["result"]["scores"] if table else {}
    result = {"winner": mega["players"][0], "report": mega["report"], "scores": scores}
    others = [fact for fact in filed if fact not in table]
    return [_mega_battle(mega, stage="settled", result=result), *others]


FORMAT_1.rename_fact("treachery_byes", "league_byes")


@FORMAT_1.fact("league_season")
def _a_season_s_games_are_in_the_archive(season: Any, rules: str) -> Any:
    byes = _only(season, "") | {"record": "league_byes", "turns": season["byes"]}
    return [byes] if season["byes"] else []


@FORMAT_1.fact("player")
def _a_player_has_a_crest(player: Any, rules: str) -> Any:
    return player | {"crest": asdict(usual_crest(player["seat"]))}


FORMAT_1.rename_fact("locations.side", "team")


@FORMAT_1.fact("locations.side")
def _a_team_has_its_colours(side: Any, rules: str) -> Any:
    colour, emblem = ("#56B4E9", "crown") if side["id"] == "first" else ("#EF5B6B", "saltire")
    return side | {"colour": colour, "emblem": emblem}


@FORMAT_1.fact("strength")
def _a_squad_carried_its_service(strength: Any, rules: str) -> Any:
    records = [strength]
    for squad in strength["units"]:
        xp, honours = squad.pop("xp"), [{"title": text} for text in squad.pop("honours")]
        if xp or honours:
            record = {"record": "unit_service", "audience": strength["audience"]}
            id = f"{strength['id']}/{squad['unit']['id']}"
            records.append(record | {"id": id, "service": {"xp": xp, "honours": honours}})
    return records


@FORMAT_1.fact("unit_service")
def _traits_are_honours(record: Any, rules: str) -> Any:
    traits = shipped_data("progression")["traits"]  # no house rule could change them
    honours = [
        {"id": id, "title": traits[id]["name"], "text": traits[id]["text"]}
        for id in record.pop("traits")
    ]
    service = {"xp": record.pop("xp"), "injured": record.pop("injured"), "honours": honours}
    return record | {"service": service}


@FORMAT_1.fact("crusade_force")
def _a_crusade_card_is_a_service(force: Any, rules: str) -> Any:
    records = [force]
    for unit, card in force.pop("cards").items():
        card["xp"] = card.pop("experience")
        record = {"record": "unit_service", "audience": force["audience"]}
        records.append(record | {"id": f"{force['id']}/{unit}", "service": card})
    return records


@FORMAT_1.fact("scorecard")
def _deployment_was_round_0(card: Any, rules: str) -> Any:
    deploying = (card["stage"], card["round"]) == ("playing", 0)
    return card | {"stage": "deployment"} if deploying else card


_ALLIANCE_STEP = ("declarations", "deals", "underdogs")


@FORMAT_1.fact("treachery_scoreboard")
def _a_table_had_no_scorecard(board: Any, rules: str) -> Any:
    round = board["round"]
    # Only the totals were kept, so they go under the round before.
    boxes = ("attacker_1", "defender_1", "side_3_1", "side_4_1")
    counts = {str(max(round - 1, 1)): dict(zip(boxes, board["points"].values(), strict=False))}
    card = _only(board, "order again round") | {
        "record": "scorecard",
        "script": "Treachery and Honour",
        "stage": "round" if board["stage"] in _ALLIANCE_STEP else board["stage"] or "waiting",
        "opened": round,
        "counts": counts,
    }
    rewarded = board["stage"] in ("underdogs", "round", "hazard", "score")
    state = _only(board, "command losses underdog declared taken done")
    return [card, state | {"rewarded": rewarded, "unhurried": True}]


_AT_A_TABLE = (
    "next_stage start checklist agendas bid reserves role declare_roles alliance underdog round "
    "debris rising_tide see_the_die write_note judge_notes score_round hand_in result"
)
FORMAT_1.rename_step("treachery.next_stage", "companion.next_stage")


@FORMAT_1.step(*(f"treachery.{name}" for name in _AT_A_TABLE.split()))
def _a_companion_named_its_table(step: Any, rules: str) -> Any:
    step["battle"] = step.pop("table")
    return step


FORMAT_1.rename_step("treachery.close", "battles.close")
FORMAT_1.step("treachery.close")(lambda step, _: step | {"way": "treachery"})
FORMAT_1.subject("treachery.close")(lambda *_: "treachery")
FORMAT_1.answer("treachery.close")(
    lambda answer, _: {key.replace("table", "battle"): fate for key, fate in answer.items()}
)

# Each secret had a sitting of its own.
FORMAT_1.answer("treachery.agendas")(lambda answer, _: answer | {"bid_now": False})
FORMAT_1.answer("treachery.bid")(lambda answer, _: answer | {"reserves_now": False})

# A round was several questions. Each is now an answer that leaves the round's screen open.
for _name in "declare_roles", "alliance", "underdog", "round", "rising_tide":
    FORMAT_1.rename_step(f"treachery.{_name}", "treachery.score_round")
FORMAT_1.step("treachery.underdog")(lambda step, _: step | {"actor": ORGANISER})
FORMAT_1.answer("treachery.score_round")(lambda answer, _: answer | {"then": "next"})


@FORMAT_1.answer("treachery.declare_roles")
def _roles_were_declared_before_the_deals(answer: Any, rules: str) -> Any:
    return {f"{player}_claims": role for player, role in answer.items()} | {"then": "deal"}


@FORMAT_1.answer("treachery.alliance")
def _deals_went_on_until_there_were_none(answer: Any, rules: str) -> Any:
    return answer | {"then": "stay" if answer["deal"] == "none" else "deal"}


@FORMAT_1.given("treachery.underdog")
def _each_underdog_answered_for_themselves(given: Any, rules: str) -> Any:
    player, old = given["actor"], given["answer"]
    answer = {f"bonus_{id}": player for id in old["bonuses"]} | {f"{player}_orders": old["cp"]}
    return given | {"actor": ORGANISER, "answer": answer | {"then": "stay"}}


@FORMAT_1.answer("treachery.round")
def _deeds_came_before_the_score(answer: Any, rules: str) -> Any:
    deed = answer.pop("deed", "next")  # where debris falls, there were none
    return answer | {"then": "stay" if deed == "over" else deed}


@FORMAT_1.answer("treachery.rising_tide")
def _the_tide_was_always_asked(answer: Any, rules: str) -> Any:
    return answer | {"then": "tide"} if answer["units"] else {"then": "stay"}
