import asyncio
from concurrent.futures import ThreadPoolExecutor

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.views import BoardView
from tests.school import join


def light_pupils(url, code, count):
    async def come_and_go():
        pupils = await asyncio.gather(*(join(url, code, f"Pupil {n}") for n in range(count)))
        await asyncio.gather(*(pupil.leave() for pupil in pupils))

    with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's loop
        thread.submit(asyncio.run, come_and_go()).result()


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

    teacher.get_by_role("button", name="Waiting for Pupil").last.click()
    expect(teacher.locator("#faces-title")).not_to_contain_text(" 1 roll")
    with teacher.expect_response(lambda answer: answer.request.method == "POST"):
        teacher.get_by_label("Turn timer").select_option("60")
    teacher.reload()
    expect(teacher.get_by_label("Turn timer")).to_have_value("60")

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
