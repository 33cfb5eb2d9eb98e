"""The pytest fixture, in a game's own test run, where only its entry point loads it."""

import pytest

pytest_plugins = ["pytester"]

TESTS = """
from tussock.game import App

stopped = []

class Mine(App):
    def on_stop(self):
        stopped.append(self.caption)

def test_fails_with_two_games_open(harness):
    harness(Mine(caption="first")).step()
    harness(Mine(caption="second"), renderer="soft").step()
    assert stopped

def test_both_were_closed():
    assert stopped == ["second", "first"]

def test_an_argument_beats_the_option(harness):
    assert harness(Mine(width=8, height=6), renderer="soft").screenshot().size == (8, 6)
"""


@pytest.fixture
def project(pytester):
    pytester.makepyfile(TESTS)
    return pytester


def test_whatever_the_fixture_starts_is_closed_even_after_a_failure(project):
    project.runpytest_subprocess().assert_outcomes(failed=1, passed=2)


def test_an_option_chooses_the_renderer(project):
    result = project.runpytest_subprocess("--tussock-renderer=plotter", "-k", "not both")
    result.assert_outcomes(failed=1, passed=1)
    result.stdout.fnmatch_lines(["*Unknown renderer 'plotter'*"])
