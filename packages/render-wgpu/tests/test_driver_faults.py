"""A driver that refuses a shader, and a device that is lost."""

import logging
import sys

import pytest
import wgpu

from tussock.draw import Canvas
from tussock.render_wgpu import WgpuRenderer
from tussock.values import BackendLostError, BackendUnavailableError, Color


@pytest.fixture
def refuse(adapter, monkeypatch):
    """Makes the driver refuse each pipeline whose description passes a test."""
    from wgpu.backends.wgpu_native import GPUDevice

    create = GPUDevice.create_render_pipeline

    def refuse(is_refused):
        def compile(device, **description):
            if is_refused(description):
                raise wgpu.GPUInternalError("In create_render_pipeline\n  FXC gave up")
            return create(device, **description)

        monkeypatch.setattr(GPUDevice, "create_render_pipeline", compile)

    return refuse


def red_square():
    canvas = Canvas(8, 8)
    canvas.rect(0, 0, 4, 4, color=Color.RED)
    return canvas.finish(Color.BLACK)


@pytest.mark.parametrize("shader", ["quad_corner", "particle_corner", "cells_corner", "corner"])
def test_a_refused_shader_is_found_while_another_renderer_can_be_chosen(refuse, shader):
    refuse(lambda description: description["vertex"]["entry_point"] == shader)
    with pytest.raises(BackendUnavailableError, match=r"shaders \(FXC gave up\)"):
        WgpuRenderer()


def test_a_refused_variant_gives_way_to_the_general_shader(refuse, renderer):
    refused = []
    refuse(lambda description: refused.append(description) or True)
    renderer.render(red_square())
    assert (tuple(renderer.read_pixels()[1, 1]), len(refused)) == (Color.RED, 1)


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_advice_names_no_linux_package_elsewhere(refuse, monkeypatch, system):
    refuse(lambda description: True)
    monkeypatch.setattr(sys, "platform", system)
    (found,) = WgpuRenderer.diagnose()
    assert (found.found, "Debian" in found.fix, "Update" in found.fix) == (False, False, True)


@pytest.fixture(params=[logging.NOTSET, logging.CRITICAL], ids=["logging", "no logging"])
def any_logging(request):
    logging.disable(request.param)
    yield
    logging.disable(logging.NOTSET)


def test_a_lost_device_is_named_by_every_call_and_closes_quietly(adapter, any_logging, monkeypatch):
    from wgpu.backends.wgpu_native import GPUAdapter

    devices, request = [], GPUAdapter.request_device_sync
    monkeypatch.setattr(
        GPUAdapter, "request_device_sync", lambda self: devices.append(request(self)) or devices[-1]
    )
    lost, sound = WgpuRenderer(), WgpuRenderer()
    lost.render(red_square())
    lost.read_pixels()
    devices[0].destroy()
    for call in (lambda: lost.render(red_square()), lost.read_pixels):
        with pytest.raises(BackendLostError, match="graphics device was lost"):
            call()
    lost.close()
    sound.render(red_square())
    assert tuple(sound.read_pixels()[1, 1]) == Color.RED
    sound.close()


def test_a_program_may_set_up_wgpus_logger_before_the_renderer_is_loaded(run_python):
    script = """
import logging, sys
early = logging.getLogger("wgpu")
early.setLevel(logging.INFO)
import tussock.render_wgpu, wgpu
early.addHandler(logging.StreamHandler(sys.stdout))
wgpu.logger.info("heard")
early.setLevel(logging.ERROR)
wgpu.logger.info("unheard")
"""
    assert run_python("-c", script).stdout.split() == ["heard"]
