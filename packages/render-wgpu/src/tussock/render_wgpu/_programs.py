"""Compiles games' shaders, and keeps their pipelines."""

import logging
import re
from collections import OrderedDict
from functools import cache

import wgpu

from tussock.draw import ShaderError, Shading

from ._faults import check_structure, explain
from ._pipelines import DRIVER_ERRORS, Pipelines, Style, read_wgsl
from ._uniforms import CONTEXT, IMAGE, declarations, layout_of, with_bools

MAX_PROGRAMS = 256
"""Beyond this many, the program that has gone longest unused is dropped."""

_DECLARED_NAME = re.compile(
    r"^(?:fn|struct|const|override|@group.* var(?:<[^>]*>)?) (\w+)", re.MULTILINE
)


class Program:
    """One compiled shader, with the pipelines that it has needed."""

    def __init__(self, device: wgpu.GPUDevice, pipelines: Pipelines, shading: Shading) -> None:
        self._pipelines = pipelines
        # Neither its values nor its images are kept.
        self._source, self._text = shading.source, shading.text
        self._made: dict[tuple[Style, str, bool, bool], wgpu.GPURenderPipeline] = {}
        self.values = layout_of(shading.uniforms)
        self.slots = 1 + len(shading.images)
        self.size = CONTEXT.size + self.slots * IMAGE.size + self.values.size
        """The bytes of its uniforms."""
        check_structure(shading.source, shading.text)
        parts = with_bools(shading.text, shading.uniforms), declarations(shading.uniforms)
        wgpu.logger.addFilter(_is_not_a_repeat)
        try:
            self._module = device.create_shader_module(code="\n".join([*parts, _engine_code()]))
        except DRIVER_ERRORS as error:
            raise self._explained(error) from None
        finally:
            wgpu.logger.removeFilter(_is_not_a_repeat)

    def pipeline(
        self, style: Style, format: str, margin: bool, replaces: bool
    ) -> wgpu.GPURenderPipeline:
        """Returns a pipeline. One that `replaces` the target's pixels does not blend."""
        key = style, format, margin, replaces
        if key not in self._made:
            instances, _, atlas, own = style
            flags = {"ATLAS": atlas, "OWN": own, "CELLS": instances == "cells", "MARGIN": margin}
            fragment = {
                "module": self._module,
                "entry_point": "tussock_custom",
                "constants": {f"tussock_{name}": flag for name, flag in flags.items()},
            }
            try:
                self._made[key] = self._pipelines.make(
                    style, format, fragment, slots=self.slots, replaces=replaces
                )
            except DRIVER_ERRORS as error:
                raise self._explained(error) from None
        return self._made[key]

    def _explained(self, error: Exception) -> ShaderError:
        return explain(str(error), self._source, self._text)


class Programs:
    """The compiled shaders of one device. Shaders that differ only in their values share one."""

    def __init__(self, device: wgpu.GPUDevice, pipelines: Pipelines) -> None:
        self._device, self._pipelines = device, pipelines
        self._compiled: OrderedDict[object, Program] = OrderedDict()

    def get(self, shading: Shading) -> Program:
        key, compiled = (shading.text, shading.uniforms), self._compiled
        if program := compiled.get(key):
            compiled.move_to_end(key)
            return program
        program = compiled[key] = Program(self._device, self._pipelines, shading)
        if len(compiled) > MAX_PROGRAMS:
            compiled.popitem(last=False)
        return program


def _is_not_a_repeat(record: logging.LogRecord) -> bool:
    """Drops what the compiler logs of a fault in its own terms, as it then raises it too."""
    return record.levelno < logging.ERROR or record.msg == "DEVICE LOST!"


@cache
def _engine_code() -> str:
    stock = read_wgsl("quads.wgsl", "cells.wgsl")
    names = "|".join(_DECLARED_NAME.findall(stock))
    return re.sub(rf"\b({names})\b", r"tussock_\1", stock) + read_wgsl("custom.wgsl")
