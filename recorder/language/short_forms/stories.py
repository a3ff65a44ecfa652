"""A line's story: everything after a colon, or after -m."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from recorder.language.dice_words import is_count, looks_like_dice
from recorder.language.signature import Signature
from recorder.language.words import Word, as_free_text, as_line, from_line
from rules.errors import NotUnderstood

COLON = Word(":", typed=":")
STORY_FLAGS = ("m", "message")

_INSIDE_A_STORY = ("secret", "force")
"""These flags take no value, so the story goes on after them."""


class Parted(Struct, frozen=True):
    words: list[Word]
    """The rest of the line."""
    story: list[Word] = []

    @property
    def flags(self) -> list[tuple[str, Word | None]]:
        return [("--message", Word.of(as_free_text(self.story)))] if self.story else []


def with_colon_apart(words: Sequence[Word]) -> list[Word]:
    """The first colon that can start a story, as a word of its own."""
    words = _with_inner_quotes(words)
    if any(word.typed.endswith(('":', "':", "”:", "’:")) for word in words):
        # A quote ends a word only before a space, so the line has to be cut up again.
        words = from_line(re.sub(r"(?<=[\"'”’]):(?=\s|$)", " :", as_line(words), count=1))
    for at, word in enumerate(words):
        if word.flag in STORY_FLAGS:
            break
        if (around := _around_colon(word)) is not None:
            as_word = Word if word.flag else Word.of
            before, after = ([as_word(text)] if text else [] for text in around)
            return [*words[:at], *before, COLON, *after, *words[at + 1 :]]
    return list(words)


def story_start(words: Sequence[Word]) -> int:
    """Where the colon or the -m is, once the colon is apart. The end, if there is neither."""
    return next((n for n, w in enumerate(words) if w is COLON or w.flag in STORY_FLAGS), len(words))


def partings(words: Sequence[Word], signature: Signature, text_at: int | None) -> Iterator[Parted]:
    """The ways to part the story from the rest, the likeliest first.

    `text_at` is where the command's own free text would start among the words.
    """
    at = story_start(words)
    if at == len(words):
        yield Parted(list(words))
    elif words[at] is not COLON:
        if at + 1 < len(words) and not words[at + 1].quoted:
            yield _parted(words, at)
            if not all(word.flag or is_count(word) for word in words[at + 2 : at + 3]):
                return  # Only dice or a flag can end a story of one word.
        yield Parted(list(words))
        if at + 1 < len(words) and words[at + 1].quoted:
            yield _parted(words, at)
    elif text_at is None or not _has_prose(signature):
        yield _parted(words, at)
        if text_at is not None and at <= text_at:  # As in `carry kira: a rope`.
            yield from partings([*words[:at], *words[at + 1 :]], signature, None)
    elif at <= text_at:
        yield from partings([*words[:at], *words[at + 1 :]], signature, None)
    elif words[at - 1].flag in _INSIDE_A_STORY:  # As in `note --secret: It hums`.
        rest = [*words[: at - 1], *words[at:], words[at - 1]]
        yield from partings(rest, signature, text_at)
    else:
        glued = Word(
            f"{words[at - 1].text}:", typed=f"{words[at - 1].typed or words[at - 1].text}:"
        )
        yield from partings([*words[: at - 1], glued, *words[at + 1 :]], signature, None)


def check_ending(parted: Parted, signature: Signature) -> None:
    """Dice after the story would be lost in it, and crewlog would roll its own."""
    story = parted.story
    if not story or story[-1].quoted or not signature.takes_dice:
        return
    if is_count(story[-1]) and not any(looks_like_dice(word.text) for word in parted.words):
        raise NotUnderstood(
            f"The story ends in {story[-1].text}, and the line has no dice.",
            "Put the dice before the story. If that is text, put the story in quotes.",
        )


def ends_in_a_number(words: Sequence[Word]) -> bool:
    return bool(words) and not words[-1].quoted and is_count(words[-1])


def _with_inner_quotes(words: Sequence[Word]) -> Sequence[Word]:
    """The long form ends "Says “open up” and kicks it" at the curly quote."""
    for start, word in enumerate(words):
        if word.quoted and word.typed[:1] + word.typed[-1:] == '"”' and "“" in word.text:
            ends = (n for n in range(start + 1, len(words)) if words[n].typed.endswith('"'))
            if (end := next(ends, None)) is None:
                break
            whole = Word(as_line(words[start : end + 1])[1:-1], quoted=True)
            return [*words[:start], whole, *words[end + 1 :]]
    return words


def _around_colon(word: Word) -> tuple[str, str] | None:
    text = word.text
    if word.quoted or word.flag:
        # A shell has taken the quotes off `"Vault door":`.
        from_a_shell = word.flag or not word.typed
        return (text[:-1], "") if from_a_shell and text.endswith(":") else None
    if text.endswith(":") and word.typed in ("", text):
        return text[:-1], ""
    before, colon, after = text.partition(":")
    if colon and after[:1].isalpha() and (not before or is_count(Word(before))):
        return before, after
    return None


def _has_prose(signature: Signature) -> bool:
    return signature.text_from is not None and signature.kinds[signature.text_from].is_prose


def _parted(words: Sequence[Word], mark: int) -> Parted:
    """A flag with its dashes ends the story, and what follows is more of the line."""
    rest, story = list(words[:mark]), []
    for at in range(mark + 1, len(words)):
        flag = words[at].flag
        if flag is None:
            story.append(words[at])
        elif flag in _INSIDE_A_STORY:
            rest.append(words[at])
        else:
            rest += words[at:]
            break
    if not story and words[mark] is not COLON:
        return Parted(list(words))
    return Parted(rest, story)
