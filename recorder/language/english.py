"""The little English that the short forms know."""

from collections.abc import Container, Sequence

from recorder.language.words import Word, as_line, from_line

EVERYONE = ("all", "everyone", "everybody", "squad", "crew")
LINKS = ("with", "using", "at", "on", "by", "to", "for", "from", "against", "vs", "the", "and")
"""These are passed over before a name or a term."""
GAINING = ("take", "get", "gain", "mark", "earn", "suffer", "use", "make", "do", "is", "goes")
"""These are passed over between a name and a verb: `dex takes 2 stress`."""
LOSING = ("lose", "spend", "pay", "clear", "give", "hand")
"""The same, but they turn an amount round."""
OF_MONEY = ("pay", "spend", "earn", "give", "hand")
"""With a bare amount, these are about money."""

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("d", ""), ("ied", "y"), ("ing", ""))
_DETERMINERS = (
    *("a", "an", "the", "this", "that", "my", "our", "your", "his", "her", "its", "their"),
    *("no", "some", "any", "each", "every", "another"),
)
_BEFORE_A_NOUN = ("in", "of", "it", "top", "with", "without", "through", "is", "was", "and", "to")
_OF_A_SECRET = (
    *("dark", "big", "little", "dirty", "open", "family", "terrible", "deep", "old", "own"),
    *("trade", "state", "real", "one", "kept", "keeps", "stays", "shameful", "deadly"),
)
_LOOKS_BACK = 2


def stem_in(typed: str, known: Container[str]) -> str:
    """The known word that this is, or is an inflection of. Empty if there is none."""
    word = typed.lower()
    stems = (word[: -len(end)] + new for end, new in _ENDINGS if word.endswith(end))
    return next((stem for stem in (word, *stems) if stem in known), "")


def ends_a_noun_phrase(before: Sequence[Word]) -> bool:
    """Whether the next word belongs to the sentence, as `secret` does after "keeps a dark"."""
    last = [word.text.lower() for word in before[-_LOOKS_BACK:]]
    if last and last[-1].endswith((".", ",", "!", "?", ";")):
        return False
    if last and _comes_before_a_noun(last[-1]):
        return True
    return any(word in _DETERMINERS for word in last)


def with_secret_as_flag(words: Sequence[Word]) -> list[Word] | None:
    """The line with --secret, if that word ends it or has a colon, and may not be text.

    A secret that stays public is costly, so this is less strict than the grammar.
    """
    for at, word in enumerate(words[1:], 1):
        if word.quoted or word.text.strip("().:!").lower() != "secret":
            continue
        before, is_last = words[at - 1].text.lower(), at + 1 == len(words)
        stands_apart = before.endswith((".", ",", ";", "!")) or word.text[0] == "("
        is_text = before in (*_DETERMINERS, *_OF_A_SECRET) or _comes_before_a_noun(before)
        if (is_last or word.text[-1] == ":") and (
            stands_apart or not (is_text or word.text[0] == "S")
        ):
            start = list(words[:at])
            if not is_last and at > 1:
                start = from_line(f"{as_line(start)}:")
            return [*start, *words[at + 1 :], Word("--secret")]
    return None


def _comes_before_a_noun(word: str) -> bool:
    return word in _BEFORE_A_NOUN or word.endswith(("'s", "’s"))


def starts_a_sentence(word: Word) -> bool:
    return word.text[:1].isupper() or word.text.lower() in (*_DETERMINERS, "he", "she", "they")
