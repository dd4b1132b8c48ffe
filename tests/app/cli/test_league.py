"""A league from the command line."""


def test_a_pairing_is_swapped_and_the_status_is_the_league_table(forlorn):
    options = "progression=off", "turns=1", "pairing=swiss", "bye_points=2", "tie_break_1=margin"
    forlorn(
        "new l.forlorn --players Ann,Bo,Cy --rules missions", *(f"--option={o}" for o in options)
    )
    swap = '{"tables": {"swap": [["p2", "p3"]]}}'
    assert "Ann against Cy" in forlorn("answer l.forlorn 1", swap).out
    head, first = forlorn("status l.forlorn").out.splitlines()[2:4]
    assert head.split() == ["Place", "Player", "Points", "Won", "Drawn", "Lost", "MARGIN"]
    assert first.split() == ["1", "Bo", "2", "0", "0", "0", "0"]
