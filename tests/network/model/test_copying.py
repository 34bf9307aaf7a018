from copy import deepcopy
from dataclasses import fields, is_dataclass

import pytest

from nocbench.network.designs import DESIGNS, build


def changeable(value):
    """The ids of all that could be changed in place."""
    if isinstance(value, list | dict):
        yield id(value)
        parts = value.values() if isinstance(value, dict) else value
    elif is_dataclass(value):
        yield from () if value.__dataclass_params__.frozen else [id(value)]
        parts = [getattr(value, field.name) for field in fields(value)]
    else:
        parts = value if isinstance(value, tuple) else ()
    for part in parts:
        yield from changeable(part)


@pytest.mark.parametrize("design", DESIGNS)
def test_a_copy_of_a_device_is_equal_and_shares_nothing_that_can_change(design):
    for device in {each.role: each for each in build(design, 0).devices.values()}.values():
        copy = device.copy()
        assert repr(copy) == repr(deepcopy(device))
        assert set(changeable(copy)).isdisjoint(changeable(device))
