"""An action's parameters: what their annotations say, and reading them from a form.

A parameter's type gives its shape and its limits, as in any file that is read. Marks in
`Annotated` add the rest: `Arg` or `Opt` offers it in the terminal, and `Lookup` turns a name into
an id. A dataclass stands for its fields.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Annotated, Literal, TypeVar, get_args, get_origin, get_type_hints

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form, Upload
from rushlight.core.errors import Refusal
from rushlight.files.fields import Read
from rushlight.files.records import value_of

T = TypeVar("T")

Shape = Literal["one", "flag", "many", "each", "long", "upload", "group", "form"]


@dataclass(frozen=True)
class Arg:
    """In the terminal, it is typed in its place. With `words`, it takes the rest of the line."""

    metavar: str
    help: str
    words: bool = False


@dataclass(frozen=True)
class Opt:
    """In the terminal, it follows one of `flags`: by default, its own name."""

    metavar: str | None
    help: str
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lookup:
    by: Callable[[Act, str], str]


# A whole file's worth, kept as it was typed.
LongText = Annotated[str, "long"]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: object
    shape: Shape
    default: object
    offered: Arg | Opt | None
    lookup: Lookup | None

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty


@cache
def parameters_of(function: Callable[..., object]) -> tuple[Parameter, ...]:
    """Those of a function or a dataclass, less any `act`."""
    hints = get_type_hints(function, include_extras=True)
    return tuple(
        _parameter(name, hints[name], each.default)
        for name, each in inspect.signature(function).parameters.items()
        if name != "act"
    )


def _parameter(name: str, hint: object, default: object) -> Parameter:
    base, *marks = get_args(hint) if get_origin(hint) is Annotated else (hint,)
    offered = next((mark for mark in _within(hint) if isinstance(mark, Arg | Opt)), None)
    lookup = next((mark for mark in _within(hint) if isinstance(mark, Lookup)), None)
    assert default is not True, f"{name}: a form that leaves out a flag means False"
    limits = [mark for mark in marks if not isinstance(mark, Arg | Opt | Lookup)]
    shapes: dict[object, Shape] = {
        bool: "flag",
        Upload: "upload",
        Form: "form",
        tuple: "many",
        Mapping: "each",
    }
    shape = shapes.get(get_origin(base) or base, "one")
    if "long" in limits:
        shape = "long"
    elif is_dataclass(base) and not limits and shape != "form":
        shape = "group"
    kind = Annotated[(base, *limits)] if limits else base
    return Parameter(name, kind, shape, default, offered, lookup)


def _within(hint: object) -> Iterator[object]:
    """All of a type, outermost first, so that `Who | None` is looked up as `Who` is."""
    yield from get_args(hint)
    for part in get_args(hint):
        yield from _within(part)


def fields_of(parameters: Sequence[Parameter]) -> Iterator[Parameter]:
    """As a form has them, with the fields of each group in its place."""
    for each in parameters:
        if each.shape == "group" and callable(each.kind):
            yield from fields_of(parameters_of(each.kind))
        else:
            yield each


def filled(function: Callable[..., T], act: Act, form: Form, *first: object) -> T:
    """Calls a function, or makes a dataclass, with its parameters read from the form."""
    return function(*first, **{p.name: read(p, act, form) for p in parameters_of(function)})


def read(parameter: Parameter, act: Act, form: Form) -> object:
    name, kind = parameter.name, parameter.kind

    def one(kind: object, text: str, field: str = name) -> object:
        if parameter.lookup:
            return parameter.lookup.by(act, text)
        return form.labelled(field, lambda: value_of(kind, text, name))

    match parameter.shape:
        case "group" if callable(kind):
            return filled(kind, act, form)
        case "form":
            return form
        case "flag" | "long" | "upload" as shape:
            return {"flag": form.flag, "long": form.long_text, "upload": form.upload}[shape](name)
        case "each":
            return {key: one(get_args(kind)[1], text, key) for key, text in form.each(name).items()}
        case "many":
            if not (texts := form.texts(name)) and parameter.required:
                raise Refusal(f"Choose {'someone' if parameter.lookup else f'a {name}'} first.")
            return tuple(one(get_args(kind)[0], text) for text in texts)
    text = form.text(name)
    return one(kind, text) if text or parameter.required else parameter.default


def require_blank(text: object, why: str) -> None:
    """For what was filled in, and would be passed over."""
    if text:
        typed = ", ".join(text) if isinstance(text, tuple) else str(text)
        raise Refusal(f"That would leave out {typed!r}, as {why}. Clear it first.")


def require_one(**given: bool) -> None:
    """For choices that rule each other out."""
    if len(chosen := [name for name in given if given[name]]) > 1:
        raise Refusal(f"Choose only one of these: {', '.join(chosen)}.")


def _number_or_name(typed: object) -> int | str:
    return int(str(typed)) if re.fullmatch(r"-?[0-9]{1,9}", str(typed)) else str(typed)


Opposition = Annotated[int | str, Read(_number_or_name)]
