"""Tryton: how it is installed, seeded, served and hashed."""

import shutil
from pathlib import Path

from benchmarks.apps.catalog.app import EMAIL, PASSWORD, RealApp, append, program


class Tryton(RealApp):
    """An ERP. Everything is a JSON-RPC POST, screens are tabs, and the login takes two steps."""

    pip = (
        "trytond==6.0.76 trytond_party==6.0.8 trytond_company==6.0.9 trytond_product==6.0.6 setuptools<80 werkzeug<2.3"
    )
    apt, login, db = "tryton-sao=6.0.28+ds1-2+deb12u2", True, "erp.sqlite"
    tables = (
        "(party|product|company|country|currency)_.*|res_(user|group)"
        "|ir_(note|attachment|cron|sequence|module|lang|ui_menu_favorite|ui_view_tree_.*)"
    )
    soft = "ir_ui_view_tree_.*"
    variables = "env TRYTOND_DATABASE__PATH={data} TRYTOND_DATABASE__URI=sqlite:// TRYTONPASSFILE={data}/password "
    argv = variables + "TRYTOND_WEB__LISTEN={host}:{port} TRYTOND_WEB__ROOT={data}/www {bin}/trytond -d erp"

    def build(self, data: Path) -> None:
        shutil.copytree(self.bin.parent / "usr/share/tryton-sao/www", data / "www")
        append(data / self.db, "")
        append(data / "password", PASSWORD)
        modules = ["-u", "party", "company", "product", "--activate-dependencies"]
        self.run_tool(data, "trytond-admin", "-d", "erp", "--email", EMAIL, *modules)
        self.run_tool(data, "python", "-c", program("tryton_seed.py"))
