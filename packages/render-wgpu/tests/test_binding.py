PROBE = """
from tussock.render_wgpu import WgpuRenderer
WgpuRenderer().close()

import pycparser
from wgpu.backends.wgpu_native import ffi

parse, sources = pycparser.CParser.parse, []
pycparser.CParser.parse = lambda parser, text: sources.append(text) or parse(parser, text)
colors = ffi.new("WGPUColor[3]")
print(ffi.sizeof(colors), *(source.count("typedef") for source in sources))
"""


def test_meeting_a_new_c_type_does_not_parse_every_typedef_again(adapter, run_python):
    size, typedefs = map(int, run_python("-c", PROBE).stdout.split())
    assert size == 3 * 4 * 8
    assert typedefs < 10
