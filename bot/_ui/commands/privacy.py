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
_LARGEST_FILE = 8_000_000


@topic.command
async def privacy(visit: Visit) -> Reply:
    words = visit.words
    lines = [words.style.bold(words("privacy.title")), words("privacy.stored"), words("privacy.shared")]
    buttons = [button(words, "export_data", ANYWHERE), button(words, "ask_delete", ANYWHERE)]
    return Notice([*lines, words.style.small(words("privacy.report"))], [buttons])


@topic.button("export_data")
async def _export(visit: Visit) -> Reply:
    await visit.think(False)
    stored = await visit.casino.privacy.export(visit.caller)
    first, *more = await asyncio.to_thread(_files, visit.caller.user, stored)
    rest = None
    for file in reversed(more):
        rest = Notice([visit.words.style.code(file.name)], files=[file], then=rest)
    return Notice([visit.words("privacy.exported")], files=[first], then=rest)


@topic.button("ask_delete")
async def _ask(visit: Visit) -> Reply:
    words = visit.words
    buttons = [
        button(words, "delete_data", ANYWHERE, tone="danger"),
        button(words, "cancel", ANYWHERE),
    ]
    lines = [words.style.bold(words("privacy.are_you_sure")), words("privacy.goes"), words("privacy.stays")]
    return Notice(lines, [buttons], in_place=True)


@topic.button("delete_data")
async def _delete(visit: Visit) -> Reply:
    await visit.think(False)
    await visit.casino.privacy.delete(visit.caller)
    return Notice([visit.words.style.bold(visit.words("privacy.deleted")), visit.words("privacy.stays")])


def _files(user: int, stored: dict[str, list[dict[str, object]]]) -> list[File]:
    """A history too long for one message comes in parts, each with its share of every list."""
    files = [_file("holecard-data", {"user": str(user), **stored})]
    while (largest := max(len(file.data) for file in files)) > _LARGEST_FILE:
        parts, files = len(files) * largest // _LARGEST_FILE + 1, []
        for part in range(parts):
            share = {
                name: rows[len(rows) * part // parts : len(rows) * (part + 1) // parts]
                for name, rows in stored.items()
            }
            files.append(_file(f"holecard-data-{part + 1}-of-{parts}", {"user": str(user), **share}))
    return files


def _file(name: str, data: object) -> File:
    file = File(f"{name}.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
    if len(file.data) <= _LARGEST_FILE:
        return file
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.data)
    return File(f"{name}.zip", packed.getvalue())
