"""What a World raises when it is asked for something that it does not hold."""


class StaleEntityError(LookupError):
    """The entity has been destroyed, or was never created."""


class MissingComponentError(LookupError):
    """The entity is alive, and has no component of that kind."""
