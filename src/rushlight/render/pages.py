"""Self-contained HTML pages. Templates extend `base.html`, and escape all that they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from rushlight.narration.words import counted, percent


@cache
def environment(package: str = "rushlight.render") -> Environment:
    pages = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    pages.filters.update(percent=percent, counted=counted)
    return pages


def page(template: str, /, **facts: object) -> str:
    return environment().get_template(template).render(facts)
