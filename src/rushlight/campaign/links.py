"""Between a sheet's pointers, which hold ids, and the names that people read and type."""

from rushlight.campaign.act import Act
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.state import Campaign, Sheet, Slot
from rushlight.core.errors import Refusal, plain
from rushlight.core.frozen import replace
from rushlight.core.ids import fresh_id
from rushlight.files.fields import Toml
from rushlight.files.records import data_of


def with_names(campaign: Campaign, sheet: Sheet) -> Sheet:
    held, worn = sheet.equipped("hand"), sheet.equipped("body")
    sheet = replace(sheet, in_hand=held.name if held else None, wearing=worn.name if worn else None)
    return rules_of(campaign).relinked(sheet, lambda who: campaign.sheet(who).name)


def with_ids(act: Act, sheet: Sheet) -> Sheet:
    """For a sheet that was read from a file, or overruled."""
    if len({plain(item.name) for item in sheet.items}) < len(sheet.items):
        raise Refusal(f"{sheet.name} has two items of one name. Rename one.")
    ids: list[str] = []
    for item in (*sheet.items, *sheet.secret_items):
        ids.append(item.id if item.id and item.id not in ids else fresh_id(item.name, ids))
    given = iter(ids)
    items = tuple(replace(item, id=next(given)) for item in sheet.items)
    secrets = tuple(replace(item, id=next(given)) for item in sheet.secret_items)
    sheet = replace(sheet, items=items, secret_items=secrets)
    sheet = replace(
        sheet,
        in_hand=_in_use(sheet, sheet.in_hand, "hand"),
        wearing=_in_use(sheet, sheet.wearing, "body"),
    )
    return rules_of(act.campaign).relinked(sheet, lambda who: act.campaign.sheet(who).id)


def _in_use(sheet: Sheet, name: str | None, slot: Slot) -> str | None:
    if not name:
        return None
    if (item := sheet.item(name)).slot != slot:
        raise Refusal(f"{item.name} is not {'a weapon' if slot == 'hand' else 'armour'}.")
    return item.id


def written(campaign: Campaign, sheet: Sheet, *, defaults: bool = True) -> Toml:
    """The sheet as plain data for people: names for pointers, and none of the bookkeeping."""
    data: Toml = data_of(with_names(campaign, sheet), defaults=defaults)
    for record in (data, *data.get("items", ()), *data.get("secret_items", ())):
        record.pop("id", None)
    data.pop("shortfall", None)
    if "orders" in data:
        data["orders"] = list(map(str, sheet.orders))
    return data
