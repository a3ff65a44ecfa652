"""Bounds far above real play, so that a slip of the finger cannot stall a campaign."""

from rules.errors import Refusal

POOL_DICE = 50
CLOCK_SIZE = 100
NUMBER = 1_000_000_000
NAME_LENGTH = 200
LINE_LENGTH = 50_000


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} cannot be {value:,}.", f"Give a number from {low:,} to {high:,}.")
    return value
