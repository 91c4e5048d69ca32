"""The entry point of `fontwright`, and of `python -m fontwright`, which is what `torchrun -m` starts."""

import gc
import sys

# Imports and a font's points make many objects and few cycles, so collecting as often as usual only costs time.
OBJECTS_BETWEEN_COLLECTIONS = 100_000

OBJECTS_BETWEEN_COLLECTIONS = 200_000  # at Python's 700, a tenth of `generate` goes on sweeping objects that live on


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from fontwright import cli
    except KeyboardInterrupt:  # from here on, `cli.main` answers it
        print("fontwright: Stopped.", file=sys.stderr)
        sys.exit(130)
    cli.main()


if __name__ == "__main__":
    main()
