"""Commands in hints, written so that they can be pasted into the user's shell."""

import re
import shlex
import sys


def quoted(*words: str) -> str:
    """The words as one command line."""
    if sys.platform == "win32":
        return " ".join(map(_for_windows, words))
    return shlex.join(words)


def set_variable(name: str, value: str) -> str:
    """What to type to set an environment variable. It can end a hint, after "Type: "."""
    if sys.platform == "win32":
        return f'$env:{name} = {_for_powershell(value)} (in cmd: set "{name}={value}")'
    return f"export {name}={shlex.quote(value)}"


def _for_windows(word: str) -> str:
    """Double quotes suit both cmd and PowerShell. Where nothing suits both, PowerShell wins."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    if re.search("[$`“”„]", word):  # PowerShell reads these even inside double quotes
        return _for_powershell(word)
    # A backslash would escape the quote that follows it.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def _for_powershell(word: str) -> str:
    # It takes curly quotes for straight ones.
    return "'" + re.sub("['‘’\u201a\u201b]", r"\g<0>\g<0>", word) + "'"
