"""The Harness: plays the real game with no window."""

from __future__ import annotations

import math
import shutil
import tempfile
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from os import PathLike
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

import PIL.Image

from tussock.draw import Frame
from tussock.game import App, Game, Loop, Playback, Replay, SaveSandbox, Target
from tussock.game.backend import program_of
from tussock.i18n import MissingPolicy, without_isolates
from tussock.scenegraph import Gizmos, Node2D, Player, Screen
from tussock.values import (
    AnyButton,
    AnyText,
    Event,
    MouseButton,
    PadButton,
    TextEntered,
    WindowResized,
)

from ._devices import Devices
from ._extras import require_ui
from ._find_overflows import find_overflows
from ._gamepad import VirtualGamepad
from ._golden import assert_matches_golden
from ._monkey.play import Crash, find_crash, play_randomly
from ._nodes import find_one, find_topmost, scene_names
from ._overflow import Overflow
from ._platform import VirtualPlatform
from ._script import parse_chord
from ._session import Session
from ._speaker import Played

if TYPE_CHECKING:
    from tussock.ui import Widget

    from ._ui.menus import Menus
    from ._ui.search import WidgetQuery

T = TypeVar("T")
W = TypeVar("W", bound="Widget")


class Harness:
    """Runs an App or Game on a virtual platform, for a test to play and inspect.

    Input goes in as events, as a real device's does. Buttons are named as `parse_control` reads
    them, and positions are on the game's screen. Nothing is drawn until the test looks, and each
    look draws the last tick exactly and lets no time pass.

    A game that has no seed of its own gets 0, so a test plays the same way every time. A
    message with no translation, or a wrong one, raises unless `on_missing` says otherwise.
    Saves and settings go under `home`, or else in a new folder that lasts as long as the app.
    Until it is closed, a SaveFile outside `home` is a copy, as in a SaveSandbox.
    `record` is for `recording` and `play_randomly`, and makes each tick slower.
    With no `renderer` it draws with soft until a frame has a shader, and then with wgpu.
    """

    def __init__(
        self,
        app: App,
        *,
        renderer: str | None = None,
        seed: int | None = None,
        platform: VirtualPlatform | None = None,
        locale: str | None = None,
        skin: str | None = None,
        target: Target | str | None = None,
        on_missing: MissingPolicy = "raise",
        home: str | PathLike[str] | None = None,
        record: bool = False,
    ) -> None:
        if not isinstance(app, App):
            raise TypeError(f"The Harness takes an App or a Game, such as create(), not {app!r}.")
        if target is not None:
            app.target = target
        with ExitStack() as on_failure:
            if home is None and app.name is not None:
                home = tempfile.mkdtemp(prefix="tussock-")
                weakref.finalize(app.storage, shutil.rmtree, home, ignore_errors=True)
                # The copies stay out of this home, as a later Harness may share them after it goes.
                on_failure.enter_context(SaveSandbox(covers_run=False))
            on_failure.enter_context(SaveSandbox(home, covers_run=False))
            app.open_storage(home=home, locale=locale, skin=skin)
            self._attach(session := Session(app, platform or VirtualPlatform(), renderer, record))
            with ExitStack() as unstarted:
                unstarted.callback(session.platform.close)
                session.seed(seed)
                app.translator.on_missing = on_missing
                unstarted.pop_all()
            session.loop.__enter__()
            session.cleanup.push(on_failure.pop_all())

    def _attach(self, session: Session) -> None:
        self._session, self._devices = session, Devices(session)
        self.app: App = session.app
        """The App or Game that is played."""
        self.platform: VirtualPlatform = session.platform
        """The virtual platform that it runs on."""
        self.loop: Loop = session.loop
        """The Loop that runs it."""
        self.rumbles = session.rumbles
        """Each `Rumble` that the game has asked for. `platform.motors` gives what a pad does."""

    @classmethod
    def replay(
        cls,
        app: App | Callable[[], App],
        replay: Replay | str | PathLike[str],
        *,
        renderer: str | None = None,
        check: bool = True,
        watch: Callable[[Self, float], object] | None = None,
    ) -> Self:
        """Plays a replay, and returns the Harness, still open, at its end.

        Raises what the game raises, and unless `check` is off, DesyncError if its state differs.
        Give `create` itself if it uses the game's random numbers or a SaveFile.
        `watch` is called after each tick or sleep, with the seconds that it stands for.
        """
        __tracebackhide__ = True
        replay = replay if isinstance(replay, Replay) else Replay.load(replay)
        if not isinstance(app, App):
            with replay.seeding():
                app = app()
        playback = Playback(app, replay, check=check)
        self, platform = cls.__new__(cls), VirtualPlatform(content_scale=playback.window[2])
        self._attach(Session(app, platform, renderer, record=True))
        platform.size = playback.window[:2]
        with ExitStack() as on_failure:
            on_failure.enter_context(self.loop)
            for seconds in playback:
                if watch:
                    platform.size = playback.window[:2]
                    watch(self, seconds)
            platform.poll()  # What the game's own calls brought about is in the replay.
            width, height, platform.content_scale = playback.window
            platform.size = width, height
            on_failure.pop_all()
        return self

    def recording(self) -> Replay:
        """Returns the replay of all that has been played, also after a crash or `close`."""
        return self.app.recording()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object = None, error: BaseException | None = None, *_: object) -> None:
        self._session.close(error)

    def close(self) -> None:
        """Stops the app, as leaving a `with` block does. A second call does nothing."""
        self._session.close()

    @property
    def running(self) -> bool:
        """False once the app has closed. Time then stands still."""
        return self.loop.running

    # Time

    def step(self, ticks: int = 1) -> None:
        """Runs exactly this many ticks, each of `app.dt` seconds, whatever the pacing."""
        self._session.step(ticks)

    def wait(self, seconds: float) -> None:
        """Runs the nearest whole number of ticks, but none that a turn-based game sleeps over."""
        ticks = round(seconds / self.app.dt)
        if self.app.pacing != "turns" or ticks < 0:
            self.step(ticks)
            return
        while ticks:
            if self.asleep:
                ticks -= self._session.sleep(ticks)
            else:
                self.step()
                ticks -= 1

    @property
    def asleep(self) -> bool:
        """Whether the game is turn-based, and in a window would now be waiting for an event."""
        return self.app.pacing == "turns" and self._session.is_idle()

    def settle(self, *, ticks: int = 3600) -> int:
        """Steps until nothing needs another tick and returns how many that took, as `until`."""
        __tracebackhide__ = True
        return self.until(lambda: self._session.is_idle() or not self.running, ticks=ticks)

    def until(self, condition: Callable[[], object], *, ticks: int = 3600) -> int:
        """Steps until the condition holds and returns the ticks that took, or fails at `ticks`."""
        __tracebackhide__ = True
        for taken in range(ticks + 1):
            if condition():
                return taken
            if self.asleep and self.app.speaker.rest < math.inf:
                self._session.sleep(math.inf)
            elif self.asleep:
                raise AssertionError(
                    f"The game fell asleep after {taken} ticks, before the condition came true. "
                    "What goes on without input must call stay_awake."
                )
            if taken < ticks:
                self.step()
        raise AssertionError(f"The condition did not come true within {ticks} ticks.")

    def frame(self, seconds: float | None = None) -> None:
        """Lets time pass, one tick's by default, and runs a frame just as a window would.

        That is the ticks that are due, then an interpolated draw, which `app.screenshot()` gives.
        """
        self._session.frame(self.app.dt if seconds is None else seconds)

    # Input

    def send(self, event: Event) -> None:
        """Queues any event, as the platform would give it. The next tick sees it."""
        self._session.send(event)

    def press(self, buttons: AnyButton | str) -> None:
        """Puts one button, or several such as `Up+Space`, down. No time passes."""
        self._devices.set_down(parse_chord(buttons), True)

    def release(self, buttons: AnyButton | str) -> None:
        """Lets one button or several go up. No time passes."""
        self._devices.set_down(parse_chord(buttons), False)

    def hold(self, buttons: AnyButton | str, ticks: int) -> None:
        """Presses the buttons, steps this many ticks, and releases them."""
        self._devices.hold(parse_chord(buttons), ticks)

    def keys(self, script: str) -> None:
        """Plays a script of key strokes, each down for a tick and then up for a tick.

        `Right*30` is down for thirty ticks, `Up+Space` is both at once, and `wait*10` only waits.
        """
        self._devices.play(script)

    def type_text(self, text: str) -> None:
        """Enters text, with no key presses, and steps one tick."""
        self.send(TextEntered(text))
        self.step()

    def move_mouse(self, x: float, y: float) -> None:
        """Moves the pointer to a point of the game's screen. No time passes."""
        self._devices.move_mouse(x, y)

    def click(self, x: float, y: float, button: MouseButton | str = MouseButton.LEFT) -> None:
        """Clicks at a point: down for a tick, then up for a tick. A name may omit `Mouse.`."""
        self._devices.click(x, y, button)

    def scroll(self, *, dx: float = 0, dy: float = 0) -> None:
        """Turns the wheel, positive toward the end of a page, and steps one tick."""
        self._devices.scroll(dx, dy)

    def resize(self, width: int, height: int) -> None:
        """Gives the window this size in pixels, at once."""
        self.send(WindowResized(width, height))
        self.loop.pump()

    def gamepad(self, name: str = "Virtual Gamepad", hardware_id: str = "") -> VirtualGamepad:
        """Plugs in a new pad. Like a real one, it has no seat until it presses confirm."""
        return self._devices.add_gamepad(name, hardware_id)

    def join(self) -> VirtualGamepad:
        """Plugs in a new pad and taps A. Fails if that gives it no seat."""
        __tracebackhide__ = True
        pad = self.gamepad()
        pad.tap(PadButton.A)
        if pad.player is None:
            raise AssertionError("The pad got no seat: all are taken, or joining is closed.")
        return pad

    def play_randomly(self, ticks: int = 3600, *, seed: int = 0) -> Crash | None:
        """Plays on with seeded random input, until the ticks run out or the game quits or fails.

        An exception or a logged error comes back as a Crash, and an exception closes the Harness.
        """
        self.recording()  # It says so now if there would be no replay to give.
        return play_randomly(self._devices, ticks, seed)

    @classmethod
    def find_crash(
        cls, create: Callable[[], App], ticks: int = 3600, *, seed: int = 0, **options: Any
    ) -> Crash | None:
        """Plays randomly for all of `ticks`, with a new game from `create` each time one quits.

        It learns what quits, and mostly avoids that. Each game finds the saves of those before it,
        and unless it has a seed of its own, gets one from `seed`. `options` are the Harness's.
        """
        with tempfile.TemporaryDirectory(prefix="tussock-") as home:
            options = {"home": home, **options, "record": True}
            with SaveSandbox(options["home"]):
                return find_crash(create, lambda app: cls(app, **options)._devices, ticks, seed)

    # Sound

    @property
    def sounds(self) -> list[Played]:
        """Everything played so far but music, oldest first. Clear it to see only what follows."""
        return self._session.sound_log.sounds

    @property
    def songs(self) -> list[Played]:
        """Everything played so far on the music bus."""
        return self._session.sound_log.songs

    @property
    def music(self) -> str | None:
        """The asset path of the song that `play_music` has on now."""
        voice = self.app.speaker.music
        return self._session.sound_log.name_of(voice.sound) if voice else None

    # The picture

    def render(self) -> Frame:
        """Draws and renders the last tick, reads no pixels back, and returns the frame's data."""
        return self._session.draw(render=True)

    def screenshot(self) -> PIL.Image.Image:
        """Draws the last tick, and returns the window's pixels as RGBA."""
        self.render()
        return self.app.screenshot()

    def assert_golden(
        self, path: str | PathLike[str], *, tolerance: int = 2, allowed: float = 0.0
    ) -> None:
        """Compares a screenshot with a golden image, as `assert_matches_golden` does."""
        __tracebackhide__ = True
        assert_matches_golden(self.screenshot(), path, tolerance=tolerance, allowed=allowed)

    def texts(self, player: Player | None = None) -> list[str]:
        """Returns the strings on screen, in the order drawn. With a player, those in their view."""
        texts = [text for text in self._session.draw().texts if text.visible]
        if player is not None:
            view = self.game.viewports.screen_for(player)
            area = view and self.app.screen_fit.transform.bounds(view.rect)
            texts = [each for each in texts if area and area.contains(*each.shown.center)]
        return [without_isolates(text.text) for text in texts]

    def overflows(self, locale: str | None = None) -> list[Overflow]:
        """Returns the texts that cannot be read in full now, or could not be in another locale."""
        return find_overflows(self.app, self._session.draw, locale)

    def snapshot(self) -> str:
        """Returns each console on the screen as text: its glyph rows, and then its colours."""
        consoles = self._session.draw().consoles
        if not consoles:
            raise LookupError("No console is drawn now. For other drawing, use h.screenshot().")
        return "\n".join([each.snapshot() for each in consoles])

    def gizmos(self, *channels: str) -> Gizmos:
        """Returns what the game pushes to these debug channels, or to "all", and what it offers."""
        if (debug := program_of(self.app).debug) is None:
            raise RuntimeError("A release build has no debug view. Make the Game with debug=True.")
        return debug.view.collect(channels)

    # The tree of a Game

    @property
    def game(self) -> Game:
        """The app, typed as a Game. It raises TypeError for an App that is none."""
        return self._session.game

    @overload
    def find(self, what: type[T]) -> T: ...
    @overload
    def find(self, what: str) -> Node2D: ...
    def find(self, what: type | str) -> Any:
        """Returns the one node of this class, or with this name."""
        return find_one(self.game.root, what)

    @overload
    def find_all(self, what: type[T]) -> list[T]: ...
    @overload
    def find_all(self, what: str) -> list[Node2D]: ...
    def find_all(self, what: type | str) -> list[Any]:
        """Returns every node of this class, or with this name, in tree order."""
        return self.game.root.find_nodes(what)

    @property
    def stack(self) -> list[str]:
        """The scenes of the outermost SceneStack, bottom first: each one's name, or its class's."""
        return scene_names(self.game.root)

    @overload
    def screen(self) -> Screen: ...
    @overload
    def screen(self, kind: type[T]) -> T: ...
    def screen(self, kind: type[Any] = Screen) -> Any:
        """Returns the topmost scene of this class that is in the game now."""
        return find_topmost(self.game.root, kind)

    def view(self, kind: type[Screen] = Screen) -> Any:
        """Returns the view of `screen(kind)`."""
        return self.screen(kind).view()

    # Widgets, which need tussock-ui

    @overload
    def widget(self, what: type[W], player: Player | None = None) -> W: ...
    @overload
    def widget(self, what: AnyText, player: Player | None = None) -> Widget: ...
    def widget(self, what: WidgetQuery, player: Player | None = None) -> Widget:
        """Returns the one widget with this text, name or class, in the frontmost menu with any.

        Text may be as shown, as in the source, or lazy. A player sees theirs and everyone's.
        """
        __tracebackhide__ = True
        return self._menus().find(what, player).widget

    def ui_tree(self, player: Player | None = None) -> str:
        """Returns an outline of the menus and HUDs on screen, frontmost first."""
        return self._menus().describe(player)

    def focused(self, player: Player | None = None) -> Widget | None:
        """Returns the focus of the menu that has a player's input, by default the first's."""
        return self._menus().focused(player)

    def focus(self, what: WidgetQuery, player: Player | None = None) -> Widget:
        """Moves the focus to a widget with the player's own buttons. In a Hud, points at it."""
        __tracebackhide__ = True
        return self._menus().driver(what, player).focus()

    def activate(self, what: WidgetQuery, player: Player | None = None) -> Widget:
        """Focuses a widget and confirms. In a Hud it clicks, or with no mouse taps the hotkey."""
        __tracebackhide__ = True
        return self._menus().driver(what, player).activate()

    def _menus(self) -> Menus:
        require_ui()
        from ._ui.menus import Menus

        return Menus(self._devices)
