//! Snapshots, and the questions that they answer.

use model::Sample;
use model::glam::{DVec2, DVec3, dvec2};
use wasm_bindgen::prelude::*;

/// The whole sea at one instant. `points` hold x, z, x, z and so on, in metres.
#[wasm_bindgen]
pub struct Surface(pub(crate) model::Surface);

/// Everything about the water over some points. Each property is a new array, with one entry or one vector for each.
#[wasm_bindgen]
pub struct Samples(Vec<Sample>);

/// The open sea's waves as displacement maps. The manual shows how to read them.
#[wasm_bindgen(getter_with_clone)]
pub struct WaveMaps {
    /// 5 layers of 128 by 128 RGBA texels.
    #[wasm_bindgen(readonly)]
    pub texels: Vec<f32>,
    /// 27 `vec4`: 16 of `warp`, 5 of `axes`, 5 of `origins`, and `rise`.
    #[wasm_bindgen(readonly)]
    pub uniforms: Vec<f32>,
    /// False where a coast, a current, an event, a noise sea or long-crested waves also move the water.
    #[wasm_bindgen(readonly, js_name = isWhole)]
    pub is_whole: bool,
}

fn paired(points: &[f64]) -> Result<&[DVec2], JsError> {
    let odd = |_| JsError::new(&format!("points: must hold an x and a z for each, not {} numbers", points.len()));
    bytemuck::try_cast_slice(points).map_err(odd)
}

#[wasm_bindgen]
impl Surface {
    /// This snapshot without the sea's shorter waves, which a ship does not feel. It costs less to ask.
    #[wasm_bindgen(js_name = withoutWavesShorterThan)]
    pub fn without_waves_shorter_than(&self, length_m: f64) -> Result<Self, JsError> {
        Ok(Self(self.0.without_waves_shorter_than(length_m)?))
    }

    /// The height of the water over one point, in metres. Over land, it is where the water would be.
    #[wasm_bindgen(js_name = heightAt)]
    pub fn height_at(&self, x_m: f64, z_m: f64) -> f64 {
        self.0.height_at(dvec2(x_m, z_m))
    }

    /// The same for many points: faster, and the same bytes.
    #[wasm_bindgen(js_name = heightsAt)]
    pub fn heights_at(&self, points: &[f64]) -> Result<Vec<f64>, JsError> {
        let mut heights_m = vec![0.0; points.len() / 2];
        self.0.heights_at(paired(points)?, &mut heights_m);
        Ok(heights_m)
    }

    /// Height, normal, velocity, ground and more over each point.
    #[wasm_bindgen(js_name = samplesAt)]
    pub fn samples_at(&self, points: &[f64]) -> Result<Samples, JsError> {
        Ok(Samples(paired(points)?.iter().map(|point| self.0.sample_at(*point)).collect()))
    }

    /// The x, y and z at which a ray first meets the water or the land, if it does.
    pub fn raycast(&self, origin: &[f64], direction: &[f64], max_distance_m: f64) -> Result<Option<Vec<f64>>, JsError> {
        let (Ok(origin), Ok(direction)) = (<[f64; 3]>::try_from(origin), <[f64; 3]>::try_from(direction)) else {
            return Err(JsError::new("raycast: the origin and the direction must each have three numbers"));
        };
        let hit = self.0.raycast_with_land(DVec3::from(origin), DVec3::from(direction), max_distance_m);
        Ok(hit.map(|hit| hit.position.to_array().into()))
    }

    /// Maps for a vertex shader, whose positions count from this centre. Keep it near the camera.
    #[wasm_bindgen(js_name = waveMaps)]
    pub fn wave_maps(&self, x_m: f64, z_m: f64) -> Result<WaveMaps, JsError> {
        let model::WaveMaps { texels, warp, axes, origins, rise, is_whole, .. } = self.0.wave_maps(dvec2(x_m, z_m))?;
        let uniforms = [&warp[..], &axes, &origins, &[rise]].concat().into_flattened();
        Ok(WaveMaps { texels: texels.into_flattened(), uniforms, is_whole })
    }
}

#[wasm_bindgen]
impl Samples {
    /// As `Surface.heightsAt` gives it.
    #[wasm_bindgen(getter, js_name = heightM)]
    pub fn height_m(&self) -> Vec<f64> {
        self.each(|sample| [sample.height])
    }

    /// Where still water would stand.
    #[wasm_bindgen(getter, js_name = restM)]
    pub fn rest_m(&self) -> Vec<f64> {
        self.each(|sample| [sample.rest])
    }

    /// The surface's upward unit normal, as x, y and z.
    #[wasm_bindgen(getter)]
    pub fn normal(&self) -> Vec<f64> {
        self.each(|sample| sample.normal.to_array())
    }

    /// What the waves give the water at the surface, as x, y and z.
    #[wasm_bindgen(getter, js_name = velocityMps)]
    pub fn velocity_mps(&self) -> Vec<f64> {
        self.each(|sample| sample.velocity.to_array())
    }

    /// The flow to add to that, as x and z.
    #[wasm_bindgen(getter, js_name = currentMps)]
    pub fn current_mps(&self) -> Vec<f64> {
        self.each(|sample| sample.current.to_array())
    }

    /// The wind at 10 m with its gusts, as x and z.
    #[wasm_bindgen(getter, js_name = windMps)]
    pub fn wind_mps(&self) -> Vec<f64> {
        self.each(|sample| sample.wind.to_array())
    }

    /// The ground's height, or NaN where there is no terrain.
    #[wasm_bindgen(getter, js_name = groundM)]
    pub fn ground_m(&self) -> Vec<f64> {
        self.each(|sample| [sample.ground.unwrap_or(f64::NAN)])
    }

    /// How hard surf is breaking, from 0 to 1.
    #[wasm_bindgen(getter)]
    pub fn breaking(&self) -> Vec<f64> {
        self.each(|sample| [sample.breaking])
    }

    fn each<const N: usize>(&self, part: fn(&Sample) -> [f64; N]) -> Vec<f64> {
        self.0.iter().flat_map(part).collect()
    }
}
