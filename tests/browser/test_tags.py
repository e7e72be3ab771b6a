from itertools import combinations, permutations, product
from math import dist
from pathlib import Path
from random import Random

import dragonwidgets as dw
from tests.browser.test_tabletop import overlap

SOURCE = Path(dw.__file__).parent / "scene/js/tags.js"
PLACE = """async ([source, scenes]) => {
    const { placeTags } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const bounds = { left: 0, top: 0, right: 240, bottom: 270 };
    return scenes.map(([tags, tokens]) => placeTags(tags, tokens, bounds));
}"""


def small_puzzle(seed):
    """Ur at 240 px: eight tokens, three of them with a chance and a cell to land on."""
    random = Random(seed)
    grid = product(range(3), range(8))
    cells = [{"x": 80 + 28 * x, "y": 35 + 28 * y, "radius": 12.6} for x, y in grid]
    tokens = random.sample(cells, 8)
    landings = random.sample([cell for cell in cells if cell not in tokens[:3]], 3)
    tags = [{"target": token, "width": 72, "height": 17} for token in tokens[:3]]
    return [*tags, *({"target": cell, "badge": True} for cell in landings)], tokens


def test_on_a_small_board_a_badge_marks_its_own_cell_and_no_tail_meets_a_tag(visit):
    scenes = [small_puzzle(seed) for seed in range(200)]
    placed = visit("about:blank").evaluate(PLACE, [SOURCE.read_text(), scenes])
    for (tags, tokens), places in zip(scenes, placed, strict=True):
        for tag, place in zip(tags[3:], places[3:], strict=True):
            mark = place["ring"] if tag["target"] in tokens else place
            assert dist(*((each["x"], each["y"]) for each in (mark, tag["target"]))) == 0
        boxes = [p | {"x": p["x"] - p["width"] / 2, "y": p["y"] - p["height"] / 2} for p in places]
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        for one, other in permutations(boxes, 2):
            assert not any(overlap(at | {"width": 0, "height": 0}, other) for at in one["path"])
