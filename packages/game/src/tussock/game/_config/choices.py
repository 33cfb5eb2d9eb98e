"""Carries the player's choices from their settings into an app, and back as they change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from tussock.data import from_data
from tussock.i18n import normalize_locale
from tussock.scenegraph import InputMap, Player
from tussock.values import Speaker, TussockError, control_name

from .._window import Window
from .options import read_volumes
from .settings import Settings


class Choices:
    """What differs from one tick to the next is the player's doing, and is stored.

    Whatever was set before the first tick, by a flag, the game or the system's language, is not.
    """

    def __init__(self, settings: Settings, window: Window, speaker: Speaker) -> None:
        self.players: Sequence[Player] = ()
        self._settings, self._window, self._speaker = settings, window, speaker
        self._default_maps: dict[int, InputMap] = {}
        self._seen: dict[tuple[str, ...], object] | None = None

    def follow(self, players: Sequence[Player]) -> None:
        self.players = players
        for player in players:
            player.map_lent.connect(self._restore_lent_map)

    def apply(self, locale: str | None, skin: str | None) -> None:
        """Reads the settings and puts them in force. `locale` and `skin` overrule them."""
        window, speaker, settings = self._window, self._speaker, self._settings
        settings._load()
        for value in self._stored("fullscreen"):
            with self._ignoring("fullscreen"):
                window.fullscreen = from_data(value, bool)
        for value in self._stored("skin"):
            with self._ignoring("skin"):
                window.skin = from_data(value, str)
        window.skin = skin or window.skin
        for bus, value in settings._table("volumes").items():
            with self._ignoring("volume"):
                speaker.player_volumes = {**speaker.player_volumes, **read_volumes({bus: value})}
        for player in self.players:
            seat = "seats", str(player.index)
            defaults = self._default_maps.setdefault(player.index, player.own_map)
            for bindings in self._rebound(player, defaults, *seat, "bindings"):
                player.own_map = bindings
            self._restore_lent_map(player)
            if locale is None:
                self._speak(player, *seat, "locale")
        if locale is None:
            self._speak(window, "locale")
        else:
            window.locale = locale

    def watch(self) -> None:
        """The game has started: from here on, changes are the player's."""
        if self._settings._loaded:
            self._seen = self._in_force()

    def advance(self, dt: float) -> None:
        if self._seen is None:
            return
        before, self._seen = self._seen, self._in_force()
        if before != self._seen:
            for keys in before | self._seen:
                if (value := self._seen.get(keys)) is None and keys in before:
                    self._settings._table(*keys[:-1]).pop(keys[-1], None)
                    self._settings._touch()
                elif value != before.get(keys):
                    self._settings._put(keys, value)
        self._settings._advance(dt)

    def remember_bindings(self, player: Player) -> None:
        if player.lent_map is not None:
            keys, defaults = _lent_keys(player, player.lent_map), player.lent_map
        elif self._settings._loaded:
            keys = "seats", str(player.index), "bindings"
            defaults = self._default_maps[player.index]
        else:
            return
        data = player.input_map.to_data(defaults)
        # They may be another release's, or a mod's.
        for action, binding in self._settings._table(*keys, "actions").items():
            if action not in player.input_map:
                data["actions"][action] = binding
        self._settings._put(keys, data)

    def _restore_lent_map(self, player: Player) -> None:
        if (lent := player.lent_map) is not None:
            for bindings in self._rebound(player, lent, *_lent_keys(player, lent)):
                player.input_map = bindings

    def _rebound(self, player: Player, defaults: InputMap, *keys: str) -> list[InputMap]:
        """The map with the changes that are stored there, or nothing."""
        for value in self._stored(*keys):
            with self._ignoring(f"bindings of seat {player.index}"):
                report = partial(self._report, f"part of the bindings of seat {player.index}")
                return [defaults.with_data(value, on_error=report)]
        return []

    def _in_force(self) -> dict[tuple[str, ...], object]:
        now: dict[tuple[str, ...], object] = {
            ("locale",): self._window.locale,
            ("fullscreen",): bool(self._window.fullscreen),
        }
        if self._window.skin is not None:
            now[("skin",)] = self._window.skin
        for bus, volume in self._speaker.player_volumes.items():
            now["volumes", bus] = volume
        for player in self.players:
            if player.locale is not None:
                now["seats", str(player.index), "locale"] = player.locale
        return now

    def _speak(self, who: Window | Player, *keys: str) -> None:
        for value in self._stored(*keys):
            with self._ignoring("language"):
                locale = normalize_locale(from_data(value, str))
                if self._window.translator.catalogs.choose([locale]) == locale:
                    who.locale = locale

    def _stored(self, *keys: str) -> list[Any]:
        """The value, or nothing."""
        value = self._settings._table(*keys[:-1]).get(keys[-1])
        return [] if value is None else [value]

    @contextmanager
    def _ignoring(self, what: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, TussockError) as error:
            self._report(f"the {what}", error)

    def _report(self, what: str, error: Exception) -> None:
        self._settings._report(f"{self._settings.path}: Ignoring {what}. {error}")


def _lent_keys(player: Player, lent: InputMap) -> tuple[str, ...]:
    """A seat may be lent either half of the keyboard, and the key for `ui_up` tells them apart."""
    return "seats", str(player.index), "lent_bindings", control_name(lent["ui_up"].controls[0])
