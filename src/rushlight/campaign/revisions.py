"""When an entry of the library changes, whatever goes by its name changes with it."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from rushlight.campaign.sites import Denizen, Site
from rushlight.core.errors import plain
from rushlight.core.sides import Combatant, Named, kind_of

T = TypeVar("T")

# Something as the library had it, if it did, and as it has it now.
Revision = tuple[Named | None, Named]


class Revisions:
    def __init__(self, revisions: Iterable[Revision]) -> None:
        self._by_name: dict[tuple[type, str], Revision] = {
            (type(new), plain(new.name)): (old, new) for old, new in revisions
        }

    def of(self, thing: T) -> T:
        """Any record or tuple, with every copy in it revised."""
        revised: T = self._of(thing) if self._by_name else thing
        return revised

    def _of(self, thing: Any) -> Any:
        if isinstance(thing, tuple):
            return tuple([self._of(each) for each in thing])
        if not is_dataclass(thing) or isinstance(thing, type):
            return thing
        parts = {field.name: self._of(getattr(thing, field.name)) for field in fields(thing)}
        name, revised = str(parts.get("name")), replace(thing, **parts)
        for key in ((type(thing), plain(name)), (type(thing), plain(kind_of(name)))):
            if key in self._by_name:
                return _merged(revised, *self._by_name[key])
        return revised


def _merged(copy: Any, old: Any, new: Any) -> Any:
    """A copy keeps what was its own, such as its wounds or its ammunition."""
    if copy == old or (old is None and new is not None):
        return new
    if not (type(copy) is type(old) is type(new) and is_dataclass(new)):
        return copy
    names = [field.name for field in fields(new) if field.compare]
    return replace(copy, **{n: _merged(*(getattr(e, n) for e in (copy, old, new))) for n in names})


def with_residents(
    sites: Iterable[Site], changed: Callable[[Combatant], Combatant]
) -> tuple[Site, ...]:
    def denizen(old: Denizen) -> Denizen:
        new = changed(old.combatant)
        same = new.max_hp == old.combatant.max_hp
        return replace(old, combatant=new, max_hp=old.max_hp if same else new.max_hp)

    return tuple(replace(site, denizens=tuple(map(denizen, site.denizens))) for site in sites)
