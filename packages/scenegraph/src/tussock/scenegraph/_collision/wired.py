"""The base of components whose bookkeeping must not depend on a subclass calling `super()`."""

from .._tree.component import Component


class Wired(Component):
    """Hears of entering and leaving a tree just before `on_attach` and `on_detach` do."""

    _wired = False

    @property
    def _component_attached(self) -> bool:
        return self._wired

    @_component_attached.setter
    def _component_attached(self, attached: bool) -> None:
        self._wired = attached
        if attached:
            self._wire()
        else:
            self._unwire()

    def _wire(self) -> None:
        """Must not raise, as the tree has not finished taking the component in."""

    def _unwire(self) -> None:
        """Must not raise either."""

    def _announce(self) -> None:
        """Has the components below look for their systems again."""
        for node in self.node.walk():
            for each in node.components if node._node_tree else ():
                each._component_systems_changed()
