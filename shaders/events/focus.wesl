// A rogue wave. Its twin is src/sea/events/focus.rs.

import package::events::wave::{along_and_across, grid_share, sine_of_turns, total};
import package::generated::{FOCUS_SETS, FOCUS_STEP, GROUP_REACH};
import package::math::{TAU, ease, square};
import package::records::Focus;
import package::sea::phase::complex_product;

fn shoaled_by(depths: vec4<f32>) -> vec4<f32> {
    let squared = depths * depths;
    return depths / sqrt(sqrt(1.0 + squared * (1.2 + squared)));
}

// Its height, and its slope along its way.
fn focus_wave(focus: Focus, from_m: vec2<f32>, spacing_m: f32) -> vec2<f32> {
    let own_m = along_and_across(focus.ahead, from_m);
    let crest = max(1.0 - square(own_m.y / focus.width_m), 0.0);
    let left = crest * crest * crest * ease((GROUP_REACH - abs(own_m.x - focus.group_m) / focus.wavelength_m) / 1.5);
    var sum = vec2(0.0);
    var slope = vec2(0.0);
    for (var index = 0u; index < select(0u, FOCUS_SETS, left > 0.0); index++) {
        let ratios = 0.5 + (vec4(0.0, 1.0, 2.0, 3.0) + f32(4u * index)) * FOCUS_STEP;
        let fourth = (ratios * ratios) * (ratios * ratios);
        let rates = sqrt(ratios * shoaled_by(ratios * focus.depth) / shoaled_by(vec4(focus.depth)));
        let turns = ratios * (own_m.x / focus.wavelength_m) - rates * focus.periods;
        let wavenumbers = ratios * (TAU / focus.wavelength_m);
        let weights = fourth * ratios / (0.6 + fourth * fourth) * grid_share(wavenumbers, spacing_m);
        let heights_m = weights * (focus.amplitude_m * left) * sine_of_turns(turns + 0.25);
        let sines_m = weights * (focus.amplitude_m * left) * sine_of_turns(turns);
        sum += vec2(total(heights_m), total(sines_m));
        slope += vec2(-total(sines_m * wavenumbers), total(heights_m * wavenumbers));
    }
    let second = vec2(complex_product(sum, sum).x, 2.0 * complex_product(sum, slope).x);
    return vec2(sum.x, slope.x) + focus.sharpening_per_m * second;
}
