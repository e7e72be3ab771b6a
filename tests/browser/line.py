"""A network line between a browser and a server on loopback, which can be slow, cut or dead."""

import asyncio
from contextlib import suppress
from threading import Thread
from time import monotonic


class Line:
    """A proxy on a thread of its own. Its `loop` can run light visitors too."""

    def __init__(self, server):
        self._port, self._writers, self._free_at = server.port, set(), 0
        self.loop = asyncio.new_event_loop()
        self._thread = Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self.run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        self.throttle()

    def throttle(self, megabits=10_000, round_trip=0.0, first_answer=0.0):
        """`first_answer` holds back all that a new websocket is sent, for so many seconds."""
        self._rate, self._delay, self._first_answer = (
            megabits * 125_000,
            round_trip / 2,
            first_answer,
        )
        self.received = self.sockets = 0

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def cut(self, silently=False):
        """Ends every open connection. Silently, neither end is told, and nothing gets through."""
        writers, self._writers = self._writers, set()
        for writer in () if silently else writers:
            self.loop.call_soon_threadsafe(writer.transport.abort)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        async def end():
            self._listener.close()
            tasks = asyncio.all_tasks() - {asyncio.current_task()}
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

        self.run(end())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    async def _connect(self, from_browser, to_browser):
        to_server = None
        try:
            with suppress(OSError, asyncio.CancelledError):
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
                self._writers |= {to_browser, to_server}
                await asyncio.gather(
                    self._carry(from_browser, to_server, down=False),
                    self._carry(from_server, to_browser, down=True),
                )
        finally:
            for writer in filter(None, (to_browser, to_server)):
                self._writers.discard(writer)
                writer.close()

    async def _carry(self, reader, writer, down):
        on_its_way, held_until = asyncio.Queue(), 0

        async def deliver():
            while True:
                due, data = await on_its_way.get()
                await asyncio.sleep(due - monotonic())
                if writer in self._writers and not writer.is_closing():
                    writer.write(data) if data else writer.close()
                if not data:
                    return

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            data = b""
            with suppress(OSError):
                data = await reader.read(16_000)
            sent = monotonic()
            if down:  # all connections share the one line
                self.received += len(data)
                sent = self._free_at = max(sent, self._free_at) + len(data) / self._rate
            if data.startswith(b"HTTP/1.1 101"):
                self.sockets += 1
                head, end, data = data.partition(b"\r\n\r\n")
                on_its_way.put_nowait((sent + self._delay, head + end))
                held_until = sent + self._first_answer
                if not data:
                    data = True
                    continue
            on_its_way.put_nowait((max(sent, held_until) + self._delay, data))
        await delivering
