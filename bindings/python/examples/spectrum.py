"""Plots the spectrum of the sea at a point, by Welch's method, beside the buoy's that it was made from.

python spectrum.py [BUOY_FILE [DATE]] [-o spectrum.png]
"""

import argparse
import tomllib
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import waterline
from scipy.signal import welch

RATE_HZ = 2.0
DURATION_S = 1800.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("two_peaks.csv"))
    parser.add_argument("date", nargs="?", help="the hour of the record, such as 2020-06-02T02:50Z")
    parser.add_argument("-o", "--output", default="spectrum.png")
    arguments = parser.parse_args()

    preset = waterline.import_buoy(arguments.file, at=arguments.date)
    buoy = tomllib.loads(preset.to_toml())["spectrum"]
    sea = waterline.Sea(preset)

    # Gauges far apart see different waves, so the mean of their spectra is steadier.
    gauges = np.random.default_rng(1).uniform(-2000.0, 2000.0, (16, 2))
    heights_m = np.array([sea.at(time_s).heights_at(gauges) for time_s in np.arange(0.0, DURATION_S, 1 / RATE_HZ)])
    frequency_hz, densities = welch(heights_m, fs=RATE_HZ, nperseg=512, axis=0)
    density = densities.mean(axis=1)

    _, axes = plt.subplots(layout="constrained")
    axes.plot(buoy["frequency_hz"], buoy["density_m2_per_hz"], "o", label="Buoy")
    axes.plot(frequency_hz, density, label="waterline")
    axes.set(xlim=(0.0, 0.5), xlabel="Frequency (Hz)", ylabel="Energy density (m²/Hz)")
    axes.legend()
    plt.savefig(arguments.output)
    print(f"significant height {4 * heights_m.std():.2f} m, peak at {frequency_hz[density.argmax()]:.3f} Hz")


if __name__ == "__main__":
    main()
