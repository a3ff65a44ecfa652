"""Everything that can go wrong in a way the user can fix."""

from collections.abc import Sequence

MEANT = "Did you mean: "


class Problem(Exception):
    """What is wrong, and the way out."""

    exit_status = 1
    where = ""
    """The file and the line in it that the problem is about."""
    line = ""
    """The line that caused the problem, as it was typed."""
    word = (0, 0)
    """The start and end, in `line`, of the word that caused the problem."""
    offers: Sequence[str] = ()
    """Whole lines that may have been meant."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        offers = f"{MEANT}{' | '.join(self.offers)}" if self.offers else ""
        return " ".join(filter(None, (self.message, self.hint, offers)))


class NotUnderstood(Problem):
    """The line is not in the grammar."""

    exit_status = 2


class TwoReadings(NotUnderstood):
    """The line could mean either of the lines in `offers`."""

    def __init__(self, message: str, *offers: str) -> None:
        super().__init__(message)
        self.offers = offers


class Refusal(Problem):
    """The line is understood, and cannot be done."""


class AgainstTheRules(Refusal):
    """A refusal that the GM can overrule with --force."""

    def __init__(self, message: str, hint: str = "", fits_with: tuple[str, ...] = ()) -> None:
        super().__init__(message, hint)
        self.fits_with = fits_with
        """Words that would make the line legal if added, such as +1d. The likeliest is first."""


class UnknownName(Refusal):
    """Nothing of this kind goes by the name typed."""

    def __init__(self, message: str, hint: str, *, kind: str, name: str) -> None:
        super().__init__(message, hint)
        self.kind = kind
        self.name = name


class NameTaken(Refusal):
    """Something else has the name that was meant for a new thing."""


class Missing(Refusal):
    """A stored id points at something that does not exist at this point in the timeline."""

    def __init__(self, kind: str) -> None:
        super().__init__(f"Its {kind} does not exist at that point in the campaign.")


class Forbidden(Problem):
    """Whoever sent the line may not do that."""
