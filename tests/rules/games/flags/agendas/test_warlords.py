from forlorn.rules import reports
from tests.rules.shipped import FLAGS
from tests.rules.table import IDS, Army, found, refused, stage


def secrets(table, seat):
    return [player["secrets"] for player in reports.status(table.view(seat))["players"]]


def test_after_the_draft_a_warlord_is_public_and_the_agendas_are_not():
    table = found(2, rules=FLAGS)
    chosen = {"personal": "traitor", "campaign": "lost_tribe"}
    table.answer("Your warlord", "Ann", {"name": "Voss", "background": "An exile.", **chosen})
    assert len(table.flags("Ann").split()) == 4
    assert secrets(table, "Ann") == [["Hidden Traitor", "Lost Tribe"], []]
    assert secrets(table, "Bob") == secrets(table, None) == [[], []]
    [warlord] = reports.seat_sections(table.view())[-1].notes
    assert (warlord.title, warlord.text) == ("Voss of Ann", "An exile.")


def test_one_agenda_comes_from_each_list():
    with refused("Personal agenda: That is not one of the choices"):
        found(2, rules=FLAGS).answer(
            "Your warlord", "Ann", {"personal": "conquer", "campaign": "conquer"}
        )


def after_the_arena(**options):
    ann = Army("A1", personal="assassin", campaign="homeworld")
    table = stage(ann, Army("C8"), Army("C1", personal="feint"), rules=FLAGS, **options)
    table.answer("Call a mega", None, {"scenario": "arena"})
    table.answer("The Arena", None, {"order": [IDS["Ann"], IDS["Bob"]]})
    return table


def test_everyone_chooses_afresh_after_a_mega_battle_and_the_absent_on_their_return():
    table = after_the_arena()
    table.away("Cat")
    table.answer("Choose new", "Bob", {"personal": "feint", "campaign": "conquer"})
    assert secrets(table, "Bob")[1] == ["Master of the Feint", "Conquer"]
    table.end_turn()
    assert table.asked("Choose new") == ["Ann", "Bob"]
    table.end_turn()
    assert table.asked("Choose new") == ["Ann", "Bob", "Cat"]


def test_the_ending_shows_what_was_never_revealed_and_the_score_turn_by_turn():
    table = after_the_arena(turns=2)
    table.answer("Choose new", "Ann", {"personal": "traitor", "campaign": "conquer"})
    table.answer("Reveal", "Ann", "reveal")
    assert reports.ending(table.view()) is None
    table.end_turn()
    table.end_turn()
    ending = reports.ending(table.view())
    assert ending.sections[0].title == "Agendas never revealed"
    assert ending.sections[0].notes[0].text == (
        "Assassin (from set-up), Homeworld (from set-up) and Hidden Traitor (from turn 1)."
    )
    lines = [(banner.name, scores) for banner, scores in ending.progress.lines]
    assert lines == [("Ann", (0, 2, 3)), ("Bob", (0, 1, 2)), ("Cat", (0, 1, 2))]


def test_an_absent_player_with_a_carried_battle_chooses_so_as_to_play_it():
    table = stage(Army("A1"), Army("A2"), rules=FLAGS)
    table.challenge("Ann", "A2")
    table.close(battle_1="carry")
    table.end_turn()
    table.answer("Call a mega", None, {"scenario": "arena"})
    table.answer("The Arena", None, {"order": [IDS["Ann"], IDS["Bob"]]})
    table.away("Bob")
    table.answer("What becomes of battle 1", None, "play")
    table.run_to("battles")
    assert table.asked("Choose new") == ["Ann", "Bob"]
