"""The shape of a stored campaign. Run this file to record a change to it."""

import hashlib
import json
import sys
from pathlib import Path

from pydantic import TypeAdapter

from rushlight.campaign.book import upgrades
from rushlight.core.games import GAMES

RECORD = Path(__file__).parent / "data" / "campaigns" / "schema.json"
_TERMS = ("type", "format", "minimum", "maximum", "default")


def _described(schema, definitions, path, found):
    """Adds each field under its path, so that renaming a class changes nothing."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    own = found.setdefault(path, {})
    own |= {term: schema[term] for term in _TERMS if term in schema}
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else None):
        own["values"] = values
    for n, option in enumerate(schema.get("anyOf", ())):
        _described(option, definitions, f"{path}|{n}", found)
    for name, part in schema.get("properties", {}).items():
        _described(part, definitions, f"{path}.{name}", found)
        if name in schema.get("required", ()):
            found[f"{path}.{name}"]["required"] = True
    inner = [
        schema.get("items"),
        schema.get("additionalProperties"),
        *schema.get("prefixItems", ()),
    ]
    for n, part in enumerate(part for part in inner if isinstance(part, dict)):
        _described(part, definitions, f"{path}[{n or ''}]", found)


def fields_of(kinds):
    found = {}
    for name, kind in kinds.items():
        schema = TypeAdapter(kind).json_schema()
        _described(schema, schema.get("$defs", {}), name, found)
    return found


def breaks(old, new):
    """The changes after which a stored campaign would not read as it did."""
    found = []
    for path, was in old.items():
        if (now := new.get(path)) is None:
            found.append(f"{path} is gone")
        elif not set(was.get("values", ())) <= set(now.get("values", was.get("values", ()))):
            found.append(f"{path} has lost a value")
        elif now | {"values": 0} != was | {"values": 0} or ("values" in now) > ("values" in was):
            found.append(f"{path} has changed")
    for path, now in new.items():
        if path not in old and now.get("required") and path.rpartition(".")[0] in old:
            found.append(f"{path} is new, and has no default")
    return found


def steps_digest():
    files = sorted(Path(upgrades.__file__).parent.glob("format_*.py"))
    return hashlib.sha256("".join(f.read_text("utf-8") for f in files).encode()).hexdigest()[:16]


def main():
    new = fields_of({name: game.campaign_rules.Campaign for name, game in GAMES.items()})
    if RECORD.exists():
        old = json.loads(RECORD.read_text("utf-8"))
        if (broken := breaks(old["fields"], new)) and old["steps"] == steps_digest():
            sys.exit("\n".join(["These changes need an upgrade step, or a default:", *broken]))
    lines = ",\n".join(f"{json.dumps(path)}: {json.dumps(new[path])}" for path in sorted(new))
    RECORD.write_text(f'{{"steps": "{steps_digest()}", "fields": {{\n{lines}\n}}}}\n', "utf-8")


if __name__ == "__main__":
    main()
