"""Writes commands.md from the commands' own help: python docs/make_reference.py"""

from pathlib import Path

from recorder.app.commands_table import CATALOG
from recorder.language.typer_commands import help_page

PAGE = Path(__file__).with_name("commands.md")
WIDTH = 100
OPENING = """\
# Commands

Generated from each command's `--help` by `python docs/make_reference.py`.
[Typing a line](lines.md) has the other ways to say them.
"""


def reference() -> str:
    index, pages = [], []
    for heading, game, names in CATALOG.sections():
        index.append(f"- **{heading}:** {', '.join(f'`{name}`' for name in names)}")
        pages.append(f"## {heading}\n")
        for name in names:
            text = help_page(name, CATALOG.of(game).load(name), WIDTH)
            pages.append(f"### {name}\n\n```text\n{text}\n```\n")
    return "\n".join([OPENING, *index, "", *pages])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
