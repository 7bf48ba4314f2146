"""One sea from Rust, Python, C, wasm and ARM64, compared byte for byte. `./dev platforms` builds them, and runs this.

Each adds a splash to storm.toml's sea, and writes its fingerprint. Then, at 12.5 s and at ten years, it writes the
heights of 2,000 points on a line from the open sea to the land, and for each point four more of its values.
"""

import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import waterline

PRESET = Path(__file__).with_name("storm.toml")
POINTS = np.repeat(0.5 * np.arange(2000) - 700.0, 2).reshape(-1, 2)


def sea_of(preset: waterline.Preset) -> waterline.Sea:
    return waterline.Sea(preset).with_events(waterline.Event.splash(8.0, [-400.0, -395.0], 3.0, 1.5))


def from_python() -> bytes:
    sea = sea_of(waterline.Preset.load(PRESET))
    written = sea.fingerprint.to_bytes(8, "little")
    for now in (sea.at(12.5), sea.at(315_576_000.0)):
        found = now.samples_at(POINTS)
        columns = [found.normal[:, 0], found.velocity_mps[:, 1], found.current_mps[:, 0], found.breaking]
        written += now.heights_at(POINTS).tobytes() + np.column_stack(columns).tobytes()
    return written


def test_every_platform_gives_the_same_bytes() -> None:
    commands = {name: shlex.split(os.environ[f"TRANSECT_{name}"]) for name in ("RUST", "C", "WASM", "ARM64")}
    written = {name: subprocess.check_output([*command, PRESET]) for name, command in commands.items()}
    written["PYTHON"] = from_python()
    assert len(written["RUST"]) == 8 + 2 * 5 * 8 * len(POINTS)
    assert [name for name in written if written[name] != written["RUST"]] == []


def test_the_transect_meets_surf_land_a_current_and_each_event() -> None:
    preset = waterline.Preset.load(PRESET)
    sea = sea_of(preset)
    found = sea.at(12.5).samples_at(POINTS)
    assert found.breaking.max() > 0.5
    assert (found.ground_m > found.height_m).any()
    assert np.abs(found.current_mps).max() > 0.1
    for table in ("splash", "wake", "calm", "whirlpool", "rogue"):
        if table != "splash":
            preset.remove(f"{table}.0")
        fewer = waterline.Sea(preset) if table == "splash" else sea.retuned(preset)
        assert np.abs(fewer.at(12.5).heights_at(POINTS) - sea.at(12.5).heights_at(POINTS)).max() > 0.02, table
        sea = fewer
