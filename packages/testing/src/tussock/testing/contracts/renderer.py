"""The test suites for renderers, in a basic and an exact tier.

Each base class checks one rule. The manual's page on writing a render backend states the rules
under the same names, with their tolerances.
"""

from .renderer_batches import Batches, LargeBatches
from .renderer_consoles import Consoles
from .renderer_dither import Dithering
from .renderer_images import Images, Sampling, Seams
from .renderer_lifetime import DegenerateQuads, Frames, Limits, Stats, Textures
from .renderer_scenes import Scenes
from .renderer_scopes import Blending, Placement, Precision, RenderTargets
from .renderer_shaders import Effects, Shaders, Unshaded
from .renderer_shapes import HardEdges, Shapes, SoftEdges

__all__ = ["BasicRendererContract", "RendererContract", "ShaderContract"]


class BasicRendererContract(
    Frames,
    Placement,
    Shapes,
    Images,
    Blending,
    RenderTargets,
    Textures,
    Batches,
    Consoles,
    Dithering,
    DegenerateQuads,
    Unshaded,
):
    """The tests that a renderer must pass to draw every game correctly.

    It leaves antialiasing, filtering and the pixels along an edge to the renderer. Subclass it in
    a test file, and supply a new offscreen renderer for each test:

        class TestMine(BasicRendererContract):
            @pytest.fixture
            def renderer(self):
                with contextlib.closing(MyRenderer()) as renderer:
                    yield renderer
    """


class RendererContract(
    BasicRendererContract,
    HardEdges,
    SoftEdges,
    Sampling,
    Seams,
    Precision,
    LargeBatches,
    Limits,
    Stats,
    Scenes,
):
    """The basic tests, and those that hold a renderer to the same pixels as the built-in ones.

    A renderer that passes this exact tier can share golden images with them.
    """


class ShaderContract(Shaders, Effects):
    """The tests for a renderer that has `compile_shader`, and so runs shaders and effects."""
