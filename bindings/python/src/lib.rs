//! waterline for Python. `python/waterline/_waterline.pyi` gives the types of what is here.

mod arrays;
mod bodies;
mod camera;
mod errors;
mod events;
mod imports;
mod preset;
mod renderer;
mod sea;
mod surface;

#[pyo3::pymodule]
mod _waterline {
    #[pymodule_export]
    use crate::{
        bodies::{Bodies, Motion, Reading},
        camera::Camera,
        errors::{DeviceError, Error, InputError, NoAdapterError, WriteError},
        events::Event,
        imports::{import_buoy, import_buoy_timeline, import_seabed, import_tide},
        preset::Preset,
        renderer::{Picture, Renderer},
        sea::{Sea, SeaState, Weather},
        surface::{Samples, Surface},
    };
}
