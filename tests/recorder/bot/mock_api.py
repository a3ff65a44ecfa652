"""A mock of Discord's API and gateway on loopback: enough for a bot to log in and get ready."""

import asyncio
import json
from threading import Event, Thread

from aiohttp import web

TOKEN = "an.invented-token"
_JSON = "application/json"
_USER = {"id": "42", "username": "crewlog", "discriminator": "0", "avatar": None}
_APPLICATION = {
    **{"id": "42", "name": "Our Table", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": False, "bot_require_code_grant": False, "owner": _USER, "flags": 0},
}
_READY = {"user": _USER, "guilds": [], "session_id": "1", "application": {"id": "42", "flags": 0}}


class MockApi:
    def __init__(self):
        self.commands, self.intents, self.closing_code, self.is_ready = [], None, None, Event()
        self._loop = asyncio.new_event_loop()
        app = web.Application()
        app.add_routes([web.get("/", self._gateway), web.route("*", "/{path:.+}", self._answer)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(web.TCPSite(self._runner, "127.0.0.1", 0).start())
        self.address = "{}:{}".format(*self._runner.addresses[0])
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def close(self):
        if self._thread.is_alive():
            asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _answer(self, request):
        status, body = 200, _APPLICATION if "applications" in request.path else _USER
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            status, body = 401, {"message": "401: Unauthorized"}
        elif request.method == "PUT":
            self.commands, body = [one["name"] for one in await request.json()], []
        # The library wants this type with no charset after it.
        return web.Response(status=status, body=json.dumps(body).encode(), content_type=_JSON)

    async def _gateway(self, request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            if (said := message.json())["op"] == 2:
                self.intents = said["d"]["intents"]
                ready = _READY | {"resume_gateway_url": f"ws://{self.address}"}
                await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                self.is_ready.set()
                if self.closing_code:
                    await socket.close(code=self.closing_code)
        return socket
