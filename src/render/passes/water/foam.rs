//! Whitecaps: how many the wind makes, and the map of where they have been.

use glam::{IVec2, UVec4, Vec2, Vec4, dvec2, uvec3};

use crate::Time;
use crate::preset::tables::Look;
use crate::render::context::FrameContext;
use crate::render::gpu::prelude::*;
use crate::render::inputs::fft::{Fft, Rows};
use crate::render::inputs::waves::{FIRST_BREAKING_CASCADE, WaveFields, anchor_on_tiles, words_of};
use crate::render::projection::Projection;
use crate::sea::Conditions;
use crate::sea::math::{smoothstep, toward};
use crate::sea::spectral::SpectralSea;
use crate::sea::spectral::cascade::{MOVING_CASCADES, TEXELS};

const FOAM_LEVELS: usize = TEXEL_M.len();
const FOAM_TEXELS: u32 = 384;
const PAST_LAYERS: usize = FOAM_INTERVALS * BREAKING_CASCADES;

/// The map's levels, finest first.
const TEXEL_M: [f64; 4] = [0.625, 1.5, 3.5, 8.0];
/// A level follows the camera in steps of this many texels, which is a whole number of metres.
const WINDOW_STEP_TEXELS: f64 = 32.0;
/// The foam is replayed on a fixed clock, in intervals of three steps. So many are replayed, the present one included.
const FOAM_INTERVALS: usize = 7;
const INTERVAL_MICROSECONDS: i64 = 999_999;
const FOAM_LIFE_S: f64 = (FOAM_INTERVALS - 1) as f64 * INTERVAL_MICROSECONDS as f64 / 1e6;
const SPRAY_LIFE_S: f64 = 1.5;
const BREAKING_CASCADES: usize = MOVING_CASCADES - FIRST_BREAKING_CASCADE;
/// A crest starts to foam this many standard deviations of steepness before it breaks in full.
const BREAKING_RAMP: f64 = 0.9;
/// Monahan's law passes 100% at 39 m/s; real seas level off near this.
const MOST_COVER: f64 = 0.28;

wgsl_struct! {
    /// The four instants that bound an interval's steps, each as two words of microseconds.
    Interval {
        early: UVec4,
        late: UVec4,
    }
}

wgsl_struct! {
    /// The square of the tiles that one level of the map covers.
    Window {
        corner_m: IVec2,
        corner_from_anchor_m: Vec2,
        texel_m: f32,
        /// It holds everything this near to the anchor.
        reach_m: f32,
    }
}

wgsl_struct! {
    uniform Foam {
        /// Oldest first.
        intervals: [Interval; FOAM_INTERVALS],
        windows: [Window; FOAM_LEVELS],
        lace: [Projection; 3],
        /// The boils and lumps of a great breaker.
        boils: Projection,
        /// Filaments along the wind, and the wide bands that they gather in.
        /// A pattern cannot turn without sliding, so there is one for the wind of each keyframe about now.
        streaks: [Projection; 2],
        bands: [Projection; 2],
        streak_weights: Vec2,
        /// Blends the two instants on either side of now.
        step_weights: Vec4,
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

bindings! {
    Replaying in "foam_bake" {
        half_transformed: Sampled<Float4, Layers>,
        steepness_out: Written<Half4, Layers>,
        past_steepness: Sampled<Half4, Layers>,
        foam_map_out: Written<Half4, Layers>,
    }
}

const PAST_ROWS: Compute<Rows> = Compute::new("water::foam_bake", "transform_past_rows");
const PAST_COLUMNS: Compute<Replaying> = Compute::new("water::foam_bake", "transform_past_columns");
const MAP: Compute<Replaying> = Compute::new("water::foam_bake", "bake_foam_map");

pub(crate) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![FOAM_LEVELS, FOAM_TEXELS, FOAM_INTERVALS, FOAM_LIFE_S, SPRAY_LIFE_S]);
    library.add_constants(wgsl_constants![BREAKING_CASCADES, BREAKING_RAMP]);
    library.add_struct::<Interval>();
    library.add_struct::<Window>();
    library.add_struct::<Foam>();
    library.add_bindings::<Replaying>();
}

pub(crate) fn pipelines() -> Vec<Pipeline> {
    vec![PAST_ROWS.erased(), PAST_COLUMNS.erased(), MAP.erased()]
}

/// Monahan's law, from the wind at which whitecaps first appear.
fn whitecap_cover(wind_mps: f64) -> f64 {
    let law = 3.84e-6 * libm::pow(wind_mps, 3.41) * smoothstep(3.5, 6.0, wind_mps);
    MOST_COVER * libm::tanh(law / MOST_COVER)
}

/// The same, as the preset's look has it.
pub(crate) fn drawn_cover(sea: &Conditions) -> f64 {
    (whitecap_cover(sea.wind_mps.length()) * sea.preset.values.one::<Look>().foam).min(0.5)
}

impl Foam {
    fn new(cx: &FrameContext<'_>) -> Self {
        let FrameContext { frame, sea, .. } = cx;
        let (wind_mps, span) =
            (sea.wind_mps.length(), sea.timeline.forecast.as_ref().map(|forecast| forecast.span_at(frame.time)));
        let downwinds = span.map_or([sea.wind_mps.normalize_or_zero(); 2], |span| {
            [span.from, span.to].map(|keyframe| -toward(keyframe.weather.wind_from_deg))
        });
        let veered = span.filter(|_| downwinds[0] != downwinds[1]).map_or(0.0, |span| span.weight);
        let (anchor, on_tiles) = (cx.anchor.as_dvec2(), anchor_on_tiles(sea, cx.anchor));
        let (interval, into_interval) = (
            frame.time.as_micros().div_euclid(INTERVAL_MICROSECONDS),
            frame.time.as_micros().rem_euclid(INTERVAL_MICROSECONDS),
        );
        let instants = |index: usize| {
            let start = (interval + 1 + index as i64 - FOAM_INTERVALS as i64).wrapping_mul(INTERVAL_MICROSECONDS);
            let [a, b, c, d] = [0, 1, 2, 3]
                .map(|step| words_of(Time::from_micros(start.wrapping_add(step * INTERVAL_MICROSECONDS / 3))));
            Interval { early: (a, b).into(), late: (c, d).into() }
        };
        let window = |texel_m: f64| {
            let (step_m, half_m) = (WINDOW_STEP_TEXELS * texel_m, f64::from(FOAM_TEXELS / 2) * texel_m);
            let corner_m = (on_tiles / step_m).round() * step_m - half_m;
            let reach_m = (half_m - step_m / 2.0 - texel_m) as f32;
            Window {
                corner_m: corner_m.as_i64vec2().as_ivec2(),
                corner_from_anchor_m: (corner_m - on_tiles).as_vec2(),
                texel_m: texel_m as f32,
                reach_m,
            }
        };
        let cover = drawn_cover(sea);
        let drawing_out = smoothstep(11.0, 19.0, wind_mps);
        let streak_cover = 0.35 * cover * drawing_out;
        let step = 3.0 * into_interval as f32 / INTERVAL_MICROSECONDS as f32;
        // The surface drifts at about 3% of the wind, and takes old foam with it.
        let drifted = anchor - 0.03 * frame.wind_run_m();
        Self {
            intervals: std::array::from_fn(instants),
            windows: TEXEL_M.map(window),
            lace: [
                Projection::square(16.3, dvec2(0.96, 0.28), drifted),
                Projection::square(3.7, dvec2(0.6, -0.8), drifted),
                Projection::square(1.13, dvec2(0.28, 0.96), drifted),
            ],
            boils: Projection::square(57.0, dvec2(-0.8, 0.6), drifted),
            streaks: downwinds.map(|downwind| Projection::repeating(downwind / 131.0, downwind.perp() / 37.0, drifted)),
            bands: downwinds.map(|downwind| Projection::repeating(downwind / 1900.0, downwind.perp() / 310.0, drifted)),
            streak_weights: dvec2(1.0 - veered, veered).normalize().as_vec2(),
            drawing_out: drawing_out as f32,
            step_weights: (1.0 - (Vec4::new(0.0, 1.0, 2.0, 3.0) - step).abs()).max(Vec4::ZERO),
            threshold: breaking_threshold(cover - streak_cover, wind_mps) as f32,
            far_threshold: exceeded_by(cover - streak_cover) as f32,
            streak_cover: streak_cover as f32,
            spray: smoothstep(5.0, 22.0, wind_mps) as f32 * f32::from(cover > 0.0),
            spray_speed_mps: 0.5 * wind_mps as f32,
            spray_phase: (frame.time.as_secs() / SPRAY_LIFE_S).rem_euclid(1.0) as f32,
            spray_cells: frame.quality.pick([0, 96, 160, 256]),
        }
    }
}

/// The value that a share of a unit Gaussian exceeds, for shares up to a half. It is good to 0.003.
fn exceeded_by(share: f64) -> f64 {
    let t = (-2.0 * libm::log(share.max(1e-12))).sqrt();
    t - (2.30753 + 0.27061 * t) / (1.0 + 0.99229 * t + 0.04481 * t * t)
}

/// Each breaking crest leaves a trail many times its own area. How many is fitted to rendered cover:
/// a lighter wind's crests are shorter, so more of them pass in the foam's life.
fn breaking_threshold(cover: f64, wind_mps: f64) -> f64 {
    exceeded_by(cover / (230.0 / wind_mps.max(1.0) + 3.0))
}

/// What the map is made from: the waves, the wind, the interval and the windows' corners.
type MapInputs = (Same<SpectralSea>, u32, Interval, [IVec2; FOAM_LEVELS]);

pub(crate) struct FoamMap {
    pub uniform: Uniform<Foam>,
    pub texture: Texture<Half4, Layers>,
    past_steepness: Texture<Half4, Layers>,
    fft: Fft,
    foam: Foam,
    replayed: Baked<(Same<SpectralSea>, u32, Interval)>,
    mapped: Baked<MapInputs>,
}

impl FoamMap {
    pub fn new(gpu: &Context) -> Self {
        let [mut texture, mut past_steepness] =
            ["foam map", "past steepness"].map(|label| Texture::computed(gpu, label));
        texture.reshape(gpu, uvec3(FOAM_TEXELS, FOAM_TEXELS, FOAM_LEVELS as u32), 1);
        past_steepness.reshape(gpu, uvec3(TEXELS as u32, TEXELS as u32, PAST_LAYERS as u32), 1);
        let (uniform, fft) = (Uniform::new(gpu), Fft::new(gpu));
        Self {
            uniform,
            texture,
            past_steepness,
            fft,
            foam: Foam::default(),
            replayed: Baked::default(),
            mapped: Baked::default(),
        }
    }

    pub fn prepare(&mut self, gpu: &Context, cx: &FrameContext<'_>) -> Foam {
        self.foam = Foam::new(cx);
        self.uniform.write(gpu, &self.foam);
        self.foam
    }

    pub fn bake(&mut self, pass: &mut ComputePass<'_>, sea: &Conditions, waves: &WaveFields) {
        if drawn_cover(sea) == 0.0 {
            return;
        }
        let (spectral, threshold, interval) =
            (|| Same(sea.spectral.clone()), self.foam.threshold.to_bits(), self.foam.intervals[0]);
        let bindings = |half_transformed| Replaying {
            half_transformed,
            steepness_out: self.past_steepness.written(),
            past_steepness: self.past_steepness.sampled(),
            foam_map_out: self.texture.written(),
        };
        if self.replayed.is_stale((spectral(), threshold, interval)) {
            self.fft.transform(pass, (&PAST_ROWS, &PAST_COLUMNS), (waves.bins.read(), PAST_LAYERS), bindings);
        }
        if self.mapped.is_stale((spectral(), threshold, interval, self.foam.windows.map(|window| window.corner_m))) {
            pass.cover(&MAP, &bindings(self.fft.rows()), self.texture.size());
        }
    }
}
