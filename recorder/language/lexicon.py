"""Tagging a line's tokens with the phrases of the vocabulary, and with those of one game."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from recorder.language.tokens import Line, Token, keys_of, stem
from recorder.language.vocabulary import INFLECTS, Phrase, phrases_starting, vocabulary


class Tag(Struct, frozen=True, gc=False):
    """A phrase that starts at some token."""

    end: int
    role: str
    of: str


class Lexicon:
    def __init__(
        self, engine: str = "", own: Iterable[Phrase] = (), words: Mapping[str, str] = {}
    ) -> None:
        """`words` maps each of the vocabulary's words to the game's own word for it."""
        known = vocabulary()
        self._own: dict[str, list[Phrase]] = {}
        for phrase in own:
            self._own.setdefault(phrase.words[0], []).append(phrase)
        self._engines = dict.fromkeys(("", engine))
        self._forms = known.forms
        self._small = known.classes["small"]
        self._articles = known.classes["articles"]
        self._engines_word = {
            stem(keys[0]): word for word, own in words.items() if len(keys := keys_of(own)) == 1
        }

    def spellings(self, token: Token) -> tuple[str, ...]:
        """The words of a phrase that this token matches."""
        key = token.key
        if token.kind not in ("word", "sign"):
            return ()
        if key in self._small:  # Otherwise "not" would be a form of "note".
            return (key,)
        root = stem(key)
        found = [key, INFLECTS + root]
        if irregular := self._forms.get(key):
            found.append(INFLECTS + irregular)
        if word := self._engines_word.get(root):
            found += (word, INFLECTS + stem(word))
        return tuple(found)

    def tags_at(self, line: Line, at: int) -> list[Tag]:
        """The tags of the phrases that start at this token, with the longest first."""
        token = line.tokens[at]
        if at and len(token.key) == 1 and token.key.isalpha() and not token.joined:
            return []  # A lone letter, as in a short `r/s`, is not a verb.
        tags = [
            Tag(end, phrase.role, phrase.of)
            for spelling in self.spellings(token)
            for phrase in self._starting_with(spelling)
            if (end := self._end_of(phrase, line.tokens, at))
        ]
        return sorted(tags, key=lambda tag: -tag.end) if tags[1:] else tags

    def _starting_with(self, word: str) -> Iterator[Phrase]:
        yield from self._own.get(word, ())
        for engine in self._engines:
            yield from phrases_starting(engine, word)

    def _end_of(self, phrase: Phrase, tokens: list[Token], at: int) -> int:
        """Where the phrase ends, or 0. An article may come inside it, as in "spends a gambit"."""
        for word in phrase.words[1:]:
            for _ in range(2):
                at += 1
                if at == len(tokens) or tokens[at - 1].pause:
                    return 0
                if word in self.spellings(tokens[at]):
                    break
                if tokens[at].key not in self._articles:
                    return 0
            else:
                return 0
        return at + 1
