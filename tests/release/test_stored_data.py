"""What the release wrote opens whole today."""

import json
from pathlib import Path

HERE = Path(__file__).parent


def test_saves_and_settings_open_whole(release, tmp_path):
    release.run_then(HERE / "player_files.py", "write", tmp_path, cwd=tmp_path)
    release.run_today(HERE / "player_files.py", "read", tmp_path, cwd=tmp_path)


def test_replays_of_every_app_and_example_play_as_they_did(
    release, assert_only_known_changes, tmp_path
):
    release.run_then(HERE / "replays.py", "record", release.folder, tmp_path, cwd=tmp_path)
    result = release.run_today(HERE / "replays.py", "play", release.folder, tmp_path, cwd=tmp_path)
    assert len(list(tmp_path.glob("*.replay"))) == 36
    assert_only_known_changes("replays", json.loads(result.stdout.splitlines()[-1]))
