"""The entry point of `fontwright`, and of `python -m fontwright`, which is what `torchrun -m` starts."""

import sys


def main() -> None:
    try:
        from fontwright import cli
    except KeyboardInterrupt:  # from here on, `cli.main` answers it
        print("fontwright: Stopped.", file=sys.stderr)
        sys.exit(130)
    cli.main()


if __name__ == "__main__":
    main()
