"""With `-p tests.no_skips`, a skipped test fails: a missing program must not pass for a green run."""

import pytest


def fail_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"This run allows no skip: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_if_skipped((yield))
