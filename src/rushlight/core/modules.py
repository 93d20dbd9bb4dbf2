"""Finds modules by their folder, so that nobody has to keep a list of them."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules_in(*packages: str) -> list[ModuleType]:
    """Imports those that are directly in these packages."""
    return [
        import_module(f"{package}.{module.name}")
        for package in packages
        for module in pkgutil.iter_modules(import_module(package).__path__)
        if not module.ispkg
    ]
