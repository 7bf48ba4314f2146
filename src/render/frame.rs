//! What a host asks the renderer for.

use glam::{DMat4, DQuat, DVec2, DVec3, Mat4, UVec2, Vec2, Vec3Swizzles, dvec3};

use super::lamp::Lamp;
use super::lens::{Lens, camera_of};
use super::sky_picture::SkyPicture;
use crate::afloat::{Hull, Wash};
use crate::patch::Patch;
use crate::preset::tables;
use crate::sea::{Conditions, in_world};
use crate::{Camera, Error, Quality, Result, Sea, Surface, Time};

/// How much more than the camera the mirror's picture takes in.
pub(super) const MIRROR_WIDENING: f64 = 1.25;

const MOST_LAMPS: usize = 64;

/// Everything that a picture depends on. Earlier frames have no part in it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// The sea, whose preset also gives the sky.
    pub sea: &'a Sea,
    /// The instant to draw.
    pub time: Time,
    /// The view.
    pub camera: Camera,
    /// How fine the mesh and the shading are.
    pub quality: Quality,
    /// A fixed exposure value at ISO 100, instead of the metered one. A linear pixel value of 1 is
    /// then 1.2 × 2^EV cd/m².
    pub exposure_ev100: Option<f64>,
    /// The preset's bodies, advanced to `time`. The wakes and splashes that they have made are drawn too.
    #[cfg(feature = "bodies")]
    pub bodies: Option<&'a crate::bodies::Bodies>,
    /// Boats that the host draws itself.
    pub boats: &'a [Boat<'a>],
    /// Lamps besides the preset's. The 64 that matter most to the picture are drawn.
    pub lamps: &'a [Lamp],
    /// False leaves the host's own sky where nothing else is drawn. The water still reflects the preset's.
    pub draws_sky: bool,
    /// False leaves the ground and its trees to the host. The waves still feel them.
    pub draws_land: bool,
    /// False gives exposed linear light, for the host's own tone mapping.
    pub tone_maps: bool,
    /// Moves the picture right and down by this many pixels, for the host's own temporal anti-aliasing.
    pub jitter_px: Vec2,
    /// The [`viewpoint`](Self::viewpoint) of the frame that motion vectors are measured from.
    pub previous: Option<Viewpoint>,
    /// The host's own snapshot of this sea at this time. Without it, one is taken where anything floats.
    pub surface: Option<&'a Surface>,
    /// A sky in place of the preset's `sky.file`, which is then not read.
    pub sky: Option<&'a SkyPicture>,
    /// The way toward the host's own sun, in place of the preset's. A sky's picture keeps its own.
    pub sun_direction: Option<DVec3>,
    /// What the water shows in place of its light.
    pub debug_view: Option<DebugView>,
    /// Draws the mesh's edges over the water.
    pub wireframe: bool,
    /// World positions at which to draw small floats.
    pub markers: &'a [DVec3],
    /// Added to how far the wind has run, so that an edit of the wind need not move the clouds.
    pub wind_run_offset_m: DVec2,
    pub(crate) lens: Option<Lens>,
}

/// A frame's camera, projection and time, to keep for the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewpoint {
    pub(crate) camera: Camera,
    lens: Option<Lens>,
    pub(crate) time: Time,
}

impl Viewpoint {
    pub(crate) fn lens_for(&self, size: UVec2) -> Lens {
        self.lens.unwrap_or_else(|| Lens::of_camera(&self.camera, size))
    }
}

impl<'a> Frame<'a> {
    /// A frame on high quality, with metered exposure, sky, land and tone mapping.
    pub fn new(sea: &'a Sea, time: Time, camera: Camera) -> Self {
        Self {
            sea,
            time,
            camera,
            quality: Quality::default(),
            exposure_ev100: None,
            #[cfg(feature = "bodies")]
            bodies: None,
            boats: &[],
            lamps: &[],
            draws_sky: true,
            draws_land: true,
            tone_maps: true,
            jitter_px: Vec2::ZERO,
            previous: None,
            surface: None,
            sky: None,
            sun_direction: None,
            lens: None,
            debug_view: None,
            wireframe: false,
            markers: &[],
            wind_run_offset_m: DVec2::ZERO,
        }
    }

    /// The same frame through a host's own matrices, in place of its camera. `view` takes the world to a space that looks
    /// along -z. `projection` is a perspective for wgpu's clip space, with any near and far plane, reversed or not, and
    /// off-axis or not. The depth target then follows it.
    ///
    /// # Errors
    /// If either is not of that kind.
    pub fn with_matrices(self, view: DMat4, projection: DMat4) -> Result<Self> {
        let lens = Lens::of_matrix(projection)?;
        Ok(Self { camera: camera_of(view, &lens)?, lens: Some(lens), ..self })
    }

    /// For the next frame's [`previous`](Self::previous).
    pub fn viewpoint(&self) -> Viewpoint {
        Viewpoint { camera: self.camera, lens: self.lens, time: self.time }
    }

    /// From a position less the camera's own to wgpu's clip space, for a viewport of this size, with the jitter.
    pub fn view_projection(&self, size: UVec2) -> Mat4 {
        let jitter = (self.jitter_px * Vec2::new(2.0, -2.0) / size.as_vec2()).extend(0.0);
        Mat4::from_translation(jitter) * self.lens_for(size).view_projection(&self.camera).as_mat4()
    }

    /// The same for a picture to lend as [`Targets::mirror`](super::Targets::mirror). It is mirrored in the still water
    /// under the camera, which turns triangles' winding round. Leave out whatever lies under that water.
    pub fn mirror_view_projection(&self, size: UVec2) -> Mat4 {
        let eye = self.camera.position;
        let down_m = self.sea.conditions_at(self.time).rest_at(eye.xz()) - eye.y;
        let mirror = DMat4::from_translation(DVec3::Y * 2.0 * down_m) * DMat4::from_scale(dvec3(1.0, -1.0, 1.0));
        let widened = DMat4::from_scale(DVec2::splat(MIRROR_WIDENING.recip()).extend(1.0));
        widened.as_mat4() * self.view_projection(size) * mirror.as_mat4()
    }

    pub(crate) fn lens_for(&self, size: UVec2) -> Lens {
        self.viewpoint().lens_for(size)
    }

    pub(crate) fn previous_conditions(&self) -> Conditions {
        self.conditions_at(self.previous.map_or(self.time, |previous| previous.time))
    }

    /// The sea with what its bodies have made, and the wakes that a host's boats have in the picture.
    pub(crate) fn conditions_at(&self, time: Time) -> Conditions {
        let mut sea = self.sea.mean_conditions();
        #[cfg(feature = "bodies")]
        self.bodies.iter().for_each(|bodies| sea.stirred.logs[1] = bodies.sea().made.clone());
        let wake_of = |boat: &Boat<'_>| Wash::along(self.time, boat.hull, boat.position.xz(), boat.track);
        sea.stirred.pictured = self.boats.iter().filter_map(wake_of).collect();
        sea.at(time)
    }

    /// The preset's and the host's, or of too many those that matter most. One whose body is not here is left out.
    pub(super) fn all_lamps(&self) -> Vec<Lamp> {
        let placed = |table: tables::Lamp| Some(Lamp::of_table(&table, self.time, self.carrier(&table.body)?));
        let mut lamps = Vec::from_iter(self.sea.preset.values.all().filter_map(placed).chain(self.lamps.to_vec()));
        if lamps.len() > MOST_LAMPS {
            let eye = self.camera.position;
            lamps.sort_by(|a, b| b.metered_nits(eye).total_cmp(&a.metered_nits(eye)));
            lamps.truncate(MOST_LAMPS);
        }
        lamps
    }

    /// The origin and rotation of the body with this name, or with no name of the world.
    fn carrier(&self, name: &str) -> Option<(DVec3, DQuat)> {
        #[cfg(feature = "bodies")]
        if let Some(bodies) = self.bodies.filter(|_| !name.is_empty()) {
            let (_, pose) = bodies.all.iter().zip(bodies.poses()).find(|(body, _)| body.state.table.name == name)?;
            return Some((pose.position, pose.rotation));
        }
        name.is_empty().then_some((DVec3::ZERO, DQuat::IDENTITY))
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Camera { position, heading_deg, pitch_deg, roll_deg, fov_deg } = self.camera;
        let is_finite = (position.y + heading_deg + pitch_deg + roll_deg).is_finite() && self.jitter_px.is_finite();
        if !(in_world(position.xz()) && is_finite && fov_deg > 0.0 && fov_deg < 180.0) {
            let cause = "must be finite and within a million kilometres of the origin, with a field of view between 0° and 180°";
            return Err(Error::input("camera", cause));
        }
        if let Some(index) = self.lamps.iter().position(|lamp| !lamp.is_sound()) {
            let cause = "must be finite, with no negative light, a direction, a radius, and a beam of up to 360°";
            return Err(Error::input(format!("lamp {index}"), cause));
        }
        if self.sun_direction.is_some_and(|way| way.try_normalize().is_none()) {
            return Err(Error::input("sun_direction", "must be finite, and not zero"));
        }
        if self.surface.is_some_and(|surface| !surface.sea.is_same_as(&self.sea.conditions_at(self.time))) {
            return Err(Error::input("surface", "must be a snapshot of the frame's own sea at the frame's own time"));
        }
        Ok(())
    }

    /// The mesh, if the frame makes sense.
    pub(crate) fn patch(&self) -> Result<Patch> {
        self.check()?;
        Ok(Patch::new(&self.conditions_at(self.time), self.camera.position, self.quality))
    }

    /// Clouds, gusts and foam drift with this.
    pub(crate) fn wind_run_m(&self) -> DVec2 {
        self.sea.timeline.wind_run_m(self.time) + self.wind_run_offset_m
    }
}

/// What the water shows in place of its light.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugView {
    /// The mesh's levels of detail.
    Levels,
    /// The shading's normals.
    Normals,
    /// The foam's cover.
    Foam,
    /// The drawn height less the true one: red is a pixel or more too high, and blue too low.
    Gap,
}

/// A hull in the water. It is dry inside, has foam at its waterline, and leaves a wake.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Boat<'a> {
    /// Closed across its top, with its length along its own z.
    pub hull: &'a Hull,
    /// Of the hull's origin, in metres.
    pub position: DVec3,
    /// From the hull's axes to the world's.
    pub rotation: DQuat,
    /// Where its origin has been, as x and z, oldest first, with a point or two a second. That gives it a wake which
    /// only shades. For one that moves the water, leave this empty and use a [`Wash`].
    pub track: &'a [(Time, DVec2)],
    /// False draws water inside it, as between a raft's logs.
    pub is_dry: bool,
}

impl<'a> Boat<'a> {
    /// A dry boat with no wake.
    pub fn new(hull: &'a Hull, position: DVec3, rotation: DQuat) -> Self {
        Self { hull, position, rotation, track: &[], is_dry: true }
    }
}
