"""The encounter that is being built: the builder's form, as it is kept between visits."""

from urllib.parse import parse_qsl, urlencode

from fastapi import Request

from rushlight.campaign import prepared
from rushlight.campaign.act import Act
from rushlight.campaign.fight_actions import SetUp
from rushlight.campaign.form import Form
from rushlight.campaign.parameters import filled
from rushlight.campaign.state import Campaign
from rushlight.core.errors import Refusal
from rushlight.core.sides import Fight
from rushlight.dice.cups import SeededCup
from rushlight.web.server_state import server_of

_SCRAP, _SET_ASIDE = "encounter", "encounter set aside"


def last_plan(request: Request) -> Form:
    """Kept outside history, since it changes with every key."""
    return _form(request, _SCRAP)


def set_aside(request: Request) -> Form:
    """The last plan that another took the place of."""
    return _form(request, _SET_ASIDE)


def _form(request: Request, scrap: str) -> Form:
    return Form(parse_qsl(server_of(request).book.scrap(scrap), keep_blank_values=True))


def _has_foes(form: Form) -> bool:
    return bool(form.each("count") or form.long_text("foes") or form.long_text("file"))


def start_again(request: Request, form: Form) -> None:
    """No undo reaches the builder, so what was in it is set aside, unless it is kept."""
    book, old = server_of(request).book, last_plan(request)
    if _has_foes(old) and not prepared.is_kept(book.campaign, old):
        book.keep_scrap(_SET_ASIDE, urlencode(old.pairs))
    remember(request, form)


def remember(request: Request, form: Form) -> None:
    server = server_of(request)
    server.book.keep_scrap(_SCRAP, urlencode([pair for pair in form.pairs if pair[0] != "stamp"]))
    if _has_foes(form):
        server.keep()


def set_up(campaign: Campaign, form: Form) -> SetUp:
    return filled(SetUp, Act(campaign, SeededCup()), form)


def following(campaign: Campaign, form: Form) -> list[Fight]:
    """The named encounters that come after this one, for the same characters."""
    party = [pair for pair in form.pairs if pair[0] in ("who", "offered")]
    fights = []
    for name in form.texts("then"):
        own = [p for p in prepared.form_of(campaign, name).pairs if p[0] not in ("who", "offered")]
        try:
            fights.append(set_up(campaign, Form([*own, *party])).ready(campaign))
        except Refusal as fault:
            raise Refusal(f"{name}: {fault}") from None
    return fights
