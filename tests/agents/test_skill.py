"""The skill of `install-skill` in the real Codex CLI. Its commands need leave to run outside Codex's sandbox."""

import sys
from pathlib import Path


def test_codex_finds_the_skill_and_gives_it_to_the_model(user, model, folder):
    user.run(folder, Path(sys.executable).with_name("brow-use"), "install-skill")
    model.play("Done.")
    user.run(folder, "codex", "exec", "--skip-git-repo-check", "$brow-use Look at the users")
    [request] = model.requests
    assert "brow-use/SKILL.md" in request.conversation and "brow-use data RESOURCE" in request.conversation
