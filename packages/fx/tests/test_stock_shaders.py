from tussock.draw import Canvas
from tussock.fx import Vignette


def test_a_whole_number_is_a_strength_too():
    vignette, canvas = Vignette(1), Canvas(8, 8)
    vignette["strength"] = 0.25
    canvas.apply_effects([vignette])
    assert canvas.finish().shaders[0]["strength"] == 0.25
