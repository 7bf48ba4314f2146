//! The file format's tables and keys, each defined once. The rest are in the files beside this one.

use jiff::Timestamp;

pub(crate) use super::afloat::{Body, Flotsam, Release, Swimming};
pub(crate) use super::events::{Calm, FASTEST_WAKE_MPS, MOST_CORNERS, Rogue, Splash, WIDEST_CALM_M, Wake, Whirlpool};
pub(crate) use super::key::WORLD_RADIUS_M;
use super::key::{Key, Kind, MAX_TIME_S, Value, bearing, number};
pub(crate) use super::looks::{CameraKey, Lamp, Location, Look, Sky, View};
use super::table::table;
pub(crate) use super::table::{Presence, Table, Typed};

/// The newest format that this build reads.
pub(crate) const FORMAT_VERSION: i64 = 1;

/// In the order of the year.
pub(crate) const SEASONS: &[&str] = &["spring", "summer", "autumn", "winter"];

pub(crate) const TABLES: [&Table; 28] = [
    &Root::TABLE,
    &Water::TABLE,
    &Noise::TABLE,
    &Wind::TABLE,
    &Swell::TABLE,
    &Regular::TABLE,
    &Measured::TABLE,
    &Terrain::TABLE,
    &Lake::TABLE,
    &River::TABLE,
    &Current::TABLE,
    &Tide::TABLE,
    &Keyframe::TABLE,
    &Splash::TABLE,
    &Wake::TABLE,
    &Calm::TABLE,
    &Whirlpool::TABLE,
    &Rogue::TABLE,
    &Body::TABLE,
    &Release::TABLE,
    &Flotsam::TABLE,
    &Swimming::TABLE,
    &Sky::TABLE,
    &Location::TABLE,
    &Lamp::TABLE,
    &Look::TABLE,
    &View::TABLE,
    &CameraKey::TABLE,
];

table! {
    /// Keys that stand above the first table.
    Root, "", Always {
        /// Version of the file format.
        version: i64 = Kind::Integer { default: FORMAT_VERSION, min: 1, max: FORMAT_VERSION }, "";
        /// One line that says what this sea is.
        description: String = Kind::Text, "";
        /// Picks one of the seas that share these statistics.
        seed: i64 = Kind::Integer { default: 0, min: 0, max: i64::MAX }, "";
        /// The date that time counts from.
        epoch: Timestamp = Kind::Date { default: "2000-01-01T00:00:00Z" }, "";
    }
}

table! {
    /// The body of water.
    Water, "water", Always {
        /// Height of the water level.
        level_m: f64 = number(0.0, -10_000.0, 10_000.0), "m";
        /// How far below the water level still water rests.
        sea_drop_m: f64 = number(0.05, 0.0, 1.0), "m";
        /// Depth that sets the speed of spectral waves.
        depth_m: f64 = number(4000.0, 1.0, 11_000.0), "m";
        /// Sharpness of crests: 1 moves water as far as real waves do. Steep seas limit it.
        choppiness: f64 = number(1.0, 0.0, 2.0), "";
        /// How far a keyframed wind of 20 m/s piles the sea up. It goes as the wind's square.
        wind_setup_m: f64 = number(0.3, -3.0, 3.0), "m";
        /// What is in the water, and so its colour and clarity.
        kind: String = Kind::Choice(&["ocean", "tropical", "temperate", "coastal", "murky"]), "";
    }
}

table! {
    /// A sea of layered noise: a swell, and a chop that crosses it.
    Noise, "noise", Optional {
        /// Nominal amplitude. The tallest crests reach about 2.6 times this.
        amplitude_m: f64 = number(0.12, 0.0, 1.0), "m";
        /// Wavelength of the swell layer.
        wavelength_m: f64 = number(26.0, 4.0, 400.0), "m";
        /// Speed of the swell layer.
        speed_mps: f64 = number(1.5, 0.0, 20.0), "m/s";
        /// Bearing that the swell layer comes from.
        from_deg: f64 = bearing(250.0), "°";
        /// Breeze that ripples the surface where there is no wind table. Shading only.
        ripple_wind_mps: f64 = number(3.5, 0.0, 8.0), "m/s";
        /// Draw these waves on low quality too, instead of one flat sheet.
        waves_on_low: bool = Kind::Switch { default: false }, "";
    }
}

table! {
    /// A wind, with the JONSWAP sea, ripples and whitecaps that it raises.
    Wind, "wind", Optional {
        /// Speed at 10 m above the water.
        speed_mps: f64 = number(10.0, 0.0, 60.0), "m/s";
        /// Bearing that the wind comes from.
        from_deg: f64 = bearing(270.0), "°";
        /// Open water upwind. The sea grows with it until it is fully developed.
        fetch_km: f64 = number(100.0, 0.01, 5000.0), "km";
        /// Strength of the gusts, which ruffle the water in patches.
        gustiness: f64 = number(0.5, 0.0, 1.0), "";
    }
}

table! {
    /// A train of waves from a distant storm.
    Swell, "swell", Repeated {
        /// Significant height.
        height_m: f64 = number(1.0, 0.0, 20.0), "m";
        /// Peak period.
        period_s: f64 = number(10.0, 1.0, 30.0), "s";
        /// Bearing that the waves come from.
        from_deg: f64 = bearing(270.0), "°";
        /// Standard deviation of the waves' directions. At 0 their crests have no end.
        spread_deg: f64 = number(12.0, 0.0, 80.0), "°";
        /// JONSWAP's gamma: 1 for a developed sea, and 3.3 for a young one. Under 1, the spectrum is a Gaussian 8% wide.
        peakedness: f64 = number(0.0, 0.0, 10.0), "";
    }
}

table! {
    /// One exact sine wave, for tank tests. Its crest passes the origin at time 0.
    Regular, "regular", Repeated {
        /// From crest to trough.
        height_m: f64 = number(1.0, 0.0, 20.0), "m";
        /// From one crest to the next, in still water.
        period_s: f64 = number(8.0, 1.0, 30.0), "s";
        /// Bearing that it comes from.
        from_deg: f64 = bearing(270.0), "°";
    }
}

table! {
    /// A measured spectrum. It takes the place of the wind's own waves.
    Measured, "spectrum", Optional {
        /// Centre of each band, rising.
        frequency_hz: Vec<f64> = Kind::List { min: 0.001, max: 10.0 }, "Hz";
        /// Energy density of each band.
        density_m2_per_hz: Vec<f64> = Kind::List { min: 0.0, max: 10_000.0 }, "m²/Hz";
        /// Mean bearing that each band comes from. Needs r1.
        alpha1_deg: Vec<f64> = Kind::List { min: 0.0, max: 360.0 }, "°";
        /// First directional moment of each band: 0 is all round, 1 is one direction.
        r1: Vec<f64> = Kind::List { min: 0.0, max: 1.0 }, "";
        /// Principal bearing of each band. Needs r2.
        alpha2_deg: Vec<f64> = Kind::List { min: 0.0, max: 360.0 }, "°";
        /// Second directional moment of each band.
        r2: Vec<f64> = Kind::List { min: 0.0, max: 1.0 }, "";
        /// Bearing that the waves come from, where there is no alpha1_deg.
        from_deg: f64 = bearing(270.0), "°";
        /// Standard deviation of the waves' directions, where there is no alpha1_deg.
        spread_deg: f64 = number(30.0, 2.0, 80.0), "°";
    }
}

table! {
    /// Land and seabed: a file's heights, or else an archipelago made from the seed.
    Terrain, "terrain", Optional {
        /// Width of the archipelago.
        size_km: f64 = number(3.0, 1.0, 20.0), "km";
        /// How high the archipelago's hills rise.
        hills_m: f64 = number(150.0, 10.0, 2000.0), "m";
        /// A GeoTIFF, an ESRI ASCII grid, gridded x y z rows or a 16-bit PNG. Its centre is the world's origin.
        file: String = Kind::Text, "";
        /// Width of the file's cells. 0 takes it from the file, which a PNG cannot give.
        cell_m: f64 = number(0.0, 0.0, 200_000.0), "m";
        /// What the file's own cell size is measured in.
        cell_unit: String = Kind::Choice(&["auto", "metres", "degrees"]), "";
        /// Metres of height for each unit in the file: 0.3048 for feet. Left out, the file's own is used.
        scale: f64 = number(1.0, 0.000_001, 10_000.0), "";
        /// Whether the file's values are heights (up) or depths (down). Left out, the file says which.
        positive: String = Kind::Choice(&["up", "down"]), "";
        /// Added to every height last, to move the file's datum. Left out, the file's own offset is used.
        offset_m: f64 = number(0.0, -20_000.0, 20_000.0), "m";
        /// How much of the land is wooded. Looks only.
        woods: f64 = number(0.5, 0.0, 1.0), "";
    }
}

table! {
    /// A lake, which fills the basin around a point.
    Lake, "lake", Repeated {
        /// The level that it is filled to. Its water rests 0.5 m lower.
        level_m: f64 = number(30.0, -10_000.0, 10_000.0), "m";
        /// A point in the basin, east of the origin.
        x_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// A point in the basin, south of the origin.
        z_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
    }
}

table! {
    /// A river, which runs downhill along a path in a bed that it carves.
    River, "river", Repeated {
        /// The path from source to mouth, east of the origin.
        x_m: Vec<f64> = Kind::List { min: -WORLD_RADIUS_M, max: WORLD_RADIUS_M }, "m";
        /// The path from source to mouth, south of the origin.
        z_m: Vec<f64> = Kind::List { min: -WORLD_RADIUS_M, max: WORLD_RADIUS_M }, "m";
        /// Width between its banks.
        width_m: f64 = number(20.0, 2.0, 5000.0), "m";
        /// Depth in midstream.
        depth_m: f64 = number(1.6, 0.2, 50.0), "m";
        /// Speed in midstream.
        speed_mps: f64 = number(1.0, 0.0, 5.0), "m/s";
        /// Length over which it blends into the sea.
        estuary_m: f64 = number(80.0, 10.0, 100_000.0), "m";
    }
}

table! {
    /// Currents: gyres and a steady stream, steered by the shore.
    Current, "current", Optional {
        /// Turns and scales the gyres. Peers must agree on it, so it has no default.
        season: String = Kind::Required(SEASONS), "";
        /// Typical speed of the gyres in the open ocean, before the season scales it.
        speed_mps: f64 = number(0.4, 0.0, 3.0), "m/s";
        /// Typical length of a pair of gyres.
        gyre_km: f64 = number(4.0, 0.5, 100.0), "km";
        /// Speed of a steady stream that adds to them.
        steady_mps: f64 = number(0.0, 0.0, 5.0), "m/s";
        /// Bearing that the steady stream flows toward.
        steady_toward_deg: f64 = bearing(90.0), "°";
        /// Greatest speed of the tidal stream off a coast, where there is a tide.
        tidal_mps: f64 = number(0.3, 0.0, 5.0), "m/s";
        /// Bearing that the flood flows toward. The ebb flows back.
        flood_toward_deg: f64 = bearing(0.0), "°";
        /// The whole field is slowed, if need be, so that no race is faster than this.
        limit_mps: f64 = number(8.0, 0.1, 30.0), "m/s";
        /// Drift of floating things toward a nearby shore. 0 turns it off.
        shore_push_mps: f64 = number(0.05, 0.0, 1.0), "m/s";
    }
}

table! {
    /// A tide about the water level: a range and a period, or harmonic constituents.
    Tide, "tide", Optional {
        /// From low water to high.
        range_m: f64 = number(1.0, 0.0, 20.0), "m";
        /// From one high water to the next.
        period_s: f64 = number(44_712.0, 10.0, 1e6), "s";
        /// A time of high water.
        high_at_s: f64 = number(0.0, -MAX_TIME_S, MAX_TIME_S), "s";
        /// NOAA's names, between spaces. With any, the three keys above are not used.
        constituents: String = Kind::Text, "";
        /// Amplitude of each constituent.
        amplitude_m: Vec<f64> = Kind::List { min: 0.0, max: 20.0 }, "m";
        /// Phase lag of each constituent at Greenwich.
        phase_deg: Vec<f64> = Kind::List { min: -360.0, max: 360.0 }, "°";
    }
}

table! {
    /// The weather at one time. It eases from each keyframe to the next, and holds outside them.
    Keyframe, "weather", Repeated {
        /// When, from the epoch. Each keyframe is later than the last.
        time_s: f64 = number(0.0, -MAX_TIME_S, MAX_TIME_S), "s";
        /// Wind speed at 10 m, in place of the wind table's.
        wind_mps: f64 = number(5.0, 0.0, 60.0), "m/s";
        /// Bearing that the wind comes from.
        wind_from_deg: f64 = bearing(270.0), "°";
        /// Significant height of a swell that adds to the swell tables.
        swell_m: f64 = number(0.0, 0.0, 20.0), "m";
        /// Its peak period.
        swell_period_s: f64 = number(10.0, 1.0, 30.0), "s";
        /// Bearing that it comes from.
        swell_from_deg: f64 = bearing(270.0), "°";
        /// Cloud, in place of the sky table's.
        cloud_cover: f64 = number(0.25, 0.0, 1.0), "";
        /// Rain, in place of the sky table's.
        rain_mm_per_h: f64 = number(0.0, 0.0, 200.0), "mm/h";
        /// How far one can see through haze and fog. At 0 it is the sky table's.
        visibility_km: f64 = number(0.0, 0.0, 300.0), "km";
        /// Air pressure. The sea rises 9.95 mm for each hectopascal under 1013.25.
        pressure_hpa: f64 = number(1013.25, 850.0, 1090.0), "hPa";
        /// How much this weather raises the level and quickens the current.
        surge: f64 = number(1.0, 0.0, 1.0), "";
        /// The weather heads for this keyframe as if it were this much later, and so gets only part of the way.
        short_by_s: f64 = number(0.0, 0.0, 2.0 * MAX_TIME_S), "s";
        /// How far the wind has blown by now, east and south. It stands in for keyframes that were dropped.
        wind_run_m: Vec<f64> = Kind::List { min: -1e13, max: 1e13 }, "m";
        /// A measured spectrum for this time, with the keys of the spectrum table: the centre of each band.
        frequency_hz: Vec<f64> = Kind::List { min: 0.001, max: 10.0 }, "Hz";
        /// Energy density of each band.
        density_m2_per_hz: Vec<f64> = Kind::List { min: 0.0, max: 10_000.0 }, "m²/Hz";
        /// Mean bearing that each band comes from. Left out, the bands come from where the wind does.
        alpha1_deg: Vec<f64> = Kind::List { min: 0.0, max: 360.0 }, "°";
        /// First directional moment of each band.
        r1: Vec<f64> = Kind::List { min: 0.0, max: 1.0 }, "";
        /// Principal bearing of each band.
        alpha2_deg: Vec<f64> = Kind::List { min: 0.0, max: 360.0 }, "°";
        /// Second directional moment of each band.
        r2: Vec<f64> = Kind::List { min: 0.0, max: 1.0 }, "";
    }
}

impl Keyframe {
    pub fn spectrum(&self) -> Option<Measured> {
        let lists =
            [&self.frequency_hz, &self.density_m2_per_hz, &self.alpha1_deg, &self.r1, &self.alpha2_deg, &self.r2];
        lists.iter().any(|list| !list.is_empty()).then(|| {
            let [frequency_hz, density_m2_per_hz, alpha1_deg, r1, alpha2_deg, r2] = lists.map(Vec::clone);
            let from_deg = self.wind_from_deg;
            Measured {
                frequency_hz,
                density_m2_per_hz,
                alpha1_deg,
                r1,
                alpha2_deg,
                r2,
                from_deg,
                ..Measured::defaults()
            }
        })
    }
}
