import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.views import BoardView
from tests.light import Visitor
from tests.school import join, take_a_seat

BOXES = "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"


def run(work):
    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's loop
        thread.submit(asyncio.run, work).result()


def light_pupils(url, code, count):
    async def come_and_go():
        pupils = await asyncio.gather(*(join(url, code, f"Pupil {n}") for n in range(count)))
        await asyncio.gather(*(pupil.leave() for pupil in pupils))

    run(come_and_go())


def class_of_absentees(app, visit, names, options):
    """Its pupils have seats and no pages, so every table waits."""

    async def sit_down():
        await asyncio.gather(*(take_a_seat(Visitor(f"{app.url}/"), code, name) for name in names))

    teacher = visit(f"{app.url}/class?{options}", (1280, 720))
    teacher.on("dialog", lambda question: question.accept())
    teacher.get_by_label("The die").select_option("loaded")
    teacher.get_by_role("button", name="Start the class").click()
    code = teacher.locator(".code").inner_text()
    run(sit_down())
    expect(teacher.locator("#heading")).to_contain_text(f"{len(names)} pupils")
    return teacher


@pytest.mark.parametrize(("size", "tables"), [(1, 40), (3, 14)])
def test_forty_pupils_fit_a_projector_and_nothing_moves_as_they_wait(app, visit, size, tables):
    names = [f"{'W' * 21} {letter}{digit}" for letter in "ABCD" for digit in range(10)]
    teacher = class_of_absentees(app, visit, names, f"size={size}")
    parts, plays = "section, #tables > li, #pause", teacher.get_by_role("button", name="Play turn")
    for width, height in [(1280, 720), (1366, 650)]:
        teacher.set_viewport_size({"width": width, "height": height})
        expect(plays).to_have_count(tables)
        for button in [*plays.all()[-2:], teacher.get_by_role("button", name="Reveal")]:
            expect(button).to_be_in_viewport(ratio=0.99)
        waiting = teacher.locator(parts).evaluate_all(BOXES)
        assert all(box["bottom"] <= height and box["right"] <= width for box in waiting)
        teacher.get_by_role("button", name="Pause").click()
        expect(plays).to_have_count(0)
        assert teacher.locator(parts).evaluate_all(BOXES) == waiting
        teacher.get_by_role("button", name="Resume").click()


def test_a_second_quick_press_does_not_undo_the_first(app, visit):
    teacher = class_of_absentees(app, visit, ["Ana", "Bo"], "size=2")
    teacher.clock.install()
    teacher.clock.pause_at(teacher.evaluate("Date.now() / 1000") + 60)
    for button, label in [("#pause", "Resume"), ("#faces-switch", "Hide")]:
        teacher.locator(button).press("Enter")
        expect(teacher.locator(button)).to_have_text(label)
        teacher.keyboard.press("Enter")
    teacher.locator("#waits-switch").click()  # which is answered after all of those
    expect(teacher.locator("#waits-switch")).to_have_text("Hide")
    expect(teacher.locator("#pause, #faces-switch")).to_have_text(["Resume", "Hide"])
    teacher.clock.resume()
    teacher.locator("#pause").click()
    expect(teacher.locator("#pause")).to_have_text("Pause")


def test_a_teacher_a_pupil_on_a_phone_and_eight_light_ones(app, visit):
    teacher = visit(app.url, (1280, 720))
    teacher.on("dialog", lambda question: question.accept())
    teacher.get_by_role("link", name="Start a class").click()
    expect(teacher.locator("#length")).to_contain_text("about 42 rolls")
    teacher.get_by_label("Table").select_option("2")
    expect(teacher.locator("#length")).not_to_contain_text("about 42 rolls")
    teacher.get_by_label("The die").select_option("loaded")
    teacher.get_by_role("button", name="Start the class").click()
    code = teacher.locator(".code").inner_text()

    phone = visit(f"{app.url}/join", (390, 760), touch=True)
    phone.get_by_label("The code").fill(code.lower())
    phone.get_by_role("button", name="Next").tap()
    phone.get_by_label("Your first name").fill("<b>Zoë")
    phone.get_by_role("button", name="Join a table").tap()
    board = BoardView(phone).settled()
    light_pupils(f"{app.url}/", code, 8)
    teacher.get_by_role("button", name="Fill with bots").click()
    expect(teacher.locator("#tables > li")).to_have_count(5)
    expect(teacher.locator("#tables .bot")).to_have_count(1)
    board.press("Roll Dice", touch=True)
    expect(teacher.locator("#faces-title")).to_contain_text("1 roll")
    teacher.get_by_role("button", name="Show expected").first.click()
    expect(teacher.locator("#faces-bars i")).to_have_count(6)
    assert teacher.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert [fault["id"] for fault in Axe().run(teacher).response["violations"]] == []

    teacher.get_by_role("button", name="Play turn for Pupil").last.click()
    expect(teacher.locator("#faces-title")).not_to_contain_text(" 1 roll")
    with teacher.expect_response(lambda answer: answer.request.method == "POST"):
        teacher.get_by_label("Turn timer").select_option("60")
    teacher.reload()
    expect(teacher.get_by_label("Turn timer")).to_have_value("60")

    teacher.get_by_role("button", name="Extras").click()
    teacher.get_by_role("switch", name="Odds").click()
    expect(teacher.get_by_role("switch", name="Odds")).to_be_checked()
    expect(phone.locator(".dw-odds")).to_be_attached()
    teacher.keyboard.press("Escape")

    teacher.get_by_role("button", name="Pause").click()
    expect(phone.get_by_text("Look at your teacher.")).to_be_visible()
    teacher.get_by_role("button", name="Reveal").click()
    expect(teacher.locator("#mystery")).to_contain_text("It was loaded!")
    teacher.get_by_role("button", name="Pupils and files").click()
    teacher.get_by_label("Name of <b>Zoë").fill("Zoë")
    teacher.keyboard.press("Enter")
    expect(phone.locator(".dw-place")).to_have_text("Zoë · Table 1 · Round 1 · 60 s a turn")
    teacher.get_by_role("button", name="Delete the class").click()
    expect(teacher.get_by_role("link", name="Start a class")).to_be_visible()
    expect(phone.locator("#dw-refusal")).to_contain_text("deleted this class")
    phone.get_by_role("link", name="Join a class").tap()
    expect(phone.get_by_label("The code")).to_be_visible()


def test_the_form_keeps_its_mystery_for_another_game_and_back_does_not_tell_it(app, visit):
    teacher = visit(f"{app.url}/class")
    die, face = teacher.get_by_label("The die"), teacher.get_by_label("weighs double")
    die.select_option("loaded")
    face.select_option("3")
    teacher.get_by_label("Table").select_option("3")
    teacher.get_by_role("radio", name="Game of Ur").check()
    expect(face.locator("[value='6']")).to_have_count(0)
    assert (die.input_value(), face.input_value()) == ("loaded", "3")
    teacher.get_by_role("radio", name="Ludo Dash").check()
    expect(teacher.get_by_label("Table")).to_have_value("3")
    teacher.get_by_role("button", name="Start the class").click()
    expect(teacher.locator("#mystery")).to_be_visible()
    teacher.go_back()
    assert (die.input_value(), face.input_value()) == ("fair", "")
    press = "document.forms[0].dispatchEvent(new Event('submit', { cancelable: true }))"
    assert [teacher.evaluate(press) for _ in range(2)] == [True, False]  # one class, not two
