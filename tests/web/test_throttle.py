import asyncio
from concurrent.futures import ThreadPoolExecutor

from starlette.responses import Response

from fontwright.web.throttle import Throttle


class Server:
    def __init__(self):
        self.now, self.may_answer = 0.0, asyncio.Event()
        self.may_answer.set()
        self.throttle = Throttle(self.app, lambda: self.now)

    async def app(self, scope, receive, send):
        await self.may_answer.wait()
        await Response()(scope, receive, send)

    async def get(self, path):
        sent = asyncio.Queue()
        await self.throttle({"type": "http", "path": path, "headers": []}, None, sent.put)
        return sent.get_nowait()["status"]

    async def admitted(self, path, count):
        return [await self.get(path) for _ in range(count)].count(200)


async def exhaust(server):
    counts = [await server.admitted(path, 200) for path in ("/r/a/status", "/r/b/status", "/r/a/report")]
    server.now += 2
    return [*counts, await server.admitted("/r/a/font", 200), await server.admitted("/r/a/text", 200)]


async def crowd(server):
    server.may_answer.clear()
    requests = [asyncio.create_task(server.get(path)) for path in ["/r/a/font"] * 7 + ["/r/a/report"] * 2]
    await asyncio.sleep(0)
    server.may_answer.set()
    return [*await asyncio.gather(*requests), await server.get("/r/a/font")]


def run(scenario):
    """On a thread of its own, because Playwright keeps an event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, scenario(Server())).result()


def test_a_link_has_its_burst_and_then_its_rate_whatever_other_links_do():
    assert run(exhaust) == [120, 120, 4, 10, 0]


def test_a_link_has_only_so_many_requests_under_way():
    assert run(crowd) == [200] * 6 + [429] + [200, 429] + [200]
