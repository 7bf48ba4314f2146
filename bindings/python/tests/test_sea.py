"""Presets, seas, events and imports, held to theory."""

import threading
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest
import waterline
from waterline import Event, Preset, Sea

STILL = "[water]\nsea_drop_m = 0\n"
GRAVITY_MPS2 = 9.81


def test_a_regular_wave_follows_linear_theory() -> None:
    text = "[water]\nsea_drop_m = 0\nchoppiness = 0\n[[regular]]\nheight_m = 0.2\nperiod_s = 8\nfrom_deg = 270"
    now = Sea(Preset.from_toml(text)).at(3.0)
    frequency = 2 * np.pi / 8
    wavenumber = frequency**2 / GRAVITY_MPS2
    points = np.stack([np.linspace(0, 2 * np.pi / wavenumber, 64, endpoint=False), np.zeros(64)], axis=-1)
    samples = now.samples_at(points)
    assert np.ptp(samples.height_m) == pytest.approx(0.2, rel=0.01)
    assert np.array_equal(samples.height_m, now.heights_at(points))
    np.testing.assert_allclose(np.linalg.norm(samples.normal, axis=-1), 1.0, atol=1e-6)
    # It runs east, and so does the water under its crests.
    deep_m = samples.height_m * np.exp(-10 * wavenumber)
    np.testing.assert_allclose(now.orbital_velocities_at(points, 10.0)[:, 0], frequency * deep_m, atol=1e-3)
    np.testing.assert_allclose(now.wave_pressures_at(points, 10.0), 1025 * GRAVITY_MPS2 * deep_m, atol=10)
    assert np.isnan(samples.ground_m).all()
    assert (samples.water == 1).all()


def test_any_layout_of_points_gives_the_same_heights_in_its_own_shape() -> None:
    now = Sea(Preset.built_in("gale")).at(90)
    grid = np.random.default_rng(3).integers(-500, 500, (5, 7, 2))
    expected = np.array([[now.height_at(*point) for point in row] for row in grid])
    floats = grid.astype(float)
    strided = np.repeat(floats, 2, axis=-1)[..., ::2]
    for points in (grid, grid.tolist(), floats, np.asfortranarray(floats), strided, floats.astype(">f4")):
        assert np.array_equal(now.heights_at(points), expected)
    assert np.array_equal(now.heights_at(floats[::-1]), expected[::-1])
    assert now.heights_at(np.empty((0, 2))).shape == (0,)
    assert now.heights_at(floats[0, 0]) == expected[0, 0]
    assert now.samples_at(grid).wind_mps.shape == (5, 7, 2)
    assert np.isnan(now.heights_at([[np.nan, 0]])).all()


def test_bad_input_raises_and_changes_nothing(tmp_path: Path) -> None:
    preset = Preset.built_in("gale")
    with pytest.raises(waterline.InputError, match="the nearest built-in is `gale`"):
        Preset.built_in("gael")
    with pytest.raises(waterline.InputError, match="speed_mps"):
        preset.set("wind.speed_mps", -1)
    assert preset == Preset.built_in("gale")
    (tmp_path / "broken.toml").write_text("[wind]\nspeed = 3\n")
    with pytest.raises(waterline.InputError, match=r"broken\.toml.*2"):
        Preset.load(tmp_path / "broken.toml")
    with pytest.raises(waterline.WriteError):
        preset.save("/dev/full")
    with pytest.raises(waterline.InputError, match=r"shape is \[2, 3\]"):
        Sea(preset).at(0).heights_at(np.zeros((2, 3)))
    with pytest.raises(waterline.InputError, match="seconds"):
        Sea(preset).at(float("nan"))
    with pytest.raises(waterline.InputError, match="radius_m"):
        Sea(preset).with_events(Event.splash(0, (0, 0), -1, 1))
    with pytest.raises(waterline.InputError, match="2 times and 1 points"):
        Event.wake([0, 1], [[0, 0]], 20, 5, 1)
    with pytest.raises(waterline.Error):
        Event.from_bytes(b"junk")


def test_python_values_become_keys_and_survive_a_save(tmp_path: Path) -> None:
    preset = Preset.from_toml("epoch = 2020-01-01T00:00:00Z\n[[swell]]\nheight_m = 1\nperiod_s = 9")
    sea = Sea(preset)
    preset.set("swell.0.height_m", np.float32(2.5))
    preset.set("body.0.kind", "karve")
    preset.set("body.0.sailing", True)
    preset.set("body.0.gyration_m", np.array([1.5, 4, 4]))
    preset.save(tmp_path / "mine.toml")
    loaded = Preset.load(tmp_path / "mine.toml")
    assert "sailing = true" in loaded.to_toml()
    assert sea.retuned(loaded).state_at(0).significant_height_m == pytest.approx(2.5, rel=0.01)
    assert sea.retuned(loaded).fingerprint == Sea(preset).fingerprint != sea.fingerprint
    assert loaded.time_of(datetime(2020, 1, 1, 1, tzinfo=UTC)) == 3600


def test_events_reach_a_peer_as_bytes() -> None:
    still = Sea(Preset.from_toml(STILL))
    events = [
        Event.splash(2, (0, 0), radius_m=3, depth_m=1.5),
        Event.rogue(2, (9000, 0), crest_m=4, period_s=8, from_deg=270),
        Event.whirlpool(-60, 60, (0, 5000), radius_m=20, speed_mps=2),
        Event.calm(0, 60, [0, -5000], radius_m=50, keeps=0.2),
        Event.wake([0, 60], [[-5000, 0], [-5000, 300]], length_m=20, beam_m=5, draft_m=1.5),
    ]
    server = still.with_events(*events)
    client = still.with_events(*(Event.from_bytes(event.to_bytes()) for event in reversed(server.events)))
    assert client.fingerprint == server.fingerprint != still.fingerprint
    assert client.at(2).heights_at([[0, 0], [9000, 0]]) == pytest.approx([-1.5, 4], rel=0.05)
    assert client.at(2).samples_at([20, 5000]).current_mps == pytest.approx([0, 2], abs=0.1)
    assert client.without_events_before(3600).events == []


def test_low_pressure_raises_the_sea_by_the_inverse_barometer() -> None:
    sea = Sea(Preset.from_toml("[water]\nwind_setup_m = 0\n[wind]\nspeed_mps = 5"))
    low = sea.weather_at(600)
    low.pressure_hpa -= 30
    assert sea.heading_for(0, low).rest_level_at(600) - sea.rest_level_at(600) == pytest.approx(0.2985, abs=1e-3)


def test_ground_comes_from_an_array_or_a_file(tmp_path: Path) -> None:
    # It rises to the north, which is the first row.
    heights_m = np.linspace(4, -4, 9)[:, None].repeat(4, axis=1)
    header = "ncols 4\nnrows 9\nxllcorner 500000\nyllcorner 4000000\ncellsize 10"
    np.savetxt(tmp_path / "bed.asc", heights_m, header=header, comments="")
    still = Preset.from_toml(STILL)
    for sea in Sea.with_ground(still, heights_m, (10, 10)), Sea(waterline.import_seabed(tmp_path / "bed.asc", still)):
        samples = sea.at(0).samples_at([[0, -20], [0, 20]])
        assert samples.ground_m == pytest.approx([2, -2], abs=0.05)
        assert samples.water.tolist() == [4, 1]
        hit = sea.at(0).raycast((0, 10, -20), (0, -1, 0), 50)
        assert hit is not None
        assert hit[1]


def test_an_imported_tide_has_its_range(tmp_path: Path) -> None:
    (tmp_path / "tide.csv").write_text("Name,Amplitude,Phase\nS2,2.0,0\n")
    sea = Sea(waterline.import_tide(tmp_path / "tide.csv", unit="ft"))
    levels_m = [sea.rest_level_at(time_s) for time_s in np.arange(0, 43200, 300)]
    assert np.ptp(levels_m) == pytest.approx(4 * 0.3048, rel=0.005)


def test_other_threads_run_during_a_batch() -> None:
    now, points = Sea(Preset.built_in("gale")).at(0), np.zeros((3_000_000, 2))
    heights: list[np.ndarray] = []
    worker = threading.Thread(target=lambda: heights.append(now.heights_at(points)))
    worker.start()
    # Were the lock held, this thread could not write until every point had been read.
    points[-1] = (50, 50)
    worker.join()
    assert heights[0][-1] == now.height_at(50, 50) != heights[0][0]


def test_a_bake_gives_the_same_coast() -> None:
    beach, points = Preset.built_in("beach"), np.random.default_rng(1).uniform(-300, 300, (200, 2))
    fresh = Sea(beach)
    bake = fresh.bake()
    assert len(bake) > 1e6
    assert np.array_equal(Sea.with_bake(beach, bake).at(5).heights_at(points), fresh.at(5).heights_at(points))


def test_a_view_of_long_waves_drops_a_shorter_one() -> None:
    now = Sea(Preset.from_toml(f"{STILL}[[swell]]\nheight_m = 1\nperiod_s = 5")).at(3)
    points = np.random.default_rng(1).uniform(-300, 300, (200, 2))
    assert now.without_waves_shorter_than(200).heights_at(points).std() < 0.01 < now.heights_at(points).std()
    with pytest.raises(waterline.InputError, match="length_m"):
        now.without_waves_shorter_than(-1)
