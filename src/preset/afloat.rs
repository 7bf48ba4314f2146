//! The tables of things that float. None of them moves the water.

use super::key::{Key, Kind, Value};
use super::key::{MAX_TIME_S, WORLD_RADIUS_M, bearing, number};
use super::table::{Presence, Table, Typed, table};

const AXES: &[&str] = &["auto", "x", "y", "z", "-x", "-y", "-z"];

table! {
    /// A rigid body that floats.
    + serde::Serialize, + serde::Deserialize,
    Body, "body", Repeated {
        /// Which built-in it is, where there is no file.
        kind: String = Kind::Choice(&["crate", "buoy", "raft", "karve", "longship", "speedboat", "trawler"]), "";
        /// What a camera, a track and a picture's metadata call it.
        name: String = Kind::Text, "";
        /// A .glb, .gltf, .obj or .stl model. What floats is its part named hull, or else all of it but the rig.
        file: String = Kind::Text, "";
        /// The file's axis that points up. Of itself, y for glTF, and a guess from the shape for the others.
        up: String = Kind::Choice(AXES), "";
        /// The file's axis that its bow points along. Of itself, z for glTF, and the longer way for the others.
        bow: String = Kind::Choice(AXES), "";
        /// Where it is released, east of the origin.
        x_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// Where it is released, south of the origin.
        z_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// How far above the water or the ground it is released.
        drop_m: f64 = number(0.0, 0.0, 1000.0), "m";
        /// Bearing that its bow points toward.
        heading_deg: f64 = bearing(0.0), "°";
        /// Speed through the water that it keeps, on that heading or its route. At 0 it drifts, or sails.
        speed_mps: f64 = number(0.0, 0.0, 40.0), "m/s";
        /// Sets a karve's or a longship's sail, and holds the heading or the route by the wind alone.
        sailing: bool = Kind::Switch { default: false }, "";
        /// Points to steer through, east of the origin. A route that ends where it starts is gone round again.
        route_x_m: Vec<f64> = Kind::List { min: -WORLD_RADIUS_M, max: WORLD_RADIUS_M }, "m";
        /// Points to steer through, south of the origin.
        route_z_m: Vec<f64> = Kind::List { min: -WORLD_RADIUS_M, max: WORLD_RADIUS_M }, "m";
        /// The most that its engine or oars can push. 0 gives a built-in its own, and a file's model twice its weight.
        thrust_n: f64 = number(0.0, 0.0, 1e10), "N";
        /// Multiplies its size.
        scale: f64 = number(1.0, 0.001, 100.0), "";
        /// 0 gives a built-in its own mass, and floats a file's model with 30% of its hull under.
        mass_kg: f64 = number(0.0, 0.0, 1e9), "kg";
        /// As x, y and z in its file's axes, after scaling. Left out, a file's is its centre of buoyancy.
        centre_of_mass_m: Vec<f64> = Kind::List { min: -1e4, max: 1e4 }, "m";
        /// Its radii of gyration in roll, pitch and yaw. Left out, a file's are those of a uniform solid.
        gyration_m: Vec<f64> = Kind::List { min: 0.001, max: 1e4 }, "m";
        /// Whether it is tied to where it was released. Of itself, only a buoy is.
        mooring: String = Kind::Choice(&["auto", "moored", "free"]), "";
        /// How far it can go before its mooring pulls.
        slack_m: f64 = number(2.0, 0.0, 1000.0), "m";
        /// How the current takes hold of it: by drag on its hull, or by entrainment against damping.
        coupling: String = Kind::Choice(&["drag", "entrainment"]), "";
    }
}

table! {
    /// When the bodies are let go. Without it, that is 8 s before the first time that is asked for.
    Release, "release", Optional {
        /// From the epoch.
        time_s: f64 = number(0.0, -MAX_TIME_S, MAX_TIME_S), "s";
    }
}

table! {
    /// Driftwood and weed, which ride the waves and wash up.
    Flotsam, "flotsam", Optional {
        /// Pieces on each square kilometre.
        per_km2: f64 = number(800.0, 0.0, 10_000.0), "";
        /// The share of them that are weed.
        weed_share: f64 = number(0.5, 0.0, 1.0), "";
    }
}

table! {
    /// The person who walks and swims.
    Swimming, "swimmer", Always {
        /// Float on the waves, instead of at the rest level.
        ride_swell: bool = Kind::Switch { default: true }, "";
        /// Drift at no more than 35% of swimming speed, so that the shore can always be reached.
        cap_drift: bool = Kind::Switch { default: false }, "";
        /// Height of the eye above the ground when standing.
        standing_m: f64 = number(1.7, 0.3, 5.0), "m";
        /// Speed on foot.
        walk_mps: f64 = number(1.6, 0.1, 30.0), "m/s";
        /// Speed in the water.
        swim_mps: f64 = number(1.0, 0.1, 30.0), "m/s";
    }
}
