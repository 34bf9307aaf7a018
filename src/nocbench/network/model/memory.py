"""Building many objects at once."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SLOWED = 100_000, 3, 4
_MANY_NEW = 100_000


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that leaves no garbage, which the collector would search again and again as it grows."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            if gc.get_count()[0] > _MANY_NEW:
                gc.collect(1)  # Straight to the oldest generation: one pass over them in place of two.
            gc.enable()


@contextmanager
def collector_slowed() -> Iterator[None]:
    """For work that makes many long-lived objects and some garbage, such as one network after another."""
    usual = gc.get_threshold()
    if usual == _SLOWED:  # another thread has done it, and will undo it
        yield
        return
    gc.set_threshold(*_SLOWED)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
