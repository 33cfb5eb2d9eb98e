"""The base of the shaders that draw beyond a sprite's edges."""

from typing import Any

from tussock.draw import Shader


class MarginShader(Shader):
    """A shader whose `margin` follows the uniform that `margin_uniform` names."""

    def __init__(self, source: str, margin_uniform: str, /, **uniforms: Any) -> None:
        super().__init__(source, **uniforms)
        self._margin_uniform = margin_uniform
        self[margin_uniform] = self[margin_uniform]

    @property
    def description(self) -> str:
        return type(self).__name__

    def __setitem__(self, name: str, value: Any) -> None:
        super().__setitem__(name, value)
        if name == self._margin_uniform:
            self.margin = abs(self[name]) + 1.0
