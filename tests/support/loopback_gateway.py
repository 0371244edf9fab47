"""The gateway of a loopback Discord."""

from aiohttp import WSMsgType, web

from tests.support import loopback_payloads as payloads

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    """Set `refusal` to an HTTP status, `hangs_up`, or `close_code` to make connections fail at each stage."""

    def __init__(self):
        self.url = ""
        self.identifies = []
        self.resumes = []
        self.attempts = 0
        self.close_codes = []
        self.refusal = None
        self.hangs_up = False
        self.close_code = None
        self._socket = None
        self._sequence = 0

    async def dispatch(self, event, data):
        self._sequence += 1
        await self._socket.send_json({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def drop(self, code=4000):
        if self._socket is not None:
            await self._socket.close(code=code)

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
            if frame.type is WSMsgType.TEXT:
                await self._answer(socket, **frame.json())
        self.close_codes.append(socket.close_code)
        return socket

    async def _answer(self, socket, op, d):
        if op == _HEARTBEAT:
            await socket.send_json({"op": _ACK})
        elif op in (_IDENTIFY, _RESUME) and self.close_code:
            await socket.close(code=self.close_code)
        elif op == _IDENTIFY:
            self._socket = socket
            await self.dispatch("READY", payloads.ready(f"session-{len(self.identifies)}", self.url))
            await self.dispatch("GUILD_CREATE", payloads.guild())
            self.identifies.append(d)
        elif op == _RESUME:
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.resumes.append(d)
