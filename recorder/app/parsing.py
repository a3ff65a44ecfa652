"""Reading a line of play at some place in the story."""

from collections.abc import Sequence

from recorder.app.commands_table import PARSER
from recorder.campaign.parsed_line import LineParser
from recorder.language.intents import parsed_line
from recorder.language.reading import Reading
from recorder.language.words import Word, as_line
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Refusal


def read_play(words: Sequence[Word], state: AnyState) -> Reading:
    if not words:
        raise NotUnderstood("The line of play is missing.", "For example: stress kira +2")
    reading = PARSER.read(words, lambda: state)
    if not reading.is_play:
        raise Refusal(f"`{reading.name}` is not a line of play.", "Type it on its own.")
    return reading


def parser_of(words: Sequence[Word]) -> LineParser:
    return lambda state: parsed_line(read_play(words, state), state, as_line(words))
