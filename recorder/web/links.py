"""Where the page can be opened."""

from msgspec import Struct


class Links(Struct, frozen=True):
    here: str
    in_the_room: tuple[str, ...] = ()
    """A link for each of the machine's addresses, the likeliest first."""
    public: str = ""
    seats_at: str = ""
    """The start of each seat's link, if seats are served."""
