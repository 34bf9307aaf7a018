"""The layout of a network's YAML file."""

from enum import StrEnum
from typing import Any

import yaml


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def represent_list(self, data: list[Any]) -> Any:
        """Short values share a line; links and sentences get one each."""
        brief = not any(isinstance(entry, dict) or " " in str(entry) for entry in data)
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=brief)


_Dumper.add_representer(list, _Dumper.represent_list)
_Dumper.add_multi_representer(StrEnum, lambda dumper, member: dumper.represent_str(member.value))


def as_yaml(data: dict[str, Any]) -> str:
    return str(
        yaml.dump(
            data, Dumper=_Dumper, default_flow_style=None, sort_keys=False, allow_unicode=True, width=120
        )
    )
