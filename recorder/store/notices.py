"""What the campaign file has to tell its user, besides the answer to a line."""

from collections.abc import Callable
from typing import NamedTuple


class Notices(NamedTuple):
    waiting: Callable[[str], None]
    """Another program holds the file. This is of use only if it is shown at once."""
    changed: Callable[[str], None]
    """A file is not the one that it should be. This must reach the user, however late."""


IGNORED_NOTICES = Notices(lambda text: None, lambda text: None)
