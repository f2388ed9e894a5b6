"""Yardbook, a small equipment register: the app behind `brow-use demo`. It knows nothing of brow-use."""

from brow_use.sample_app.accounts import PASSWORD, USERNAME
from brow_use.sample_app.server import SampleApp

DESCRIPTION = (
    "An equipment register for a construction firm. "
    "Staff find and edit machines, follow their work orders, and look up sites and operators."
)

__all__ = ["DESCRIPTION", "PASSWORD", "USERNAME", "SampleApp"]
