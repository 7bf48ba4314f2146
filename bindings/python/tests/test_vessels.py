"""Bodies, and pictures of them."""

import numpy as np
import pytest
import waterline
from waterline import Bodies, Camera, Preset, Renderer, Sea

HARBOUR = '[water]\nsea_drop_m = 0\n[[body]]\nkind = "crate"\nx_m = 40\n[[body]]\nkind = "speedboat"\nname = "ours"'


@pytest.fixture
def bodies() -> Bodies:
    afloat = Bodies(Sea(Preset.from_toml(HARBOUR)))
    afloat.advance_to(0)
    return afloat


def test_throttle_drives_ahead_and_rudder_turns_to_starboard(bodies: Bodies) -> None:
    assert np.linalg.norm(bodies.reading("ours").acceleration_mps2) == pytest.approx(9.81, abs=0.1)
    bodies.steer("ours", throttle=0.4)
    bodies.advance_to(6)
    east_m, _, south_m = bodies.motion("ours").position
    assert south_m < -10
    assert abs(east_m) < 1
    bodies.steer(bodies.number_of("ours"), throttle=0.4, rudder=0.5)
    bodies.advance_to(8)
    assert bodies.motion("ours").velocity_mps[0] > 1
    assert bodies.sea.events


def test_a_copy_and_a_save_go_on_to_the_bit(bodies: Bodies) -> None:
    bodies.steer("ours", throttle=1, rudder=-0.3)
    bodies.advance_to(1)
    restored = Bodies(Sea(Preset.from_toml(HARBOUR)))
    restored.restore(bodies.save())
    twins = [bodies, bodies.copy(), restored]
    for twin in twins:
        twin.advance_to(3)
    assert len({twin.motion("ours").position.tobytes() for twin in twins}) == 1
    with pytest.raises(waterline.InputError, match="cannot go back"):
        bodies.advance_to(2)


def test_a_body_that_is_not_there_is_named(bodies: Bodies) -> None:
    bodies.remove(0)
    assert bodies.numbers == [1]
    with pytest.raises(waterline.InputError, match="none has the number 0"):
        bodies.reading(0)
    with pytest.raises(waterline.InputError, match="none is called `theirs`"):
        bodies.steer("theirs")


def test_a_frame_has_the_depth_of_the_water_and_the_number_of_the_body(bodies: Bodies) -> None:
    renderer = Renderer(161, 91, quality="low")
    above = renderer.bodies(bodies, Camera((0, 20, 0), pitch_deg=-90))
    assert (above.color.shape, above.color.dtype) == ((91, 161, 3), np.uint8)
    assert (above.instances[45, 80], above.classes[45, 80]) == (2, 3)
    assert above.depth_m[above.classes == 1] == pytest.approx(20, abs=0.1)
    assert above.normals[0, 0] == pytest.approx([0, 1, 0], abs=0.05)

    level = renderer.sea(bodies.sea, 0, Camera((0, 2, 0)))
    assert np.isinf(level.depth_m[:44]).all()
    assert (level.classes[47:] == 1).all()
    red, _, blue = level.color[0].mean(axis=0)
    assert blue > red
    with pytest.raises(waterline.InputError):
        renderer.sea(bodies.sea, 0, Camera((0, np.nan, 0)))
    with pytest.raises(waterline.InputError, match="low, medium, high, ultra"):
        Renderer(16, 16, quality="best")  # type: ignore[arg-type]
