//! Seas, their state and their weather.

use model::Heightmap;
use model::glam::uvec2;
use numpy::PyUntypedArrayMethods;
use pyo3::prelude::*;

use crate::arrays::{Numbers, flat};
use crate::errors::{InputError, Raised, time};
use crate::events::Event;
use crate::preset::Preset;
use crate::surface::Surface;

/// A sea, for all places and all times. It never changes: each method that would change it gives a new one.
#[pyclass(module = "waterline", frozen)]
pub struct Sea(pub model::Sea);

/// What the open sea is expected to be like. Period and bearing are None where there are no spectral waves.
#[pyclass(module = "waterline", frozen, get_all)]
#[derive(Debug)]
pub struct SeaState {
    significant_height_m: f64,
    peak_period_s: Option<f64>,
    from_deg: Option<f64>,
    beaufort: u8,
}

#[pymethods]
impl SeaState {
    fn __repr__(&self) -> String {
        format!("<{self:?}>")
    }
}

macro_rules! weather {
    ($($field:ident),+) => {
        /// The weather at one instant. Take it from `Sea.weather_at`, and change what you need.
        #[pyclass(module = "waterline", get_all, set_all)]
        #[derive(Debug)]
        pub struct Weather {
            time_s: f64,
            $($field: f64),+
        }

        impl Weather {
            fn of(weather: model::Weather) -> Self {
                Self { time_s: weather.time.as_secs(), $($field: weather.$field),+ }
            }

            fn over(&self, sea: &model::Sea) -> PyResult<model::Weather> {
                let mut weather = sea.weather_at(time(self.time_s)?);
                $(weather.$field = self.$field;)+
                Ok(weather)
            }
        }
    };
}
weather! {
    wind_mps, wind_from_deg, swell_m, swell_period_s, swell_from_deg, cloud_cover, rain_mm_per_h, visibility_km,
    pressure_hpa
}

#[pymethods]
impl Weather {
    fn __repr__(&self) -> String {
        format!("<{self:?}>")
    }
}

#[pymethods]
impl Sea {
    #[new]
    fn new(py: Python<'_>, preset: &Preset) -> PyResult<Self> {
        py.detach(|| model::Sea::new(&preset.0)).raised().map(Self)
    }

    /// A sea over your own ground, centred on the origin. Its rows run from north to south, and NaN is filled in.
    #[staticmethod]
    fn with_ground(py: Python<'_>, preset: &Preset, heights_m: Numbers<'_, f32>, cell_m: [f64; 2]) -> PyResult<Self> {
        let &[rows, columns] = heights_m.shape() else {
            return Err(InputError::new_err(format!("heights_m: needs two axes, not {}", heights_m.ndim())));
        };
        let (size, heights_m) = (uvec2(columns.try_into()?, rows.try_into()?), flat(&heights_m).into_owned());
        let build = || model::Sea::with_ground(&preset.0, &Heightmap::new(size, cell_m.into(), heights_m)?);
        py.detach(build).raised().map(Self)
    }

    /// The same sea as a new one, but quick to build where `bake` came from this coast. What is stale is baked again.
    #[staticmethod]
    fn with_bake(py: Python<'_>, preset: &Preset, bake: &[u8]) -> PyResult<Self> {
        py.detach(|| model::Sea::with_bake(&preset.0, bake)).raised().map(Self)
    }

    /// All that was baked from the ground, for `with_bake`. It is empty for the open sea.
    fn bake(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.bake()).raised()
    }

    /// The sea of an edited preset. It equals a new one, but shares whatever the edit did not touch.
    fn retuned(&self, py: Python<'_>, preset: &Preset) -> PyResult<Self> {
        py.detach(|| self.0.retuned(&preset.0)).raised().map(Self)
    }

    /// This sea with its waves and wind moved toward another's, which they reach at a weight of 1.
    fn blended(&self, other: &Self, weight: f64) -> PyResult<Self> {
        self.0.blended(&other.0, weight).raised().map(Self)
    }

    /// The whole sea at one instant. Take one snapshot, and ask it many questions.
    fn at(&self, py: Python<'_>, time_s: f64) -> PyResult<Surface> {
        time(time_s).map(|time| Surface(py.detach(|| self.0.at(time))))
    }

    /// The open sea's expected height, period and direction, in the weather of an instant.
    fn state_at(&self, time_s: f64) -> PyResult<SeaState> {
        let model::SeaState { significant_height_m, peak_period_s, from_deg, beaufort, .. } =
            self.0.state_at(time(time_s)?);
        Ok(SeaState { significant_height_m, peak_period_s, from_deg, beaufort })
    }

    /// Where the still sea stands at an instant, with any tide and surge.
    fn rest_level_at(&self, time_s: f64) -> PyResult<f64> {
        Ok(self.0.rest_level_at(time(time_s)?))
    }

    /// The weather at an instant. With no keyframes, it is the preset's own wind and sky.
    fn weather_at(&self, time_s: f64) -> PyResult<Weather> {
        Ok(Weather::of(self.0.weather_at(time(time_s)?)))
    }

    /// This sea, but from `now_s` on its weather heads for `weather`, which it reaches at that one's time.
    fn heading_for(&self, now_s: f64, weather: &Weather) -> PyResult<Self> {
        self.0.heading_for(time(now_s)?, weather.over(&self.0)?).raised().map(Self)
    }

    /// This sea with one more keyframe of a forecast.
    fn with_weather(&self, weather: &Weather) -> PyResult<Self> {
        self.0.with_weather(weather.over(&self.0)?).raised().map(Self)
    }

    /// This sea with more events. Their order does not matter.
    #[pyo3(signature = (*events))]
    fn with_events(&self, events: Vec<PyRef<'_, Event>>) -> PyResult<Self> {
        self.0.with_events(events.iter().map(|event| event.0.clone())).raised().map(Self)
    }

    /// This sea without the events that are spent by an instant. From then on it gives the same bytes.
    fn without_events_before(&self, time_s: f64) -> PyResult<Self> {
        Ok(Self(self.0.without_events_before(time(time_s)?)))
    }

    /// The preset's events, those that were added, and any that its bodies have made.
    #[getter]
    fn events(&self) -> Vec<Event> {
        self.0.events().cloned().map(Event).collect()
    }

    /// A copy of the preset that it was built from.
    #[getter]
    fn preset(&self) -> Preset {
        Preset(self.0.preset().clone())
    }

    /// A number that peers compare: where it is the same, so is the water.
    #[getter]
    fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    /// Ways in which the sea falls short of what its preset asks for.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn __repr__(&self) -> String {
        format!("<Sea {:016x}>", self.0.fingerprint())
    }
}
