"""Own moves, parts, wide ranges, interrupts and files."""

import errno
import importlib.metadata
import pickle
import signal
import subprocess
import sys

import pytest

import hideseek


def test_functions_are_moves():
    moves = {
        "D": lambda x: 2 * x % 100,
        "up": lambda x: x + 1,
        "half": lambda x: None if x % 2 else (x // 2, 0),
    }
    table = pickle.loads(pickle.dumps(hideseek.generate(moves, max=99)))
    assert (table.path(99, 50), table.distance(99, 50)) == ([99, 98, 49, 50], 2)
    assert (table.path_moves(99, 50), table.moves) == (["D", "half", "up"], "249 listed")


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (lambda x: 1 // (x - 3), ValueError),
        (lambda x: "4" if x == 3 else x, TypeError),
        (lambda x: 0.5 if x == 3 else x, TypeError),
        (lambda x: x == 3 or x, TypeError),
        (lambda x: (x, 2 - x), ValueError),
    ],
)
def test_a_bad_function_is_named_with_its_position(function, error):
    with pytest.raises(error, match="move 'odd' at position 3"):
        hideseek.generate({"odd": function}, max=9)


def test_parts_and_the_widest_range():
    column = hideseek.generate("-1,/2,/3", min=1, max=1000, targets=1)
    assert (column.path(10, 1), column.targets) == ([10, 9, 3, 1], range(1, 2))
    rows = hideseek.generate("+2,-1", max=99, starts=range(4, 6))
    with pytest.raises(ValueError, match=r"6 at index 1 is outside the table's part, .* 4\.\.=5"):
        rows.distances([5, 6], 9)
    wide = hideseek.generate("+1,-1,*2", max=4_294_967_293)
    assert wide.distances([4_294_967_293, 2**30], [0, 2**31]).tolist() == [4_294_967_293, 1]
    with pytest.raises(ValueError, match="limit"):
        wide.path(4_000_000_000, 0)


def test_ctrl_c_interrupts_generate():
    program = """
import os, signal, threading, hideseek
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
hideseek.generate("+2,-1", max=2_000_000)
"""
    # The whole table would take an hour.
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert ended.returncode == -signal.SIGINT and b"KeyboardInterrupt" in ended.stderr


def test_an_os_error_has_its_number_and_file(tmp_path):
    (tmp_path / "file").touch()
    for name, number in [("gone/t.hst", errno.ENOENT), ("file/t.hst", errno.ENOTDIR)]:
        for act in (hideseek.Table.open, hideseek.classic().save):
            with pytest.raises(OSError) as caught:
                act(tmp_path / name)
            assert (caught.value.errno, caught.value.filename) == (number, str(tmp_path / name))


def test_skipping_the_checksum_does_not_map(tmp_path):
    hideseek.generate(preset="divide").save(tmp_path / "t.hst")
    table = hideseek.Table.open(tmp_path / "t.hst", checksum=False)
    (tmp_path / "t.hst").write_bytes(b"")
    assert table.distance(6969, 163) == 42


def test_the_package_describes_itself():
    package = importlib.metadata.distribution("hideseek")
    assert hideseek.__version__ == package.version
    assert {"LICENSE-APACHE", "LICENSE-MIT"} <= {file.name for file in package.files}
    assert "hideseek.distance(5, 17)" in package.read_text("METADATA")
