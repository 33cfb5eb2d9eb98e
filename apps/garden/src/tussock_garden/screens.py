"""The screens: each takes input, gives a view, and names the edge to leave by."""

from tussock.game import Game
from tussock.i18n import Translator
from tussock.scenegraph import Gizmos, Screen, ScreenActions, Skins

from . import skins
from .rules import PLOTS, Garden
from .views import GardenView, Plot, TitleView


class TitleScreen(Screen):
    skins = Skins(glyphs=skins.title_glyphs)

    def on_input(self, actions: ScreenActions) -> str | None:
        if actions.pressed("ui_confirm"):
            return "start"
        return "quit" if actions.pressed("ui_cancel") else None

    def view(self) -> TitleView:
        _ = self.system(Translator).gettext
        return TitleView(
            name=_("G A R D E N"),
            story=_(
                "Fill every plot before the seeds run out. After each second seed, "
                "a crow eats the furthest sprout, unless you stand next to it."
            ),
            prompt=_("Press Enter to start"),
            help=_("Escape quits"),
        )


class GardenScreen(Screen):
    skins = Skins(glyphs=skins.garden_glyphs, shapes=skins.garden_shapes)

    def __init__(self) -> None:
        super().__init__()
        self.garden = Garden()
        self._planted = [0] * PLOTS

    def on_input(self, actions: ScreenActions) -> str | None:
        garden = self.garden
        if actions.pressed("ui_cancel"):
            return "leave"
        if actions.pressed("next_skin"):
            self.system(Game).skin = "shapes" if self.skin == "glyphs" else "glyphs"
        if actions.step:
            garden.walk(actions.step[0])
        if actions.pressed("ui_confirm"):
            if garden.outcome:
                return "again"
            if garden.plant():
                self._planted[garden.at] = self.ms
        return None

    def view(self) -> GardenView:
        garden, translator = self.garden, self.system(Translator)
        _ = translator.gettext
        news = {
            "won": _("The garden is full. You win!"),
            "lost": _("No seeds are left. The crow wins."),
            None: "" if garden.crow is None else _("The crow ate a sprout."),
        }
        playing = _("Arrows walk · Enter plants · Escape leaves")
        return GardenView(
            plots=tuple(Plot.SPROUT if grows else Plot.SOIL for grows in garden.grows),
            planted=tuple(self._planted),
            at=garden.at,
            crow=garden.crow,
            seeds=translator.ngettext("{n} seed left", "{n} seeds left", garden.seeds),
            news=news[garden.outcome],
            help=_("Enter plays again · Escape leaves") if garden.outcome else playing,
        )

    def on_debug_draw(self, gizmos: Gizmos) -> None:
        skins.plot_gizmos(self.view(), self.console_size, self.cell_size, gizmos)
