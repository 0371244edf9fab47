"""Bare `holecard` with no token, on a pseudo-terminal."""

import asyncio
import os
import signal
from contextlib import asynccontextmanager, suppress

from tests.support.loopback import TOKEN, Loopback, until
from tests.support.loopback_process import COMMAND, environment


class Keyboard:
    def __init__(self, terminal):
        self._terminal = terminal
        self._shown = b""

    @property
    def screen(self):
        with suppress(OSError):
            while data := os.read(self._terminal, 4096):
                self._shown += data
        return self._shown.decode(errors="replace")

    async def answer(self, prompt, typed):
        await until(lambda: prompt in self.screen)
        os.write(self._terminal, typed.encode())


@asynccontextmanager
async def bare_holecard(folder, **settings):
    ours, its = os.openpty()
    os.set_blocking(ours, False)
    # A session of its own keeps the token prompt off the terminal that runs the tests.
    child = await asyncio.create_subprocess_exec(
        *COMMAND,
        cwd=folder,
        env=environment(folder, TERM="xterm", **settings),
        stdin=its,
        stdout=its,
        stderr=its,
        start_new_session=True,
    )
    try:
        yield child, Keyboard(ours)
    finally:
        if child.returncode is None:
            child.kill()
        await child.wait()
        os.close(its)
        os.close(ours)


async def test_enter_plays_here_and_ctrl_c_leaves_quietly(tmp_path):
    async with bare_holecard(tmp_path) as (child, keyboard):
        await keyboard.answer("Token (hidden): ", "\n")
        await keyboard.answer("> ", "/bet 10\n")
        await until(lambda: "Round 1" in keyboard.screen and keyboard.screen.endswith("> "))
        child.send_signal(signal.SIGINT)
        assert await asyncio.wait_for(child.wait(), 60) == 130
        assert "are saved" in keyboard.screen
        assert "Traceback" not in keyboard.screen


async def test_a_pasted_token_runs_the_bot_and_is_not_shown(tmp_path):
    async with Loopback() as loopback:
        urls = {"DISCORD_API_URL": loopback.api_url, "DISCORD_GATEWAY_URL": loopback.gateway.url}
        async with bare_holecard(tmp_path, **urls) as (_, keyboard):
            await keyboard.answer("Token (hidden): ", f"{TOKEN}\n")
            await until(lambda: "permissions=" in keyboard.screen)
            assert any("oauth2" in line and "permissions=" in line for line in keyboard.screen.splitlines())
            assert TOKEN not in keyboard.screen
