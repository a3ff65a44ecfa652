"""Where the program starts."""

import gc
import sys


def main() -> None:
    # A short process makes little garbage, and collecting costs a tenth of its time.
    gc.set_threshold(50_000)
    _import_msgspec_alone()
    from recorder.terminal.main import main as carry_out

    try:
        carry_out()
    finally:
        gc.freeze()  # Python would otherwise look through every object once more as it exits.


def _import_msgspec_alone() -> None:
    """It would load typing_extensions, which costs a roll 6% and adds nothing from Python 3.11."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        try:
            import msgspec  # noqa: F401
        finally:
            del sys.modules["typing_extensions"]


if __name__ == "__main__":
    main()
