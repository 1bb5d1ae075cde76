import sys
from dataclasses import replace

import pytest

from benchmarks.evening import growth
from benchmarks.evening.party import Evening
from benchmarks.evening.phones import browser, following
from benchmarks.evening.rig import Usage, switched_on
from zonkcam.journal import Log
from zonkcam.journal.history import history

STEADY = [Usage(n, 0.4 * n, 140.0, 150.0, 80.0 if n < 300 else 110.0, 20 + n % 3, 25) for n in range(1, 2001)]


def test_loading_at_the_start_is_no_growth():
    assert list(growth.faults(STEADY)) == []


@pytest.mark.parametrize(
    ("field", "extra", "fault"),
    [
        ("heap_mb", lambda n: n / 100, "memory grew"),
        ("peak_mb", lambda n: 30 * (n > 900), "memory passed 160 MB"),
        ("threads", lambda n: n // 400, "threads grew in number"),
        ("files", lambda n: n // 400, "open files grew in number"),
        ("cpu_s", lambda n: n * n / 10_000, "throws grew slower"),
    ],
)
def test_each_kind_of_growth_is_named(field, extra, fault):
    usages = [replace(each, **{field: getattr(each, field) + extra(each.throws)}) for each in STEADY]
    assert list(growth.faults(usages)) == [fault]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_service_takes_frames_and_drives_every_output(tmp_path):
    with switched_on(tmp_path) as rig, following(rig.url, 1) as received, browser(rig.url) as phone:
        Evening(rig, phone, lambda _: None).play(3)
        assert rig.usage(3).files > 3

    assert all(rig.outputs.values())
    assert received["updates"]
    assert any(step.seen for step in history(Log(tmp_path).load("last")))
