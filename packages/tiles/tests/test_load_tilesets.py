import base64
import unicodedata

import PIL.ImageFile
import pytest

from tussock.tiles import FLIP_X, load_map

TSX = '<tileset name="far" tilewidth="16" tileheight="16"><image source="{}"/></tileset>'


def sheet(attributes="", image='source="sheet.png"', inner=""):
    return (
        f'<tileset firstgid="1" name="land" tilewidth="16" tileheight="16" {attributes}>'
        f"<image {image}/>{inner}</tileset>"
    )


def external(source, first=1):
    return f'<tileset firstgid="{first}" source="{source}"/>'


@pytest.mark.parametrize(
    ("attributes", "image"), [("", ""), ('tilecount="2" columns="2"', 'width="32" height="16"')]
)
def test_the_real_image_sets_the_columns_whatever_is_stated(map_files, attributes, image):
    level = load_map(map_files.tmx(tilesets=sheet(attributes, f'source="sheet.png" {image}')))
    assert (level.tilesets[0].columns, list(level.tilesets[0].tiles)) == (4, list(range(8)))
    assert level.tile(6 | FLIP_X).rect == (16, 16, 16, 16)
    for gid in (0, 9):
        with pytest.raises(LookupError, match=f"gid {gid}"):
            level.tile(gid)


@pytest.mark.parametrize(("margin", "width"), [(0, 52), (3, 58), (3, 55)])
def test_the_last_column_needs_no_spacing_or_margin_after_it(map_files, margin, width):
    map_files.image("sheet.png", width, 40)
    level = load_map(map_files.tmx(tilesets=sheet(f'spacing="2" margin="{margin}"')))
    assert len(level.tilesets[0].tiles) == 6
    assert level.tile(6).rect == (margin + 36, margin + 18, 16, 16)


def test_a_sheet_may_be_wider_than_a_texture_and_no_pixel_is_decoded(map_files, monkeypatch):
    map_files.image("sheet.png", 16384, 32)
    monkeypatch.setattr(PIL.ImageFile.ImageFile, "load", lambda self: pytest.fail("decoded"))
    assert load_map(map_files.tmx()).tile(2048).rect == (16368, 16, 16, 16)


def test_a_collection_has_gaps_sub_rectangles_and_embedded_images(map_files):
    data = map_files.image("dot.png", 3, 5).read_bytes()
    tilesets = f"""<tileset firstgid="10" name="props" tilecount="3" objectalignment="top"
        tilerendersize="grid" fillmode="preserve-aspect-fit"><tileoffset x="-2" y="4"/>
      <tile id="7" x="8" y="4" width="20" height="10"><image source="sheet.png"/></tile>
      <tile id="0"><image source="sheet.png"/></tile>
      <tile id="40"><image format="png"><data encoding="base64">
        {base64.b64encode(data).decode()}</data></image></tile></tileset>"""
    level = load_map(map_files.tmx(map_files.layer("10,17,50,0"), tilesets))
    props = level.tileset(50)
    rects = [(id, tile.rect) for id, tile in props.tiles.items()]
    assert rects == [(0, (0, 0, 64, 32)), (7, (8, 4, 20, 10)), (40, (0, 0, 3, 5))]
    assert level.tile(50).image.data == data
    assert (props.offset, props.object_alignment) == ((-2, 4), "top")
    assert (props.render_size, props.fill_mode) == ("grid", "preserve-aspect-fit")
    refusal = map_files.refusal(map_files.tmx(map_files.layer("10,17,18,0"), tilesets))
    assert "cell (0, 1) has the gid 18" in refusal


def test_a_later_tileset_takes_over_from_a_sheet_that_has_grown(map_files):
    map_files.write("far.tsx", TSX.format("sheet.png"))
    level = load_map(map_files.tmx(map_files.layer("4,5,12,0"), external("far.tsx", 5) + sheet()))
    assert [level.tileset(gid).name for gid in (4, 5, 12)] == ["land", "far", "far"]


def test_a_tile_has_a_class_frames_and_collision_shapes(map_files):
    inner = """<tile id="1" class="Water"><objectgroup><object id="1" x="2" width="4" height="5"/>
      </objectgroup><animation><frame tileid="1" duration="250"/><frame tileid="7" duration="50"/>
      <frame tileid="8" duration="50"/></animation></tile><tile id="99" type="Gone"/><wangsets/>"""
    level = load_map(map_files.tmx(tilesets=sheet(inner=inner)))
    tile = level.tile(2)
    assert (tile.class_name, tile.animation) == ("Water", ((1, 0.25), (7, 0.05)))
    assert [(shape.x, shape.width, shape.height) for shape in tile.collision] == [(2, 4, 5)]
    assert ["frames of no tile" in warning for warning in level.warnings] == [True]


def test_the_json_of_tiled_1_0_is_read(map_files):
    tileset = {
        "firstgid": 1,
        "image": "sheet.png",
        "tilewidth": 16,
        "tileheight": 16,
        "tiles": {"2": {"type": "Lava", "animation": [{"tileid": 0, "duration": 100}]}},
        "tileproperties": {"2": {"heat": "9"}, "3": {"note": "7"}},
        "tilepropertytypes": {"2": {"heat": "int"}},
    }
    old = {"version": 1, "properties": {"song": "a.ogg"}, "propertytypes": {"song": "file"}}
    level = load_map(map_files.json(tilesets=[tileset], **old))
    assert (level.tile(3).class_name, level.tile(3).animation) == ("Lava", ((0, 0.1),))
    assert [level.tile(gid).properties for gid in (3, 4)] == [{"heat": 9}, {"note": "7"}]
    assert level.properties == {"song": map_files.folder / "a.ogg"}


def test_each_path_is_relative_to_the_file_that_states_it(map_files, monkeypatch):
    image = map_files.image("art/грунт.png", 16, 16)
    map_files.write("sets/é/far.tsx", TSX.format("../../art/грунт.png"))
    map_files.json(name="maps/a.tmj", tilesets=[{"firstgid": 1, "source": "../sets/é/far.tsx"}])
    monkeypatch.chdir(map_files.folder / "art")
    level = load_map("../maps/a.tmj")
    assert level.tile(1).image.path.samefile(image)
    assert level.tile(1).image.path.is_absolute()


def test_backslashes_other_case_and_other_spellings_of_an_accent_are_found(map_files):
    image = map_files.image(unicodedata.normalize("NFD", "Art/Forêt.png"), 16, 16)
    level = load_map(map_files.tmx(tilesets=sheet(image=r'source=".\art\FORÊT.PNG"')))
    assert level.tile(1).image.path.samefile(image)


def test_a_case_that_fits_two_files_is_not_guessed(map_files):
    if map_files.image("SHEET.png", 16, 16).samefile(map_files.folder / "sheet.png"):
        pytest.skip("this file system ignores case")
    path = map_files.tmx(map_files.layer(), sheet(image='source="Sheet.png"'))
    assert "Sheet.png does not exist" in map_files.refusal(path)


def test_dots_go_back_through_a_linked_folder_and_failing_that_to_its_target(map_files):
    map_files.write("store/sets/far.tsx", TSX.format("../sheet.png"))
    map_files.image("store/sheet.png", 16, 16)
    (map_files.folder / "link").symlink_to(map_files.folder / "store/sets")
    path = map_files.tmx(tilesets=external("link/far.tsx"))
    assert load_map(path).tile(1).image.width == 64
    (map_files.folder / "sheet.png").unlink()
    assert load_map(path).tile(1).image.width == 16


def test_a_missing_image_that_shows_is_an_error_with_both_places(map_files):
    map_files.write("far.tsx", "\n" + TSX.format("gone.png"))
    refusal = map_files.refusal(map_files.tmx(map_files.layer("0,1,0,0"), external("far.tsx")))
    assert "far.tsx, line 2: The tileset 'far'" in refusal
    assert "gone.png does not exist" in refusal
    assert "'ground' at cell (1, 0) shows it" in refusal
    assert refusal.endswith("map.tmx, line 2")
    body = '<imagelayer name="sky"><image source="map.tmx"/></imagelayer>'
    assert "line 3: The layer 'sky'" in map_files.refusal(map_files.tmx(body))


def test_a_missing_image_that_nothing_shows_is_a_warning(map_files):
    tilesets = sheet(image='source="gone.png" width="32" height="32"')
    sketch = '<imagelayer><image source="sketch.png"/></imagelayer>'
    body = f'<group visible="0">{map_files.layer()}{sketch}</group>'
    level = load_map(map_files.tmx(body, tilesets))
    assert (level.tile(4).image, level.layers[0].layers[1].image) == (None, None)
    assert "sketch.png" in level.warnings[0]
    assert "gone.png" in level.warnings[1]


@pytest.mark.parametrize("gid", [2, 3])
def test_a_collections_missing_image_matters_only_if_its_tile_or_frame_shows(map_files, gid):
    tilesets = """<tileset firstgid="1"><tile id="0"><image source="sheet.png"/></tile>
      <tile id="1"><image source="gone.png"/></tile><tile id="2"><image source="sheet.png"/>
      <animation><frame tileid="1" duration="5"/></animation></tile></tileset>"""
    assert len(load_map(map_files.tmx(map_files.layer("1,1,1,1"), tilesets)).warnings) == 1
    for body in (
        map_files.layer(f"1,1,1,{gid}"),
        f'<objectgroup><object gid="{gid}"/></objectgroup>',
    ):
        assert "line 3: Tile 1 of the tileset" in map_files.refusal(map_files.tmx(body, tilesets))
