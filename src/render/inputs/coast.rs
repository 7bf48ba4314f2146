//! The GPU's copy of a coast: its baked fields, and the surf of the moment.

use glam::{DVec2, IVec2, UVec4, Vec2, Vec4, uvec3};

use crate::Time;
use crate::render::gpu::prelude::*;
use crate::sea::coast::Land;
use crate::sea::coast::approach::MAX_FRONTS;
use crate::sea::coast::front::{Front, TURN_BITS};
use crate::sea::coast::surf::{self, *};
use crate::sea::inland::{INLAND_LEVEL_DROP, INLAND_LIFT_M};
use crate::sea::lattice::{self, STEPS_PER_METRE};
use crate::sea::spectral::cascade::MOVING_CASCADES;
use crate::sea::{COAST_SLOPE_STEP_M, Conditions};

/// The shore dries in this share of the tide's period.
const DRYING: f64 = 0.22;

wgsl_struct! {
    Lattice {
        middle: IVec2,
        limit_m: IVec2,
        steps: i32,
        /// Where its grid starts in the texture of fields.
        first_row: i32,
    }
}

wgsl_struct! {
    SurfTrain {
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
        trains: [SurfTrain; MAX_FRONTS],
        cascades: [Vec4; MOVING_CASCADES],
        bed: Lattice,
        fronts: Lattice,
        surround: Lattice,
        river_flow: Lattice,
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

wgsl_struct! {
    /// The heightmap.
    uniform Ground {
        /// Its cell that is nearest to the anchor, and where that is from the anchor.
        near_cell: IVec2,
        near_cell_m: Vec2,
        last_cell: IVec2,
        cells_per_metre: Vec2,
        reach_m: Vec2,
        seam_m: f32,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![INLAND_LEVEL_DROP, INLAND_LIFT_M, STEPS_PER_METRE, COAST_SLOPE_STEP_M]);
    library.add_constants(wgsl_constants![BREAKER_INDEX, HANDED_DEPTH, KEPT_DEPTH, SWASH_DEPTH, SET_UP, SILL_SLACK_M]);
    library.add_constants(wgsl_constants![SHARPEST, GROUPS, GROUP_HEIGHTS, GROUP_SHIFTS, TURN_BITS]);
    library.add_struct::<Lattice>();
    library.add_struct::<SurfTrain>();
    library.add_struct::<Coast>();
    library.add_struct::<Ground>();
}

/// The bed, the surround and the rivers' flow lie one under another in one texture.
fn stacked(land: &Land) -> [Lattice; 3] {
    let mut rows = 0;
    [land.bed.lattice, land.ground.surround.lattice, land.bed.lattice].map(|lattice| {
        rows += lattice.size().y;
        Lattice { first_row: rows - lattice.size().y, ..lattice.into() }
    })
}

impl Ground {
    pub fn new(sea: &Conditions, anchor: DVec2) -> Self {
        let Some(ground) = sea.coast.as_ref().map(|coast| &coast.land.ground) else { return Self::default() };
        let (heightmap, near_cell) = (&ground.heightmap, ground.heightmap.cells_to(anchor).round().as_ivec2());
        Self {
            near_cell,
            near_cell_m: (heightmap.point_of(near_cell) - anchor).as_vec2(),
            last_cell: heightmap.size - 1,
            cells_per_metre: heightmap.cell_m.recip().as_vec2(),
            reach_m: heightmap.reach_m().as_vec2(),
            seam_m: ground.seam_m() as f32,
        }
    }
}

impl From<lattice::Lattice> for Lattice {
    fn from(lattice: lattice::Lattice) -> Self {
        Self { middle: lattice.middle, limit_m: lattice.limit_m(), steps: lattice.steps, first_row: 0 }
    }
}

impl From<&surf::Train> for SurfTrain {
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
    pub fn new(sea: &Conditions) -> Self {
        let time = sea.time;
        let open = Self { sea_m: sea.rest_level_m as f32, ..Self::default() };
        let Some(coast) = &sea.coast else { return open };
        let (land, surf, tide) = (&coast.land, Surf::new(sea, coast), sea.timeline.tide.as_ref());
        let [bed, surround, river_flow] = stacked(land);
        let [full_m, none_m] = land.fade_m().map(|reach| reach.as_vec2());
        Self {
            trains: std::array::from_fn(|index| surf.trains().get(index).map(SurfTrain::from).unwrap_or_default()),
            cascades: surf.cascades.map(|cascade| cascade.extend(0.0)),
            bed,
            river_flow,
            fronts: land.bed.lattice.halved().into(),
            surround,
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

pub(crate) struct CoastFields {
    pub heightmap: Texture<Float1, D2>,
    pub fields: Texture<Float4, D2>,
    pub fronts: Texture<Uint4, Layers>,
    land: Baked<Option<Same<Land>>>,
    layers: [Baked<Same<Front>>; MAX_FRONTS],
}

impl CoastFields {
    pub fn new(gpu: &Context) -> Self {
        Self {
            heightmap: Texture::uploaded(gpu, "heightmap"),
            fields: Texture::uploaded(gpu, "coast fields"),
            fronts: Texture::uploaded(gpu, "fronts"),
            land: Baked::default(),
            layers: Default::default(),
        }
    }

    /// Sends whatever has changed.
    pub fn upload(&mut self, gpu: &Context, sea: &Conditions, uniform: &Coast) {
        let land = sea.coast.as_ref().map(|coast| &coast.land);
        if self.land.is_stale(land.cloned().map(Same)) {
            *self = Self { land: std::mem::take(&mut self.land), ..Self::new(gpu) };
            land.into_iter().for_each(|land| self.upload_land(gpu, land));
        }
        // Most fronts wait for weather that may never come.
        for layer in uniform.trains[..uniform.train_count as usize].iter().map(|train| train.front) {
            if let Some(front) = sea.coast.as_ref().map(|coast| &coast.fronts[layer as usize])
                && self.layers[layer as usize].is_stale(Same(front.clone()))
            {
                self.fronts.upload(gpu, layer, &front.nodes.values);
            }
        }
    }

    fn upload_land(&mut self, gpu: &Context, land: &Land) {
        self.heightmap.resize(gpu, land.ground.heightmap.size.as_uvec2());
        self.heightmap.upload(gpu, 0, &land.ground.heightmap.heights_m);
        self.fronts.reshape(gpu, land.bed.lattice.halved().size().as_uvec2().extend(MAX_FRONTS as u32), 1);

        let surround = land.ground.surround.map(Vec4::splat);
        let flow = land.flow_mps.as_ref().map(|flow| flow.map(|flow| Vec4::from((flow, Vec2::ZERO))));
        let grids = Vec::from_iter([&land.bed, &surround].into_iter().chain(&flow));
        let size = grids
            .iter()
            .map(|grid| grid.lattice.size())
            .fold(IVec2::ZERO, |all, own| all.max(own).with_y(all.y + own.y));
        self.fields.resize(gpu, size.as_uvec2());
        for (grid, lattice) in grids.into_iter().zip(stacked(land)) {
            self.fields.upload_at(
                gpu,
                uvec3(0, lattice.first_row as u32, 0),
                grid.lattice.size().x as u32,
                &grid.values,
            );
        }
    }
}
