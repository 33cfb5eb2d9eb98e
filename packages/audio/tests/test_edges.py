import numpy as np
import pytest

from tussock.audio import Mixer, Sample, Song


def cut_wave(count, rate=48_000):
    """It begins and ends on a crest."""
    cycles = round(100 * count / rate)
    return (0.5 * np.cos(np.linspace(0, 2 * np.pi * cycles, count))).astype(np.float32)


def heard(sound, frames=20_000, **options):
    mixer = Mixer()
    mixer.play(sound, **options)
    out = mixer.render(frames)[:, 0]
    mixer.close()
    return out


@pytest.mark.parametrize("load", [Sample.load, Song.load])
@pytest.mark.parametrize("count", [4800, 14_400, 14_410])
@pytest.mark.parametrize(("rate", "pitch"), [(48_000, 1), (44_100, 1.2)])
def test_a_file_cut_mid_wave_does_not_click(write, load, count, rate, pitch):
    out = heard(load(write(cut_wave(count, rate), rate=rate)), delay=0.01, pitch=pitch)
    assert np.abs(np.diff(out)).max() < 0.012
    assert out.max() > 0.49


@pytest.mark.parametrize("load", [Sample.load, Song.load])
def test_only_its_edges_change_and_its_loop_is_whole(write, load):
    wave = cut_wave(4800)
    sound = load(write(wave))
    assert np.array_equal(heard(sound, delay=0.01)[480:5280][145:-145], wave[145:-145])
    assert np.allclose(heard(sound, loop=True)[145:9600], np.tile(wave, 2)[145:], atol=1e-6)


@pytest.mark.parametrize("load", [Sample.load, Song.load])
@pytest.mark.parametrize("attack", ["noise", "impulse", "sine"])
def test_an_ordinary_attack_is_kept_bit_for_bit(write, tone, load, attack):
    frames = {
        "noise": np.random.default_rng(1).uniform(-0.5, 0.5, 480).astype(np.float32),
        "impulse": np.eye(1, 480, dtype=np.float32)[0],
        "sine": tone(1000, 0.01),
    }[attack]
    assert np.array_equal(heard(load(write(frames)), delay=0.01)[480:960], frames)


@pytest.mark.parametrize("block", [37, 512])
def test_volume_pan_and_fades_set_on_every_block_never_jump(block):
    mixer, random = Mixer(), np.random.default_rng(2)
    voices = [mixer.play(Sample(np.full(48_000, 0.25)), loop=True) for _ in range(3)]
    blocks = [mixer.render(block)]
    for _ in range(200):
        for voice in voices:
            for change in random.integers(4, size=2):
                if change == 0:
                    voice.volume = random.choice([0, 0.3, 1])
                elif change == 1:
                    voice.pan = random.uniform(-1, 1)
                elif change == 2:
                    voice.fade_to(random.choice([0, 1]), random.choice([0.001, 0.05]))
        blocks.append(mixer.render(block))
    assert np.abs(np.diff(np.concatenate(blocks), axis=0)).max() < 0.004
    for voice in voices:
        voice.volume, voice.pan = 0.5, 0.5
    assert mixer.render(1000)[-1] == pytest.approx([0.1875, 0.375])
