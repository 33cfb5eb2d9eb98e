"""The committed music and effects are what tools/sound makes, and fit to be played."""

import importlib
from pathlib import Path

import numpy as np
import pytest
import soundfile

ROOT = Path(__file__).parents[2]
MEDIA = [*ROOT.glob("apps/**/media/**/*"), *ROOT.glob("packages/cli/src/**/media/**/*")]
FOUND = sorted(path for path in MEDIA if path.suffix in (".ogg", ".wav"))


@pytest.fixture
def tools(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    return importlib.import_module("tools.sound")


def test_every_committed_sound_is_what_the_scripts_make(tools):
    made = tools.files()
    assert {path.relative_to(ROOT) for path in FOUND} == set(made)
    stale = [path for path, wave in made.items() if not tools.matches(ROOT / path, wave)]
    assert stale == [], "Run: python -m tools.sound"


def test_a_song_with_one_wrong_note_is_stale(tools, tmp_path):
    def song(note):
        score = tools.score.Score("C G", steps=4, step_seconds=0.25)
        score.melody(tools.instruments.flute, f"C5 E5 {note} E5 | D5:4", 0.4)
        score.accompany(tools.instruments.bass, "0:4", "C2", 0.4)
        return score.mix(room_seconds=1, wetness=0.5)

    tools.write(tmp_path / "song.ogg", song("G5"))
    assert tools.matches(tmp_path / "song.ogg", song("G5"))
    assert not tools.matches(tmp_path / "song.ogg", song("A5"))


def test_no_sound_clips_has_dc_or_clicks_at_its_ends_or_its_seam():
    for path in FOUND:
        wave, _ = soundfile.read(path, dtype="float32")
        assert 0.03 < abs(wave).max() < 0.9, path
        assert abs(wave.mean()) < 0.0005, path
        if wave.ndim == 1:
            assert abs(wave[[0, -1]]).max() < 0.004, path
        else:
            usual_step = np.diff(wave, axis=0).std()
            assert abs(wave[0] - wave[-1]).max() < 2 * usual_step, path
            assert min(wave[:800].std(), wave[-800:].std()) > 0.005, path
