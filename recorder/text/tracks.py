"""Tracks and clocks, drawn as boxes."""

from rules.core.state import Clock

_LONGEST_BAR = 16


def boxes(filled: int, size: int, marks: str = "■□") -> str:
    if size > _LONGEST_BAR:
        return ""
    filled = max(0, min(filled, size))
    return marks[0] * filled + marks[1] * (size - filled)


def track(filled: int, size: int) -> str:
    return f"{boxes(filled, size)} {filled}/{size}".strip()


def dial(clock: Clock) -> str:
    return f"{clock.name} {track(clock.ticks, clock.size)}"


def ticked(old: Clock | None, new: Clock) -> str:
    if old is None or old.ticks == new.ticks:
        return dial(new)
    return f"{new.name} {boxes(new.ticks, new.size)} {old.ticks} → {new.ticks}/{new.size}"
