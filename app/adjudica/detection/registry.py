"""Finding a method by its name, and checking what it is asked."""

from collections.abc import Mapping
from importlib import import_module

from adjudica.corpus.errors import Refused, unknown
from adjudica.corpus.layers import Layer
from adjudica.corpus.tables import Tables
from adjudica.detection.methods import NAMES
from adjudica.detection.ranking import Method


def method_named(name: str) -> Method:
    if name not in NAMES:
        raise unknown("method", name, NAMES)
    found: Method = import_module(f"adjudica.detection.methods.{name.replace('-', '_')}").METHOD
    return found


def methods_for(tables: Tables, layer: Layer) -> list[Method]:
    return [method for method in map(method_named, NAMES) if method.applies(tables, layer)]


def method_for(name: str, tables: Tables, layer: Layer) -> Method:
    method = method_named(name)
    if not method.applies(tables, layer):
        others = ", ".join(other.name for other in methods_for(tables, layer))
        raise Refused(
            f"Method '{name}' does not apply to layer '{layer.name}'. These do: {others}."
        )
    return method


def options_with_defaults(method: Method, given: Mapping[str, str]) -> dict[str, str]:
    """A value for each of the method's options."""
    options = {option.name: option for option in method.options}
    for name, value in given.items():
        if name not in options:
            raise unknown(f"option of {method.name} called", name, options)
        if options[name].choices and value not in options[name].choices:
            raise unknown(f"{name} setting", value, options[name].choices)
    return {name: next(iter(option.choices), "") for name, option in options.items()} | dict(given)
