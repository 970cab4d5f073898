"""The options for reading files, in a query or in a body."""

from typing import Annotated

from fastapi import Depends, Query

from adjudica.formats.base import ReadOptions
from adjudica.web.parameters import Body


class ReadingBody(Body):
    format: str | None = None
    encoding: str = "utf-8"
    columns: tuple[str, ...] = ()
    tag_names: str = ""
    """Separated by commas."""

    def options(self) -> ReadOptions:
        tag_names = tuple(name.strip() for name in self.tag_names.split(",") if name.strip())
        columns = tuple(name.strip() for name in self.columns)
        return ReadOptions(self.format or None, self.encoding or "utf-8", columns, tag_names)


async def _reading(
    format: str = "",
    encoding: str = "utf-8",
    columns: Annotated[tuple[str, ...], Query()] = (),
    tag_names: str = "",
) -> ReadOptions:
    return ReadingBody(
        format=format, encoding=encoding, columns=columns, tag_names=tag_names
    ).options()


AskedReading = Annotated[ReadOptions, Depends(_reading)]
