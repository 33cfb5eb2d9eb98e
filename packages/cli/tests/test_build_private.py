"""What `tussock build` keeps from players. Every key and token here is made up."""

import json
import os
import shlex
from pathlib import Path

import PIL.Image
import pytest

MEDIA = "src/dot_moths/media"
PROJECT = '[tool.tussock]\ngame = "dot_moths.app:create"\n[tool.tussock.build]\n'
MAP = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{}</map>'
PROPERTY = '<properties><property name="notes" type="file" value="{}"/></properties>'
TILESET = '<tileset name="a" tilewidth="8" tileheight="8" tilecount="1" columns="1">{}</tileset>'
UP = "../../../.."
"""From the media folder to the one that holds the project."""
# In pieces, so that no scanner takes this file for a leak.
PEM = "-----BEGIN OPENSSH " + "PRIVATE KEY-----\nmade up\n"
TOKEN = "ghp" + "_" + "a1" * 18

needs_links = pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege.")


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".png"):
            PIL.Image.new("RGB", (8, 8)).save(name)
        else:
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.fixture
def plan(tussock, game_source):
    """Gives the files that would go in, with these lines in the table, and all that was said."""
    write({"src/dot_moths/__init__.py": "", "src/dot_moths/app.py": game_source})

    def plan(table="", *arguments):
        write({"pyproject.toml": PROJECT + table})
        result = tussock("build", "--list", *arguments)
        assert isinstance(result.exception, SystemExit | None), result.exception
        names = result.output.partition("Locale data: ")[0].splitlines()
        return None if result.exit_code else {Path(name).name for name in names}, result.output

    return plan


def advice(said, key):
    (line,) = [line for line in said.splitlines() if line.startswith(f"  {key} = ")]
    return line


def assert_needs_naming(plan, name, culprit):
    """The build is refused, and each line that it offers does what it says."""
    files, said = plan()
    assert files is None
    assert advice(said, "include") == f'  include = ["{culprit}"]'
    assert name in plan(advice(said, "include"))[0]
    assert name not in plan(advice(said, "exclude"))[0]
    return said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("level.tmx", MAP.format(PROPERTY.format(f"{UP}/art/a.png"))),
        ("level.tmx", MAP.format(f'<imagelayer><image source="{UP}/art/a.png"/></imagelayer>')),
        ("level.tmx", MAP.format('<tileset firstgid="1" source="../../../set.tsx"/>')),
        ("level.tmx", MAP.format(PROPERTY.format("../../../next.tmx"))),
        ("a.json", json.dumps({"image": f"{UP}/art/a.png", "frame_width": 8, "frame_height": 8})),
        ("ui.json", json.dumps({"image": f"{UP}/art/a.png"})),
        ("theme.toml", 'version = 1\natlas = "../../../ui.json"'),
        ("theme.toml", f'version = 1\n[sounds]\nmove = "{UP}/art/a.png"'),
    ],
)
def test_an_outside_file_that_a_data_file_names_goes_in_only_by_name(plan, name, content):
    write({"../art/a.png": "", "../art/other.png": "", f"{MEDIA}/{name}": content})
    write({"set.tsx": TILESET.format('<image source="../art/a.png" width="8" height="8"/>')})
    write({"next.tmx": MAP.format(PROPERTY.format("../art/a.png"))})
    write({"ui.json": json.dumps({"image": "../art/a.png"})})
    assert " names it." in assert_needs_naming(plan, "a.png", "../art/a.png")


@pytest.mark.parametrize("name", [".git/config", ".env", "deploy/site.pem"])
def test_a_map_cannot_bring_in_a_private_file_of_the_project(plan, name):
    write({name: "mine", f"{MEDIA}/level.tmx": MAP.format(PROPERTY.format(f"../../../{name}"))})
    assert_needs_naming(plan, Path(name).name, name)


def test_a_tiled_project_above_the_games_goes_in_only_by_name(plan):
    write({"../[all].tiled-project": "{}", f"{MEDIA}/level.tmx": MAP.format("")})
    assert_needs_naming(plan, "[all].tiled-project", "../[all].tiled-project")


@needs_links
@pytest.mark.parametrize(
    ("link", "target"),
    [(f"{MEDIA}/a.txt", "../art/a.txt"), (f"{MEDIA}/more", "../art"), (MEDIA, "../art")],
)
def test_a_link_that_leaves_the_project_goes_in_only_by_name(plan, link, target):
    write({"../art/a.txt": ""})
    Path(link).parent.mkdir(exist_ok=True)
    Path(link).symlink_to(Path(target).absolute())
    assert "leads outside the project" in assert_needs_naming(plan, "a.txt", link)


@needs_links
def test_a_link_within_the_project_is_followed_unless_it_leads_to_a_key(plan):
    write({"art/a.txt": "", "id_rsa": "mine", f"{MEDIA}/b.txt": ""})
    Path(MEDIA, "art").symlink_to("../../../art")
    Path(MEDIA, "notes.txt").symlink_to("../../../id_rsa")
    assert plan()[0] == {"a.txt", "b.txt"}


@needs_links
def test_an_included_folder_does_not_vouch_for_the_links_in_it(plan):
    write({"../diary.txt": "", "levels/1": ""})
    Path("levels/2").symlink_to("../../diary.txt")
    assert advice(plan('include = ["levels"]')[1], "include") == '  include = ["levels/2"]'


def test_a_media_folder_outside_the_project_goes_in_only_by_name(plan, game_source):
    source = game_source.replace("Dot(), ", 'Dot(), media_root="../../../art", ')
    write({"src/dot_moths/app.py": source, "../art/a.txt": "", "../art/deep/b.txt": ""})
    assert_needs_naming(plan, "b.txt", "../art")


def test_a_game_with_no_project_is_told_which_option_to_add(tussock, game_source):
    write({"code/game.py": game_source.replace("Dot(), ", 'Dot(), media_root="../my art", ')})
    write({"my art/a.txt": ""})
    refused = tussock("build", "code/game.py", "--list")
    assert refused.exit_code == 1
    options = shlex.split(refused.output.splitlines()[-1])
    assert tussock("build", "code/game.py", "--list", *options).output.startswith("my art/a.txt")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *((name, "") for name in ["Signing.PEM", "id_ed25519", "upload.jks", "prod.env"]),
        *((name, "") for name in ["secrets.toml", "aws-credentials.csv", "site.key.txt"]),
        *((name, "") for name in ["env.production", "a.pkcs12", "passwords.txt", "token.txt"]),
        *((name, "") for name in ["client_secret_1-a.apps.example.json", "serviceAccountKey.json"]),
        ("services.json", json.dumps({"current_key": "AIza" + "Sy0" * 11 + "ab"})),
        ("chat.txt", "sk-" + "a1B2" * 12),
        ("steam.ini", "[web]\nSTEAM_KEY=" + "0A" * 16),
        ("bot.toml", f'token = "{"0a" * 16}"'),
        ("notes.txt", PEM),
        ("notes.txt", f"\ufeff{PEM}".encode("utf-16-le")),
        ("account.json", json.dumps({"private_key": PEM})),
        ("upload.sh", f"curl -H 'Authorization: {TOKEN}'"),
        ("online.toml", 'Steam_API_Key = "0123456789ABCDEF0123"\r\n'),
        ("scores.ini", "url = postgres://moth:hunter22@localhost/scores"),
        ("signer.der", bytes.fromhex("308204be020100300d06092a864886f70d")),
        pytest.param("long.txt", "." * (4096 + (1 << 20) - 9) + PEM + "." * 99, id="far in"),
    ],
)
def test_a_key_among_the_media_is_left_out_unless_it_is_named_itself(plan, name, content):
    write({f"{MEDIA}/deep/{name}": content, f"{MEDIA}/a.txt": ""})
    for table in ("", f'include = ["{MEDIA}"]'):
        files, said = plan(table)
        assert files == {"a.txt"}
        assert f"Left out as keys or passwords: dot_moths/media/deep/{name}." in said
    assert plan(f'include = ["{MEDIA}/deep/{name}"]')[0] == {"a.txt", name}


def test_a_games_own_keys_secrets_and_passwords_go_in(plan):
    files = dict.fromkeys(["key.png", "token.png", "credits.txt", "secret_room.txt"], "")
    files |= dict.fromkeys(["env.png", "env.tsx", "env.cave.ogg", "service_account.png"], "")
    files["index.json"] = json.dumps({"key": "0a" * 16, "token": "pieces/red_token_32.png"})
    files["keys.json"] = '{"jump": "Space", "password": "swordfish", "api_key": ""}'
    files["tiles.txt"] = "AAAAKIAAAAAAAAAAAAAAAAA= and https://localhost:8080/@moth"
    write({f"{MEDIA}/{name}": content for name, content in files.items()})
    assert plan()[0] == set(files)


def test_a_key_in_the_package_is_left_out_when_the_package_is_the_media(plan, game_source):
    write({"src/dot_moths/app.py": game_source.replace("Dot(), ", 'Dot(), media_root=".", ')})
    write({f"src/dot_moths/{name}": "" for name in ["a.txt", "site.p12", ".env"]})
    assert plan()[0] == {"a.txt"}


def test_a_key_that_the_code_mentions_is_not_dropped_silently(plan):
    write({f"{MEDIA}/roots.pem": "", "src/dot_moths/online.py": "ROOTS = 'media/roots.pem'"})
    assert_needs_naming(plan, "roots.pem", f"{MEDIA}/roots.pem")


@pytest.mark.parametrize("name", ["deploy.py", "config.toml"])
def test_a_token_in_the_code_or_the_config_file_stops_the_build(plan, name):
    write({f"src/dot_moths/{name}": f"# {TOKEN}"})
    files, said = plan()
    assert files is None
    assert TOKEN not in said
    assert plan(advice(said, "include"))[0] == {name}


def test_a_token_in_a_scripts_neighbour_stops_the_build(tussock, game_source):
    write({"game.py": f"import dot_online\n{game_source}", "dot_online.py": f"T = '{TOKEN}'"})
    result = tussock("build", "game.py", "--list")
    assert result.exit_code == 1
    assert "dot_online.py looks like a key" in result.output


def test_the_pages_of_an_atlas_are_shipped_from_outside_the_media_folder(plan):
    frames = {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}
    first = {"image": "../3.png", "related_multi_packs": ["../more.json"]}
    region = '<SubTexture name="a" x="0" y="0" width="1" height="1"/>'
    write({f"{MEDIA}/a.xml": f'<TextureAtlas imagePath="../0.png">{region}</TextureAtlas>'})
    write({f"{MEDIA}/a.atlas": "\n".join(f"../{n}.png\na\nbounds:0,0,1,1\n" for n in (1, 2))})
    write({f"{MEDIA}/a.json": json.dumps({"frames": frames, "meta": first})})
    write({f"{MEDIA}/../more.json": json.dumps({"frames": frames, "meta": {"image": "4.png"}})})
    write({f"{MEDIA}/../{n}.png": "" for n in range(6)})
    files = plan()[0]
    assert {"more.json", *(f"{n}.png" for n in range(5))} <= files
    assert "5.png" not in files


def test_only_the_aseprite_files_that_the_game_names_are_shipped(plan):
    names = {"hero.aseprite", "ro.aseprite", "bat.ase", "draft.aseprite"}
    write({f"{MEDIA}/{name}": "" for name in names})
    write({"src/dot_moths/later.py": 'HERO = "hero.aseprite"', f"{MEDIA}/a.toml": 'b = "bat.ase"'})
    files, said = plan()
    assert files & names == {"hero.aseprite", "bat.ase"}
    assert "draft.aseprite" in said.partition("Left out")[2]
    assert "draft.aseprite" in plan(f'include = ["{MEDIA}/draft.aseprite"]')[0]
    write({"src/dot_moths/later.py": 'def art(name):\n    return f"{name}.aseprite"'})
    assert names <= plan()[0]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("later.py", 'def art(assets):\n    return assets.glob("foes/*")'),
        ("later.py", 'def art(assets, kind):\n    return assets.glob(f"{kind}/**/bat*")'),
        ("later.py", 'def art(name):\n    return name + "_run.aseprite"'),
        ("later.py", 'SUFFIX = "aseprite"'),
        ("media/foes.ini", "art = foes/bat_run.aseprite"),
    ],
)
def test_an_aseprite_file_is_shipped_however_the_game_finds_it(plan, file, text):
    write({f"{MEDIA}/foes/bat_run.aseprite": ""})
    write({"src/dot_moths/later.py": 'def art(assets):\n    return assets.glob("foes/*.png")'})
    assert "bat_run.aseprite" not in plan()[0]
    write({f"src/dot_moths/{file}": text})
    assert "bat_run.aseprite" in plan()[0]
