"""Holds a trawler on a course in a gale, and takes a picture from its masthead with depth and instances.

python autopilot.py [-o autopilot.png]
"""

import argparse

import matplotlib.pyplot as plt
import numpy as np
import waterline
from scipy.spatial.transform import Rotation

COURSE_DEG = 300.0
RATE_HZ = 10
DURATION_S = 120
# Rudder for each degree of error, for each degree-second of it, and for each degree a second of turning.
PROPORTIONAL, INTEGRAL, DERIVATIVE = 0.08, 0.004, 0.12


def heading_deg(motion: waterline.Motion) -> float:
    east, _, south = Rotation.from_quat(motion.rotation).apply([0.0, 0.0, -1.0])
    return float(np.degrees(np.arctan2(east, -south)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", default="autopilot.png")
    output = parser.parse_args().output

    preset = waterline.Preset.built_in("gale")
    for key, value in {"kind": "trawler", "name": "ours", "heading_deg": "255"}.items():
        preset.set(f"body.0.{key}", value)
    bodies = waterline.Bodies(waterline.Sea(preset))

    errors_deg, sum_deg_s = [], 0.0
    for tick in range(DURATION_S * RATE_HZ):
        bodies.advance_to(tick / RATE_HZ)
        error_deg = (COURSE_DEG - heading_deg(bodies.motion("ours")) + 180.0) % 360.0 - 180.0
        # The gyro's y is up, so a turn to starboard reads negative.
        turning_deg_per_s = -np.degrees(bodies.reading("ours").angular_velocity_radps[1])
        rudder = PROPORTIONAL * error_deg + INTEGRAL * sum_deg_s - DERIVATIVE * turning_deg_per_s
        if abs(rudder) < 1.0:
            sum_deg_s += error_deg / RATE_HZ
        bodies.steer("ours", throttle=0.8, rudder=rudder)
        errors_deg.append(error_deg)

    # A buoy ahead, for the camera to find.
    ship = bodies.motion("ours")
    x_m, _, z_m = ship.position + Rotation.from_quat(ship.rotation).apply([8.0, 0.0, -50.0])
    bodies.add(f'kind = "buoy"\nx_m = {x_m}\nz_m = {z_m}')
    bodies.advance_to(DURATION_S + 1.0)
    camera = bodies.camera_on("ours", waterline.Camera([1.0, 9.0, -2.5], pitch_deg=-14.0, fov_deg=55.0))
    picture = waterline.Renderer(640, 360).bodies(bodies, camera)

    figure, ((course, color), (depth, instances)) = plt.subplots(2, 2, figsize=(12, 7), layout="constrained")
    course.plot(np.arange(len(errors_deg)) / RATE_HZ, errors_deg)
    course.set(xlabel="Time (s)", ylabel="Heading error (°)")
    color.imshow(picture.color)
    figure.colorbar(depth.imshow(picture.depth_m, norm="log", vmax=1000), label="Depth (m)")
    instances.imshow(picture.instances, interpolation="none")
    for axes in (color, depth, instances):
        axes.set_axis_off()
    figure.savefig(output)
    held_deg = np.sqrt(np.mean(np.square(errors_deg[len(errors_deg) // 2 :])))
    print(f"held within {held_deg:.1f}° RMS, and sees {np.unique(picture.instances).size - 1} bodies")


if __name__ == "__main__":
    main()
