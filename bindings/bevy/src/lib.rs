//! waterline's ocean in a Bevy scene.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_waterline::WaterlinePlugin;
//!
//! App::new().add_plugins((DefaultPlugins, WaterlinePlugin::built_in("breeze")?)).run();
//! # Ok::<(), bevy_waterline::waterline::Error>(())
//! ```
//!
//! Bevy's axes are waterline's: +x is east, +y is up and +z is south. A unit is a metre.

#[cfg(feature = "render")]
mod camera;
#[cfg(feature = "render")]
mod drawing;
mod floating;

use std::time::Duration;

use bevy::prelude::*;
use waterline::{Preset, Sea, Surface};

#[cfg(feature = "render")]
pub use camera::OceanCamera;
pub use floating::Floating;
pub use waterline;

/// Adds one ocean. Add it after Bevy's own plug-ins. Where those include no renderer, it only simulates.
pub struct WaterlinePlugin(pub Sea);

impl WaterlinePlugin {
    /// The sea of a built-in preset, such as "gale".
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> waterline::Result<Self> {
        Sea::new(&Preset::built_in(name)?).map(Self)
    }

    /// The sea of a preset's file.
    ///
    /// # Errors
    /// If that, or a file that it names, cannot be read.
    pub fn load(path: impl AsRef<std::path::Path>) -> waterline::Result<Self> {
        Sea::new(&Preset::load(path)?).map(Self)
    }
}

/// The sea, with the wakes of all that floats. Replace it to change the weather or to add an event.
#[derive(Resource, Debug, Clone)]
pub struct Ocean {
    /// It is cheap to clone.
    pub sea: Sea,
    /// The sea's time when Bevy's virtual clock reads zero. Peers set it so that their ticks agree.
    pub start: waterline::Time,
}

impl Ocean {
    /// The sea's time when one of Bevy's clocks has run for this long.
    pub fn time_after(&self, elapsed: Duration) -> waterline::Time {
        self.start + waterline::Time::from_micros(elapsed.as_micros() as i64)
    }
}

/// The whole sea at this tick of the fixed clock. It is taken in `FixedPreUpdate`.
#[derive(Resource, Deref)]
pub struct OceanSurface(pub Surface);

impl OceanSurface {
    /// The height of the water over or under a point.
    pub fn height_near(&self, point: Vec3) -> f32 {
        self.height_at(waterline::glam::vec2(point.x, point.z).as_dvec2()) as f32
    }
}

/// For ordering your own systems.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum OceanSystems {
    /// In `FixedPreUpdate`, takes the [`OceanSurface`].
    Snapshot,
    /// In `FixedPostUpdate`, steps each [`Floating`] entity.
    Float,
}

impl Plugin for WaterlinePlugin {
    fn build(&self, app: &mut App) {
        self.0.warnings().iter().for_each(|warning| warn!("{warning}"));
        let start = waterline::Time::ZERO;
        app.insert_resource(Ocean { sea: self.0.clone(), start })
            .insert_resource(OceanSurface(self.0.at(start)))
            .add_systems(FixedPreUpdate, take_snapshot.in_set(OceanSystems::Snapshot))
            .add_systems(FixedPostUpdate, floating::step.in_set(OceanSystems::Float))
            .add_systems(RunFixedMainLoop, floating::place.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
        #[cfg(feature = "render")]
        app.add_plugins((camera::plugin, drawing::plugin));
    }
}

fn take_snapshot(ocean: Res<Ocean>, clock: Res<Time<Fixed>>, mut surface: ResMut<OceanSurface>) {
    surface.0 = ocean.sea.at(ocean.time_after(clock.elapsed()));
}
