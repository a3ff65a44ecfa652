"""What this user keeps about a campaign: the prompt's history, and the page's link.

Both are secret, so they are not put beside the campaign, whose folder may be shared. Neither
matters enough to fail for: on a read-only home, nothing is kept.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path


class PrivateFile:
    def __init__(self, campaign: Path, ending: str) -> None:
        base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
        folder = Path(base or os.path.expanduser("~/.local/state"))  # noqa: PTH111 - Path's raises.
        name = sha256(os.fsencode(campaign.resolve())).hexdigest()[:16]
        self.path = folder / "crewlog" / f"{name}.{ending}" if folder.is_absolute() else None

    def read(self) -> list[str]:
        with suppress(OSError):
            if self.path:
                return self.path.read_text("utf-8", "replace").splitlines()
        return []

    def write(self, lines: Iterable[str], *, append: bool = False) -> None:
        with suppress(OSError):
            if self.path:
                self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
                self.path.touch(0o600)
                mode = "a" if append else "w"
                with self.path.open(mode, encoding="utf-8", errors="replace") as file:
                    file.writelines(f"{line}\n" for line in lines)
