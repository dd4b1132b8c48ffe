from forlorn.app.desktop.desk.act import AnswerDialog
from forlorn.campaign.acts import ACTS
from forlorn.campaign.records import UMPIRE
from forlorn.rules.tools.bots.demo import demo_campaign
from tests.rules.random_play.player import every_rule_set


@every_rule_set
def test_every_act_in_the_menu_can_be_filled_in_and_confirmed(qtbot, rules):
    campaign = demo_campaign(rules, players=4, turns=1, seed=2, until="battles")
    view = campaign.view()
    listed = {type(act): act for act in ACTS(view) if act.listing(view)}
    assert len(listed) > 5
    for act in listed.values():
        prompt, taken = campaign.act_prompt(act.id, UMPIRE).prompt, []
        dialog = AnswerDialog(prompt.filled_in(prompt.example()), view, taken.append, None)
        qtbot.addWidget(dialog)
        dialog.go.click()
        assert taken == [prompt.example()], act.id
