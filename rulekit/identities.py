"""Dataclasses for the compiler's own objects, which are told apart by identity.

Each method that `dataclass` generates is compiled at import, and for over a hundred classes that
was a large part of every command's start. So these generate only `__init__`.
"""

from dataclasses import Field, dataclass, field, fields
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

Node = TypeVar("Node")


@recursive_repr()
def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(shown)})"


@dataclass_transform(eq_default=False, field_specifiers=(field, Field))
def open_node(cls: type[Node]) -> type[Node]:
    # Without a docstring, `dataclass` would work one out from the signature.
    cls.__doc__ = cls.__doc__ or cls.__name__
    cls.__repr__ = _repr  # type: ignore[method-assign]
    return dataclass(eq=False, repr=False)(cls)


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field, Field))
def frozen_node(cls: type[Node]) -> type[Node]:
    """The type checker holds it frozen, which costs nothing when it is made or imported."""
    return open_node(cls)
