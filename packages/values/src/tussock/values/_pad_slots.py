"""Numbers gamepads in the same way for every platform."""

from collections.abc import Hashable

from ._controls import PAD_SLOTS


class PadSlots:
    """A platform's table of gamepad slots. A pad that is plugged back in gets its old one."""

    def __init__(self) -> None:
        self._slots: dict[Hashable, int] = {}
        self._last_hardware: dict[int, str] = {}

    def connect(self, connection: Hashable, hardware_id: str) -> int | None:
        """Returns a pad's slot, or None when all are taken. Calling it twice changes nothing.

        `connection` is whatever the platform knows the pad by while it is plugged in; `hardware_id`
        is what stays the same over a replug. Identical pads may share it.
        """
        if connection in self._slots:
            return self._slots[connection]
        free = [slot for slot in range(PAD_SLOTS) if slot not in self._slots.values()]
        if not free:
            return None
        slot = next((s for s in free if self._last_hardware.get(s) == hardware_id), free[0])
        self._slots[connection] = slot
        self._last_hardware[slot] = hardware_id
        return slot

    def disconnect(self, connection: Hashable) -> int | None:
        """Frees the pad's slot and returns it, or None if the pad had none."""
        return self._slots.pop(connection, None)

    def slot_of(self, connection: Hashable) -> int | None:
        """Returns a connected pad's slot, or None if it has none."""
        return self._slots.get(connection)
