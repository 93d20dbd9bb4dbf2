"""What a player does to a sheet: it is done at once, or else it waits for the GM's word."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

from rushlight.campaign.act import Act, Notice
from rushlight.campaign.actions import ACTIONS, Action, action
from rushlight.campaign.form import Form
from rushlight.campaign.game_rules import rules_of
from rushlight.campaign.known import as_known_to, homebrew_for_players
from rushlight.campaign.lookups import CHARACTER
from rushlight.campaign.newcomers import claim_newcomers
from rushlight.campaign.roster import IN_A_FIGHT, InAFight
from rushlight.campaign.state import Campaign, Request
from rushlight.core import limits
from rushlight.core.errors import Refusal, TooLarge, pick, plain
from rushlight.core.frozen import replace
from rushlight.core.ids import fresh_id
from rushlight.dice.cups import SeededCup


def attempt(act: Act, wanted: Action, form: Form) -> Sequence[Notice]:
    """Takes a player's action, or files it as a request. Gives what they may be told of it."""
    form, seed = permitted(wanted, form), SeededCup().seed
    trial = _rehearsed(act, wanted, form, seed)
    real = replace(act, cup=form.cup(seed), entries=[], notices=[])
    try:
        _perform(real, wanted, form)
    except InAFight:
        raise
    except Refusal as unforeseen:  # its cause may be a secret
        real.leave_to_gm(str(unforeseen))
    if why := next(filter(None, _reasons(act, wanted, form, trial, real)), ""):
        _file(
            act,
            wanted,
            _by_id(wanted, form, as_known_to(act.campaign, act.player)),
            _words(trial, wanted, form),
            why,
        )
        return ()
    act.campaign, act.entries, act.label = real.campaign, real.entries, real.label
    return () if act.campaign.fighting else trial.notices


def permitted(wanted: Action, form: Form) -> Form:
    keyed = {field.name for field in wanted.fields if field.shape == "each"}

    def is_permitted(key: str) -> bool:
        name = key.partition(":")[0]
        return (name if name in keyed else key) in (*wanted.seat, "faces")

    return Form(pair for pair in form.pairs if pair[0] and is_permitted(pair[0]))


def _rehearsed(act: Act, wanted: Action, form: Form, seed: int = 0) -> Act:
    """The action on all that the player knows, so that what it says is safe to show."""
    trial = Act(as_known_to(act.campaign, act.player), form.cup(seed), seat=act.player)
    _perform(trial, wanted, form)
    return trial


def _perform(act: Act, wanted: Action, form: Form) -> None:
    before = act.campaign
    wanted.perform(act, form)
    claim_newcomers(act, before)
    if form.text("faces"):
        act.tell(f"{act.player.name} rolled real dice for that.", "detail")


def _reasons(act: Act, wanted: Action, form: Form, trial: Act, real: Act) -> Iterator[str]:
    yield from (trial.needs_gm, real.needs_gm)
    if trial.campaign.minute != act.campaign.minute:
        unrolled = " No wanderers are rolled for, as they are by Delve's own moves."
        yield f"It moves the clock.{unrolled if act.campaign.raiding else ''}"
    if not wanted.anytime:
        yield IN_A_FIGHT if act.campaign.fighting else ""
        with suppress(Refusal):
            sheet = act.campaign.sheet(CHARACTER.by(act, form.text("who")))
            able = rules_of(act.campaign).combatant_of(act.campaign, sheet).hp
            yield "" if able and sheet.status == "present" else f"{sheet.name} cannot act."
    if act.campaign.always_asks:
        yield "You have asked to be asked."


def _words(trial: Act, wanted: Action, form: Form) -> str:
    """What the GM would be agreeing to."""
    dice = f"(real dice: {faces})" if (faces := form.text("faces")) else ""
    if not isinstance(wanted.seat, Mapping):
        told = [each.text for each in trial.entries] or [each.text for each in trial.notices]
        return f"{told[0] if told else trial.label} {dice}".strip()
    parts, names = [], {sheet.id: sheet.name for sheet in trial.campaign.characters}
    for name, words in wanted.seat.items():
        each = (f"{key} {text}" for key, text in form.each(name).items())
        typed = [names.get(text, text.rstrip(":")) for text in (*form.texts(name), *each)]
        if typed or not name:
            parts.append(words.format(", ".join(typed)))
    return f"{' '.join(parts).rstrip(';,')}. {dice}".strip()


def _by_id(wanted: Action, form: Form, known: Campaign) -> tuple[tuple[str, str], ...]:
    """Its fields, such that they outlast a change of name."""
    ids = {plain(sheet.name): sheet.id for sheet in known.characters}
    naming = {field.name for field in wanted.fields if field.lookup}
    return tuple((k, ids.get(plain(v), v) if k in naming else v) for k, v in form.pairs)


def _file(
    act: Act, wanted: Action, fields: tuple[tuple[str, str], ...], words: str, why: str
) -> None:
    player = act.player

    def is_outdated(old: Request) -> bool:
        """One that was refused, or an earlier draft of the same long text."""
        drafted = any(field.shape == "long" for field in wanted.fields)
        same = (old.action, dict(old.fields).get("who")) == (wanted.name, dict(fields).get("who"))
        return old.player.id == player.id and (old.refused or (drafted and same))

    kept = [each for each in act.campaign.requests if not is_outdated(each)]
    own = [each.words for each in kept if each.player.id == player.id]
    if words in own:
        raise Refusal("You have asked for that already, and the GM is still to answer.")
    if len(own) >= limits.REQUESTS or len(repr(fields)) > limits.REQUEST_LENGTH:
        raise TooLarge("That is more than the GM can be asked at once.")
    request = Request(
        key=fresh_id(f"{player.id} {words}", [each.key for each in kept]),
        player=replace(player, spoken_for=()),
        action=wanted.name,
        fields=fields,
        words=words,
        why=why,
    )
    act.change(requests=(*kept, request))
    act.label, act.needs_gm = f"{player.name} asks: {words}", why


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
    """If it would no longer come to what the GM has read, it is asked anew."""
    queue = act.campaign.requests
    request = _settled(act, key, lambda each: not each.refused)
    wanted, form, player = ACTIONS[request.action], Form(request.fields), request.player
    made = (who for who, by in act.campaign.claims.items() if by == player.id)
    act.seat = replace(player, characters=tuple(dict.fromkeys((*player.characters, *made))))
    trial = _rehearsed(act, wanted, form)
    now = replace(request, words=_words(trial, wanted, form), why=trial.needs_gm or request.why)
    if now.words != request.words or (act.seat != player and now.why != request.why):
        now = replace(now, player=act.player)
        act.change(requests=tuple(now if each is request else each for each in queue))
        act.notify("Things have changed since that was asked. Read it again.")
        act.label = "A request is brought up to date."
    else:
        act.cup = form.cup()
        _perform(act, wanted, form)


@action("request-refuse")
def refuse(act: Act, key: str) -> None:
    request = _settled(act, key, lambda each: not each.refused)
    act.change(requests=(*act.campaign.requests, replace(request, refused=True)))
    act.label = f"The GM says no to {request.player.name}: {request.words}"


@action("request-withdraw", by=("seat",))
def withdraw(act: Act, key: str) -> None:
    request = _settled(act, key, lambda each: each.player.id == act.player.id)
    act.label = f"{request.player.name} lets a request go: {request.words}"


@action("request-always")
def ask_always(act: Act, always: bool = False) -> None:
    act.change(always_asks=always)
    act.label = f"Players ask {'for everything' if always else 'only where the rules say'}."


@action("request-offer")
def offer(act: Act, entry: tuple[str, ...] = ()) -> None:
    names = [each.name for each in homebrew_for_players(act.campaign)]
    act.change(offered=tuple(pick(name, names, "entry") for name in entry))
    act.label = "What players may choose from is changed."
