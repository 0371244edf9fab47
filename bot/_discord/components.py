"""Buttons, lists and forms as discord.py's components, and what comes back from them."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot._ui.replies import Button, Form, Rows
from bot._ui.saved_rules.dials import Dial


def view_of(rows: Rows) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(rows):
        for control in controls:
            if isinstance(control, Button):
                style = discord.ButtonStyle[control.tone]
                view.add_item(
                    discord.ui.Button(label=control.label, custom_id=control.id, style=style, row=row)
                )
            else:
                chosen = control.label if isinstance(control, Dial) else None
                options = [
                    discord.SelectOption(label=label, value=value, default=label == chosen)
                    for label, value in control.choices
                ]
                view.add_item(
                    discord.ui.Select(
                        placeholder=control.label, custom_id=control.id, options=options, row=row
                    )
                )
    # discord.py keeps no stopped view. Presses are routed by id, so none expires or dies with the process.
    view.stop()
    return view


def modal_of(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.id)
    for field in form.fields:
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=field.name,
            placeholder=field.hint or None,
            default=field.filled or None,
            max_length=field.longest,
            required=field.required,
        )
        modal.add_item(discord.ui.Label(text=field.label, component=box))
    modal.stop()
    return modal


def typed_in(data: Mapping[str, Any]) -> dict[str, str]:
    """A form's fields by name, or what was picked from a list."""
    if data.get("values"):
        return {"picked": data["values"][0]}
    return {box["custom_id"]: box["value"] for box in _boxes(data)}


def _boxes(component: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    if "value" in component:
        yield component
    for child in component.get("components", [component["component"]] if "component" in component else []):
        yield from _boxes(child)
