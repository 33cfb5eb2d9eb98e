"""Preferences: applies the player's stored choices to an app, and stores them as they change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from os import PathLike
from typing import Any

from tussock.data import from_data
from tussock.i18n import Translator, normalize_locale
from tussock.scenegraph import InputMap, Player
from tussock.values import Platform, Speaker, TussockError, control_name

from .._window import Window
from .options import Volumes
from .settings import Settings, SettingsState


class Preferences:
    """The language, skin, fullscreen state, volumes, rumble and bindings that are in force.

    A change from one tick to the next is taken as the player's, and is stored. What was set before
    the first tick, by a flag, the game or the system's language, is not.
    """

    def __init__(
        self,
        settings: Settings,
        window: Window,
        speaker: Speaker,
        translator: Translator,
        skin: str | None,
    ) -> None:
        self.translator, self.skin = translator, skin
        self.requested_skin = skin
        """The skin that the game or a flag named, as opposed to a remembered one."""
        self.players: Sequence[Player] = ()
        self._settings, self._window, self._speaker = settings, window, speaker
        self._default_maps: dict[int, InputMap] = {}
        self._last_seen: dict[tuple[str, ...], object] | None = None
        self._has_locale = False
        translator.changed.connect(self._locale_changed)

    def follow(self, players: Sequence[Player]) -> None:
        self.players = players
        for player in players:
            player.map_lent.connect(self._restore_lent_map)

    def set_locale(self, locale: str) -> None:
        self.translator.locale = locale
        self._has_locale = True

    def choose_locale(self, platform: Platform) -> None:
        """Picks the best of the player's languages, unless one has been set."""
        catalogs = self.translator.catalogs
        if catalogs.paths and not self._has_locale:
            self.set_locale(catalogs.choose(platform.preferred_locales()))

    def open(self, home: str | PathLike[str] | None, locale: str | None, skin: str | None) -> None:
        """Opens the storage if need be, then applies its settings."""
        storage = self._settings._storage
        before = storage.folders
        if home is not None or not storage.is_open:
            storage.open(home)
        # Changes that were meant for another folder, such as the player's, are dropped.
        if before == storage.folders:
            self._settings._flush()
        self.requested_skin = skin or self.requested_skin
        self.apply(locale, skin)

    def apply(self, locale: str | None = None, skin: str | None = None) -> None:
        """Reads the settings and puts them in force. `locale` and `skin` overrule them."""
        speaker, settings = self._speaker, self._settings
        settings._load()
        for value in self._stored("fullscreen"):
            with self._ignoring("fullscreen"):
                self._window.set_fullscreen(from_data(value, bool))
        for value in self._stored("skin"):
            with self._ignoring("skin"):
                self.skin = from_data(value, str)
        self.skin = skin or self.skin
        for bus, value in settings._table("volumes").items():
            with self._ignoring("volume"):
                speaker.player_volumes = {
                    **speaker.player_volumes,
                    **from_data({bus: value}, Volumes),
                }
        for player in self.players:
            seat = "seats", str(player.index)
            defaults = self._default_maps.setdefault(player.index, player.own_map)
            if (bindings := self._stored_map(player, defaults, *seat, "bindings")) is not None:
                player.own_map = bindings
            self._restore_lent_map(player)
            for value in self._stored(*seat, "rumble"):
                with self._ignoring("rumble strength"):
                    player.rumble_strength = from_data(value, float)
            if locale is None and (own := self._stored_locale(*seat, "locale")):
                player.locale = own
        if (locale := self._stored_locale("locale") if locale is None else locale) is not None:
            self.set_locale(locale)

    def track_changes(self) -> None:
        """Takes what is in force now as the baseline, so that only later changes are stored."""
        if self._settings._loaded:
            self._last_seen = self._in_force()

    def store_changes(self, dt: float) -> None:
        """Puts changes into the settings, and writes those once their delay has run out."""
        if self._last_seen is None:
            return
        before, now = self._last_seen, self._in_force()
        if before != now:
            self._last_seen = now
            for keys in before | now:
                if (value := now.get(keys)) is None and keys in before:
                    self._settings._table(*keys[:-1]).pop(keys[-1], None)
                    self._settings._schedule_write()
                elif value != before.get(keys):
                    self._settings._put(keys, value)
        self._settings._advance(dt)

    def flush(self) -> None:
        """Writes every change now."""
        self.store_changes(0)
        self._settings._flush()

    def snapshot(self) -> SettingsState:
        return deepcopy(self._settings._state)

    @contextmanager
    def dry_run(self, snapshot: SettingsState) -> Iterator[None]:
        """Gives the game the snapshot's settings for the block, and forgets what it changes."""
        self.store_changes(0)
        real, self._settings._state = self._settings._state, deepcopy(snapshot)
        last_seen, self._last_seen = self._last_seen, None
        try:
            yield
        finally:
            self._settings._state = real
            if last_seen is not None:
                self.track_changes()

    def remember_bindings(self, player: Player) -> None:
        if player.lent_map is not None:
            keys, defaults = _lent_keys(player, player.lent_map), player.lent_map
        elif self._settings._loaded:
            keys = "seats", str(player.index), "bindings"
            defaults = self._default_maps[player.index]
        else:
            return
        data = player.input_map.to_data(defaults)
        # Stored actions that this map lacks may be another release's, or a mod's.
        for action, binding in self._settings._table(*keys, "actions").items():
            if action not in player.input_map:
                data["actions"][action] = binding
        self._settings._put(keys, data)

    def _locale_changed(self, locale: str) -> None:
        self._has_locale = True

    def _restore_lent_map(self, player: Player) -> None:
        if (lent := player.lent_map) is None:
            return
        if (bindings := self._stored_map(player, lent, *_lent_keys(player, lent))) is not None:
            player.input_map = bindings

    def _in_force(self) -> dict[tuple[str, ...], object]:
        now: dict[tuple[str, ...], object] = {
            ("locale",): self.translator.locale,
            ("fullscreen",): bool(self._window.settings.fullscreen),
        }
        if self.skin is not None:
            now[("skin",)] = self.skin
        for bus, volume in self._speaker.player_volumes.items():
            now["volumes", bus] = volume
        for player in self.players:
            now["seats", str(player.index), "rumble"] = player.rumble_strength
            if player.locale is not None:
                now["seats", str(player.index), "locale"] = player.locale
        return now

    def _stored_map(self, player: Player, defaults: InputMap, *keys: str) -> InputMap | None:
        for value in self._stored(*keys):
            with self._ignoring(f"bindings of seat {player.index}"):
                report = partial(self._report, f"part of the bindings of seat {player.index}")
                return defaults.with_data(value, on_error=report)
        return None

    def _stored_locale(self, *keys: str) -> str | None:
        """Returns the stored language, if the game has it."""
        for value in self._stored(*keys):
            with self._ignoring("language"):
                locale = normalize_locale(from_data(value, str))
                return locale if self.translator.catalogs.choose([locale]) == locale else None
        return None

    def _stored(self, *keys: str) -> list[Any]:
        """Returns a list of the one value that is stored there, or an empty list."""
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
    """Returns where a lent map is stored. The key for `ui_up` tells a keyboard's halves apart."""
    return "seats", str(player.index), "lent_bindings", control_name(lent["ui_up"].controls[0])
