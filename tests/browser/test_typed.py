from playwright.sync_api import expect


def test_a_tap_reads_the_fields_as_they_were_typed_and_loses_no_line(app, visit):
    # The last label is a mistake, so the host leaves the fields as they are.
    labels = "５．ねこ%0A\u200f٧- قطة%0A5.5 metres"  # noqa: RUF001
    page = visit(f"{app.url}/make?jumps=٥-١٦،२०：६&miss=\u200f٧:٢&labels={labels}")  # noqa: RUF001
    label = page.get_by_label("Label: a word")
    page.locator("[data-square='7']").click()
    expect(label).to_have_value("قطة")
    expect(page.get_by_label("Turns to miss")).to_have_value("2")
    page.get_by_role("button", name="Done").click()
    page.locator("[data-square='5']").click()
    expect(label).to_have_value("ねこ")
    page.get_by_role("button", name="Ladder to 16").click()
    label.fill("いぬ")
    expect(page.locator("[name=jumps]")).to_have_value("20:6")
    expect(page.locator("[name=labels]")).to_have_value("\u200f٧- قطة\n5.5 metres\n5: いぬ")  # noqa: RUF001
