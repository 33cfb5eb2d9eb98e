"""Players, their seats, and the phase in which a menu takes their input."""
