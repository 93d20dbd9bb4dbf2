"""When an entry of the library changes, every copy of it changes too."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from rushlight.campaign.sites import Denizen, Site
from rushlight.campaign.state import Item
from rushlight.core.errors import plain
from rushlight.core.frozen import replace
from rushlight.core.sides import Combatant, Named, kind_of

T = TypeVar("T")

# Something as the library had it, if it did, and as it has it now.
Revision = tuple[Named | None, Named]


class Revisions:
    """`items` gives the item that some words named and now name, as in `+2 sword`."""

    def __init__(
        self, revisions: Iterable[Revision], items: Callable[[str], tuple[Item, Item]]
    ) -> None:
        self._by_name: dict[tuple[type, str], Revision] = {
            (type(new), plain(new.name)): (old, new) for old, new in revisions
        }
        self._items = items

    def of(self, thing: T) -> T:
        """Any record or tuple, with every copy in it revised."""
        revised: T = self._of(thing)
        return revised

    def _of(self, thing: Any, *, by_name: bool = True) -> Any:
        if isinstance(thing, tuple):
            return tuple([self._of(each) for each in thing])
        if not is_dataclass(thing) or isinstance(thing, type):
            return thing
        if isinstance(thing, Item):
            thing = self._item(thing)
        elif by_name and (revision := self._revision_of(thing)):
            thing = (
                _foe(thing, *revision)
                if isinstance(thing, Combatant)
                else _merged(thing, *revision)
            )
        # An item's weapon goes by the item's name, whatever its own.
        parts = {
            f.name: self._of(getattr(thing, f.name), by_name=not isinstance(thing, Item))
            for f in fields(thing)
        }
        return replace(thing, **parts)

    def _revision_of(self, thing: object) -> Revision | None:
        name = getattr(thing, "entry", "") or getattr(thing, "name", "")
        keys = ((type(thing), plain(each)) for each in (name, kind_of(name)))
        return next((self._by_name[key] for key in keys if key in self._by_name), None)

    def _item(self, item: Item) -> Item:
        for words in (item.entry or item.name, kind_of(item.name)):
            old, new = self._items(words)
            if old != new and (new.does_something or new.text):
                merged: Item = _merged(item, old, new)
                return replace(
                    merged, id=item.id, name=item.name, count=item.count, entry=item.entry
                )
        return item


def _foe(copy: Combatant, old: Named | None, new: Named) -> Combatant:
    """Wounds stay, but nobody falls or rises by the change."""
    merged: Combatant = _merged(copy.with_wounds(0), old, new)
    merged = replace(merged, name=copy.name, given_id=copy.given_id, entry=copy.entry)
    wounds = min(copy.max_hp - copy.hp, merged.max_hp - 1) if copy.hp else merged.max_hp
    return merged.with_wounds(wounds)


def _merged(copy: Any, old: Any, new: Any) -> Any:
    """A copy keeps what was its own, such as its ammunition."""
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
