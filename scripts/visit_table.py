"""Checks that an installed Rushlight serves every screen with its files. CI runs it."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

MOST_PAGES = 80


def visit(link: str) -> set[str]:
    """Follows every link to the same server, and raises on any that fails."""
    browser, found = build_opener(HTTPCookieProcessor, ProxyHandler({})), [link]
    for url in found:
        with browser.open(url, timeout=120) as answer:
            page = answer.read().decode()
        paths = re.findall(r'(?:href|src|data-load)="(/[^"#]*)', page)
        urls = dict.fromkeys(urljoin(link, path.replace("&amp;", "&")) for path in paths)
        found += [each for each in urls if each not in found][: MOST_PAGES - len(found)]
    return {each.removeprefix(urljoin(link, "/")) for each in found}


def main() -> None:
    command = [sys.executable, "-m", "rushlight", "serve", "--demo", "--no-browser", "--port", "0"]
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HOME": home, "XDG_STATE_HOME": home}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as table:
            try:
                visited = visit(next(line.strip() for line in table.stdout if "http://" in line))
            finally:
                table.send_signal(signal.SIGINT)
    if missing := {"static/table.css", "static/table.js", "party", "prepare"} - visited:
        sys.exit(f"The table never linked to {missing}.")
    print(f"The installed table served {len(visited)} pages and files.")


if __name__ == "__main__":
    main()
