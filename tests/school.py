"""A teacher and pupils without browsers, who use the class's real pages and forms."""

import csv
import html
import re
from urllib.parse import urlencode

from tests.light import Visitor


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.body.decode())).split())


async def submit(visitor, address, *, form_from=None, **fields):
    """Posts with the seal of the visitor's own form. Redirects are not followed."""
    if "seal" not in fields:
        form = (await visitor.get(form_from or address)).body.decode()
        fields["seal"] = re.search(r'name="seal" value="(\w+)"', form)[1]
    return await visitor.get(address, method="POST", body=urlencode(fields), follow_redirects=False)


async def take_a_seat(pupil, code, name, **more):
    """Fills in the form, and gives the query of the pupil's board."""
    answer = await submit(
        pupil, "join", form_from="join?code=" + code, code=code, name=name, **more
    )
    assert answer.code == 303, words(answer)
    return answer.headers["Location"].split("?")[1]


async def join(url, code, name, **more):
    pupil = Visitor(url, keep=True)
    return await pupil.arrive(await take_a_seat(pupil, code, name, **more))


def act(pupil):
    """Whatever the board offers now, if anything."""
    if picks := pupil.frame["picks"]:
        pupil.send("pick", token=picks[0]["token"])
    elif not pupil.widget("dw-roll")["disabled"]:
        pupil.click("dw-roll")


class Teacher(Visitor):
    async def start(self, **options):
        answer = await submit(self, "class", **{"speed": 1000} | options)
        assert answer.code == 303, words(answer)
        self.address = "class/" + answer.headers["Location"].split("class/")[1]
        self.code = re.search(r'class="code">(\w+)', (await self.get(self.address)).body.decode())[
            1
        ]
        return self

    async def admit(self, name, **more):
        return await join(self.url, self.code, name, **more)

    async def do(self, action, **more):
        return await submit(self, self.address, do=action, **more)

    async def key_of(self, name):
        page = html.unescape((await self.get(self.address)).body.decode())
        return re.search(rf'Name of {re.escape(name)}".*?"rename (\w+)', page, re.DOTALL)[1]

    async def button(self, name):
        """Gives what the button with this id would send, if it is on the page."""
        page = (await self.get(self.address)).body.decode()
        return (found := re.search(rf'id="{name}"[^>]*value="([^"]+)', page)) and found[1]

    async def waits_for(self):
        return re.findall(r'"Play turn for ([^"]+)', (await self.get(self.address)).body.decode())

    async def sees(self):
        return words(await self.get(self.address))

    async def sheet(self, name):
        text = (await self.get(f"{self.address}/{name}.csv")).body.decode("utf-8-sig")
        return list(csv.DictReader(text.splitlines()))
