"""Where the program starts."""

import gc


def main() -> None:
    # A short process makes little garbage, and collecting it would take a tenth of the run time.
    gc.set_threshold(50_000)
    from recorder.terminal.main import main as carry_out

    try:
        carry_out()
    finally:
        gc.freeze()  # Python would otherwise look through every object once more as it exits.


if __name__ == "__main__":
    main()
