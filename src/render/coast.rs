//! The GPU's copy of a coast: its baked fields, and the surf of the moment.

use glam::{IVec2, UVec2, UVec4, Vec2, Vec4};

use super::baked::{Baked, Same};
use super::images::Image;
use super::kit::Kit;
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use crate::sea::COAST_SLOPE_STEP_M;
use crate::sea::coast::front::{Front, MAX_FRONTS, TURN_BITS};
use crate::sea::coast::surf::{self, *};
use crate::sea::inland::{INLAND_LEVEL_DROP, INLAND_LIFT_M};
use crate::sea::lattice::{self, STEPS_PER_METRE};
use crate::sea::spectral::cascade::MOVING_CASCADES;
use crate::{Sea, Time};

/// The shore dries in this share of the tide's period.
const DRYING: f64 = 0.22;

wgsl_struct! {
    Lattice {
        middle: IVec2,
        limit_m: IVec2,
        steps: i32,
    }
}

wgsl_struct! {
    Train {
        /// The square of its height in each cascade, and its share of that cascade.
        cascades: [Vec4; MOVING_CASCADES],
        along_crest_x: UVec4,
        along_crest_z: UVec4,
        front: u32,
        waves: u32,
        clock: u32,
        unevenness: f32,
        deep_wavenumber: f32,
    }
}

wgsl_struct! {
    Coast {
        trains: [Train; MAX_FRONTS],
        cascades: [Vec4; MOVING_CASCADES],
        bed: Lattice,
        fronts: Lattice,
        surround: Lattice,
        /// The fields count in full out to the first, and not at all past the second.
        full_m: Vec2,
        none_m: Vec2,
        /// The sea's rest level now and on average, and the difference.
        sea_m: f32,
        mean_rest_m: f32,
        tide_m: f32,
        train_count: u32,
        hands_over: f32,
        noise_depth_m: f32,
        /// High water above the mean level, and the height above the sea that is still wet from it.
        high_water_m: f32,
        wetted_m: f32,
    }
}

pub(super) fn wgsl() -> String {
    let levels = wgsl_constants![INLAND_LEVEL_DROP, INLAND_LIFT_M, STEPS_PER_METRE, COAST_SLOPE_STEP_M];
    let surf = wgsl_constants![BREAKER_INDEX, HANDED_DEPTH, KEPT_DEPTH, SWASH_DEPTH, SET_UP, SILL_SLACK_M, SHARPEST];
    let groups = wgsl_constants![GROUPS, GROUP_HEIGHTS, GROUP_SHIFTS, TURN_BITS];
    [levels, surf, groups, Lattice::declaration(), Train::declaration(), Coast::declaration()].concat()
}

impl From<lattice::Lattice> for Lattice {
    fn from(lattice: lattice::Lattice) -> Self {
        Self { middle: lattice.middle, limit_m: lattice.limit_m(), steps: lattice.steps }
    }
}

impl From<&surf::Train> for Train {
    fn from(train: &surf::Train) -> Self {
        let along = |axis: usize| glam::UVec3::from(train.along_crest.map(|group| group[axis] as u32)).extend(0);
        Self {
            cascades: std::array::from_fn(|index| Vec4::new(train.squares_m2[index], train.shares[index], 0.0, 0.0)),
            along_crest_x: along(0),
            along_crest_z: along(1),
            front: train.front as u32,
            waves: train.waves,
            clock: train.clock,
            unevenness: train.unevenness,
            deep_wavenumber: train.deep_wavenumber,
        }
    }
}

impl Coast {
    fn new(sea: &Sea, time: Time) -> Self {
        let open = Self { sea_m: sea.rest_level_m as f32, ..Self::default() };
        let Some(coast) = &sea.coast else { return open };
        let (land, surf, tide) = (&coast.land, Surf::new(sea, coast, time), sea.course.tide.as_ref());
        let [full_m, none_m] = land.fade_m().map(|reach| reach.as_vec2());
        Self {
            trains: std::array::from_fn(|index| surf.trains().get(index).map(Train::from).unwrap_or_default()),
            cascades: surf.cascades.map(|cascade| cascade.extend(0.0)),
            bed: land.bed.lattice.into(),
            fronts: land.bed.lattice.halved().into(),
            surround: land.ground.surround.lattice.into(),
            full_m,
            none_m,
            mean_rest_m: land.recipe.mean_rest_m as f32,
            tide_m: (sea.rest_level_m - land.recipe.mean_rest_m) as f32,
            train_count: surf.trains().len() as u32,
            hands_over: surf.hands_over,
            noise_depth_m: surf.noise_depth_m,
            high_water_m: tide.map_or(0.0, |tide| tide.reach_m()) as f32,
            wetted_m: tide.map_or(0.0, |tide| {
                let earlier = |step: i32| {
                    tide.at(time - Time::from_secs(tide.period_s() * DRYING * f64::from(step) / 8.0)).height_m
                };
                (0..=8).map(earlier).fold(f64::MIN, f64::max) - earlier(0)
            }) as f32,
            ..open
        }
    }
}

#[derive(Default)]
pub(super) struct CoastFields {
    land: Baked<Option<Same<crate::sea::coast::Land>>>,
    fronts: [Baked<Same<Front>>; MAX_FRONTS],
}

impl CoastFields {
    /// Sends whatever has changed.
    pub fn upload(&mut self, kit: &mut Kit, sea: &Sea, time: Time) {
        let uniform = Coast::new(sea, time);
        kit.set_uniform("coast", &uniform);
        let land = sea.coast.as_ref().map(|coast| &coast.land);
        if self.land.is_stale(land.cloned().map(Same)) {
            let size_of = |size: Option<IVec2>| size.map_or(UVec2::ONE, |size| size.as_uvec2());
            kit.resize(|sizes| {
                sizes.heightmap = size_of(land.map(|land| land.ground.heightmap.size));
                sizes.surround = size_of(land.map(|land| land.ground.surround.lattice.size()));
                sizes.bed = size_of(land.map(|land| land.bed.lattice.size()));
                sizes.fronts = size_of(land.map(|land| land.bed.lattice.halved().size()));
                sizes.river_flow =
                    size_of(land.and_then(|land| land.flow_mps.as_ref()).map(|flow| flow.lattice.size()));
            });
            self.fronts = Default::default();
            if let Some(land) = land {
                kit.upload(Image::Heightmap, 0, &land.ground.heightmap.heights_m);
                kit.upload(Image::Surround, 0, &land.ground.surround.values);
                kit.upload(Image::Bed, 0, &land.bed.values);
                land.flow_mps.iter().for_each(|flow| kit.upload(Image::RiverFlow, 0, &flow.values));
            }
        }
        // Most fronts wait for weather that may never come.
        for layer in uniform.trains[..uniform.train_count as usize].iter().map(|train| train.front) {
            if let Some(front) = sea.coast.as_ref().map(|coast| &coast.fronts[layer as usize])
                && self.fronts[layer as usize].is_stale(Same(front.clone()))
            {
                kit.upload(Image::Fronts, layer, &front.nodes.values);
            }
        }
    }
}
