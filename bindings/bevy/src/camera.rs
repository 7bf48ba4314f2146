//! What the water needs of a camera.

use bevy::anti_alias::fxaa::Fxaa;
use bevy::anti_alias::smaa::Smaa;
use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::Hdr;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use waterline::Quality;

/// How one camera sees the ocean. Every `Camera3d` has one.
///
/// Each is given `Hdr`, so that those which share a window share its picture. The water cannot be multisampled, so its `Msaa` is turned off, and
/// `TemporalAntiAliasing` takes its place unless the camera has another kind.
#[derive(Component, Debug, Clone, Copy)]
pub struct OceanCamera {
    /// False leaves the ocean out, as a camera for a cockpit or a portrait would.
    pub draws_ocean: bool,
    /// False keeps your own sky. The water still reflects the preset's.
    pub draws_sky: bool,
    /// False leaves a preset's terrain for you to draw. The waves still feel it.
    pub draws_land: bool,
    /// How fine the mesh and the shading are.
    pub quality: Quality,
}

impl Default for OceanCamera {
    fn default() -> Self {
        Self { draws_ocean: true, draws_sky: true, draws_land: true, quality: Quality::default() }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Camera3d, OceanCamera>().add_systems(PostUpdate, suit_cameras);
}

type Smoothing = (Has<Fxaa>, Has<Smaa>, Has<TemporalAntiAliasing>);
type Needs = (Entity, &'static mut Camera3d, Option<&'static Msaa>, Smoothing);

fn suit_cameras(mut commands: Commands, mut cameras: Query<Needs, Changed<Msaa>>) {
    for (entity, mut camera, msaa, smoothing) in &mut cameras {
        camera.depth_texture_usages.0 |= TextureUsages::TEXTURE_BINDING.bits();
        commands.entity(entity).insert(Hdr);
        if msaa.is_some_and(|msaa| *msaa != Msaa::Off) {
            let has_no_other = smoothing == (false, false, false);
            commands.entity(entity).insert(Msaa::Off).insert_if(TemporalAntiAliasing::default(), || has_no_other);
        }
    }
}
