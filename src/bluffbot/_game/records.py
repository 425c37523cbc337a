"""A quicker `_replace` for the named tuples that every move copies."""

from typing import NamedTuple, TypeVar

Record = TypeVar("Record", bound=NamedTuple)


def quick_to_replace(kind: type[Record]) -> type[Record]:
    """Python's own `_replace` looks up every field, and this one only those that change."""
    places = {name: place for place, name in enumerate(kind._fields)}

    def replace(record: Record, /, **changes: object) -> Record:
        values = [*record]
        for name in changes:
            values[places[name]] = changes[name]
        return tuple.__new__(kind, values)

    kind._replace = replace  # type: ignore[assignment, method-assign, misc]
    return kind
