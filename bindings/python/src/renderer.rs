//! Pictures with their ground truth.

use std::sync::{Mutex, PoisonError};

use model::Quality;
use model::glam::{UVec2, Vec3, uvec2};
use model::render::{Frame, Gpu, Hit, Offscreen};
use pyo3::prelude::*;

use crate::arrays::{array, vectors};
use crate::bodies::Bodies;
use crate::camera::Camera;
use crate::errors::{Raised, chosen, time};
use crate::sea::Sea;

/// Draws pictures of one size, with no window. It needs Vulkan, Metal or Direct3D 12; a software driver will do.
#[pyclass(module = "waterline", frozen)]
pub struct Renderer {
    offscreen: Mutex<Offscreen>,
    size: UVec2,
    quality: Quality,
    /// The name of the graphics adapter.
    #[pyo3(get)]
    adapter: String,
}

/// One frame, as arrays whose rows run from the top. All but `color` are taken at each pixel's centre.
#[pyclass(module = "waterline", frozen, get_all)]
pub struct Picture {
    /// Red, green and blue, as 8-bit sRGB.
    color: Py<PyAny>,
    /// The distance along the view axis, and infinity for the sky.
    depth_m: Py<PyAny>,
    /// A body's number plus 1, and 0 for all else.
    instances: Py<PyAny>,
    /// 0 for sky, 1 for water, 2 for land and trees, 3 for bodies and 4 for flotsam.
    classes: Py<PyAny>,
    /// The shading's unit normal, and 0 for the sky.
    normals: Py<PyAny>,
    /// The share of the pixel that is foam.
    foam: Py<PyAny>,
}

impl Renderer {
    fn draw(&self, py: Python<'_>, mut frame: Frame<'_>, samples: u32) -> PyResult<Picture> {
        frame.quality = self.quality;
        let draw = || {
            let mut offscreen = self.offscreen.lock().unwrap_or_else(PoisonError::into_inner);
            Ok((offscreen.picture(&frame, samples)?, offscreen.hits(&frame)?))
        };
        let ((colors, hits), shape) = (py.detach(draw).raised()?, &[self.size.y as usize, self.size.x as usize]);
        fn each<T: Copy>(hits: &[Option<Hit>], sky: T, part: fn(&Hit) -> T) -> Vec<T> {
            hits.iter().map(|hit| hit.as_ref().map_or(sky, part)).collect()
        }
        Ok(Picture {
            color: vectors(py, shape, colors.into_iter().map(|[red, green, blue, _]| [red, green, blue]).collect())?,
            depth_m: array(py, shape, each(&hits, f32::INFINITY, |hit| hit.depth_m as f32))?,
            instances: array(py, shape, each(&hits, 0, |hit| hit.body.map_or(0, |number| number as u32 + 1)))?,
            classes: array(py, shape, each(&hits, 0, |hit| hit.class as u8))?,
            normals: vectors(py, shape, each(&hits, Vec3::ZERO.to_array(), |hit| hit.normal.to_array()))?,
            foam: array(py, shape, each(&hits, 0.0, |hit| hit.foam))?,
        })
    }
}

#[pymethods]
impl Renderer {
    #[new]
    #[pyo3(signature = (width, height, quality = "high"))]
    fn new(py: Python<'_>, width: u32, height: u32, quality: &str) -> PyResult<Self> {
        let qualities = Vec::from_iter(Quality::ALL.iter().map(|quality| (quality.name(), *quality)));
        let (size, quality) = (uvec2(width, height), chosen("quality", quality, &qualities)?);
        let open = || {
            let gpu = Gpu::headless()?;
            Ok(Self { offscreen: Mutex::new(Offscreen::new(&gpu, size)?), size, quality, adapter: gpu.name() })
        };
        py.detach(open).raised()
    }

    /// A sea at an instant, with no bodies. The camera is the preset's, unless one is given.
    #[pyo3(signature = (sea, time_s, camera = None, samples = 1))]
    fn sea(&self, py: Python<'_>, sea: &Sea, time_s: f64, camera: Option<&Camera>, samples: u32) -> PyResult<Picture> {
        let camera = camera.map_or(sea.0.preset().camera(), |camera| camera.0);
        self.draw(py, Frame::new(&sea.0, time(time_s)?, camera), samples)
    }

    /// Bodies in their sea, at the instant that they have been advanced to.
    #[pyo3(signature = (bodies, camera = None, samples = 1))]
    fn bodies(&self, py: Python<'_>, bodies: &Bodies, camera: Option<&Camera>, samples: u32) -> PyResult<Picture> {
        let Bodies(bodies) = bodies;
        let mut frame = Frame::new(bodies.sea(), bodies.time(), camera.map_or(bodies.camera(), |camera| camera.0));
        frame.bodies = Some(bodies);
        self.draw(py, frame, samples)
    }
}
