"""The gateway of a loopback Discord."""

from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support import loopback_payloads as payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    """Set `refusal` to an HTTP status, `hangs_up`, or `close_code` to make connections fail at each stage.

    Each of `guilds` belongs to a shard, whose connection gets its events.
    """

    def __init__(self):
        self.url = ""
        self.identifies = []
        self.resumes = []
        self.attempts = 0
        self.close_codes = []
        self.refusal = None
        self.hangs_up = False
        self.close_code = None
        self.guilds = [payloads.GUILD]
        self._sockets = {}
        self._silent = set()
        self._shards = 1
        self._sequence = 0

    async def dispatch(self, event, data, guild=payloads.GUILD):
        await self._send(self._sockets[self._shard_of(guild)], event, data)

    async def drop(self, code=4000, shard=None):
        for socket in self._of(shard):
            await socket.close(code=code)

    def go_silent(self, shard=None):
        """As when a network fails: the connection stays open, and nothing comes over it."""
        self._silent.update(self._of(shard))

    async def keep_alive(self):
        """For a test that moves the clock on, since discord.py sends its heartbeats in real time."""
        for socket in self._of(None):
            if not socket.closed and socket not in self._silent:
                await socket.send_json({"op": _ACK})

    async def serve(self, request):
        self.attempts += 1
        if self.refusal:
            return web.Response(status=self.refusal)
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        if self.hangs_up:
            await socket.close(code=4000)
            return socket
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT and socket not in self._silent:
                await self._answer(socket, **frame.json())
        self.close_codes.append(socket.close_code)
        return socket

    async def _answer(self, socket, op, d):
        if op == _HEARTBEAT:
            await socket.send_json({"op": _ACK})
        elif op in (_IDENTIFY, _RESUME) and self.close_code:
            await socket.close(code=self.close_code)
        elif op == _IDENTIFY:
            shard, self._shards = d.get("shard", [0, 1])
            self._sockets[shard] = socket
            guilds = [guild for guild in self.guilds if self._shard_of(guild) == shard]
            ready = payloads.ready(f"session-{len(self.identifies)}-{shard}", self.url, guilds)
            await self._send(socket, "READY", ready | {"shard": [shard, self._shards]})
            for guild in guilds:
                await self._send(socket, "GUILD_CREATE", payloads.guild(guild))
            self.identifies.append(d)
        elif op == _RESUME:
            self._sockets[int(d["session_id"].rpartition("-")[2])] = socket
            await self._send(socket, "RESUMED", {})
            self.resumes.append(d)

    async def _send(self, socket, event, data):
        self._sequence += 1
        if socket not in self._silent:
            # What is sent to a bot that has just died is lost.
            with suppress(ConnectionError):
                await socket.send_json({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    def _of(self, shard):
        return [socket for number, socket in self._sockets.items() if shard in (None, number)]

    def _shard_of(self, guild):
        return (guild >> 22) % self._shards
