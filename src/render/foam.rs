//! Whitecaps: how many the wind makes, and the map of where they have been.

use glam::{IVec2, UVec4, Vec2, Vec3Swizzles, Vec4, dvec2};

use super::Frame;
use super::baked::{Baked, Same};
use super::images::Image;
use super::kit::{Kit, Step};
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use super::spray::Spray;
use super::view::{Projection, anchor_of};
use super::waves::{transform, words_of};
use crate::sea::gusts::GUST_TILE;
use crate::sea::math::{smoothstep, toward};
use crate::sea::spectral::SpectralSea;
use crate::sea::spectral::cascade::{CASCADES, MOVING_CASCADES};
use crate::{Sea, Time};

pub(super) const FOAM_LEVELS: usize = TEXEL_M.len();
pub(super) const FOAM_TEXELS: u32 = 384;
pub(super) const PAST_LAYERS: usize = FOAM_BARS * BREAKING_CASCADES;

/// The map's levels, finest first.
const TEXEL_M: [f64; 3] = [0.625, 1.5, 3.5];
/// A level follows the camera in steps of this many texels, which is a whole number of metres.
const WINDOW_STEP_TEXELS: f64 = 32.0;
/// Bars of the fixed clock that are replayed, the present one included.
const FOAM_BARS: usize = 7;
const BAR_MICROSECONDS: i64 = 999_999;
const FOAM_LIFE_S: f64 = (FOAM_BARS - 1) as f64 * BAR_MICROSECONDS as f64 / 1e6;
const SPRAY_LIFE_S: f64 = 1.5;
/// The longest cascade holds only swell, which does not break.
const FIRST_BREAKING_CASCADE: usize = 1;
const BREAKING_CASCADES: usize = MOVING_CASCADES - FIRST_BREAKING_CASCADE;
/// A crest starts to foam this many standard deviations of steepness before it breaks in full.
const BREAKING_RAMP: f64 = 0.9;
/// Monahan's law passes 100% at 39 m/s; real seas level off near this.
const MOST_COVER: f64 = 0.28;

wgsl_struct! {
    /// The four beats that bound a bar, each as two words of microseconds.
    Bar {
        early: UVec4,
        late: UVec4,
    }
}

wgsl_struct! {
    /// The square of the world that one level of the map covers.
    Window {
        corner_m: IVec2,
        corner_from_anchor_m: Vec2,
        texel_m: f32,
        /// It holds everything this near to the camera.
        reach_m: f32,
    }
}

wgsl_struct! {
    uniform Foam {
        /// Oldest first.
        bars: [Bar; FOAM_BARS],
        windows: [Window; FOAM_LEVELS],
        lace: [Projection; 3],
        /// Filaments along the wind, and the wide bands that they gather in.
        /// A pattern cannot turn without sliding, so there is one for the wind of each keyframe about now.
        streaks: [Projection; 2],
        bands: [Projection; 2],
        streak_weights: Vec2,
        /// Blends the two beats on either side of now.
        beat_weights: Vec4,
        /// The steepness at which a crest breaks in full, in standard deviations.
        threshold: f32,
        /// The steepness that as much of the sea passes as whitecaps cover.
        far_threshold: f32,
        streak_cover: f32,
        /// How far old foam is drawn into streaks, from 0 to 1.
        drawing_out: f32,
        spray: f32,
        spray_speed_mps: f32,
        spray_phase: f32,
        spray_cells: u32,
    }
}

pub(super) fn wgsl() -> String {
    let constants = wgsl_constants![
        FOAM_LEVELS,
        FOAM_BARS,
        FOAM_LIFE_S,
        SPRAY_LIFE_S,
        FIRST_BREAKING_CASCADE,
        BREAKING_CASCADES,
        BREAKING_RAMP
    ];
    [constants, Bar::declaration(), Window::declaration(), Foam::declaration()].concat()
}

/// Monahan's law, from the wind at which whitecaps first appear.
pub(super) fn whitecap_cover(wind_mps: f64) -> f64 {
    let law = 3.84e-6 * wind_mps.powf(3.41) * smoothstep(3.5, 6.0, wind_mps);
    MOST_COVER * (law / MOST_COVER).tanh()
}

/// Weights under which the cascades' steepness has a standard deviation of 1. A stronger wind
/// breaks longer waves, so short ones count for less.
pub(super) fn breaking_weights(sea: &Sea) -> [f32; CASCADES.len()] {
    let breaker_m = 3.0 + 0.1 * sea.wind_mps.length_squared();
    let bands = &sea.spectral.bands;
    let weights: [f64; CASCADES.len()] = std::array::from_fn(|index| {
        let breaks = (FIRST_BREAKING_CASCADE..sea.spectral.spectrum.moving).contains(&index);
        if breaks { (bands[index].wavelength_m() / breaker_m).min(1.0).powf(0.4) } else { 0.0 }
    });
    let deviation =
        weights.iter().zip(bands).map(|(weight, band)| weight * weight * band.slope_variance).sum::<f64>().sqrt();
    weights.map(|weight| (weight / deviation.max(0.02)) as f32)
}

impl Foam {
    fn new(frame: &Frame<'_>) -> Self {
        let (wind_mps, span) = (
            frame.sea.wind_mps.length(),
            frame.sea.course.forecast.as_ref().map(|forecast| forecast.span_at(frame.time)),
        );
        let downwinds = span.map_or([frame.sea.wind_mps.normalize_or_zero(); 2], |span| {
            [span.from, span.to].map(|keyframe| -toward(keyframe.wind_from_deg))
        });
        let veered = span.filter(|_| downwinds[0] != downwinds[1]).map_or(0.0, |span| span.weight);
        let anchor = anchor_of(&frame.camera).as_dvec2();
        let (bar, into_bar) =
            (frame.time.as_micros().div_euclid(BAR_MICROSECONDS), frame.time.as_micros().rem_euclid(BAR_MICROSECONDS));
        let beats = |index: usize| {
            let start = (bar + 1 + index as i64 - FOAM_BARS as i64).wrapping_mul(BAR_MICROSECONDS);
            let [a, b, c, d] =
                [0, 1, 2, 3].map(|beat| words_of(Time::from_micros(start.wrapping_add(beat * BAR_MICROSECONDS / 3))));
            Bar { early: (a, b).into(), late: (c, d).into() }
        };
        let window = |texel_m: f64| {
            let (step_m, half_m) = (WINDOW_STEP_TEXELS * texel_m, f64::from(FOAM_TEXELS / 2) * texel_m);
            let corner_m = (frame.camera.position.xz() / step_m).round() * step_m - half_m;
            let reach_m = (half_m - step_m / 2.0 - texel_m) as f32;
            Window {
                corner_m: corner_m.as_ivec2(),
                corner_from_anchor_m: (corner_m - anchor).as_vec2(),
                texel_m: texel_m as f32,
                reach_m,
            }
        };
        let cover = whitecap_cover(wind_mps);
        let drawing_out = smoothstep(11.0, 19.0, wind_mps);
        let streak_cover = 0.35 * cover * drawing_out;
        let beat = 3.0 * into_bar as f32 / BAR_MICROSECONDS as f32;
        // The surface drifts at about 3% of the wind, and takes old foam with it.
        let drifted = anchor - 0.03 * frame.wind_run_m();
        Self {
            bars: std::array::from_fn(beats),
            windows: TEXEL_M.map(window),
            lace: [
                Projection::square(16.3, dvec2(0.96, 0.28), drifted),
                Projection::square(3.7, dvec2(0.6, -0.8), drifted),
                Projection::square(1.13, dvec2(0.28, 0.96), drifted),
            ],
            streaks: downwinds.map(|downwind| Projection::repeating(downwind / 173.0, downwind.perp() / 27.0, drifted)),
            bands: downwinds.map(|downwind| Projection::repeating(downwind / 1900.0, downwind.perp() / 310.0, drifted)),
            streak_weights: dvec2(1.0 - veered, veered).normalize().as_vec2(),
            drawing_out: drawing_out as f32,
            beat_weights: (1.0 - (Vec4::new(0.0, 1.0, 2.0, 3.0) - beat).abs()).max(Vec4::ZERO),
            threshold: breaking_threshold(cover - streak_cover, wind_mps) as f32,
            far_threshold: exceeded_by(cover - streak_cover) as f32,
            streak_cover: streak_cover as f32,
            spray: smoothstep(5.0, 22.0, wind_mps) as f32,
            spray_speed_mps: 0.5 * wind_mps as f32,
            spray_phase: (frame.time.as_secs() / SPRAY_LIFE_S).rem_euclid(1.0) as f32,
            spray_cells: frame.quality.pick([0, 96, 160, 256]),
        }
    }
}

/// The value that a share of a unit Gaussian exceeds, for shares up to a half. It is good to 0.003.
fn exceeded_by(share: f64) -> f64 {
    let t = (-2.0 * share.max(1e-12).ln()).sqrt();
    t - (2.30753 + 0.27061 * t) / (1.0 + 0.99229 * t + 0.04481 * t * t)
}

/// Each breaking crest leaves a trail many times its own area. How many is fitted to rendered cover:
/// a lighter wind's crests are shorter, so more of them pass in the foam's life.
fn breaking_threshold(cover: f64, wind_mps: f64) -> f64 {
    exceeded_by(cover / (230.0 / wind_mps.max(1.0) + 3.0))
}

/// What the map is made from: the waves, the wind, the bar and the windows' corners.
type MapInputs = (Same<SpectralSea>, u32, Bar, [IVec2; FOAM_LEVELS]);

#[derive(Default)]
pub(super) struct FoamPasses {
    patterns: Baked<()>,
    past: Baked<(Same<SpectralSea>, u32, Bar)>,
    map: Baked<MapInputs>,
    pub spray: Spray,
}

impl FoamPasses {
    pub fn bake(&mut self, kit: &mut Kit, pass: &mut wgpu::ComputePass<'_>, frame: &Frame<'_>) {
        let foam = Foam::new(frame);
        kit.set_uniform("foam", &foam);
        if self.patterns.is_stale(()) {
            kit.bake(pass, Step::new("bake_patterns").writing(Image::Patterns));
            kit.bake_mips(pass, "halve", Image::Patterns);
            kit.upload(
                Image::Gusts,
                0,
                &GUST_TILE.iter().map(|gust| [half::f16::from_f32(*gust); 4]).collect::<Vec<_>>(),
            );
            kit.bake_mips(pass, "halve", Image::Gusts);
        }
        self.spray.prepare(frame, kit.sizes.target, (foam.spray_cells, foam.spray > 0.0));
        if !kit.variant.foamy {
            return;
        }
        let (waves, threshold, bar) = (|| Same(frame.sea.spectral.clone()), foam.threshold.to_bits(), foam.bars[0]);
        if self.past.is_stale((waves(), threshold, bar)) {
            transform(kit, pass, ["transform_past_rows", "transform_past_columns"], Image::PastSteepness, PAST_LAYERS);
        }
        if self.map.is_stale((waves(), threshold, bar, foam.windows.map(|window| window.corner_m))) {
            kit.bake(pass, Step::new("bake_foam_map").writing(Image::FoamMap));
        }
    }
}
