"""`nocbench report`."""


def command() -> None:
    raise SystemExit(2)
