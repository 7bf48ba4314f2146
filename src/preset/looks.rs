//! The tables of light, look and camera. None of them moves the water.

use super::key::{Key, Kind, MAX_TIME_S, Value, WORLD_RADIUS_M, bearing, number};
use super::table::{Presence, Table, Typed, table};

table! {
    /// Light and weather. Nothing here moves the water.
    Sky, "sky", Always {
        /// Height of the sun above the horizon.
        sun_elevation_deg: f64 = number(35.0, -90.0, 90.0), "°";
        /// Bearing toward the sun.
        sun_bearing_deg: f64 = bearing(200.0), "°";
        /// Height of the moon, which comes out as the sun sets.
        moon_elevation_deg: f64 = number(25.0, -90.0, 90.0), "°";
        /// Bearing toward the moon.
        moon_bearing_deg: f64 = bearing(180.0), "°";
        /// New at 0, waxing to full at 0.5, and new again at 1.
        moon_phase: f64 = number(0.5, 0.0, 1.0), "";
        /// How far one can see. Under 5 km, it is fog that hides the rest.
        visibility_km: f64 = number(60.0, 0.02, 300.0), "km";
        /// Fog thins to about a third in this height.
        fog_depth_m: f64 = number(60.0, 1.0, 1000.0), "m";
        /// From even fog at 0 to separate banks at 1.
        fog_banks: f64 = number(0.5, 0.0, 1.0), "";
        /// Rain: drizzle at 0.5, heavy at 10, and a cloudburst at 100.
        rain_mm_per_h: f64 = number(0.0, 0.0, 200.0), "mm/h";
        /// Cloud, from clear at 0 to overcast at 1.
        cloud_cover: f64 = number(0.25, 0.0, 1.0), "";
        /// Height of the clouds' base.
        cloud_base_m: f64 = number(1100.0, 200.0, 6000.0), "m";
        /// An equirectangular .hdr or .exr picture to use instead of the sun and clouds.
        file: String = Kind::Text, "";
        /// Bearing of the picture's centre.
        file_bearing_deg: f64 = bearing(0.0), "°";
        /// Luminance that a value of 1 in the picture stands for.
        file_luminance_nits: f64 = number(1000.0, 0.01, 100_000.0), "cd/m²";
    }
}

table! {
    /// The view that the viewer opens on and that pictures are taken from.
    View, "camera", Always {
        /// Position east of the origin.
        x_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// Height.
        y_m: f64 = number(4.0, -20_000.0, 100_000.0), "m";
        /// Position south of the origin.
        z_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// Bearing that the camera points toward.
        heading_deg: f64 = bearing(180.0), "°";
        /// Tilt; up is positive.
        pitch_deg: f64 = number(-8.0, -90.0, 90.0), "°";
        /// Roll; clockwise, as seen from behind, is positive.
        roll_deg: f64 = number(0.0, -180.0, 180.0), "°";
        /// Vertical field of view.
        fov_deg: f64 = number(50.0, 1.0, 150.0), "°";
        /// Stops added to the automatic exposure.
        brighten_stops: f64 = number(0.0, -8.0, 8.0), "stops";
        /// How long the shutter stays open after a frame's time, for motion blur.
        shutter_s: f64 = number(0.0, 0.0, 30.0), "s";
        /// The aperture, for depth of field on a picture 24 mm high. At 0 everything is sharp.
        f_number: f64 = number(0.0, 0.0, 64.0), "";
        /// The distance that is sharp. At 0 it is that of whatever is in the middle of the picture.
        focus_m: f64 = number(0.0, 0.0, 100_000.0), "m";
        /// The name of a body to ride with. The position and angles then count from it, with its bow toward -z.
        body: String = Kind::Text, "";
        /// Whether the camera follows that body and stays level, or is bolted to it.
        mount: String = Kind::Choice(&["follow", "bolted"]), "";
    }
}

table! {
    /// A view that the camera moves through. With any of these, the camera table gives only the lens and the mount.
    CameraKey, "camera_key", Repeated {
        /// When, from the epoch. Each key is later than the last.
        time_s: f64 = number(0.0, -MAX_TIME_S, MAX_TIME_S), "s";
        /// Position east of the origin.
        x_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// Height.
        y_m: f64 = number(4.0, -20_000.0, 100_000.0), "m";
        /// Position south of the origin.
        z_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// Bearing that the camera points toward.
        heading_deg: f64 = bearing(180.0), "°";
        /// Tilt; up is positive.
        pitch_deg: f64 = number(-8.0, -90.0, 90.0), "°";
        /// Roll; clockwise, as seen from behind, is positive.
        roll_deg: f64 = number(0.0, -180.0, 180.0), "°";
        /// Vertical field of view.
        fov_deg: f64 = number(50.0, 1.0, 150.0), "°";
    }
}

table! {
    /// Where on Earth this is. The sun, the moon and the stars then follow the date, instead of the sky table.
    Location, "location", Optional {
        /// North is positive.
        latitude_deg: f64 = number(45.0, -90.0, 90.0), "°";
        /// East is positive.
        longitude_deg: f64 = number(0.0, -180.0, 180.0), "°";
    }
}

table! {
    /// A lamp, in the air or in the water.
    Lamp, "lamp", Repeated {
        /// Position east of the origin, or to starboard on a body.
        x_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// Height.
        y_m: f64 = number(4.0, -20_000.0, 100_000.0), "m";
        /// Position south of the origin, or astern on a body.
        z_m: f64 = number(0.0, -WORLD_RADIUS_M, WORLD_RADIUS_M), "m";
        /// The name of a body that carries it.
        body: String = Kind::Text, "";
        /// In the middle of its beam: about 10 for a lantern, 5,000 for a floodlight and a million for a lighthouse.
        intensity_cd: f64 = number(100.0, 0.01, 1e8), "cd";
        /// Left out, it is the warm white of a filament.
        color: String = Kind::Color, "";
        /// The full width of its beam. At 360 it shines all round.
        beam_deg: f64 = number(360.0, 1.0, 360.0), "°";
        /// Bearing that its beam points toward. On a body, 0 is ahead.
        heading_deg: f64 = bearing(0.0), "°";
        /// Tilt of its beam; up is positive.
        pitch_deg: f64 = number(0.0, -90.0, 90.0), "°";
        /// Its beam goes round once in this time, clockwise. At 0 it is fixed.
        sweep_s: f64 = number(0.0, 0.0, 120.0), "s";
        /// Radius of its glass.
        radius_m: f64 = number(0.1, 0.01, 5.0), "m";
    }
}

table! {
    /// Art direction, over the physical look.
    Look, "look", Always {
        /// Deep water, from above in sunshine. Left out, it follows the kind of water.
        deep_color: String = Kind::Color, "";
        /// White sand under two metres of water.
        shallow_color: String = Kind::Color, "";
        /// The tops of waves, and the light through a breaker.
        crest_color: String = Kind::Color, "";
        /// How deep a white disc can be seen. At 0 it follows the kind of water.
        clarity_m: f64 = number(0.0, 0.0, 80.0), "m";
        /// Multiplies the amount of foam.
        foam: f64 = number(1.0, 0.0, 4.0), "";
        /// Of foam and spray. Left out, they are white.
        foam_color: String = Kind::Color, "";
        /// Multiplies the glitter of the sun, the moon and lamps.
        glitter: f64 = number(1.0, 0.0, 4.0), "";
        /// Multiplies the sky's reflection. With less, the water's own colour shows further out.
        reflections: f64 = number(1.0, 0.0, 1.0), "";
        /// The colour temperature that is shown as white. A lower one makes the picture bluer.
        white_balance_k: f64 = number(6500.0, 2000.0, 15_000.0), "K";
        /// From green at -1 to magenta at 1.
        tint: f64 = number(0.0, -1.0, 1.0), "";
        /// About middle grey.
        contrast: f64 = number(1.0, 0.25, 2.0), "";
        /// At 0 the picture is grey.
        saturation: f64 = number(1.0, 0.0, 2.0), "";
        /// How much darker the picture's corners are than its middle.
        vignette_stops: f64 = number(0.0, 0.0, 4.0), "stops";
    }
}
