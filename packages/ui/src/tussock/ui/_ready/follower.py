"""Keeps a row in step with a setting that a key, or another player's menu, can also change."""

from tussock.scenegraph import Component

from .._widgets.setting import Setting


class Follower(Component):
    """A component, which leaves the row's own `on_update` to its subclasses."""

    def on_update(self, dt: float) -> None:
        assert isinstance(self.node, Setting)
        self.node._setting_follow()
