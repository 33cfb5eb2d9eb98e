"""Scripts: many writing systems, each drawn with one call of `canvas.text`.

Letters join and reorder, lines run the way their language does, and each cluster finds a font that
has it. Left and Right change the width that the paragraphs wrap to. The text is model-translated.
"""

from tussock.draw import Canvas
from tussock.game import Game
from tussock.i18n import Translator
from tussock.scenegraph import Actions, Node2D, View
from tussock.text import FontStack
from tussock.values import Color

NIGHT, CARD, CREAM, FAINT, GOLD = map(
    Color.parse, ("#171528", "#29254a", "#fff6dd", "#9a96c8", "#fde385")
)
CJK = "fonts/NotoSansCJKjp-Subset.otf"

WELCOMES = (
    ("Latin", "vi", "Chào mừng đến đồng cỏ"),
    ("Greek", "el", "Καλώς ήρθατε στο λιβάδι"),
    ("Cyrillic", "uk", "Ласкаво просимо на луг"),
    ("Arabic", "ar", "مرحبًا بكم في المرج"),
    ("Hebrew", "he", "בְּרוּכִים הַבָּאִים לָאָחוּ"),
    ("Arabic, for Persian", "fa", "به چمن‌زار خوش آمدید"),
    ("Devanagari", "hi", "मैदान में हार्दिक स्वागत है"),
    ("Bengali", "bn", "তৃণভূমিতে স্বাগতম"),
    ("Tamil", "ta", "புல்வெளிக்கு வருக"),
    ("Thai", "th", "ยินดีต้อนรับสู่ทุ่งหญ้า"),
    ("Georgian", "ka", "მოგესალმებით"),
    ("Ethiopic", "am", "እንኳን ደህና መጡ"),
    ("Japanese", "ja", "草原へようこそ"),
    ("Chinese", "zh", "欢迎来到草原"),
    ("Hangul", "ko", "초원에 오신 것을 환영합니다"),
)
PARAGRAPHS = (
    ("ar", "اجمع <b>12</b> نجمة، ثم اضغط <b>UP</b> لتدخل قرية <b>さくら</b> قبل حلول الليل."),
    ("he", "אספו <b>12</b> כוכבים, ואז לחצו על <b>Enter</b> (או על A) כדי להיכנס לכפר."),
    ("hi", "<b>12</b> तारे इकट्ठा कीजिए, फिर गाँव में प्रवेश करने के लिए <b>UP</b> दबाइए।"),
    ("ja", "星を<b>12</b>個集めたら、<b>UP</b>キーを押して「さくら村」へ入りましょう。"),
)
NARROWEST, WIDEST = 160, 196


class Page(Node2D):
    def __init__(self) -> None:
        super().__init__()
        self.wrap, self.pull = float(WIDEST), 0.0

    def on_control(self, actions: Actions) -> None:
        self.pull = actions.axis("move_x")

    def on_update(self, dt: float) -> None:
        self.wrap = min(max(self.wrap + 90 * self.pull * dt, NARROWEST), WIDEST)

    def on_draw(self, canvas: Canvas, view: View) -> None:
        # A language needs no catalog to choose the fonts and the direction.
        language = self.system(Translator).for_locale
        canvas.text("Welcome to the meadow", 24, 20, size=36, color=GOLD)
        hint = "← → rewrap the paragraphs"
        canvas.text(hint, 936, 36, size=15, color=FAINT, align="right")
        for n, (script, locale, welcome) in enumerate(WELCOMES):
            x, y = 24 + 308 * (n % 3), 72 + 78 * (n // 3)
            canvas.rect(x, y, 296, 68, color=CARD, radius=8)
            canvas.text(script, x + 12, y + 7, size=13, color=FAINT)
            with canvas.in_language(language(locale)):
                canvas.text(welcome, x + 12, y + 30, size=23, color=CREAM, width=272)
        for n, (locale, paragraph) in enumerate(PARAGRAPHS):
            with canvas.translated(24 + 231 * n, 472), canvas.in_language(language(locale)):
                self.draw_paragraph(canvas, paragraph)

    def draw_paragraph(self, canvas: Canvas, text: str) -> None:
        width, spans = self.wrap, {"b": GOLD}
        layout = canvas.layout(text, size=23, width=width, line_spacing=1.3, spans=spans)
        canvas.rect(0, 0, width + 23, max(layout.height + 24, 146), color=CARD, radius=8)
        canvas.text(text, 12, 12, size=23, color=CREAM, width=width, line_spacing=1.3, spans=spans)


def create() -> Game:
    font = FontStack(locales={"ja": CJK, "zh": CJK, "ko": CJK})
    return Game(Page(), width=960, height=656, caption="Scripts", background=NIGHT, font=font)


if __name__ == "__main__":
    create().run()
