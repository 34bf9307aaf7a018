"""`python -m nocbench`."""

from nocbench.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
