"""What a World raises when it is asked for something that it does not hold."""


class StaleEntityError(LookupError):
    """The error for an entity that has been destroyed, or was never created."""


class MissingComponentError(LookupError):
    """The error for asking a living entity for a kind of component that it lacks."""
