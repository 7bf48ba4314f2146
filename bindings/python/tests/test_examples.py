"""The examples, run as a user runs them."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).parents[1] / "examples"


def figures_from(name: str, folder: Path) -> list[float]:
    printed = subprocess.check_output([sys.executable, EXAMPLES / f"{name}.py"], cwd=folder, text=True)
    assert (folder / f"{name}.png").stat().st_size > 10_000
    return [float(figure) for figure in re.findall(r"[\d.]+", printed)]


def test_the_sampled_spectrum_has_the_tables_height_and_peak(tmp_path: Path) -> None:
    frequency_hz, density, *_ = np.loadtxt(EXAMPLES / "two_peaks.csv", delimiter=",", skiprows=2).T
    height_m, peak_hz = figures_from("spectrum", tmp_path)
    assert height_m == pytest.approx(4 * np.sqrt(density.sum() * 0.01), rel=0.03)
    assert peak_hz == pytest.approx(frequency_hz[density.argmax()], abs=0.005)


def test_the_autopilot_holds_its_course_and_its_camera_finds_the_buoy(tmp_path: Path) -> None:
    held_deg, seen = figures_from("autopilot", tmp_path)
    assert held_deg < 5
    assert seen == 2
