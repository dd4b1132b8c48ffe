"""The small drawings that terrain is made of, lit from the top left.

Each stands on the origin, at the scale of a hex 60 wide. A line is a kind of part, its colour and
its path. A `body` is outlined, a `shade` is not, and a `line` is only stroked; a `glaze` is a shade
that black and white leaves out. A colour may be `ground`, and may end in how much to lighten it.
Paths are SVG's M, L, Q and Z, with `O x y rx ry` for an ellipse.
"""

from typing import Final


def _house(roof: str) -> str:
    return f"""
        glaze #30000000 M-3.6 0 4.4 0 6 -1.6 3 -2Z
        body #F3E7CB M-3.6 0 -3.6 -3 -1.8 -5.4 3.8 -3 3.8 0Z
        glaze #CDBB98 M0 0 0 -3 3.8 -3 3.8 0Z
        body {roof} M-1.8 -5.6 2.6 -5.6 4.4 -2.8 0 -2.8Z
        glaze #5A4632 M-2.4 0 -2.4 -1.9 -1.2 -1.9 -1.2 0Z M1.3 -1 1.3 -2 2.4 -2 2.4 -1Z"""


def _plot(crop: str) -> str:
    return f"""
        body {crop} M-6.6 0 3.8 0 6.6 -6.2 -3.8 -6.2Z
        line {crop}-16 M-4.9 -1.5 3.4 -1.5 M-4.2 -3.1 4.1 -3.1 M-3.5 -4.7 4.8 -4.7"""


def _tree(leaf: str) -> str:
    return f"""
        glaze #38000000 O1.4 0 4 1.3
        body #6B4A2B M-.6 0 -.5 -3 .5 -3 .6 0Z
        body {leaf} M0 -2 Q-4.6 -1.4 -4 -4.8 Q-4.6 -7.6 -2 -7.9 Q0 -10.4 2.1 -7.9
            Q4.7 -7.4 4 -4.8 Q4.6 -1.4 0 -2Z
        glaze {leaf}-24 M0 -2.2 Q4.3 -1.7 3.8 -4.8 Q4.2 -6.4 3.2 -7.2 Q2.8 -3 -2.8 -2.6Z
        glaze {leaf}+22 O-1.3 -6.6 1.6 1.2"""


def _pine(leaf: str) -> str:
    return f"""
        glaze #38000000 O1.4 0 3.8 1.2
        body #5E4126 M-.5 0 -.5 -2 .5 -2 .5 0Z
        body {leaf} M0 -11.5 2.1 -7.6 1.2 -7.6 3 -4.5 1.9 -4.5 3.9 -1.3 -3.9 -1.3 -1.9 -4.5
            -3 -4.5 -1.2 -7.6 -2.1 -7.6Z
        shade {leaf}-30 M0 -11.5 2.1 -7.6 1.2 -7.6 3 -4.5 1.9 -4.5 3.9 -1.3 .5 -1.3Z"""


def _planet(colour: str) -> str:
    return f"""
        glaze #22FFFFFF O0 -5 6.4 6.4
        body {colour} O0 -5 5 5
        glaze {colour}+25 M-4.6 -6.6 Q0 -5.4 3.4 -8.4 L4.2 -7.4 Q0 -4 -4.9 -5.2Z
        shade #60100C28 M3.4 -8.7 Q6.6 -5 3.6 -1.4 Q0 1.4 -3.5 -1.4 Q3.6 -2 3.4 -8.7Z"""


DRAWINGS: Final = {
    "tuft": "line ground-30 M-1.6 0 -2.3 -1.7 M-.5 0 -.7 -2.6 M.6 0 .9 -2.3 M1.6 0 2.4 -1.4",
    "flowers": """
        line ground-26 M-1.5 0 -1.8 -1.6 M.2 .6 .3 -1.4 M1.8 0 2.2 -1.3
        glaze #FFF6D8 O-1.8 -1.9 .55 .55 O.3 -1.8 .55 .55 O2.3 -1.6 .55 .55""",
    "bush": """
        glaze #28000000 O.8 0 3 .9
        body #6F9A48 M-2.6 0 Q-3.2 -2.2 -1.2 -2.2 Q0 -4 1.3 -2.1 Q3.2 -2 2.6 0Z""",
    "wheat": _plot("#E9CB66"),
    "barley": _plot("#E5D794"),
    "greens": _plot("#9DB85C"),
    "furrows": _plot("#C4A068"),
    "oak": _tree("#5C9844"),
    "lime": _tree("#7FAE4A"),
    "beech": _tree("#C39A3C"),
    "pine": _pine("#43834C"),
    "fir": _pine("#35714D"),
    "canopy": _tree("#2F8A52"),
    "palm": """
        glaze #38000000 O1.4 0 3.6 1.1
        body #8A6A3C M-.7 0 Q-.6 -4 .5 -8 L1.2 -8 Q.4 -4 .6 0Z
        body #69B54C M.8 -8 Q-3 -8 -4.6 -4.8 Q-4.4 -9.6 0 -9 Q-1.4 -10.8 -3.4 -10.8
            Q0 -12.6 .9 -9.4 Q2.4 -12.4 5 -10.4 Q3 -10.4 1.8 -8.9
            Q6 -9.4 5.8 -4.8 Q4.4 -7.8 .8 -8Z""",
    "hill": """
        glaze #22000000 O2 0 8.6 1.2
        body ground+14 M-8.4 0 Q-4.6 -6.8 -.6 -6.8 Q3.8 -6.8 8.4 0
        shade ground-16 M.2 -6.7 Q4 -6.4 8.4 0 L1.6 0 Q3.2 -3.4 .2 -6.7Z
        line ground-34 M3.4 -4 4.2 -2.4 M4.9 -2.9 5.6 -1.5""",
    "downs": """
        body ground+6 M-1 -1.6 Q2.4 -7.4 4.6 -6.8 Q7 -6.4 9.6 -1.6
        shade ground-18 M4.8 -6.7 Q7.2 -6.2 9.6 -1.6 L5.6 -1.6 Q6.4 -4.4 4.8 -6.7Z
        body ground+16 M-9 0 Q-5.6 -5.2 -2.6 -5.2 Q1 -5.2 5 0
        shade ground-14 M-2 -5.1 Q1.4 -4.8 5 0 L-.4 0 Q.6 -2.6 -2 -5.1Z""",
    "peak": """
        glaze #28000000 M-6 0 10 -1 12 .6 2 1.8Z
        body #BDB6AA M-10 0 -6.4 -6 -5 -6.6 -.6 -16 2.4 -11.4 3.6 -11 6.4 -5 10 0
        shade #7C7A82 M-.6 -16 2.4 -11.4 3.6 -11 6.4 -5 10 0 2 1 .2 -3.6 1.4 -7 -.8 -10.6Z
        glaze #FFFFFF M-.6 -15.7 -3.4 -9.6 -1.9 -10.6 -1.2 -8.8 0 -9.4 -.7 -10.8Z
        glaze #C9D6E8 M-.6 -15.7 2.3 -11.3 3.4 -10.8 4 -9.2 2.2 -9.9 1.4 -8.2 -.8 -10.7Z
        line #857F78 M-5 -6.4 -4.2 -3.8 -5.2 -1.8""",
    "crag": """
        glaze #28000000 M-6 0 9 -1 11 .6 2 1.6Z
        body #B3AB9D M-9.4 0 -4 -9.6 -1.6 -6.8 2.2 -12.4 5.4 -6.4 6.6 -5.6 9.4 0
        shade #7A767A M2.2 -12.4 5.4 -6.4 6.6 -5.6 9.4 0 3.4 .8 1.6 -3.4 2.8 -6.6Z
            M-4 -9.6 -1.6 -6.8 .2 -2.6 -2 0 -3.8 -3.6 -3.2 -6Z
        glaze #F4F4F0 M2.2 -12.1 .2 -9.2 1.6 -9.6 2.5 -8.4Z""",
    "pool": """
        body #7DB4BC M-5.4 -1 Q-5 -2.8 -1.6 -2.5 Q1 -3.6 3.6 -2.4 Q6.6 -1.6 4.4 0
            Q1 1.2 -1.6 .3 Q-5.4 .6 -5.4 -1Z
        line #D7EEEA M-2.6 -1.3 -.2 -1.3 M1 -.6 2.8 -.6""",
    "reeds": """
        line #6AA3AE M-3.4 .3 3.4 .3
        line #3C5634 M-1.4 0 -2.6 -3.2 M-.4 0 -.7 -4.8 M.6 0 1.1 -4 M1.5 0 2.9 -2.6
        glaze #6B4423 O-.7 -4.7 .5 1.1 O1.1 -4 .45 1""",
    "dune": """
        glaze ground+28 M-8.4 0 Q-3.4 -1.4 .2 -4.6 Q-.8 -1.8 1.6 .4Z
        shade ground-17 M.2 -4.6 Q3.6 -1.6 8.6 -.4 Q5 .8 1.6 .4 Q-.8 -1.8 .2 -4.6Z
        line ground-30 M-8.4 0 Q-3.4 -1.4 .2 -4.6 Q3.6 -1.6 8.6 -.4""",
    "ripples": "line ground-17 M-4 -1.6 Q-2 -2.8 0 -1.8 Q2 -.9 4 -2 M-2 .2 Q0 -.8 2 0 Q3.6 .6 5 0",
    "berg": """
        glaze #30406C9C O2 0 6 1.1
        body #FDFEFF M-5.6 0 -3.6 -4.4 -2.2 -3.2 0 -8.6 2.4 -4 3.6 -4.8 5.6 0
        shade #A6C8E2 M0 -8.6 2.4 -4 3.6 -4.8 5.6 0 1 .4 .8 -3.6Z""",
    "drift": """
        glaze #FFFFFF M-7 0 Q-2.6 -3.8 1 -3 Q4 -2.4 7 0Z
        shade #B9D3E6 M1 -3 Q4 -2.4 7 0 L1.4 .3 Q2.6 -1.4 1 -3Z
        line #8FB2CC M-7 0 Q-2.6 -3.8 1 -3 Q4 -2.4 7 0""",
    "crater": """
        body ground+20 O0 -2.8 6 3.3
        shade ground-32 O0 -3.1 4.4 2.1
        glaze ground-10 O.8 -2.6 3.4 1.5""",
    "boulders": """
        glaze #30000000 O1.2 0 4.4 1
        body ground+16 M-3.6 0 -3 -2.6 -.8 -3.8 1.2 -2.6 1.8 0Z M2.4 .4 2.8 -1.2 4.2 -1.4 4.8 .4Z
        shade ground-24 M-.8 -3.8 1.2 -2.6 1.8 0 -.6 0Z""",
    "mesa": """
        glaze #28000000 M0 0 7.4 -1.4 9.6 .4Z
        body ground+4 M-7.4 0 -4.8 -2.4 -4 -7 2.8 -7.4 4 -2.6 7.4 0
        shade ground-28 M.8 -6.2 2.8 -7.4 4 -2.6 7.4 0 2 .5 1 -2.4Z
        glaze ground+30 M-3.8 -6.9 2.5 -7.2 .8 -6.1 -2.6 -6Z
        line ground-26 M-2.4 -5 -2.7 -2.4 M-.8 -5 -.8 -3""",
    "cracks": "line ground-36 M-5 -1 -2.4 -2 -.4 -.8 2 -2.2 5 -1.6 M-.4 -.8 0 1 M2 -2.2 1.6 -3.8",
    "stump": """
        glaze #28000000 O1 0 2.6 .7
        line #40322A M0 0 .2 -4 -.4 -7 M.1 -2.8 -2 -4.6 -2.3 -6.2 M.2 -4 2 -5.2 2.6 -7""",
    "cottage": _house("#C2573A"),
    "inn": _house("#A8452F"),
    "hall": _house("#5F7186"),
    "tower": """
        glaze #30000000 M-2 0 3 0 6 -2 2 -2.6Z
        body #E4DCC8 M-2.3 0 -2 -8 2 -8 2.3 0Z
        shade #B2A78F M.6 0 .5 -8 2 -8 2.3 0Z
        body #4C6A94 M-2.9 -8 0 -13 2.9 -8Z
        glaze #4A3C30 M-1.1 -4.8 -1.1 -6.6 -.2 -6.6 -.2 -4.8Z""",
    "spire": """
        glaze #38000000 M-2 0 3 0 7 -2.4 2 -3Z
        body #D9D6D2 M-3 0 -3 -6 -2 -6.8 -2 -11 -.7 -12 0 -16.5 .7 -12 2 -11 2 -6.8 3 -6 3 0Z
        shade #8B8C9C M0 -16.5 .7 -12 2 -11 2 -6.8 3 -6 3 0 .4 0Z
        glaze #FFD469 M1 -2 1 -5 1.8 -5 1.8 -2Z M.8 -7.6 .8 -10 1.4 -10 1.4 -7.6Z
        line #75768A M-1.4 -1.4 -1.4 -5.4""",
    "block": """
        glaze #38000000 M-3 0 4 0 7 -2.2 3 -3Z
        body #C9C5C2 M-3.8 0 -3.8 -7 -1.8 -8.4 3.8 -8.4 3.8 -1.2 1.8 0Z
        shade #7F8090 M1.8 0 1.8 -7 3.8 -8.4 3.8 -1.2Z
        glaze #ECE9E3 M-3.6 -7 -1.8 -8.2 3.4 -8.2 1.8 -7Z
        line #62657A M-2.7 -5.4 .7 -5.4 M-2.7 -3.7 .7 -3.7 M-2.7 -2 .7 -2""",
    "dome": """
        glaze #38000000 O1.4 0 4.6 1.3
        body #A9D2D6 M-4.2 -.6 Q-4 -5.4 0 -5.4 Q4 -5.4 4.2 -.6 Q0 1.2 -4.2 -.6Z
        shade #6B9BAA M.6 -5.3 Q4 -5 4.2 -.6 Q3 0 1.6 .1 Q2.6 -3 .6 -5.3Z
        line #F0FAFA M-2.8 -2 Q-2.4 -4 -.8 -4.4""",
    "columns": """
        glaze #28000000 O1.4 0 5.6 1.1
        body #E8E0CC M-4.2 0 -4.2 -6.4 -5 -6.4 -5 -7.8 1.4 -7.8 .6 -6.4 .2 -6.4 .2 0 -1.3 0
            -1.3 -6.4 -2.7 -6.4 -2.7 0Z M2.2 0 2.2 -3.8 3.7 -2.8 3.7 0Z""",
    "wall": """
        glaze #28000000 O1.4 0 5.6 1.1
        body #CFC6B2 M-4.8 0 -4.8 -6.4 -3.2 -7.2 -2.4 -5.4 -.6 -5.6 .4 -3.2 2.6 -3.6 4.8 -1.4 4.8 0Z
        shade #6F675C M-3.4 -2.2 -3.4 -4 -2.7 -4.6 -2 -4 -2 -2.2Z
        shade #9E9582 M.4 -3.2 2.6 -3.6 4.8 -1.4 4.8 0 1 0Z""",
    "wave": "line #80E4F4F8 M-4.4 0 Q-2.8 0 -2.2 -1.3 Q-1.2 .3 0 0 Q1.6 0 2.2 -1.3 Q2.8 0 4.4 0",
    "cloud": """
        glaze #18303850 O1 .4 9 1.8
        body ground+36 M-7 0 Q-10.4 -.6 -8.4 -3 Q-7.4 -4 -5.8 -3.6 Q-5 -7.6 -1 -6.4
            Q2 -8.8 4.4 -4.8 Q8 -5.4 8.2 -2.6 Q10.4 -.4 7 0Z
        glaze ground+8 M-7 -.2 Q0 -2.6 8.6 -1.6 Q9 -.3 7 -.2Z""",
    "star": "shade #F2ECFF M0 -3.4 .35 -2 1.7 -1.7 .35 -1.4 0 0 -.35 -1.4 -1.7 -1.7 -.35 -2Z",
    "stardust": "shade #B0DAD8FF O-2 -1 .35 .35 O1.6 -3 .5 .5 O2.4 1 .3 .3",
    "red planet": _planet("#D9805A"),
    "blue planet": _planet("#5CA8D8"),
}
