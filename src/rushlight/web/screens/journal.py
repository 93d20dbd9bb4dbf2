"""The journal."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign import rulings
from rushlight.campaign.act import Act
from rushlight.web.actions import action
from rushlight.web.forms import Form
from rushlight.web.pages import gm_page

router = APIRouter()


@router.get("/journal")
def journal(request: Request) -> Response:
    return gm_page(request, "gm.html")


@action("note")
def _(act: Act[Any], form: Form) -> None:
    rulings.note(act, form.text("text"))
