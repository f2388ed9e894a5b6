"""Which of the shell's variables are recorded for the agents. None that holds a key is."""

import re
from collections.abc import Mapping

_PLACES = (
    "PATH CLAUDE_CONFIG_DIR CODEX_HOME OPENCODE_CONFIG OPENCODE_CONFIG_DIR PI_CODING_AGENT_DIR XDG_CONFIG_HOME "
    "XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME NODE_EXTRA_CA_CERTS SSL_CERT_FILE CODEX_CA_CERTIFICATE "
    "CLAUDE_CODE_CERT_STORE CLAUDE_CODE_CLIENT_CERT CLAUDE_CODE_CLIENT_KEY AWS_CONFIG_FILE "
    "AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS"
).split()
_SETTINGS = re.compile(
    r"(?i:(https?|all|no)_proxy)|CLAUDE_CODE_(USE_\w+|SKIP_\w+_AUTH)|(ANTHROPIC|OPENAI|AZURE_OPENAI)_(\w+_)?BASE_URL"
    r"|ANTHROPIC_(MODEL|\w+_MODEL|VERTEX_PROJECT_ID|FOUNDRY_RESOURCE)|AWS_(PROFILE|REGION|DEFAULT_REGION)"
    r"|CLOUD_ML_REGION|GCLOUD_PROJECT|GOOGLE_CLOUD_(PROJECT|LOCATION)|AZURE_OPENAI_(RESOURCE_NAME|API_VERSION)"
)
_KEYS = ("API_KEY", "AUTH_TOKEN")


def to_record(shell: Mapping[str, str]) -> dict[str, str]:
    secret = left_out(shell)
    wanted = [name for name in shell if name in _PLACES or (_SETTINGS.fullmatch(name) and name not in secret)]
    return {name: shell[name] for name in wanted if shell[name]}


def left_out(shell: Mapping[str, str]) -> list[str]:
    """Names the settings that hold a password, and the URLs that go with a key of this shell's.

    Given such a URL without its key, a CLI would send its own login there.
    """

    def has_key(name: str) -> bool:
        return name.endswith("BASE_URL") and any(shell.get(name.removesuffix("BASE_URL") + key) for key in _KEYS)

    def has_password(name: str) -> bool:
        return name.upper().endswith(("_URL", "_PROXY")) and bool(re.search(r"[@?]", shell[name]))

    return [name for name in shell if _SETTINGS.fullmatch(name) and (has_key(name) or has_password(name))]
