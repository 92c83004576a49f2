"""Telling the operator when an edit takes a pinned version out of service, or brings it back."""

from sokhan.line import journal
from sokhan.line.policy_registry import Serving
from sokhan.line.store.database import Database


def lapsed_pins(serving: Serving) -> list[str]:
    return [
        f"Version {version} is pinned but not served, as it does not fit the edited task. "
        "It returns if the task fits it again, unless you unpin it."
        for version in _lapsed(serving)
    ]


def pin_changes(db: Database, before: Serving, after: Serving) -> list[str]:
    """Records both kinds. A lapse has a notice of its own for as long as it lasts."""
    for version in set(_lapsed(after)) & set(before.pinned.values()):
        journal.note_done(db, "pin_lapsed", version=version)
    returned = set(after.pinned.values()) - set(before.pinned.values())
    for version in returned:
        journal.note_done(db, "pin_returned", version=version)
    return [f"Version {version} is still pinned, and fits the task again, so it is served." for version in returned]


def _lapsed(serving: Serving) -> list[int]:
    return [version for name, version in serving.pins.items() if name not in serving.pinned]
