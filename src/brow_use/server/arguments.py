"""Argument types that several tools share."""

from typing import Annotated

from pydantic import Field

MaxChars = Annotated[int, Field(ge=0, description="0 = no cap")]
Offset = Annotated[int, Field(ge=0)]
RunKey = Annotated[str, Field(description='A run\'s id, or "latest"')]
