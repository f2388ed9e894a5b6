"""Live browsers and their tabs."""
