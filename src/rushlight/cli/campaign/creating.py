"""`character new` and `character random`, by flags or guided."""

import sys
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import typer

from rushlight.cli.campaign.context import (
    Allow,
    AnyAct,
    Context,
    Facts,
    action,
    command,
    given,
    marpg,
    old_school,
    refuse_flags,
)
from rushlight.cli.terminal import Terminal
from rushlight.core import limits
from rushlight.core.errors import Refusal, pick

app = typer.Typer()

T = TypeVar("T")


def _old(words: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=words, metavar=metavar, rich_help_panel="Old School")


def _new(words: str, *names: str, metavar: str | None = None) -> Any:
    return typer.Option(*names, help=words, metavar=metavar, rich_help_panel="MARPG")


Learning = Annotated[str | None, _old("How a mage came by magic.", metavar="TEXT")]
Source = Annotated[str | None, _old("What the magic draws on.", metavar="TEXT")]
Method = Annotated[str | None, _old("How it is worked.", metavar="TEXT")]
Price = Annotated[str | None, _old("What it costs.", metavar="TEXT")]


@command(app.command(), rolls=True)
def new(
    context: Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The character's name.")],
    hp: Annotated[int | None, _old("Points put into hit points.", metavar="N")] = None,
    power: Annotated[int | None, _old("Points put into power.", metavar="N")] = None,
    perk: Annotated[
        list[str] | None, _old("tough, cohort:Bo, spellcaster:healing...", metavar="PERK[:WHAT]")
    ] = None,
    profession: Annotated[str | None, _old("Any trade.", metavar="TEXT")] = None,
    pick: Annotated[
        list[str] | None, _old("weapon:axe, ranged, armour, horse...", metavar="PICK[:NAME]")
    ] = None,
    learning: Learning = None,
    source: Source = None,
    method: Method = None,
    price: Price = None,
    points: Annotated[int | None, _old("The budget, if not 10.", metavar="N")] = None,
    ally: Annotated[bool, _old("Neither a PC nor a companion.", "--ally")] = False,
    at_random: Annotated[bool, _old("Spend the points at random.", "--random")] = False,
    body: Annotated[int | None, _new("The Body characteristic.", metavar="N")] = None,
    mind: Annotated[int | None, _new("The Mind characteristic.", metavar="N")] = None,
    soul: Annotated[int | None, _new("The Soul characteristic.", metavar="N")] = None,
    skill: Annotated[list[str] | None, _new("Such as swords=4.", metavar="SKILL=RANKS")] = None,
    weapon: Annotated[str | None, _new("Such as 'long sword'.", metavar="NAME")] = None,
    armour: Annotated[str | None, _new("Such as leather.", metavar="NAME")] = None,
    defence: Annotated[
        str | None, _new("never, parry, dodge or best.", "--defence", metavar="DEFENCE")
    ] = None,
    allow: Allow = False,
    ask: Annotated[bool, typer.Option("--ask", help="Ask for what is not given.")] = False,
) -> None:
    """Make a character. In a terminal, it asks for any numbers that are missing."""
    school = given(learning=learning, source=source, method=method, price=price)
    old = given(hp=hp, power=power, perk=perk, profession=profession, pick=pick, points=points)
    old |= given(ally=ally, random=at_random, allow=allow)
    own = given(body=body, mind=mind, soul=soul, skill=skill, weapon=weapon, armour=armour)
    own |= given(defence=defence)
    if context.campaign.game == "oldschool":
        refuse_flags(own, "this campaign plays Old School")
        _old_school(context, name, old, school, ask=ask)
    else:
        refuse_flags(old | school, "this campaign plays MARPG")
        _marpg(context, name, own, ask=ask)


def _guided(typed: dict[str, Any], needed: tuple[str, ...], *, ask: bool) -> bool:
    missing = [f"--{key}" for key in needed if key not in typed]
    if missing and not ask and not sys.stdin.isatty():
        raise Refusal(f"Give {' and '.join(missing)}, or be guided with --ask.")
    return ask or bool(missing)


def _old_school(
    context: Context, name: str, typed: dict[str, Any], school: dict[str, str], *, ask: bool
) -> None:
    from rushlight.campaign.oldschool.creation import Recipe, create, random_recipe
    from rushlight.oldschool.character import STARTING_POINTS

    typed = {"points": STARTING_POINTS, **typed}
    if "random" in typed:
        fixed = {key: value for key, value in typed.items() if key in ("hp", "power", "perk")}
        refuse_flags(fixed, "--random spends the points")
    elif _guided(typed, ("hp", "power"), ask=ask):
        _ask_old_school(context, typed)
    with context.act() as act:
        rolled = vars(random_recipe(act, name)) if "random" in typed else {"name": name}
        names = {"perk": "perks", "pick": "picks"}
        chosen = {names.get(k, k): v for k, v in typed.items() if k not in ("random", "allow")}
        recipe = Recipe(**{**rolled, **chosen, "school": school})
        sheet = create(old_school(act), recipe, allow="allow" in typed)
    context.report({"name": sheet.name})


def _ask_old_school(context: Context, typed: dict[str, Any]) -> None:
    from rushlight.campaign.oldschool.perks import known_perks, perk_in
    from rushlight.campaign.oldschool.state import OldSchoolCampaign
    from rushlight.files.fields import clean_text, whole_number

    terminal, campaign = context.terminal, context.campaign
    assert isinstance(campaign, OldSchoolCampaign)
    perks = typed.setdefault("perk", [])

    def left() -> int:
        return int(typed["points"] - typed.get("hp", 0) - typed.get("power", 0) - len(perks))

    def budget() -> str:
        return f"{left()} of {typed['points']} points left"

    def number(text: str) -> int:
        kept = "hp" not in typed and "power" not in typed  # the other needs a point too
        return whole_number(text, 1, limits.DIE if "allow" in typed else max(left() - kept, 1))

    def a_perk(text: str) -> str:
        return text and ":".join(perk_in(campaign, text))

    for key, words in (("hp", "Hit points"), ("power", "Power")):
        if key not in typed:
            typed[key] = _asked(terminal, f"{words} ({budget()})", number)
    if left() > 0:
        terminal.show(*(f"  {perk}: {text}" for perk, text in known_perks(campaign).items()))
    while left() > 0 and (perk := _asked(terminal, f"Perk ({budget()}; Enter: hold)", a_perk)):
        perks.append(perk)
    if "profession" not in typed:
        typed["profession"] = _asked(terminal, "Profession (Enter: none)", clean_text)
    _ask_picks(terminal, typed.setdefault("pick", []))


def _ask_picks(terminal: Terminal, picks: list[str]) -> None:
    from rushlight.campaign.oldschool.gear import PICKS
    from rushlight.oldschool.character import STARTING_PICKS

    def a_pick(text: str) -> str:
        if text:
            pick(text.partition(":")[0], PICKS, "pick")
        return text

    prompt = f"Starting pick: {', '.join(PICKS)} (Enter: leave it open)"
    while len(picks) < STARTING_PICKS and (choice := _asked(terminal, prompt, a_pick)):
        picks.append(choice)


def _marpg(context: Context, name: str, typed: dict[str, Any], *, ask: bool) -> None:
    from rushlight.campaign.marpg.characters import create
    from rushlight.files.fights import setting

    if _guided(typed, ("body",), ask=ask):
        _ask_marpg(context, typed)
    skills = dict(map(setting, typed.pop("skill", ())))
    with context.act() as act:
        sheet = create(marpg(act), {**typed, "name": name, "skills": skills})
    context.report({"name": sheet.name})


def _ask_marpg(context: Context, typed: dict[str, Any]) -> None:
    from rushlight.campaign.marpg import characters
    from rushlight.campaign.marpg.state import MarpgCampaign
    from rushlight.files.fields import whole_number

    terminal, campaign = context.terminal, context.campaign
    assert isinstance(campaign, MarpgCampaign)
    scores = ("body", "mind", "soul")
    for key in scores:
        so_far = sum(typed.get(each, 0) for each in scores)
        prompt = f"{key.title()} ({so_far} so far; the samples total {characters.SAMPLE_TOTAL})"
        if key not in typed:
            typed[key] = _asked(terminal, prompt, lambda text: whole_number(text, 1, limits.HP))

    def ranks(text: str) -> str:
        skill, _, number = text.replace("=", " ").rpartition(" ")
        if not text:
            return ""
        known = characters.skill_named(campaign, skill or number)
        return f"{known.name}={whole_number(number, 0, limits.HP)}"

    prompt = f"Skill and ranks, as in swords 4: {', '.join(characters.skills(campaign))}"
    while skill := _asked(terminal, f"{prompt} (Enter: no more)", ranks):
        typed.setdefault("skill", []).append(skill)
    gear = {"weapon": [*characters.weapons(campaign)], "armour": [*characters.armours(campaign)]}
    for key, known in gear.items():
        if key not in typed:
            typed[key] = _chosen(terminal, key, ["none", *known])


def _chosen(terminal: Terminal, what: str, known: list[str]) -> str:
    prompt = f"{what.title()}: {', '.join(known)} (Enter: {known[0]})"
    return _asked(terminal, prompt, lambda text: pick(text or known[0], known, what))


def _asked(terminal: Terminal, prompt: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(terminal.ask(prompt))
        except Refusal as refusal:
            terminal.say(str(refusal), "hurt")
        except (EOFError, KeyboardInterrupt):
            terminal.say()
            raise Refusal("The questions were left unanswered, so nobody was made.") from None


@action(app.command(), rolls=True)
def random(
    act: AnyAct,
    name: Annotated[str, typer.Argument(metavar="[NAME]", help="By default, a random one.")] = "",
) -> Facts:
    """Roll a legal Old School character, ready to play."""
    from rushlight.campaign.oldschool.creation import create, random_recipe

    return {"name": create(act, random_recipe(old_school(act), name)).name}
