"""The package declares what it imports, and its lock file can be used anywhere."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def normal(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_import_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    imported = {name for path in (ROOT / "src").rglob("*.py") for name in imports_in(path)}
    providers = packages_distributions()
    needed = {
        normal(providers[name][0]) for name in imported - sys.stdlib_module_names - {"rushlight"}
    }
    assert needed - set(map(normal, project["dependencies"])) == set()


def test_the_lock_file_names_no_host_but_pypi():
    hosts = re.findall(r"\w+://([^/\"]*)", (ROOT / "uv.lock").read_text(encoding="utf-8"))
    assert set(hosts) == {"pypi.org", "files.pythonhosted.org"}
