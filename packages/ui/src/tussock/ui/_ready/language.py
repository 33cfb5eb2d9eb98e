"""LanguagePicker: the game's languages, each in its own name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Unpack

from tussock.i18n import Translator, locale_name
from tussock.values import AnyText

from .. import _strings
from .._core.box import Size
from .._core.widget import WidgetOptions
from .._widgets.picker import OptionPicker
from .follower import Follower


class LanguagePicker(OptionPicker[str]):
    """Switches the game's language, or with `per_player` that of its player alone.

    Its `value` is always the locale in force: to change that from code, set the game's or the
    player's. `callback` gets the new locale after the switch.
    """

    def __init__(
        self,
        text: AnyText = _strings.LANGUAGE,
        callback: Callable[[str], object] | None = None,
        *,
        per_player: bool = False,
        **options: Unpack[WidgetOptions],
    ) -> None:
        self.per_player = per_player
        super().__init__(text, (), callback, **options)
        self.add_component(Follower())

    def on_measure(self, width: float, height: float) -> Size:
        self._setting_follow()
        return super().on_measure(width, height)

    def on_activate(self) -> None:
        self._picker_go(self.choices.index(self._language_in_force().next_locale()))

    def _picker_go(self, at: int) -> None:
        if at != self._picker_at and 0 <= at < len(self.choices):
            player = self.player if self.per_player else None
            (player or self.system(Translator)).locale = self.choices[at]
        super()._picker_go(at)

    def _language_in_force(self) -> Translator:
        translator, player = self.system(Translator), self.player if self.per_player else None
        return translator.for_player(player) if player else translator

    def _setting_follow(self) -> None:
        translator = self._language_in_force()
        # Unmirrored, or the key that reached a right-to-left language would next lead back.
        locales = translator.catalogs.locales[:: -1 if self.rtl else 1]
        if locales != self.choices:
            self.choices = {each: locale_name(each) for each in locales}
        self.value = translator.catalog_locale
