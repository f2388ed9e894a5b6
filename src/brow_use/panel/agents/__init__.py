"""The agent CLIs that the panel can drive."""

from brow_use.panel.agents.base import Agent
from brow_use.panel.agents.claude import Claude
from brow_use.panel.agents.codex import Codex
from brow_use.panel.agents.opencode import OpenCode
from brow_use.panel.agents.pi import Pi

AGENTS: dict[str, type[Agent]] = {"claude": Claude, "codex": Codex, "opencode": OpenCode, "pi": Pi}
