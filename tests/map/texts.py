"""Small map files."""


def map_text(*territories, head="", body=""):
    rows = "".join(f"  {{ {territory} }},\n" for territory in territories)
    return (
        f'version = 1\nname = "Test"\n{head}\n'
        f'[[bodies]]\nid = "world"\nname = "World"\n{body}\nterritories = [\n{rows}]\n'
    )


def open_grid(side, orientation="flat"):
    span = range(-(side // 2), side - side // 2)
    cells = [f'id = "{column}/{row}", hex = [{column}, {row}]' for column in span for row in span]
    return map_text(*cells, body=f'grid = "{orientation}"')


def block(name, x, y, side=10):
    corners = [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]
    return f'id = "{name}", polygon = {corners}'


QUARTERS = (block("NW", 0, 0), block("NE", 10, 0), block("SW", 0, 10), block("SE", 10, 10))
