"""What is stored about a user, a copy of it, and its deletion."""

import asyncio
import io
import json
import zipfile

from bot._ui.controls import ANYWHERE, button
from bot._ui.replies import File, Notice, Reply, Visit
from bot._ui.topic import Topic

topic = Topic()

# Discord takes 10 MB from anyone.
_ZIP_ABOVE = 8_000_000


@topic.command
async def privacy(visit: Visit) -> Reply:
    words = visit.words
    lines = [words.style.bold(words("privacy.title")), words("privacy.stored"), words("privacy.shared")]
    buttons = [button(words, "export_data", ANYWHERE), button(words, "ask_delete", ANYWHERE)]
    return Notice([*lines, words.style.small(words("privacy.report"))], [buttons])


@topic.button("export_data")
async def _export(visit: Visit) -> Reply:
    await visit.think(False)
    data = {"user": str(visit.caller.user), **await visit.casino.privacy.export(visit.caller)}
    return Notice([visit.words("privacy.exported")], files=[await asyncio.to_thread(_file, data)])


@topic.button("ask_delete")
async def _ask(visit: Visit) -> Reply:
    words = visit.words
    buttons = [
        button(words, "delete_data", ANYWHERE)._replace(tone="danger"),
        button(words, "cancel", ANYWHERE),
    ]
    lines = [words.style.bold(words("privacy.are_you_sure")), words("privacy.goes"), words("privacy.stays")]
    return Notice(lines, [buttons], in_place=True)


@topic.button("delete_data")
async def _delete(visit: Visit) -> Reply:
    await visit.think(False)
    await visit.casino.privacy.delete(visit.caller)
    return Notice([visit.words.style.bold(visit.words("privacy.deleted")), visit.words("privacy.stays")])


def _file(data: object) -> File:
    file = File("holecard-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
    if len(file.data) <= _ZIP_ABOVE:
        return file
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return File("holecard-data.zip", packed.getvalue())
