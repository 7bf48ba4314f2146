//! Draws the ocean over each camera's opaque things, and under its transparent ones.

use bevy::core_pipeline::core_3d::main_opaque_pass_3d;
use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::main_transmissive_pass_3d;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::renderer::{RenderContext, RenderQueue, ViewQuery};
use bevy::render::sync_world::RenderEntity;
use bevy::render::view::{ExtractedView, ViewDepthStencilTexture, ViewTarget};
use bevy::render::{Extract, RenderApp, RenderStartup};
use waterline::afloat::Hull;
use waterline::render::{Boat, Frame, Renderer, Targets, Viewpoint};
use waterline::{Sea, glam};

use crate::floating::{pose_of, widened};
use crate::{Floating, Ocean, OceanCamera};

/// What the sun gives on a clear day. A scene with a weaker light gets a sky and a sea that are as much weaker.
const SUN_LUX: f32 = light_consts::lux::DIRECT_SUNLIGHT;

/// One frame's ocean, in the render world.
#[derive(Resource)]
struct Scene {
    sea: Sea,
    time: waterline::Time,
    boats: Vec<(Hull, Transform, bool)>,
    /// The way toward the strongest directional light, and its illuminance.
    sun: Option<(Vec3, f32)>,
    cameras: EntityHashMap<OceanCamera>,
}

/// Each camera's renderer, and what it last drew.
#[derive(Resource, Default)]
struct Views(EntityHashMap<(Renderer, Option<Viewpoint>)>);

pub(crate) fn plugin(app: &mut App) {
    let Some(app) = app.get_sub_app_mut(RenderApp) else { return };
    // This runs again if the device is lost.
    app.add_systems(RenderStartup, |mut commands: Commands| commands.insert_resource(Views::default()))
        .add_systems(ExtractSchedule, extract)
        .add_systems(
            Core3d,
            draw.after(main_opaque_pass_3d).before(main_transmissive_pass_3d).in_set(Core3dSystems::MainPass),
        );
}

fn extract(
    mut commands: Commands,
    ocean: Extract<Res<Ocean>>,
    clock: Extract<Res<Time<Fixed>>>,
    floating: Extract<Query<(&Floating, &GlobalTransform)>>,
    lights: Extract<Query<(&DirectionalLight, &GlobalTransform, &InheritedVisibility)>>,
    cameras: Extract<Query<(RenderEntity, &OceanCamera)>>,
) {
    let lit = lights.iter().filter(|(light, _, shown)| shown.get() && light.illuminance > 0.0);
    commands.insert_resource(Scene {
        sea: ocean.sea.clone(),
        time: ocean.time_after(clock.elapsed() + clock.overstep()),
        boats: floating.iter().map(|(own, pose)| (own.hull.clone(), pose.compute_transform(), own.is_dry)).collect(),
        sun: lit.map(|(light, pose, _)| (*pose.back(), light.illuminance)).max_by(|a, b| a.1.total_cmp(&b.1)),
        cameras: cameras.iter().filter(|(_, own)| own.draws_ocean).map(|(entity, own)| (entity, *own)).collect(),
    });
}

type ViewParts = (
    &'static ExtractedCamera,
    &'static ExtractedView,
    &'static ViewTarget,
    &'static ViewDepthStencilTexture,
    Option<&'static ViewPrepassTextures>,
    Option<&'static TemporalJitter>,
);

fn draw(
    view: ViewQuery<ViewParts>,
    scene: Res<Scene>,
    mut views: ResMut<Views>,
    queue: Res<RenderQueue>,
    mut context: RenderContext,
) {
    views.0.retain(|entity, _| scene.cameras.contains_key(entity));
    let (entity, (camera, view, target, depth, prepass, jitter)) = (view.entity(), view.into_inner());
    let Some(own) = scene.cameras.get(&entity).filter(|_| camera.hdr) else { return };
    if !views.0.contains_key(&entity) {
        let renderer = match views.0.values().next() {
            Some((first, _)) => first.another_view(),
            None => Renderer::new(context.render_device().wgpu_device(), &queue, view.target_format),
        };
        views.0.insert(entity, (renderer, None));
    }
    let Some((renderer, previous)) = views.0.get_mut(&entity) else { return };

    let boats = Vec::from_iter(scene.boats.iter().map(|(hull, transform, is_dry)| {
        let (position, rotation) = pose_of(transform);
        let mut boat = Boat::new(hull, position, rotation);
        boat.is_dry = *is_dry;
        boat
    }));
    let mut frame = Frame::new(&scene.sea, scene.time, scene.sea.preset().camera());
    (frame.quality, frame.draws_sky, frame.draws_land) = (own.quality, own.draws_sky, own.draws_land);
    (frame.boats, frame.tone_maps, frame.previous) = (&boats, false, *previous);
    // Bevy's jitter moves the picture left and up.
    frame.jitter_px = jitter.map(|jitter| (-jitter.offset).to_array().into()).unwrap_or_default();
    if let Some((toward, lux)) = scene.sun {
        frame.sun_direction = Some(widened(toward));
        frame.exposure_ev100 = Some(f64::from(SUN_LUX / (1.2 * camera.exposure * lux)).log2());
    }

    let mut targets =
        Targets::new(target.main_texture_view(), depth.attachment.depth_stencil_views().attachment_view());
    targets.viewport =
        Some((glam::uvec2(view.viewport.x, view.viewport.y), glam::uvec2(view.viewport.z, view.viewport.w)));
    targets.motion = prepass.and_then(ViewPrepassTextures::motion_vectors_view).map(|motion| &**motion);
    let [pose, projection] = [view.world_from_view.to_matrix(), view.clip_from_view]
        .map(|matrix| glam::Mat4::from_cols_array(&matrix.to_cols_array()).as_dmat4());
    let drawn = frame.with_matrices(pose.inverse(), projection).and_then(|frame| {
        *previous = Some(frame.viewpoint());
        renderer.draw_over(context.command_encoder(), &frame, &targets)
    });
    if let Err(error) = drawn {
        error_once!("the ocean is not drawn: {error}");
    }
}
