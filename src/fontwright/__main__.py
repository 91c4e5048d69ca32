"""`python -m fontwright`, which is what `torchrun -m` starts."""

from fontwright.cli import main

if __name__ == "__main__":
    main()
