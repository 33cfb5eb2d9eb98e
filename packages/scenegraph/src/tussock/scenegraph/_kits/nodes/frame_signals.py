"""FrameSignals, which tells an AnimatedSprite's listeners of each frame that it reaches."""

from tussock.draw import FrameInfo
from tussock.values import Signal


class FrameSignals:
    """The signals of one sprite. It is made when a game first asks for any of them."""

    def __init__(self) -> None:
        self.changed: Signal[int] = Signal()
        self.event: Signal[str] = Signal()
        self.by_frame: dict[tuple[str, int], Signal[()]] = {}

    def emit(self, animation: str, index: int, info: FrameInfo) -> None:
        self.changed.emit(index)
        if signal := self.by_frame.get((animation, index)):
            signal.emit()
        for data in info.cel_data.values():
            for name in data.text.split(","):
                if name := name.strip():
                    self.event.emit(name)
