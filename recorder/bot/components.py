"""Messages and forms as discord.py's objects, and what comes back from them."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, Protocol, Self, cast

import discord
from discord import ui

from recorder.app.channel import limits
from recorder.app.channel.forms import Form, FormField
from recorder.app.channel.messages import Button, Message

_ID = r"(?P<does>tap|form|menu):(?P<seat>[^:]*):(?P<key>.*)"


class _Presses(Protocol):
    async def press(self, interaction: discord.Interaction, button: Button) -> None: ...


class LastingButton(ui.DynamicItem[ui.Button[ui.View]], template=_ID):
    """Its id says all there is to know of it, so it works after a restart."""

    def __init__(self, button: Button) -> None:
        is_a_players = button.seat not in ("", "gm")
        style = discord.ButtonStyle.primary if is_a_players else discord.ButtonStyle.secondary
        custom_id = f"{button.does}:{button.seat}:{button.key}"
        super().__init__(ui.Button(label=button.label, style=style, custom_id=custom_id))
        self._button = button

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        return cls(button_of(match[0]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await cast(_Presses, interaction.client).press(interaction, self._button)


def button_of(custom_id: str) -> Button:
    """The button that has this id, or that opened the form which has it."""
    does, seat, key = custom_id.split(":", 2)
    return Button("", cast(Any, does), seat, key)


def view_of(buttons: Sequence[Button]) -> ui.View:
    view = ui.View(timeout=None)
    for button in buttons:
        view.add_item(LastingButton(button))
    view.stop()  # Otherwise the library would keep every view that is sent.
    return view


def embeds_of(message: Message) -> list[discord.Embed]:
    embed = discord.Embed()
    for field in message.fields:
        embed.add_field(name=field.name, value=field.text, inline=False)
    return [embed] if message.fields else []


def files_of(file: tuple[str, bytes] | None) -> list[discord.File]:
    return [discord.File(BytesIO(file[1]), file[0])] if file else []


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=f"tap:{form.seat}:{form.key}")
    if form.text:
        modal.add_item(ui.TextDisplay(form.text))
    for field in form.fields:
        modal.add_item(
            ui.Label(text=field.label, description=field.about or None, component=_input(field))
        )
    modal.stop()  # The bot reads each submission itself, so that one can follow a restart.
    return modal


def _input(field: FormField) -> ui.Item[ui.Modal]:
    if not field.options:
        return ui.TextInput(
            custom_id=field.key,
            required=field.is_needed,
            default=field.value or None,
            max_length=limits.FORM_TEXT,
            style=discord.TextStyle.long if field.is_long else discord.TextStyle.short,
        )
    return ui.Select(
        custom_id=field.key,
        required=field.is_needed,
        min_values=int(field.is_needed),
        max_values=len(field.options) if field.takes_several else 1,
        options=[
            discord.SelectOption(label=one.label, value=one.key, default=one.is_chosen)
            for one in field.options
        ],
    )


def answers_in(submitted: Any) -> Iterator[tuple[str, list[str]]]:
    """Each field's id with its text or its chosen options, from a form as Discord sends it."""
    for part in submitted.get("components", ()):
        field = part.get("component", {})
        if "custom_id" in field:
            yield (
                field["custom_id"],
                field.get("values") or list(filter(None, [field.get("value")])),
            )
