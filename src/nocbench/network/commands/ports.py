"""Interface names: every spelling of one port has one key."""

import re
from functools import lru_cache

# A type may be cut short anywhere, and the first family that fits takes it: `e` is Ethernet, not Eth-Trunk.
_FAMILIES = {
    "ge": ("gigabitethernet", "ge", "gige"),
    "eth": ("ethernet",),
    "fe": ("fastethernet", "fe"),
    "10ge": ("tengigabitethernet", "ten-gigabitethernet", "tengige", "xgigabitethernet", "xge", "10ge"),
    "25ge": ("twentyfivegige", "twenty-fivegige", "wge", "25ge"),
    "40ge": ("fortygigabitethernet", "fortygige", "fge", "40ge"),
    "100ge": ("hundredgigabitethernet", "hundredgige", "hge", "100ge"),
    "lag": ("eth-trunk", "ethtrunk", "port-channel", "portchannel", "bridge-aggregation", "bagg"),
    "ragg": ("route-aggregation", "ragg"),
    "vlan": ("vlanif", "vlan-interface"),
    "loopback": ("loopback",),
    "null": ("null",),
    "tunnel": ("tunnel",),
    "nve": ("nve",),
    "vbdif": ("vbdif",),
    "bdi": ("bdi",),
    "vsi": ("vsi-interface",),
    "meth": ("meth", "m-gigabitethernet", "mge", "m-ethernet"),
    "serial": ("serial",),
    "dialer": ("dialer",),
    "wlan": ("wlan-bss",),
    "2ge": ("twogigabitethernet",),
    "5ge": ("fivegigabitethernet",),
    "50ge": ("fiftygige", "50ge"),
    "200ge": ("twohundredgige", "200ge"),
    "400ge": ("fourhundredgige", "400ge"),
    "multige": ("multige",),
    "appge": ("appgigabitethernet",),
    "mgmt": ("mgmt", "management"),
    "pos": ("pos",),
    "atm": ("atm",),
    "cellular": ("cellular",),
    "multilink": ("multilink", "mp-group"),
    "template": ("virtual-template",),
    "bvi": ("bvi",),
}
_SHORT_FORMS = {"tw": "2ge", "mu": "multilink", "vt": "template"}  # as IOS prints them
_NAME = re.compile(r"([0-9]{0,3}[a-z][a-z-]{0,30})([0-9]{1,10}(?:[/:.][0-9]{1,10}){0,5})")
SPEED_SUFFIX = re.compile(r"\([0-9.]{1,5}[gm]e?\)", re.IGNORECASE)  # GE1/0/1(10G)


def port_family(kind: str) -> str | None:
    """The family of an interface type such as `Gi` or `XGE`."""
    kind = kind.lower()
    if kind in _SHORT_FORMS:
        return _SHORT_FORMS[kind]
    for family, names in _FAMILIES.items():
        if kind and not kind.isdigit() and any(name.startswith(kind) for name in names):
            return family
    return None


@lru_cache(maxsize=8192)
def split_port(name: str) -> tuple[str, str] | None:
    """A port's family and number, or None if the name is not that of a known type of port."""
    found = _NAME.fullmatch(_bare(name))
    family = port_family(found[1]) if found else None
    return (family, found[2]) if found and family else None


@lru_cache(maxsize=8192)
def port_key(name: str) -> str:
    """Equal for all spellings of a port: `GE1/0/1`, `gi 1/0/1`, `GigabitEthernet1/0/1(10G)`."""
    parts = split_port(name)
    return "".join(parts) if parts else _bare(name)


def _bare(name: str) -> str:
    return SPEED_SUFFIX.sub("", "".join(name.lower().split()))
