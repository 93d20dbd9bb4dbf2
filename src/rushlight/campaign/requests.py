"""What a player does to a sheet: it is done at once, or else it waits for the GM's word."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.actions import ACTIONS, Action, action
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.known import as_known_to, homebrew_for_players
from rushlight.campaign.lookups import CHARACTER
from rushlight.campaign.newcomers import claim_newcomers
from rushlight.campaign.state import Campaign, Request
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick
from rushlight.core.ids import fresh_id
from rushlight.dice.cups import SeededCup

_REAL_DICE = {"faces": "(real dice: {})"}


def rehearsed(act: Act, wanted: Action, form: Form, seed: int = 0) -> Act:
    """The action on all that the player knows, so that what it says is safe to show."""
    trial = Act(as_known_to(act.campaign, act.player), form.cup(seed), seat=act.player)
    _perform(trial, wanted, permitted(wanted, form))
    return trial


def attempt(act: Act, wanted: Action, form: Form) -> Sequence[Notice]:
    """Takes a player's action, or files it as a request. Gives what they may be told of it."""
    form, seed = permitted(wanted, form), SeededCup().seed
    trial = rehearsed(act, wanted, form, seed)
    real = replace(act, cup=form.cup(seed), entries=[], notices=[])
    try:
        _perform(real, wanted, form)
    except Refusal as unforeseen:  # its cause may be a secret
        real.leave_to_gm(str(unforeseen))
    if why := next(filter(None, _reasons(act, wanted, form, trial, real)), ""):
        _file(act, wanted, form, why)
        return ()
    act.campaign, act.entries, act.label = real.campaign, real.entries, real.label
    return () if act.campaign.fighting else trial.notices


def permitted(wanted: Action, form: Form) -> Form:
    fields = {*wanted.seat, *_REAL_DICE}
    return Form(pair for pair in form.pairs if pair[0].partition(":")[0] in fields)


def _perform(act: Act, wanted: Action, form: Form) -> None:
    before = act.campaign
    wanted.perform(act, form)
    claim_newcomers(act, before)


def _reasons(act: Act, wanted: Action, form: Form, trial: Act, real: Act) -> Iterator[str]:
    yield from (trial.needs_gm, real.needs_gm)
    if trial.campaign.minute != act.campaign.minute:
        yield "It moves the clock."
    if not wanted.anytime:
        yield "A fight is under way." if act.campaign.fighting else ""
        with suppress(Refusal):
            sheet = act.campaign.sheet(CHARACTER.by(act, form.text("who")))
            able = rules_of(act.campaign).combatant_of(act.campaign, sheet).hp
            yield "" if able and sheet.status == "present" else f"{sheet.name} cannot act."
    if act.campaign.always_asks:
        yield "You have asked to be asked."


def _words(wanted: Action, form: Form) -> str:
    """Every field that is filled in, so that the GM agrees to nothing unseen."""
    parts = []
    for name, words in {**wanted.seat, **_REAL_DICE}.items():
        each = (f"{key} {text}" for key, text in form.each(name).items())
        if typed := [text.rstrip(":") for text in (*form.texts(name), *each)]:
            parts.append(words.format(", ".join(typed)))
    return " ".join(filter(None, parts))


def _file(act: Act, wanted: Action, form: Form, why: str) -> None:
    player, words = act.player, _words(wanted, form)
    kept = [r for r in act.campaign.requests if not (r.refused and r.player.id == player.id)]
    own = [r.words for r in kept if r.player.id == player.id]
    if words in own:
        raise Refusal("You have asked for that already, and the GM is still to answer.")
    if len(own) >= limits.REQUESTS or len(repr(form.pairs)) > limits.REQUEST_LENGTH:
        raise TooLarge("That is more than the GM can be asked at once.")
    request = Request(
        key=fresh_id(f"{player.id} {words}", [each.key for each in kept]),
        player=replace(player, spoken_for=()),
        action=wanted.name,
        fields=tuple(form.pairs),
        words=words,
        why=why,
    )
    act.change(requests=(*kept, request))
    act.label, act.needs_gm = f"{player.name} asks: {words}.", why


def waiting(campaign: Campaign) -> list[Request]:
    return [request for request in campaign.requests if not request.refused]


def _settled(act: Act, key: str, among: Callable[[Request], bool]) -> Request:
    """Takes it off the list."""
    for request in filter(among, act.campaign.requests):
        if request.key == key:
            act.change(requests=tuple(r for r in act.campaign.requests if r is not request))
            return request
    raise Refusal("That request has been answered, or taken back.")


@action("request-take")
def take(act: Act, key: str) -> None:
    """It is done as the player asked for it, on things as they are now."""
    request = _settled(act, key, lambda each: not each.refused)
    act.seat, act.cup = request.player, (form := Form(request.fields)).cup()
    _perform(act, ACTIONS[request.action], form)


@action("request-refuse")
def refuse(act: Act, key: str) -> None:
    request = _settled(act, key, lambda each: not each.refused)
    act.change(requests=(*act.campaign.requests, replace(request, refused=True)))
    act.label = f"The GM says no to {request.player.name}: {request.words}."


@action("request-withdraw", by=("seat",))
def withdraw(act: Act, key: str) -> None:
    request = _settled(act, key, lambda each: each.player.id == act.player.id)
    act.label = f"{request.player.name} lets a request go: {request.words}."


@action("request-always")
def ask_always(act: Act, always: bool = False) -> None:
    act.change(always_asks=always)
    act.label = f"Players ask {'for everything' if always else 'only where the rules say'}."


@action("request-offer")
def offer(act: Act, entry: tuple[str, ...] = ()) -> None:
    names = [each.name for each in homebrew_for_players(act.campaign)]
    act.change(offered=tuple(pick(name, names, "entry") for name in entry))
    act.label = "What players may choose from is changed."
