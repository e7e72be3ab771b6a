"""A class of 42 on one server, on loopback: `python -m benchmarks.school_class` (two minutes).

Forty pupils are light clients, and two are Chromium at a phone's size. The teacher's page is open
in a third. All of them share the machine with the server. Name a folder to get screenshots there.
"""

import asyncio
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.async_api import Browser, Page, async_playwright
from tornado.httpclient import AsyncHTTPClient

from tests.browser.servers import Server
from tests.browser.views import BROWSER_FLAGS, find_chromium
from tests.light import Visitor
from tests.school import Teacher

LIGHT = 40
PAUSE_SECONDS = 0.3  # before each roll
NAMES = "Ana Bo Cy Dara Eli Femi Gus Hana Ivo Jo Kai Lena Mo Noor Oli Pia Quinn Rafa Sam Tariq"
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


async def light_pupil(pupil: Visitor, delays: list[float]) -> None:
    def over() -> bool:
        return "next round" in pupil.text("dw-place")

    while True:
        await pupil.until(lambda: over() or not pupil.widget("dw-roll")["disabled"])
        if over():
            return
        await asyncio.sleep(PAUSE_SECONDS)
        before, start = pupil.text(), perf_counter()
        pupil.click("dw-roll")
        await pupil.until(lambda before=before: pupil.text() != before)
        delays.append(perf_counter() - start)


async def join_by_phone(browser: Browser, url: str, code: str, name: str) -> Page:
    page = await browser.new_page(reduced_motion="reduce", **PHONE)
    page.set_default_timeout(180_000)
    await page.goto(f"{url}join?code={code}")
    await page.get_by_label("Your first name").fill(name)
    await page.get_by_role("button", name="Join a table").tap()
    await page.locator(".dw-canvas").wait_for()
    return page


async def real_pupil(page: Page) -> None:
    roll, over = page.locator(".dw-roll:enabled"), page.get_by_text("next round")
    while True:
        await roll.or_(over).wait_for()
        if await over.count():
            return
        await roll.tap()
        await asyncio.sleep(PAUSE_SECONDS)


async def lesson(server: Server, browser: Browser, pictures: Path | None) -> None:
    url = f"{server.url}/"
    teacher = await Teacher(url).start(game="ludo-dash", die="loaded", face=6, speed=4)
    projector = await browser.new_page(viewport={"width": 1600, "height": 900})
    cookies = (cookie.split("=", 1) for cookie in teacher.cookie.split("; "))
    await projector.context.add_cookies([{"name": n, "value": v, "url": url} for n, v in cookies])
    await projector.goto(url + teacher.address)
    phones = [await join_by_phone(browser, url, teacher.code, name) for name in ("Uma", "Vik")]
    start = perf_counter()
    pupils = await asyncio.gather(*map(teacher.admit, (NAMES.split() * LIGHT)[:LIGHT]))
    print(f"{LIGHT} joined at once, and had their boards after {perf_counter() - start:.1f} s")
    await projector.get_by_role("button", name="Fill with bots").click()
    delays: list[float] = []
    await asyncio.gather(*(light_pupil(p, delays) for p in pupils), *map(real_pupil, phones))
    usual, slow = 1000 * median(delays), 1000 * quantiles(delays, n=20)[18]
    print(f"{len(delays)} light clicks were answered in a median {usual:.0f} ms, 95% in {slow:.0f}")
    rolls, results = await teacher.sheet("rolls"), await teacher.sheet("results")
    await projector.get_by_text(f"{len(rolls):,} rolls").wait_for()
    played = sum(int(row["rolls"]) for row in results if row["won"] == "1")
    print(f"Rolls in the games: {played}. On the teacher's page and in rolls.csv: {len(rolls)}")
    start = perf_counter()
    await teacher.get(teacher.address)
    print(f"The teacher's page takes {1000 * (perf_counter() - start):.0f} ms, once a second")
    if pictures:
        await projector.screenshot(path=pictures / "guess.png")
        await phones[0].screenshot(path=pictures / "phone.png")
        for action in ("show faces", "show waits", "show lengths", "show wins", "reveal"):
            await teacher.do(action)
        await projector.get_by_text("It was loaded!").wait_for()
        await projector.screenshot(path=pictures / "revealed.png")
    await asyncio.gather(*(pupil.leave() for pupil in pupils))
    server.kill()
    await asyncio.to_thread(server.start)
    print(f"After the server was killed and started again: {len(await teacher.sheet('rolls'))}")


async def main() -> None:
    AsyncHTTPClient.configure(None, max_clients=LIGHT)
    # Here, and not in a temporary folder that may be in memory: a move waits for the disk.
    with (
        TemporaryDirectory(dir=".", prefix=".benchmark-") as name,
        Server(folder := Path(name).resolve(), "dragonwidgets", "--data", folder) as server,
    ):
        async with async_playwright() as playwright:
            path = find_chromium(playwright)
            browser = await playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
            await lesson(server, browser, Path(sys.argv[1]) if sys.argv[1:] else None)


if __name__ == "__main__":
    asyncio.run(main())
