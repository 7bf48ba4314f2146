//! The tables of things that disturb the water.

use super::key::{Key, Kind, MAX_TIME_S, Value, WORLD_RADIUS_M, bearing, number};
use super::table::{Presence, Table, Typed, table};

pub(crate) const FASTEST_WAKE_MPS: f64 = 100.0;
pub(crate) const MOST_CORNERS: usize = 256;
pub(crate) const WIDEST_CALM_M: f64 = 40_000.0;

const PLACE: Kind = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M);
const PLACES: Kind = Kind::List { min: -WORLD_RADIUS_M, max: WORLD_RADIUS_M };

const fn instant(default_s: f64) -> Kind {
    number(default_s, -MAX_TIME_S, MAX_TIME_S)
}

table! {
    /// A cavity that collapses into rings.
    Splash, "splash", Repeated {
        /// When it opens.
        time_s: f64 = instant(0.0), "s";
        /// East of the origin.
        x_m: f64 = PLACE, "m";
        /// South of the origin.
        z_m: f64 = PLACE, "m";
        /// Of the cavity.
        radius_m: f64 = number(1.0, 0.02, 100.0), "m";
        /// Of the cavity, at its middle.
        depth_m: f64 = number(0.5, 0.0, 50.0), "m";
    }
}

table! {
    /// The waves of a hull that follows a track, with no body.
    Wake, "wake", Repeated {
        /// When the hull's middle passes each point.
        time_s: Vec<f64> = Kind::List { min: -MAX_TIME_S, max: MAX_TIME_S }, "s";
        /// Each point, east of the origin.
        x_m: Vec<f64> = PLACES, "m";
        /// Each point, south of the origin.
        z_m: Vec<f64> = PLACES, "m";
        /// Of the hull, at its waterline.
        length_m: f64 = number(20.0, 0.1, 500.0), "m";
        /// Of the hull, at its waterline.
        beam_m: f64 = number(5.0, 0.02, 100.0), "m";
        /// Of the hull.
        draft_m: f64 = number(1.5, 0.001, 30.0), "m";
    }
}

table! {
    /// A circle or a polygon in which waves, ripples and wind are damped.
    Calm, "calm", Repeated {
        /// The circle's middle, east of the origin.
        x_m: f64 = PLACE, "m";
        /// The circle's middle, south of the origin.
        z_m: f64 = PLACE, "m";
        /// Of the circle.
        radius_m: f64 = number(50.0, 0.0, 20_000.0), "m";
        /// The corners of a polygon in the circle's place, east of the origin.
        polygon_x_m: Vec<f64> = PLACES, "m";
        /// The corners of that polygon, south of the origin.
        polygon_z_m: Vec<f64> = PLACES, "m";
        /// The share of the waves' height, and of the wind, that is left inside.
        keeps: f64 = number(0.1, 0.0, 1.0), "";
        /// The width of the soft edge outside it. 0 gives an eighth of its own width.
        edge_m: f64 = number(0.0, 0.0, 20_000.0), "m";
        /// When it starts to come on. Left out, it has always been there.
        time_s: f64 = instant(-MAX_TIME_S), "s";
        /// When it has gone again.
        until_s: f64 = instant(MAX_TIME_S), "s";
    }
}

table! {
    /// A funnel, and the swirl round it.
    Whirlpool, "whirlpool", Repeated {
        /// East of the origin.
        x_m: f64 = PLACE, "m";
        /// South of the origin.
        z_m: f64 = PLACE, "m";
        /// Where the swirl is fastest. It ends six times as far out.
        radius_m: f64 = number(8.0, 0.2, 500.0), "m";
        /// Of the swirl there: clockwise from above, or anticlockwise if it is negative.
        speed_mps: f64 = number(2.5, -15.0, 15.0), "m/s";
        /// When it starts to come on. Left out, it has always been there.
        time_s: f64 = instant(-MAX_TIME_S), "s";
        /// When it has gone again.
        until_s: f64 = instant(MAX_TIME_S), "s";
    }
}

table! {
    /// A group of waves that focuses into one high crest, and disperses.
    Rogue, "rogue", Repeated {
        /// When it is highest. It gathers for ten periods before that.
        time_s: f64 = instant(0.0), "s";
        /// East of the origin.
        x_m: f64 = PLACE, "m";
        /// South of the origin.
        z_m: f64 = PLACE, "m";
        /// How far its crest then stands above the sea there.
        crest_m: f64 = number(5.0, 0.0, 30.0), "m";
        /// At the peak of its spectrum.
        period_s: f64 = number(10.0, 1.5, 25.0), "s";
        /// Bearing that it comes from.
        from_deg: f64 = bearing(270.0), "°";
    }
}
