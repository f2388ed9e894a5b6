import base64
import hashlib
import json

import pytest

from brow_use import __version__
from brow_use.bridge.pairing import EXTENSION_ID, bundled_extension, load_pairing, pair, pairing_file, pairing_steps
from brow_use.model.errors import DamagedFileError

MANIFEST = json.loads((bundled_extension() / "manifest.json").read_text())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BROW_USE_HOME", str(tmp_path / "home"))


def test_the_paired_copy_holds_the_key_where_only_the_user_can_read_it():
    folder = pair()

    copy = json.loads((folder / "pairing.json").read_text())
    assert (copy["key"], copy["retrySeconds"]) == (load_pairing().key, 3)
    assert [path.stat().st_mode & 0o077 for path in (folder, folder / "pairing.json", pairing_file())] == [0, 0, 0]
    assert not (bundled_extension() / "pairing.json").exists()
    steps = " ".join(pairing_steps(folder))
    assert str(folder) in steps
    assert copy["key"] not in steps


def test_pairing_again_keeps_the_key_and_the_ports_unless_told_otherwise(tmp_path):
    pair(ports=[4000])
    first = load_pairing()

    assert pair(tmp_path / "visible") == tmp_path / "visible" / "brow-use-extension"
    assert load_pairing() == first
    pair(new_key=True)
    assert load_pairing().key != first.key
    assert load_pairing().ports == [4000]


def test_a_damaged_file_is_named_and_made_anew_once_it_is_removed():
    pair()
    pairing_file().write_text('{"key": ""}')

    with pytest.raises(DamagedFileError, match=r"pairing\.json"):
        load_pairing()
    pairing_file().unlink()
    assert json.loads((pair() / "pairing.json").read_text())["key"] == load_pairing().key


def test_the_manifest_has_our_id_and_version_and_no_access_to_sites():
    digest = hashlib.sha256(base64.b64decode(MANIFEST["key"])).hexdigest()[:32]

    assert "".join(chr(ord("a") + int(digit, 16)) for digit in digest) == EXTENSION_ID
    assert MANIFEST["version"] == __version__
    assert not {"content_scripts", "host_permissions", "web_accessible_resources"} & set(MANIFEST)
    assert " ".join(MANIFEST["permissions"]) == (
        "alarms debugger declarativeNetRequest downloads nativeMessaging sidePanel storage webNavigation"
    )
