"""The data that the app starts with: the same on every start and every Python."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from typing import TypeVar

from brow_use.sample_app.register import (
    ORDER_STATUSES,
    PRIORITIES,
    STATUSES,
    TODAY,
    TYPES,
    CompanySettings,
    Machine,
    Operator,
    Register,
    Site,
    TeamMember,
    WorkOrder,
)

T = TypeVar("T")

_MACHINES = 250
_ORDERS = 60
_MODELS = ("Excavator", "Loader", "Crane", "Dumper", "Roller", "Genset")  # One for each of TYPES.
_MAKERS = ("Norvik", "Halden", "Brandt", "Okuma", "Terrano", "Castell", "Ardent")
_SITES = (
    ("Harbour Quay", "Bristol", "South", "Priya Nair"),
    ("Northgate Depot", "Leeds", "North", "Tom Ashworth"),
    ("Millbrook Quarry", "Buxton", "Midlands", "Elena Petrova"),
    ("Riverside Bridge", "Newcastle", "North", "Callum Reid"),
    ("Eastfield Solar Park", "Norwich", "South", "Amara Okafor"),
    ("Kingsway Tunnel", "Birmingham", "Midlands", "Jonas Weber"),
    ("Airport Link Road", "Manchester", "North", "Mei Tanaka"),
    ("Old Mill Housing", "Reading", "South", "Luis Ortega"),
)
_OPERATORS = (
    "Aisha Khan, Ben Carter, Chloe Martin, Dev Patel, Erik Lund, Fatima Said, "
    "Gareth Owen, Hana Novak, Ivan Horvat, Julia Costa, Kofi Mensah, Lena Fischer"
).split(", ")
_LICENCES = ("Earthmoving", "Lifting", "Haulage", "Electrical")
_JOBS = (
    "Hydraulic leak at the main valve",
    "500-hour service",
    "Worn brake pads",
    "Annual safety inspection",
    "Engine overheats under load",
    "Cracked cab window",
    "Battery does not hold its charge",
)
_MEMBERS = (
    ("Priya Nair", "Manager"),
    ("Tom Ashworth", "Manager"),
    ("Sam Whitlock", "Mechanic"),
    ("Noor Ali", "Viewer"),
)


def fresh_register() -> Register:
    operators = [_operator(index, name) for index, name in enumerate(_OPERATORS)]
    return Register(
        sites={n: Site(n, *site) for n, site in enumerate(_SITES, 1)},
        operators={operator.slug: operator for operator in operators},
        machines={n: _machine(n) for n in range(1, _MACHINES + 1)},
        orders={n: _order(n, operators) for n in range(1, _ORDERS + 1)},
        members={n: TeamMember(n, *member) for n, member in enumerate(_MEMBERS, 1)},
        settings=CompanySettings("Stonebridge Civil Works", "GBP", ["faults", "due"], "Dana Reyes", "dana@example.com"),
    )


def _operator(index: int, name: str) -> Operator:
    return Operator(name.lower().replace(" ", "-"), name, _pick(_LICENCES, "licence", index), index % len(_SITES) + 1)


def _machine(n: int) -> Machine:
    kind = _pick(TYPES, "type", n)
    return Machine(
        id=n,
        name=f"{_pick(_MAKERS, 'maker', n)} {_MODELS[TYPES.index(kind)]} {100 + n * 37 % 900}",
        type=kind,
        serial=f"SN{_pick(range(10**7), 'serial', n):07}",
        status=STATUSES[_pick((0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3), "status", n)],
        site_id=_pick(range(len(_SITES)), "site", n) + 1,
        hours=_pick(range(40, 9000), "hours", n),
        purchased=TODAY - timedelta(days=_pick(range(60, 3600), "age", n)),
    )


def _order(n: int, operators: Sequence[Operator]) -> WorkOrder:
    status = _pick(ORDER_STATUSES, "progress", n)
    days = _pick(range(1, 45), "due", n)
    return WorkOrder(
        id=n,
        machine_id=(n - 1) * 13 % 40 + 1,  # The first machines have one or two orders each, and the rest have none.
        summary=_pick(_JOBS, "job", n),
        priority=_pick(PRIORITIES, "priority", n),
        status=status,
        due=TODAY + timedelta(days=-days if status == "Done" else days),
        operator_slug=operators[n % len(operators)].slug,
    )


def _pick(choices: Sequence[T], topic: str, n: int) -> T:
    """Picks a choice by a hash, since the `random` module does not promise the same choices across releases."""
    return choices[int.from_bytes(hashlib.sha256(f"{topic}{n}".encode()).digest()[:8]) % len(choices)]
