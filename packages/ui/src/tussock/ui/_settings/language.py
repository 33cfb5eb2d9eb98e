"""LanguagePicker: the game's languages, each in its own name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Unpack

from tussock.i18n import Translator, locale_name
from tussock.values import AnyText

from .. import _strings
from .._core.layout import Size
from .._widgets.picker import OptionPicker
from .._widgets.setting import SettingOptions


class LanguagePicker(OptionPicker[str]):
    """A picker that switches the game's language, or with `per_player` its player's alone.

    Its `value` is always the locale in force: to change that from code, set the game's or the
    player's. `callback` gets the new locale after the switch.
    """

    measure_uses_room = False, False

    def __init__(
        self,
        text: AnyText = _strings.LANGUAGE,
        callback: Callable[[str], object] | None = None,
        *,
        per_player: bool = False,
        **options: Unpack[SettingOptions],
    ) -> None:
        self.per_player = per_player
        """Whether it switches only its own player's language."""
        super().__init__(text, (), self._language_switch, **options)
        if callback is not None:
            self.changed.connect(callback)

    def on_update(self, dt: float) -> None:
        self._language_follow()

    def on_measure(self, width: float, height: float) -> Size:
        self._language_follow()
        return super().on_measure(width, height)

    def on_activate(self) -> None:
        if (locale := self._language_in_force().next_locale()) != self.value:
            self.value = locale
            self.play_ui_sound("adjust")
            self.changed.emit(locale)

    def _language_switch(self, locale: str) -> None:
        player = self.player if self.per_player else None
        (player or self.system(Translator)).locale = locale

    def _language_in_force(self) -> Translator:
        translator, player = self.system(Translator), self.player if self.per_player else None
        return translator.for_player(player) if player else translator

    def _language_follow(self) -> None:
        translator = self._language_in_force()
        # Unmirrored, or the key that reached a right-to-left language would next lead back.
        locales = translator.catalogs.locales[:: -1 if self.rtl else 1]
        if locales != self.choices:
            self.choices = {each: locale_name(each) for each in locales}
        self.value = translator.catalog_locale
