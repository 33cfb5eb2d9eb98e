"""Every Python block of the manual runs, and every link in it leads somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parents[1]
MEDIA = ROOT / "apps" / "examples" / "media"
PATTERNS = ("*.md", "docs/**/*.md", "packages/*/README.md", "apps/*/README.md")
PAGES = sorted(page for pattern in PATTERNS for page in ROOT.glob(pattern))

FENCE = re.compile(
    r"^ *(?P<ticks>```+)(?P<language>\w*).*\n(?P<code>(?:.*\n)*?) *(?P=ticks)$", re.M
)
FILE_NAME = re.compile(r"# ((?:src|tests)/\S+)\n")
LINK = re.compile(r"\]\(([^)\s]+)|(?:src|href)=\"([^\"]+)|^\[[^\]]+\]: +(\S+)", re.M)


def read(page):
    return page.read_text(encoding="utf-8")


def program_of(text):
    """The page's Python blocks as one file, each line with the number that it has on the page.

    A block that starts with a file's name belongs to the guide's project, and is left out.
    """
    program = ""
    for block in FENCE.finditer(text):
        if block["language"] in ("python", "py") and not FILE_NAME.match(block["code"]):
            program += "\n" * (text.count("\n", 0, block.start("code")) - program.count("\n"))
            program += textwrap.dedent(block["code"])
    return program


def run(command, folder):
    program, *arguments = shlex.split(command)
    start = (
        ["-c", "from tussock.cli import main; main()"] if program == "tussock" else ["-m", program]
    )
    return subprocess.run(
        [sys.executable, *start, *arguments],
        cwd=folder,
        env={key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=300,
    )


def faults_in(program, folder):
    """Runs a program and the tests that it defines with no display. Returns what went wrong."""
    tests = re.findall(r"^def (test_\w+)", program, re.M)
    if len(tests) != len(set(tests)):
        return f"A test that shares its name with a later one would never run: {tests}"
    if MEDIA.is_dir():
        shutil.copytree(MEDIA, folder / "media")
    (folder / "page.py").write_text(program, encoding="utf-8")
    (folder / "pytest.ini").write_text("[pytest]\nfilterwarnings = error\nlog_file = logged.txt\n")
    result = run("pytest -q --log-file-level=WARNING page.py", folder)
    ran = (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    if result.returncode not in ran:
        return result.stdout + result.stderr
    return read(folder / "logged.txt")


def anchors_of(page):
    """The fragments that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ +(.+)", FENCE.sub("", read(page)), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", read(page)))
    broken = []
    for link in map("".join, LINK.findall(prose)):
        url = urlsplit(link)
        if url.scheme or url.netloc:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        if not target.exists() or (
            url.fragment and target.suffix == ".md" and url.fragment not in anchors_of(target)
        ):
            broken.append(link)
    return broken


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [page for page in PAGES if program_of(read(page))], ids=name_of)
def test_a_pages_python_runs_without_a_warning(page, tmp_path):
    faults = faults_in(program_of(read(page)), tmp_path)
    if re.search(r"BackendUnavailableError: .*mesa-vulkan-drivers", faults):
        pytest.skip("needs system package: mesa-vulkan-drivers")
    if faults:
        pytest.fail(f"{name_of(page)}, run as page.py:\n{faults}", pytrace=False)


def test_the_guide_builds_a_game_whose_tests_pass_after_every_page(tmp_path):
    def succeed(command, folder=tmp_path / "race"):
        result = run(command, folder)
        assert result.returncode == 0, f"{name}: {command}\n{result.stdout}{result.stderr}"

    names = re.findall(r"\(guide/(\S+)\)", read(ROOT / "docs/index.md"))
    assert sorted(names) == sorted(page.name for page in ROOT.glob("docs/guide/*.md"))
    for name in names:
        for block in FENCE.finditer(read(ROOT / "docs/guide" / name)):
            if file := FILE_NAME.match(block["code"]):
                (tmp_path / "race" / file[1]).write_text(block["code"], encoding="utf-8")
            for line in block["code"].splitlines() if block["language"] == "sh" else []:
                if line.startswith("tussock new"):
                    succeed(f"{line} --source {shlex.quote(str(ROOT))}", tmp_path)
                elif line.startswith("cp -R"):
                    shutil.copytree(MEDIA, tmp_path / "race/src/race/media", dirs_exist_ok=True)
                elif re.match("tussock (shot|i18n|check)|ruff", line):
                    succeed(line)
        succeed("pytest -q -W error")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_pages_links_and_pictures_resolve(page):
    assert broken_links(page) == []


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("1 / zero", "page.py:9"),
        ("def test_it(tmp_path): assert zero", "1 failed"),
        ("import logging; logging.getLogger('tussock').warning('careful')", "careful"),
        ("def test_it(): ...\ndef test_it(): ...", "shares its name"),
    ],
)
def test_a_fault_in_a_later_block_is_found(code, fault, tmp_path):
    text = f"- Item\n  ```python\n  zero = 0\n  ```\n```sh\nls\n```\n```python\n{code}\n```\n"
    assert fault in faults_in(program_of(text), tmp_path)


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        '# The `Top`\n[a](page.md#the-top) [b](#end) ![c](c.png) <img src="d.png">\n'
        "`f[0](x)` [e](https://example.org/e)\n"
    )
    assert broken_links(page) == ["#end", "c.png", "d.png"]
