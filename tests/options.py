"""Options of pytest for CI, where everything that a test may need is installed."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped.")
    parser.addoption("--postgresql", action="store_true", help="Use it in place of SQLite.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Must not be skipped: {report.longrepr[-1]}"
    return report
