"""Airflow: how it is installed, seeded, served and hashed."""

import json
from pathlib import Path

from benchmarks.apps.catalog.app import PASSWORD, USER, RealApp, append, program


class Airflow(RealApp):
    """React and Chakra UI. Only the API server runs, so no task is ever executed."""

    pip, path, login, db = "apache-airflow==3.3.2", "/auth/login", True, "airflow.db"
    tables = (
        "dag|dag_run|dag_run_note|task_instance|task_instance_note|variable|connection|slot_pool|xcom|backfill"
        "|asset_event|dag_favorite"
    )
    soft = "updated_at"
    variables = (
        "env AIRFLOW_HOME={data} AIRFLOW__CORE__LOAD_EXAMPLES=false "
        f"AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS={USER}:admin "
        "AIRFLOW__CORE__DAGS_FOLDER={data}/dags AIRFLOW__DATABASE__SQL_ALCHEMY_CONN=sqlite:///{data}/airflow.db "
        "AIRFLOW__CORE__FERNET_KEY= AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION=false "
    )
    argv = variables + "{bin}/airflow api-server --host {host} --port {port} --workers 1"

    def build(self, data: Path) -> None:
        append(data / "dags/etl.py", program("airflow_dags.py"))
        append(data / "simple_auth_manager_passwords.json.generated", json.dumps({USER: PASSWORD}))
        for args in (
            ["airflow", "db", "migrate"],
            ["airflow", "dags", "reserialize"],
            ["python", "-c", program("airflow_seed.py")],
        ):
            self.run_tool(data, *args)
        (data / "airflow.cfg").unlink()  # It holds the draft's paths.
