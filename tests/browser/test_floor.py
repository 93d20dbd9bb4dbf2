"""A phone's style sheets keep to what iOS 15.0 and Chrome 94 know.

Before adding a word here, look it up in MDN's tables of browser support.
"""

import re
from importlib.resources import files

import pytest

WEB = files("rushlight.web")
OLD_ENOUGH = """
    align-items animation background bottom box-shadow box-sizing clip-path color color-scheme
    content cursor display font font-family font-size font-style font-variant-numeric font-weight
    gap grid-column grid-template-columns height inset justify-content left line-height list-style
    max-height max-width min-height min-width object-fit opacity order outline outline-offset
    overflow overflow-wrap overflow-x overflow-y pointer-events position right scroll-margin-top
    tab-size text-align text-decoration text-decoration-color text-overflow text-underline-offset
    top touch-action transition white-space width word-break z-index align-self
    :after :before :checked :disabled :empty :first-child :focus :hover :is :last-child :not
    :placeholder :root @keyframes @media calc( env( inset( max( min( minmax( repeat( var(
    1em 1fr 1px 1rem 1s 1vh 1vw
"""
OLD_FAMILIES = ("--", "border", "flex", "margin", "padding")
HARMLESS = {
    "accent-color",  # ticks keep the browser's own colour
    ":focus-visible",  # and the focus its own ring
    ":has",  # a perk's particulars are always shown, and a fold has a little more room
}
# New values of old properties, ranges in a media query, and nesting.
TOO_NEW = r"""
    (?:align|justify)-\w+:\s*(?:start|end)\b | overflow[\w-]*:\s*(?:anywhere|clip) | subgrid
    | @media[^{]*[<>] | &
"""


def too_new_in(css):
    css = re.sub(r'/\*.*?\*/|"[^"]*"|#\w+', "", css, flags=re.DOTALL)
    used = set(re.findall(r"@[\w-]+", css))
    for selector in re.findall(r"([^{};]*)\{", css):
        used |= set(re.findall(r":[\w-]+", selector))
    for name, value in re.findall(r"[{;]\s*([\w-]+):([^{};]*)(?=[;}])", css):
        units = re.findall(r"\d([a-z]+)", value)
        used |= {name, *re.findall(r"[\w-]+\(", value), *(f"1{unit}" for unit in units)}
    unknown = {word for word in used if not word.startswith(OLD_FAMILIES)}
    return unknown - {*OLD_ENOUGH.split(), *HARMLESS} | set(re.findall(TOO_NEW, css, re.VERBOSE))


@pytest.mark.parametrize("sheet", ["table", "party", "delve", "player"])
def test_a_phones_styles_use_nothing_too_new(sheet):
    assert too_new_in((WEB / "static" / f"{sheet}.css").read_text(encoding="utf-8")) == set()


def test_what_is_too_new_is_noticed():
    css = "@layer a { p:modal { text-wrap: balance; top: round(1dvh); align-items: end; } }"
    assert too_new_in(css) == {
        "@layer",
        ":modal",
        "text-wrap",
        "round(",
        "1dvh",
        "align-items: end",
    }
