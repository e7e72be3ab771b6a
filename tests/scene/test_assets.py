import pytest
import tinycss2

from dragonwidgets.scene.assets import BundleError, bundle

HELPER = "export const x = 1;\nexport async function f() {}\nconst hidden = 2;\n"


def join(folder, entry, helper=HELPER):
    (folder / "helper.js").write_text(helper)
    (folder / "entry.js").write_text(entry)
    return bundle(folder / "entry.js")


def test_modules_are_joined_once_each_and_in_order(tmp_path):
    entry = 'import {\n  f,\n} from "./helper.js";\nimport { x } from "./helper.js";\n'
    assert join(tmp_path, entry + "export default { x };\n") == (
        "const x = 1;\nasync function f() {}\nconst hidden = 2;\n\nexport default { x };\n"
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('import { x as y } from "./helper.js";\n', "imports 'x as y'"),
        ('import { hidden } from "./helper.js";\n', "does not export"),
        ('import * as all from "./helper.js";\n', r"import \* as all"),
        ('import x from "./helper.js";\n', "import x from"),
        ('import "./helper.js";\n', "cannot be joined"),
        ('import { Scene } from "three";\n', "cannot be joined"),
        ('const late = import("./helper.js");\n', "cannot be joined"),
        ("const y = 1;\nexport { y };\n", r"export \{ y \}"),
        ("const { a, b } = window;\n", r"const \{ a, b \}"),
        ('import { x } from "./helper.js";\nfunction hidden() {}\n', "both define hidden"),
    ],
)
def test_what_joining_would_break_is_refused(tmp_path, entry, message):
    with pytest.raises(BundleError, match=message):
        join(tmp_path, entry)


@pytest.mark.parametrize(
    ("helper", "message"),
    [('import { y } from "./entry.js";\n', "circle"), ("export default 1;\n", "export default")],
)
def test_so_is_a_circle_or_a_second_default_export(tmp_path, helper, message):
    with pytest.raises(BundleError, match=message):
        join(tmp_path, 'import { x } from "./helper.js";\n', helper + HELPER)


def test_no_nested_rule_starts_with_a_type_selector_which_safari_16_would_drop(request):
    def nested(block):
        for rule in tinycss2.parse_blocks_contents(block, True, True):
            if rule.type == "qualified-rule":
                yield tinycss2.serialize(rule.prelude).strip()
            if getattr(rule, "content", None):
                yield from nested(rule.content)

    def in_sheet(rules):
        for rule in rules:
            if rule.type == "qualified-rule":
                yield from nested(rule.content)
            elif rule.type == "at-rule" and rule.content and rule.at_keyword != "keyframes":
                yield from in_sheet(tinycss2.parse_rule_list(rule.content))

    sheets = (request.config.rootpath / "dragonwidgets").rglob("*.css")
    selectors = [s for f in sheets for s in in_sheet(tinycss2.parse_stylesheet(f.read_text()))]
    assert len(selectors) > 100
    assert [selector for selector in selectors if selector[0].isalpha()] == []
