import math
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussock.audio import Mixer, MixerSpeaker, Sample
from tussock.values import ChangeBus, ChangeVoice, StartVoice, StopVoice

QUIET = Sample(np.full(5000, 0.0001), 44_100)
LEVEL = Sample(np.full(4800, 0.25))
TIMES = ["fade_in", "delay", "when", "start", "loop_start", "loop_end"]
OPTIONS = ["volume", "pan", "pitch", "priority", *TIMES]
NUMBERS = st.sampled_from([math.nan, math.inf, 1e308, -1e308, 1e18, 5e-324, 1e-7, 0, 0.05, 1, 16])
CHANGES = {
    "volume": lambda voice, a, b: setattr(voice, "volume", a),
    "pan": lambda voice, a, b: setattr(voice, "pan", a),
    "pitch": lambda voice, a, b: setattr(voice, "pitch", a),
    "fade": lambda voice, a, b: voice.fade_to(a, b),
    "pause": lambda voice, a, b: voice.pause(a),
    "resume": lambda voice, a, b: voice.resume(a),
    "stop": lambda voice, a, b: voice.stop(a, when=b),
}


@settings(max_examples=200)
@given(
    options=st.dictionaries(st.sampled_from(OPTIONS), NUMBERS, max_size=2),
    changes=st.lists(st.tuples(st.sampled_from(list(CHANGES)), NUMBERS, NUMBERS), max_size=5),
)
def test_no_number_given_to_one_voice_disturbs_another(options, changes):
    mixer = Mixer()
    mixer.play(LEVEL, loop=True)
    voice = mixer.play(QUIET, loop=True)
    with suppress(ValueError):
        voice = mixer.play(QUIET, loop=True, **options)
    for name, first, second in [*changes, ("pan", 0, 0)]:
        with suppress(ValueError):
            CHANGES[name](voice, first, second)
        assert np.abs(mixer.render(300) - 0.25).max() < 0.01
        assert math.isfinite(voice.position)


@pytest.mark.parametrize(
    "bad",
    [
        StartVoice(2, QUIET, volume=math.nan),
        StartVoice(2, QUIET, loop=True, loop_end=9),
        StartVoice(2, "not loaded"),
        ChangeVoice(1, pitch=0),
        ChangeBus("effects", math.inf),
        StopVoice(1, math.nan),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_bad_command_is_logged_and_the_rest_of_its_batch_is_heard(bad, caplog):
    speaker = MixerSpeaker(Mixer())
    speaker.submit([StartVoice(1, LEVEL), bad, StartVoice(3, LEVEL)])
    assert speaker.mixer.render(1000) == pytest.approx(0.5)
    assert type(bad).__name__ in caplog.text
