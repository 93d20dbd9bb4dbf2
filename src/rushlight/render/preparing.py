"""`balance` and `advise` in words, and as JSON."""

from dataclasses import asdict

from rushlight.core.games import GAMES
from rushlight.core.sides import Fight
from rushlight.narration.words import Grid, Line
from rushlight.render.fights import beside_the_odds, chance_words, rounds_words
from rushlight.solver.balance import Balance
from rushlight.solver.result import Odds
from rushlight.solver.worth import Advice, Worth


def margin_words(odds: Odds) -> str:
    if not odds.intervals:
        return odds.method
    low, high = odds.intervals["party"]
    return f"{odds.method} ±{max((high - low) * 50, 0.1):.1f}"


def assumed(fight: Fight, odds: Odds, *more: str) -> list[str | Line]:
    said = (*GAMES[fight.game].narrator.assumptions(fight), *more)
    return [
        *["Putting the foes to flight counts as a win."] * bool(odds.routed),
        *beside_the_odds([fight], odds),
        "\nThis assumes:",
        *(Line(f"  {each}", "aside") for each in said),
    ]


def balance_facts(balance: Balance) -> dict[str, object]:
    return {
        "foe": balance.muster.foe,
        "chance": balance.chance,
        "nearest": balance.nearest,
        "rows": [{"count": count, **asdict(odds)} for count, odds in balance.rows.items()],
        "refused": balance.refused or None,
    }


def balance_words(balance: Balance) -> list[str | Line | Grid]:
    foe, nearest, wanted = balance.muster.foe, balance.nearest, f"{balance.chance * 100:g}%"
    rows = [
        (
            str(count),
            chance_words(odds, odds.holds),
            chance_words(odds, odds.anyone_falls),
            rounds_words(odds),
            margin_words(odds),
            f"← nearest {wanted}" if count == nearest else "",
        )
        for count, odds in balance.rows.items()
    ]
    found = balance.rows[nearest]
    wins, falls = chance_words(found, found.holds), chance_words(found, found.anyone_falls)
    return [
        Line(
            f"Nearest to {wanted}: {nearest} × {foe}. The party wins {wins} of the time, "
            f"and someone in it falls {falls} of the time.",
            "heading",
        ),
        Grid((foe, "Party wins", "Anyone falls", "Rounds", "Method", ""), rows),
        *([f"\nThe table stops there. {balance.refused}"] if balance.refused else []),
        f"\nAgainst {nearest} × {foe}:",
        *assumed(balance.muster.of(nearest), found),
    ]


def advice_facts(advice: Advice) -> dict[str, object]:
    return {
        "now": asdict(advice.now),
        "rows": [
            {"who": who, "buy": worth.name, "gain": worth.gain, "note": worth.note}
            | (asdict(worth.odds) if worth.odds else {})
            for who, worths in advice.worths.items()
            for worth in worths
        ],
    }


def advice_words(advice: Advice) -> list[str | Line | Grid]:
    now = advice.now
    grids = [
        Grid(
            ("Buy", "Party wins", "Gain", "Falls", ""),
            [_worth_row(who, worth) for worth in worths],
            f"The next point for {who}, who now falls "
            f"{chance_words(now, now.falls[who])} of the time",
        )
        for who, worths in advice.worths.items()
    ]
    return [
        Line(
            f"As it is, the party wins {chance_words(now, now.holds)} ({margin_words(now)}).",
            "heading",
        ),
        *grids,
        "\nGain is in percentage points of the party's chance to win.",
        *assumed(advice.fight, now, GAMES[advice.fight.game].narrator.ON_BUYING),
    ]


def _worth_row(who: str, worth: Worth) -> tuple[str, ...]:
    if worth.odds is None or worth.gain is None:
        return (worth.name, "", "", "", worth.note)
    gain = f"{worth.gain * 100:+.1f}".replace("-", "−") if worth.gain else "0"
    sampled = f" ({margin_words(worth.odds)})" if worth.gain and worth.odds.intervals else ""
    note = f"{worth.note}{sampled}".strip()
    return (
        worth.name,
        chance_words(worth.odds, worth.odds.holds),
        gain,
        chance_words(worth.odds, worth.odds.falls[who]),
        note,
    )
