"""Options that come together, declared once. Typer itself takes only a flat list of them."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, isclass, signature
from typing import Any


class OptionGroup:
    """A dataclass whose fields are options. A command takes it as one parameter."""


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command with the fields of each group as parameters of its own."""
    parameters = signature(command).parameters
    groups = {
        name: parameter.annotation
        for name, parameter in parameters.items()
        if isclass(parameter.annotation) and issubclass(parameter.annotation, OptionGroup)
    }
    flat = [parameter for name, parameter in parameters.items() if name not in groups]
    flat += [field for group in groups.values() for field in signature(group).parameters.values()]

    @wraps(command)
    def run(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(
                **{field: given.pop(field) for field in signature(group).parameters}
            )
        command(**given)

    vars(run)["__signature__"] = Signature(
        [one.replace(kind=Parameter.KEYWORD_ONLY) for one in flat]
    )
    run.__annotations__ = {one.name: one.annotation for one in flat}
    return run
