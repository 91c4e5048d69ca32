"""The entry point of `fontwright`, and of `python -m fontwright`, which is what `torchrun -m` starts."""

import atexit
import gc
import sys

# Imports and a font's points make many objects and few cycles, so collecting as often as usual only costs time.
OBJECTS_BETWEEN_COLLECTIONS = 200_000
# Once so large a block has been freed, glibc keeps freed memory for the next array, and the kernel maps fewer pages.
FIRST_BLOCK_BYTES = 30 << 20


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # a process that is ending need not look for cycles
    bytes(FIRST_BLOCK_BYTES)
    try:
        from fontwright import cli
    except KeyboardInterrupt:  # from here on, `cli.main` answers it
        print("fontwright: Stopped.", file=sys.stderr)
        sys.exit(130)
    cli.main()


if __name__ == "__main__":
    main()
