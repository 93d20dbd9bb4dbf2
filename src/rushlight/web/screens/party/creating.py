"""Guided creation. The preview makes the character in an act that is thrown away."""

from typing import Any

from fastapi import APIRouter, Request
from starlette.responses import Response

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.marpg import characters
from rushlight.campaign.oldschool import creation
from rushlight.campaign.oldschool.perks import names_in
from rushlight.campaign.oldschool.state import OldSchoolCampaign
from rushlight.core import limits
from rushlight.core.errors import Refusal
from rushlight.core.sides import numbered
from rushlight.dice.cups import SeededCup
from rushlight.oldschool.character import COMPANIONS, STARTING_PICKS, STARTING_POINTS
from rushlight.oldschool.magic import SCHOOL_LISTS
from rushlight.render.sheets import sheet_card
from rushlight.web.actions import action
from rushlight.web.forms import TheForm
from rushlight.web.pages import gm_page, render
from rushlight.web.screens.party.sheets import choices, sheet_path
from rushlight.web.server_state import TheServer

router = APIRouter()

MOST_TIMES = 20  # that the form takes one perk


@router.get("/party/new")
def new(request: Request, server: TheServer) -> Response:
    with server.book.reading():
        return gm_page(
            request,
            "party/new.html",
            **choices(server.book.campaign),
            points=STARTING_POINTS,
            pick_count=STARTING_PICKS,
            most_times=MOST_TIMES,
            most_score=limits.SCORE,
            professions=creation.PROFESSIONS,
            sample_total=characters.SAMPLE_TOTAL,
        )


def _perks(form: Form) -> list[str]:
    """Particulars parted by semicolons each take the perk once, and so do three followers."""
    perks = []
    for perk in form.texts("perk"):
        details = [part.strip() for part in form.text(f"about:{perk}").split(";") if part.strip()]
        if perk in COMPANIONS:
            names, size = names_in(form.text(f"about:{perk}")), COMPANIONS[perk].count
            details = [", ".join(names[at : at + size]) for at in range(0, len(names), size)]
        times = form.maybe_number(f"times:{perk}", 1, MOST_TIMES) or 1
        perks += [f"{perk}:{detail}" for detail in details] + [perk] * (times - len(details))
    return perks


def _recipe(form: Form, name: str) -> creation.Recipe:
    points = form.maybe_number("points")
    for n in form.each("called").keys() - form.each("pick").keys():
        form.require_blank(f"called:{n}", why="no pick is chosen beside it")
    return creation.Recipe(
        name,
        form.number("hp", 1),
        form.number("power", 1, limits.DIE),
        _perks(form),
        form.text("profession"),
        [f"{word}:{form.text(f'called:{n}')}" for n, word in form.each("pick").items()],
        # The school's fields are out of sight without the perk.
        form.each("school") if "spellcaster" in form.texts("perk") else {},
        STARTING_POINTS if points is None else points,
        form.flag("ally"),
    )


def _make(act: Act[Any], form: Form, name: str, *, allow: bool) -> str:
    if act.campaign.game == "oldschool":
        return creation.create(act, _recipe(form, name), allow=allow).name
    entry: dict[str, Any] = {
        key: form.number(key, 1, limits.SCORE) for key in ("body", "mind", "soul")
    }
    entry |= {key: form.text(key) for key in ("weapon", "armour", "defence") if form.text(key)}
    ranks = {skill: form.number(f"ranks:{skill}") for skill in form.each("ranks")}
    skills = {skill: number for skill, number in ranks.items() if number}
    return characters.create(act, {**entry, "name": name, "skills": skills}).name


@action("sheet-create")
def _create(act: Act[Any], form: Form) -> str:
    return sheet_path(_make(act, form, form.text("name"), allow=form.flag("allow")))


@action("sheet-random")
def _random(act: Act[Any], form: Form) -> str:
    recipe = creation.random_recipe(act.of(OldSchoolCampaign), form.text("name"))
    return sheet_path(creation.create(act, recipe).name)


@router.post("/party/new/preview")
def preview(server: TheServer, form: TheForm) -> Response:
    act: Act[Any] = Act(server.book.campaign, SeededCup(0))
    name = form.text("name") or numbered(["Newcomer"], [s.name for s in act.campaign.characters])[0]
    recipe = _recipe(form, name) if act.campaign.game == "oldschool" else None
    card, fault = None, ""
    try:
        name = _make(act, form, name, allow=form.flag("allow"))
        card = sheet_card(act.campaign, name)
    except Refusal as refusal:
        fault = str(refusal)
    notices = [each.text for each in act.notices] if card else []
    # What is said of parts that are still to be rolled would mislead.
    if card and recipe and len(recipe.school) < len(SCHOOL_LISTS):
        school = act.campaign.sheet(card.name).school
        notices = [notice for notice in notices if not (school and notice in school.hints)]
    rulings = [entry.text for entry in act.entries if entry.kind == "ruling"]
    return render(
        "party/preview.html", recipe=recipe, card=card, fault=fault, notices=[*rulings, *notices]
    )
