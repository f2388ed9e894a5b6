"""Where things are kept: paths, settings, apps.json, runs.json, locks and atomic writes."""
