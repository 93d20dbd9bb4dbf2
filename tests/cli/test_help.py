"""Every command is described, and spells its options as the others do."""

import re

import pytest
import typer

from rushlight.cli import app_for


def commands_under(command, words=()):
    yield words, command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands_under(child, (*words, name))


COMMANDS = {
    " ".join(words): one for words, one in commands_under(typer.main.get_command(app_for()))
}


def flags_of(command):
    return {flag for parameter in command.params for flag in parameter.opts}


@pytest.mark.parametrize("name", COMMANDS)
def test_help_shows_every_parameter_with_its_own_words(name, rushlight):
    shown = rushlight(*name.split(), "--help")
    assert shown.code == 0
    text = re.sub(r"\x1b\[[\d;]*m", "", shown.out)
    for parameter in COMMANDS[name].params:
        assert parameter.help, parameter.name
        if not getattr(parameter, "is_flag", False):
            assert parameter.metavar, parameter.name
            assert parameter.metavar in text
        if parameter.param_type_name == "option":
            assert all(re.fullmatch(r"--?[a-z][a-z-]*", flag) for flag in parameter.opts)


def test_only_serve_lacks_json():
    leaves = {name: one for name, one in COMMANDS.items() if not getattr(one, "commands", None)}
    assert [name for name, one in leaves.items() if "--json" not in flags_of(one)] == ["serve"]


def test_whatever_takes_real_dice_takes_a_seed():
    rolling = [flags_of(one) for one in COMMANDS.values() if "--faces" in flags_of(one)]
    assert rolling
    assert all("--seed" in flags for flags in rolling)


def test_the_demo_gives_its_fight_and_its_odds_as_one_document(rushlight):
    assert rushlight("demo", "--seed", 1, "--json").json == {
        "fight": rushlight("fight", "goblins", "--seed", 1, "--json").json,
        "odds": rushlight("odds", "goblins", "--json").json,
    }
