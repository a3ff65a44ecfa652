"""From words to the command that they name, and from a line of play to an order."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from recorder.campaign.parsed_line import LineParser, ParsedLine
from recorder.cli import catalog
from recorder.cli.command import Command
from recorder.cli.flags import Sorted, sort_words
from recorder.cli.line import Line
from recorder.cli.words import Word, as_line
from rules import names
from rules.core.base import Intent
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Refusal
from rules.titles import TITLES
from rules.wording import series


class Call(Struct, frozen=True):
    name: str
    command: Command
    words: Sequence[Word]
    """Those after the command's name."""


def call_of(words: Sequence[Word], state_of: Callable[[], AnyState | None]) -> Call:
    """A first word is an exact command; else a character, who rolls; else a command's prefix.

    `state_of` is called only if it matters, and gives None where there is no campaign.
    """
    first, rest = words[0].text.lower(), words[1:]
    if first in catalog.first_words(None):
        return _with_subcommand(None, first, rest)
    state = state_of()
    game = state.GAME if state else None
    if first in catalog.first_words(game):
        return _with_subcommand(game, first, rest)
    characters = state.characters.values() if state else ()
    known = [(name, name) for c in characters for name in (c.name, *c.former_names)]
    if game and names.matches(words[0].text, known):
        return Call("roll", catalog.load(game, "roll"), words)
    if game and (others := catalog.games_with(first)):
        raise Refusal(
            f"`{first}` is a command of {series(TITLES[other] for other in others)},"
            f" and this campaign plays {TITLES[game]}.",
            "`crewlog --help` lists each game's own.",
        )
    return _with_subcommand(game, _by_prefix(words[0].text, game, [n for n, _ in known]), rest)


def reader_of(words: Sequence[Word]) -> LineParser:
    """For a line of play that is read at some place in the story."""

    def read(state: AnyState) -> ParsedLine:
        call = order_call(words, state)
        return read_order(call, sort_words(call.command, call.words, state), state, as_line(words))

    return read


def order_call(words: Sequence[Word], state: AnyState) -> Call:
    if not words:
        raise NotUnderstood("The line of play is missing.", "For example: stress kira +2")
    call = call_of(words, lambda: state)
    if not call.command.is_order:
        raise Refusal(f"`{call.name}` is not a line of play.", "Type it on its own.")
    return call


def read_order(
    call: Call, words: Sorted, state: AnyState, said: str, *, revising: bool = False
) -> ParsedLine:
    values = call.command.parse(call.name, words.arguments(call.command))
    note, secret, forced = values.pop("message"), values.pop("secret"), values.pop("force")
    line = Line(state, secret=secret, revising=revising)
    intent: Intent = call.command.function(line, **values)
    secret = secret and not call.command.owns_secret
    return ParsedLine(
        intent=intent.made_aside() if secret else intent,
        said=said,
        dice=line.dice,
        note=note.strip(),
        secret=secret,
        forced=forced,
    )


def meant_command(call: Call, state: AnyState) -> str:
    """A hint for `kira stress 2`, which reads as a roll because the name came first."""
    if call.name != "roll" or len(call.words) < 2:
        return ""
    who, second, *rest = call.words
    word = second.text.lower()
    of_the_roll = word in call.command.flags or word in call.command.words_of(state)
    if of_the_roll or word not in catalog.first_words(state.GAME):
        return ""
    return f"A command comes before the name: `{as_line([second, who, *rest])}`."


def _with_subcommand(game: str | None, first: str, rest: Sequence[Word]) -> Call:
    options = catalog.subcommands(game, first)
    stands_alone = first in catalog.modules_for(game)
    typed = rest[0].text.lower() if rest else ""
    found = [name for name in options if name == typed] or [
        name for name in options if typed and name.startswith(typed)
    ]
    if len(found) == 1:
        return Call(f"{first} {found[0]}", catalog.load(game, f"{first} {found[0]}"), rest[1:])
    if stands_alone:
        return Call(first, catalog.load(game, first), rest)
    raise NotUnderstood(
        f"`{first}` goes on with {series(options, 'or')}.",
        catalog.load(game, f"{first} {options[0]}").hint,
    )


def _by_prefix(typed: str, game: str | None, characters: list[str]) -> str:
    commands = catalog.first_words(game)
    found = [name for name in commands if typed and name.startswith(typed.lower())]
    # A command that was added later takes no prefix from one that had it to itself.
    found = found and (catalog.earlier_with_prefix(game, typed) or found)
    found = found or [name for name in commands if typed.lower() == f"{name}s"]
    if len(found) == 1:
        return found[0]
    if found:
        raise NotUnderstood(f'"{typed}" could be {series(found, "or")}.', "Type more of the word.")
    from difflib import get_close_matches

    close = get_close_matches(typed.lower(), commands, 2, 0.7)
    hints = [f"Did you mean {series(close, 'or')}?"] * bool(close)
    hints += [f"The characters are {series(characters)}."] * bool(characters)
    raise NotUnderstood(
        f'"{typed}" is neither a command nor a character.',
        " ".join([*hints, "`help` lists the commands."]),
    )
