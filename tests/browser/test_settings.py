"""The settings that widen what a browser may do."""

import datetime
import os
import ssl

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.site import Site
from tests.support.tools import serving


@pytest.fixture
def self_signed_site(tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=127.0.0.1")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "site.pem").write_bytes(private + certificate.public_bytes(pem))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "site.pem")
    with Site(tls) as site:
        yield site


async def test_a_self_signed_certificate_is_refused_until_the_app_allows_it(bu, self_signed_site):
    await bu.apps(action="create", url=self_signed_site.page("<h1>Intranet</h1>"))
    assert "browser.ignoreHttpsErrors" in await bu.fails("navigate", url="/")
    assert not self_signed_site.received
    await bu.apps(action="update", settings={"browser": {"ignoreHttpsErrors": True}})
    await bu.browsers(action="new")
    assert "h1 Intranet" in await bu.navigate(url="/")
    assert "Intranet" in await bu.fetch(url="/")
    assert "Intranet" in await bu.fetch(url="/", noCookies=True)


async def test_uploads_may_come_from_the_named_folders_but_never_from_our_own(folder, home, site, tmp_path):
    scans, others = tmp_path / "my scans", tmp_path / "my scans 2"
    for place in (scans, others, home):
        place.mkdir()
        (place / "a.txt").write_text(place.name)
    (scans / "link.txt").symlink_to(others / "a.txt")
    async with serving(folder, home, BROW_USE_UPLOAD_DIRS=os.pathsep.join(map(str, (home, scans)))) as bu:
        await bu.navigate(url=site.page("<input type=file>"))
        await bu.upload(target="input", paths=[str(scans / "a.txt")])
        assert "my scans" in await bu.evaluate(script="(input) => input.files[0].text()", target="input")
        for path in (others / "a.txt", scans / "link.txt", home / "a.txt"):
            assert "Refused" in await bu.fails("upload", target="input", paths=[str(path)])
