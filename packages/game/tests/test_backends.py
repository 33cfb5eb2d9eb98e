"""Choosing a platform and a renderer, all of them a stranger's, found through entry points."""

import sys
from types import SimpleNamespace

import pytest

from tussock.game import App, backend_names, load_backend
from tussock.values import BackendUnavailableError, Presentation, UnknownNameError


class OneFrame(App):
    def on_frame_end(self):
        self.used = {"platform": self.platform, "renderer": self.renderer}
        self.close()

    def name_of(self, kind):
        return type(self.used[kind]).__name__


def fails_with(error):
    def method(*arguments):
        raise error

    return method


@pytest.fixture
def usual(backends):
    backends.register("platform", "glfw")
    backends.register("renderer", "soft")
    return backends


def test_the_gpu_is_preferred_and_a_strangers_backend_never_displaces_ours(usual, caplog):
    usual.register("renderer", "aaa")
    assert OneFrame().run().name_of("renderer") == "soft"
    usual.register("renderer", "wgpu")
    assert OneFrame().run().name_of("renderer") == "wgpu"
    assert backend_names("renderer") == ["aaa", "soft", "wgpu"]
    assert load_backend("renderer", "aaa") is usual.aaa
    assert caplog.text == ""


def test_a_strangers_platform_and_renderer_are_the_default_when_ours_are_absent(backends, caplog):
    backends.register("platform", "pane")
    backends.register("renderer", "quill")
    app = OneFrame().run()
    assert (app.name_of("platform"), app.name_of("renderer"), caplog.text) == ("pane", "quill", "")


def test_a_strangers_renderer_is_tried_after_ours_have_failed(backends, caplog):
    backends.register("platform", "glfw")
    backends.register("renderer", "wgpu", __init__=fails_with(BackendUnavailableError("No GPU.")))
    backends.register("renderer", "broken", target="no_such_module:Renderer")
    backends.register("renderer", "quill")
    assert OneFrame().run().name_of("renderer") == "quill"
    assert "No GPU. The broken renderer cannot be loaded" in caplog.text


def test_a_terminal_is_never_the_default(backends):
    backends.register("platform", "cells")
    backends.register("renderer", "cells", presentation=Presentation.CELLS)
    with pytest.raises(BackendUnavailableError, match="No window can open"):
        OneFrame().run()
    backends.register("platform", "glfw")
    with pytest.raises(BackendUnavailableError, match="Nothing can draw"):
        OneFrame().run()


def test_a_strangers_speaker_is_the_default_when_ours_is_absent(backends, tmp_path, caplog):
    backends.register("speaker", "horn", load=lambda *_, **__: SimpleNamespace(duration=7))
    (tmp_path / "toot.wav").touch()
    assert App().assets.sound(tmp_path / "toot.wav").duration == 7
    assert caplog.text == ""


@pytest.mark.parametrize("kind", ["platform", "renderer"])
def test_run_beats_the_flag_beats_the_environment_beats_the_constructor(usual, monkeypatch, kind):
    for name in ("made", "variable", "flag", "argument"):
        usual.register(kind, name)

    def chosen(**run):
        return OneFrame(**{kind: "made"}).run(**run).name_of(kind)

    monkeypatch.setenv(f"TUSSOCK_{kind.upper()}", "")
    assert chosen() == "made"
    monkeypatch.setenv(f"TUSSOCK_{kind.upper()}", "variable")
    assert chosen() == "variable"
    for flags in ([f"--{kind}", "flag"], ["level.tmx", "-h", "--r", "2", f"--{kind}=flag"]):
        monkeypatch.setattr(sys, "argv", ["game.py", *flags])
        assert chosen() == "flag"
    assert chosen(**{kind: "argument"}) == "argument"


def test_with_no_gpu_the_window_is_reopened_for_the_cpu_and_shown_once(usual, caplog):
    no_adapter = fails_with(BackendUnavailableError("No adapter."))
    usual.register("renderer", "wgpu", presentation=Presentation.SURFACE, __init__=no_adapter)
    app = OneFrame().run()
    assert app.used["platform"].log == [
        *("open for surface", "close window", "open for pixels", "show"),
        *("render", "present", "close renderer", "close window"),
    ]
    assert caplog.messages == ["No adapter. Drawing with the soft renderer instead."]


def test_a_renderer_that_cannot_be_imported_is_passed_over_unless_it_was_named(usual, caplog):
    usual.register("renderer", "wgpu", target="no_such_module:Renderer")
    assert OneFrame().run().name_of("renderer") == "soft"
    assert "no_such_module" in caplog.text
    with pytest.raises(BackendUnavailableError, match="wgpu renderer cannot be loaded"):
        OneFrame().run(renderer="wgpu")


def test_a_bug_in_a_renderer_is_not_hidden_by_the_fallback(usual):
    closed = []
    usual.register("platform", "watched", close=lambda platform: closed.append(True))
    usual.register("renderer", "wgpu", __init__=fails_with(KeyError("bug")))
    with pytest.raises(KeyError, match="bug"):
        OneFrame().run(platform="watched")
    assert closed == [True]


def test_no_display_is_said_once_and_the_app_can_still_be_run(usual):
    usual.register("renderer", "wgpu")
    usual.register("platform", "dark", open=fails_with(BackendUnavailableError("No display.")))
    app = OneFrame()
    with pytest.raises(BackendUnavailableError, match=r"^No display\.$"):
        app.run(platform="dark")
    assert app.run().name_of("platform") == "glfw"


@pytest.mark.parametrize(("kind", "near"), [("platform", "glfw"), ("renderer", "soft")])
def test_an_unknown_backend_is_answered_with_the_known(usual, kind, near):
    with pytest.raises(UnknownNameError, match=f"Unknown {kind}.*Did you mean '{near}'"):
        OneFrame().run(**{kind: near + "x"})


def test_with_nothing_installed_the_package_to_install_is_named(backends):
    with pytest.raises(BackendUnavailableError, match=r"packages\[platform-glfw]"):
        OneFrame().run()
    backends.register("platform", "glfw")
    with pytest.raises(BackendUnavailableError, match=r"packages\[render-soft]"):
        OneFrame().run()


def test_locales_need_no_window_nor_even_a_platform(backends):
    assert App().preferred_locales == ()
    backends.register("platform", "glfw", open=fails_with(AssertionError("opened")))
    assert App().preferred_locales == ("de-AT", "en")


@pytest.fixture(scope="module")
def babel_imported():
    """Before `backends` hides the folder that it is installed in."""
    App(locale="fr")


@pytest.mark.usefixtures("babel_imported")
@pytest.mark.parametrize(
    ("variable", "flags", "given", "locale"),
    [
        ("", [], None, "fr"),
        ("ja", [], None, "ja"),
        ("ja", ["--locale", "pt_BR"], None, "pt-BR"),
        ("ja", ["--locale=pt"], "ar", "ar"),
    ],
)
def test_the_locale_is_asked_for_as_a_backend_is(
    usual, monkeypatch, variable, flags, given, locale
):
    usual.register("renderer", "wgpu")
    monkeypatch.setenv("TUSSOCK_LOCALE", variable)
    monkeypatch.setattr("sys.argv", ["game.py", *flags])
    assert OneFrame(locale="fr").run(locale=given).locale == locale
