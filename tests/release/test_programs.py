"""The release's manual, apps and templates pass their own tests on today's packages."""

from xml.etree import ElementTree

import pytest

SUITES = {
    "manual": ["tests/test_docs.py::test_a_pages_python_runs_without_a_warning"],
    "examples": ["tests/apps/test_examples.py", "tests/apps/test_example_menus.py"],
    "arena": ["tests/apps/test_arena_play.py", "tests/apps/test_arena_screens.py"],
    "delve": ["tests/apps/test_delve_play.py"],
    "garden": ["tests/apps/test_garden.py"],
    "meadow": [f"tests/apps/test_meadow_{part}.py" for part in ("play", "menus", "saves")],
}
TUSSOCK = "-c", "from tussock.cli import main; main()"


def failures_of(release, folder, report, *tests):
    """What went wrong in each test that fails."""
    result = release.run_today(
        "-m", "pytest", "-q", "--tb=short", f"--junitxml={report}", *tests, cwd=folder, check=False
    )
    assert result.returncode in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED), result.stdout
    return {
        case.get("name"): fault.text
        for case in ElementTree.parse(report).iter("testcase")
        for fault in case
        if fault.tag in ("failure", "error")
    }


@pytest.mark.parametrize("suite", SUITES)
def test_the_releases_own_tests_pass(release, assert_only_known_changes, suite, tmp_path):
    failures = failures_of(release, release.folder, tmp_path / "report.xml", *SUITES[suite])
    assert_only_known_changes(suite, failures)


@pytest.mark.parametrize("template", ["topdown", "grid", "minimal"])
def test_a_project_that_the_release_made_passes_its_tests_and_check(
    release, assert_only_known_changes, template, tmp_path
):
    options = "--template", template, "--source", release.folder
    release.run_then(*TUSSOCK, "new", "glade", *options, cwd=tmp_path)
    project = tmp_path / "glade"
    failures = failures_of(release, project, tmp_path / "report.xml")
    if (check := release.run_today(*TUSSOCK, "check", cwd=project, check=False)).returncode:
        failures["tussock check"] = check.stdout + check.stderr
    assert_only_known_changes(template, failures)
