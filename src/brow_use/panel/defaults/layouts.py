"""Where each CLI keeps its default model and effort."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

from brow_use.model.errors import UsageError
from brow_use.panel.defaults.settings_file import Key, SettingsFile

Values = dict[Key, str]


class Layout(ABC):
    """One CLI's settings, as they are now. An empty model or effort is one that the file leaves to the CLI."""

    efforts: Sequence[str] = ()
    """The efforts that the file takes. Empty if they depend on the model."""
    has_providers = False

    def __init__(self, environment: Mapping[str, str], aliases: Mapping[str, str]) -> None:
        self._environment, self._aliases = environment, aliases
        self.file = self._open()

    @abstractmethod
    def _open(self) -> SettingsFile: ...

    @abstractmethod
    def model_values(self, model: str) -> Values: ...

    @abstractmethod
    def effort_values(self, model: str, effort: str) -> Values: ...

    @abstractmethod
    def effort(self) -> str: ...

    def model(self) -> str:
        return self.file.get("model") or ""

    def overrides(self) -> list[str]:
        """Names what is set beside the defaults, and may outrank them."""
        return []

    def _path(self, variable: str, usual: str) -> Path:
        return Path(self._environment.get(variable) or usual).expanduser().absolute()


class ClaudeLayout(Layout):
    efforts = ("low", "medium", "high", "xhigh")  # It drops `max`, which is for one session only.

    def _open(self) -> SettingsFile:
        return SettingsFile(self._path("CLAUDE_CONFIG_DIR", "~/.claude") / "settings.json", "JSON")

    def model_values(self, model: str) -> Values:
        return {("model",): model}

    def effort_values(self, model: str, effort: str) -> Values:
        return {self._effort_keys(model)[0]: effort}

    def effort(self) -> str:
        return next(filter(None, (self.file.get(*key) for key in self._effort_keys(self.model()))), "")

    def overrides(self) -> list[str]:
        names = ("ANTHROPIC_MODEL", "CLAUDE_CODE_EFFORT_LEVEL")
        return [f"The variable {name}" for name in names if self._environment.get(name) or self.file.get("env", name)]

    def _effort_keys(self, model: str) -> list[Key]:
        """Current models ignore the top-level effortLevel, and an entry under the full id outranks an alias's."""
        name = model.partition("[")[0]
        full = self._aliases.get("" if name == "default" else name) or name
        return [("modelSettings", each, "effortLevel") for each in (full.partition("[")[0], model, name)]


class CodexLayout(Layout):
    def _open(self) -> SettingsFile:
        return SettingsFile(self._path("CODEX_HOME", "~/.codex") / "config.toml", "TOML")

    def model_values(self, model: str) -> Values:
        return {("model",): model}

    def effort_values(self, model: str, effort: str) -> Values:
        return {("model_reasoning_effort",): effort}

    def effort(self) -> str:
        return self.file.get("model_reasoning_effort") or ""


class OpenCodeLayout(Layout):
    has_providers = True

    def _open(self) -> SettingsFile:
        """OpenCode merges several files. The one that is changed is the last, which outranks the others."""
        folder, names = self._path("XDG_CONFIG_HOME", "~/.config") / "opencode", ("opencode.json", "opencode.jsonc")
        paths = [folder / name for name in ("config.json", *names)]
        if self._environment.get("OPENCODE_CONFIG"):
            paths.append(self._path("OPENCODE_CONFIG", ""))
        if self._environment.get("OPENCODE_CONFIG_DIR"):
            paths += [self._path("OPENCODE_CONFIG_DIR", "") / name for name in names]
        found = [path for path in paths if path.exists()] or [folder / names[0]]
        self._files = [SettingsFile(path, "JSONC") for path in reversed(found)]
        return self._files[0]

    def model_values(self, model: str) -> Values:
        agents_own = (*self._agent, "model")
        return {("model",): model} | ({agents_own: model} if self._get(*agents_own) else {})

    def effort_values(self, model: str, effort: str) -> Values:
        """An effort is a variant of an agent's model, and counts only if the agent names that model itself."""
        if not model:
            raise UsageError("OpenCode keeps an effort only with a model, and has no default model. Choose one too.")
        return {(*self._agent, "model"): model, (*self._agent, "variant"): effort}

    def model(self) -> str:
        return self._get(*self._agent, "model") or self._get("model")

    def effort(self) -> str:
        return self._get(*self._agent, "variant") if self._get(*self._agent, "model") else ""

    def overrides(self) -> list[str]:
        return ["The variable OPENCODE_CONFIG_CONTENT"] if self._environment.get("OPENCODE_CONFIG_CONTENT") else []

    @property
    def _agent(self) -> Key:
        return "agent", self._get("default_agent") or "build"

    def _get(self, *key: str) -> str:
        return next(filter(None, (file.get(*key) for file in self._files)), "")


class PiLayout(Layout):
    efforts = ("off", "minimal", "low", "medium", "high", "xhigh", "max")
    has_providers = True

    def _open(self) -> SettingsFile:
        return SettingsFile(self._path("PI_CODING_AGENT_DIR", "~/.pi/agent") / "settings.json", "JSON")

    def model_values(self, model: str) -> Values:
        provider, _, name = model.partition("/")
        return {("defaultProvider",): provider, ("defaultModel",): name}

    def effort_values(self, model: str, effort: str) -> Values:
        return {self._effort_key(model): effort}

    def model(self) -> str:
        provider, name = self.file.get("defaultProvider"), self.file.get("defaultModel")
        return f"{provider}/{name}" if provider and name else ""

    def effort(self) -> str:
        return self.file.get(*self._effort_key(self.model())) or ""

    def overrides(self) -> list[str]:
        return ["The setting enabledModels"] if self.file.values.get("enabledModels") else []

    def _effort_key(self, model: str) -> Key:
        models_own = ("modelThinkingLevels", model)
        return models_own if self.file.get(*models_own) else ("defaultThinkingLevel",)


LAYOUTS: dict[str, type[Layout]] = {
    "claude": ClaudeLayout,
    "codex": CodexLayout,
    "opencode": OpenCodeLayout,
    "pi": PiLayout,
}
