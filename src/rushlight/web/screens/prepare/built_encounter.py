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

_SCRAP = "encounter"


def last_plan(request: Request) -> Form:
    """Kept outside history, since it changes with every key."""
    return Form(parse_qsl(server_of(request).book.scrap(_SCRAP), keep_blank_values=True))


def remember(request: Request, form: Form) -> None:
    server = server_of(request)
    server.book.keep_scrap(_SCRAP, urlencode([pair for pair in form.pairs if pair[0] != "stamp"]))
    if form.each("count") or form.long_text("foes") or form.long_text("file"):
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
