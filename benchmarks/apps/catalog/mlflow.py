"""MLflow: how it is installed, seeded, served and hashed."""

from pathlib import Path

from benchmarks.apps.catalog.app import RealApp, program, run


class MLflow(RealApp):
    """Hash-routed React app. The 2.x line has no usage telemetry."""

    pip, db, tables = "mlflow==2.22.5 sqlalchemy==2.0.44", "mlflow.db", ".*"
    argv = (
        "{bin}/mlflow server --backend-store-uri sqlite:///mlflow.db --host {host} --port {port} --workers 1 "
        "--gunicorn-opts '--threads 4 --graceful-timeout 1'"
    )

    def build(self, data: Path) -> None:
        run(self.bin / "python", "-c", program("mlflow_seed.py"), cwd=data)
