"""Asks for what the flags of a new character left out. The declaration judges each answer."""

import sys
from collections.abc import Callable, Iterable
from typing import Protocol

from rushlight.campaign.act import Act
from rushlight.campaign.form import Form
from rushlight.campaign.parameters import Opt, Parameter, read
from rushlight.cli.campaign.context import Context
from rushlight.cli.campaign.plain_commands import as_sent
from rushlight.core.errors import Refusal
from rushlight.core.games import GAMES


class CreationPrompt(Protocol):
    FIELDS: list[Parameter]

    def complete(self, interview: "Interview") -> None: ...


class Interview:
    def __init__(self, context: Context, form: Form, *, ask: bool) -> None:
        self.terminal, self.form, self._ask = context.terminal, form, ask
        self.act: Act = Act(context.campaign, context.cup)  # never saved
        self.fields = {f.name: f for f in GAMES[context.campaign.game].creation_prompt.FIELDS}
        for field in filter(self._has, self.fields.values()):
            read(field, self.act, form)  # so that a bad flag is refused before any question

    def _has(self, field: Parameter) -> bool:
        return bool(self.form.text(field.name) or self.form.each(field.name))

    def refuse(self, fields: Iterable[Parameter], why: str) -> None:
        if flags := _flags(filter(self._has, fields)):
            raise Refusal(f"Leave out {', '.join(flags)}: {why}.")

    def is_wanted(self) -> bool:
        missing = _flags(f for f in self.fields.values() if f.required and not self._has(f))
        if missing and not self._ask and not sys.stdin.isatty():
            raise Refusal(f"Give {' and '.join(missing)}, or be guided with --ask.")
        return self._ask or bool(missing)

    def ask(self, name: str, prompt: str, check: Callable[[str], object] = str) -> bool:
        """Gives whether the field gained a value. `check` turns the answer into a flag's."""
        field = self.fields[name]
        if field.shape == "one" and self._has(field):
            return False
        while True:
            try:
                text = str(check(self.terminal.ask(prompt)))
                answer = Form.of(**as_sent([field], {name: [text] if text else []}))
                read(field, self.act, answer)
            except Refusal as refusal:
                self.terminal.say(str(refusal), "hurt")
            except (EOFError, KeyboardInterrupt):
                self.terminal.say()
                raise Refusal("The questions were left unanswered, so nobody was made.") from None
            else:
                self.form.pairs += answer.pairs
                return bool(text)


def _flags(fields: Iterable[Parameter]) -> list[str]:
    return [(*f.offered.flags, f"--{f.name}")[0] for f in fields if isinstance(f.offered, Opt)]
