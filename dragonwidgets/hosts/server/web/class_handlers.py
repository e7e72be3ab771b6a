"""A class's pages: its set-up, the teacher's page for the projector, and the pupils' way in."""

from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlsplit

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError, authenticated

from dragonwidgets.engine.errors import DragonError, IllegalActionError, OptionError, unknown
from dragonwidgets.hosts.server.classes import downloads
from dragonwidgets.hosts.server.classes.cards import cards
from dragonwidgets.hosts.server.classes.charts import charts
from dragonwidgets.hosts.server.classes.controls import Controls
from dragonwidgets.hosts.server.classes.plan import TIMERS, read_code, read_number
from dragonwidgets.hosts.server.classes.roster import MAX_NAME_LENGTH, Roster
from dragonwidgets.hosts.server.classes.school_class import SchoolClass
from dragonwidgets.hosts.server.web.class_form import class_fields, how_long, read_plan
from dragonwidgets.hosts.server.web.templates import TemplateHandler, check_seal, seal_of
from dragonwidgets.hosts.virtual.opening import address_of
from dragonwidgets.pages.home import MAX_QUERY_LENGTH
from dragonwidgets.pages.invitation import qr_code
from dragonwidgets.pages.links import Query, last
from dragonwidgets.pages.setup_form import explain
from dragonwidgets.report.sheets import csv_bytes
from dragonwidgets.table.seatings.plan import CODE_LENGTH
from dragonwidgets.words import _, reason
from dragonwidgets.work.jobs import Job

_SHEETS = {"rolls.csv": downloads.rolls, "results.csv": downloads.results}


class _FormHandler(TemplateHandler):
    """A page whose forms carry a seal that only their own visitor's pages have."""

    @allow_unauthenticated  # so as to ask for the token in a page of our own
    async def get(self, *parts: str) -> None:
        if self.admits():
            self.visitor = self.identify()
            try:
                await self.show(self.read_query(), *parts)
            except DragonError as error:
                await self.refuse(error)

    head = get

    @authenticated
    async def post(self, *parts: str) -> None:
        self.visitor, body = self.identify(remember=False), self.request.body
        try:
            if len(body) > MAX_QUERY_LENGTH:
                words = _("That form is over {most} characters long.", most=MAX_QUERY_LENGTH)
                raise OptionError(words)
            form = parse_qs(body.decode(errors="replace"), keep_blank_values=True)
            check_seal(last(form, "seal"), self.visitor)
            await self.act(form, *parts)
        except DragonError as error:
            await self.refuse(error)

    async def show(self, query: Query, *parts: str) -> None:
        raise NotImplementedError

    async def act(self, form: Query, *parts: str) -> None:
        raise NotImplementedError

    def check_xsrf_cookie(self) -> None:
        """The seal does that."""

    async def refuse(self, error: DragonError) -> None:
        self.set_status(403 if isinstance(error, IllegalActionError) else 400)
        await self.page("base.html", message=reason(error))

    async def form_page(self, template: str, /, **values: Any) -> None:
        await self.page(template, seal=seal_of(self.visitor), **values)


class NewClassHandler(_FormHandler):
    async def show(self, query: Query, *parts: str) -> None:
        await self._form(query)

    async def act(self, form: Query, *parts: str) -> None:
        try:
            plan = await read_plan(form, self.find_out)
            self.site.visits.spend_a_match(self.owner, self.address)
            group = await self.site.classes.create(self.visitor, plan)
        except DragonError as error:
            self.set_status(400)
            await self._form(form, error)
        else:
            self.redirect(f"{self.base_url}class/{group.id}", status=303)

    async def _form(self, query: Query, error: DragonError | None = None) -> None:
        try:
            length = await how_long(query, self.find_out)
        except DragonError as trouble:
            length = explain(trouble, query).words
        mistake = error and explain(error, query)
        fields = await class_fields(query, self.find_out)
        await self.form_page("class-setup.html", length=length, mistake=mistake, **fields)


class TeacherHandler(_FormHandler):
    async def show(self, query: Query, *parts: str) -> None:
        group = await self._own_class(parts[0])
        if not (file := parts[1]):
            await self._projector(group)
            return
        if file not in _SHEETS:
            raise HTTPError(404)
        sheet = await self.site.host.do_long(partial(_SHEETS[file], group), self.owner)
        data = await self.find_out(Job(partial(csv_bytes, *sheet)))
        self.set_header("Content-Type", "text/csv; charset=utf-8")
        self.set_header("Content-Disposition", f"attachment; filename={file}")
        self.finish(data)

    async def act(self, form: Query, *parts: str) -> None:
        group = await self._own_class(parts[0])
        verb, what = last(form, "do").partition(" ")[::2]
        key, more = what.partition(" ")[::2]
        controls, roster = Controls(group), Roster(group)
        actions = {
            "pause": lambda: controls.pause(paused=True),
            "resume": lambda: controls.pause(paused=False),
            "timer": lambda: controls.set_timer(read_number(last(form, "seconds"))),
            "play": lambda: controls.play_turn(key, read_number(more)),
            "fill": controls.fill,
            "round": lambda: controls.start_round(read_number(what)),
            "show": lambda: controls.show_curve(what, shown=True),
            "hide": lambda: controls.show_curve(what, shown=False),
            "reveal": controls.reveal,
            "rename": lambda: roster.rename(what, last(form, "name")),
            "remove": lambda: roster.remove(what),
            "same": lambda: roster.give_back(key, more),
            "give": lambda: roster.give_back(last(form, "was"), last(form, "now")),
            "on": lambda: controls.switch(what, on=True),
            "off": lambda: controls.switch(what, on=False),
            "apart": lambda: roster.tell_apart(key, more),
            "delete": group.delete,
        }
        if verb not in actions:
            raise unknown("action", verb, actions)
        await actions[verb]()
        self.redirect(self.base_url + ("" if group.deleted else f"class/{group.id}"), status=303)

    async def _own_class(self, key: str) -> SchoolClass:
        group = await self.site.classes.by_id(key)
        if self.visitor != group.teacher:
            raise IllegalActionError(
                _("This page is the teacher's. Join with the code on the screen.")
            )
        group.note_teacher()
        return group

    async def _projector(self, group: SchoolClass) -> None:
        shared = self.site.shared_origin(self.origin)
        page = f"{shared or self.origin}{self.base_url}join"
        parts = urlsplit(page)
        link = self.site.link(page, f"code={group.code}")
        qr = await self.work(Job(partial(qr_code, link), key=("QR code", link)))
        await self.form_page(
            "class.html",
            group=group,
            cards=partial(cards, group),
            charts=partial(charts, group),
            timers=TIMERS,
            qr=qr,
            to_type=page if parts.scheme == "https" else parts.netloc + parts.path,
            local=not shared,
            needs_token=bool(self.site.token),
            longest=MAX_NAME_LENGTH,
        )


class JoinHandler(_FormHandler):
    async def show(self, query: Query, *parts: str) -> None:
        if not (typed := last(query, "code")):
            await self._form(None, "")
        elif group := await self._find(typed):
            if pupil := group.pupil(self.visitor):
                self.redirect(self.base_url + address_of(pupil.table.kept))
            else:
                await self._form(group, typed)

    async def act(self, form: Query, *parts: str) -> None:
        if group := await self._find(typed := last(form, "code")):
            name = last(form, "name")
            try:
                pupil = await Roster(group).join(self.visitor, name, alone="alone" in form)
            except DragonError as error:
                self.set_status(400)
                await self._form(group, typed, reason(error), name)
            else:
                self.redirect(self.base_url + address_of(pupil.table.kept), status=303)

    async def _find(self, typed: str) -> SchoolClass | None:
        """Finds a class. Only wrong codes use up guesses, since a school shares one address."""
        guesses = self.site.visits.guesses[self.address]
        if not guesses.has_some:
            raise IllegalActionError(
                _("Too many wrong codes came from here. Try again in a minute.")
            )
        if (group := await self.site.classes.by_code(read_code(typed))) is None:
            guesses.spend()
            self.set_status(404)
            words = _("No class has that code. It is {number} letters: look again.")
            await self._form(None, typed, words.filled(number=CODE_LENGTH))
        return group

    async def _form(
        self, group: SchoolClass | None, code: str, mistake: str = "", name: str = ""
    ) -> None:
        values = {"code": code[:40], "mistake": mistake, "name": name[:100]}
        await self.form_page("join.html", group=group, longest=MAX_NAME_LENGTH, **values)
