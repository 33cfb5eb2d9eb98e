"""Makes a sheet from an .aseprite or .ase file."""

from ..._image import Image
from ..._texture import check_size
from ..loading import Loading
from ..regions import blank_frames
from ..sheet import SpriteSheet
from ..timeline import timeline_sheet
from .chunks import ChunkReader
from .painting import Painter
from .plan import plan_frames


def read_aseprite_file(loading: Loading, content: bytes, layers: list[str] | None) -> SpriteSheet:
    reader = ChunkReader(loading, content)
    document, timeline = reader.document, reader.timeline
    size, numbers = (document.width, document.height), range(len(document.frames))
    check_size(*size, "The canvas")
    plans = plan_frames(loading, document, layers)
    distinct = list(dict.fromkeys(plans))
    painter = Painter(loading.path, document, distinct)
    blanks = blank_frames([size] * len(distinct), "Its frames", loading.filter)
    for plan, blank in zip(distinct, blanks, strict=True):
        blank.texture.write(blank.x, blank.y, painter.paint(plan))
    painted = dict(zip(distinct, blanks, strict=True))
    frames = [painted[plan].subimage(0, 0, *size) for plan in plans]
    for number, frame in enumerate(document.frames):
        for layer, data in frame.cel_data.items():
            if data:
                layer.table["cels"].append({**data, "frame": number})
    # A tag may reach past the last frame, and Aseprite plays what there is.
    played = [numbers[tag["first"] : tag["last"] + 1] for tag in timeline.tags]
    for tag in (tag for tag, way in zip(timeline.tags, played, strict=True) if not way):
        loading.warn(f"The tag {tag['name']!r:.80} has no frames, and is left out.")
    image = Image(frames[0].texture, filter=frames[0].filter)
    return timeline_sheet(loading, image, frames, timeline, played, [*map(str, numbers)], numbers)
