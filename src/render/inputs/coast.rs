//! The GPU's copy of a coast: its baked fields, and the surf of the moment.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec4, uvec3};

use super::trains::Route;
use crate::Time;
use crate::render::gpu::prelude::*;
use crate::sea::coast::Land;
use crate::sea::coast::approach::MAX_FRONTS;
use crate::sea::coast::front::{CARRIED_STEPS, Front, TURN_BITS};
use crate::sea::coast::site::OPEN_DEPTH_M;
use crate::sea::coast::surf::{HANDED_DEPTH, KEPT_DEPTH, SILL_SLACK_M, SLOWNESS_PER_HZ, Surf};
use crate::sea::current::Currents;
use crate::sea::current::race::LEAST_ROOT;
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
    Coast {
        routes: [Route; MAX_FRONTS],
        cascades: [Vec4; MOVING_CASCADES],
        slownesses: [Vec4; MOVING_CASCADES],
        bed: Lattice,
        fronts: Lattice,
        surround: Lattice,
        river_flow: Lattice,
        sea_flow: Lattice,
        /// The fields count in full out to the first, and not at all past the second.
        full_m: Vec2,
        none_m: Vec2,
        /// The sea's rest level now and on average, and the difference.
        sea_m: f32,
        mean_rest_m: f32,
        tide_m: f32,
        train_count: u32,
        route_count: u32,
        has_lines: u32,
        /// 0 where the current is the same everywhere.
        most_gain: f32,
        rms_height_m: f32,
        lines_depth_m: f32,
        nonlinearity: f32,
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
    library.add_constants(wgsl_constants![HANDED_DEPTH, KEPT_DEPTH, SILL_SLACK_M, SLOWNESS_PER_HZ]);
    library.add_constants(wgsl_constants![CARRIED_STEPS, TURN_BITS, OPEN_DEPTH_M, LEAST_ROOT]);
    library.add_struct::<Lattice>();
    library.add_struct::<Coast>();
    library.add_struct::<Ground>();
}

/// The bed, the surround, the sea's flow and the rivers' lie one under another in one texture.
fn stacked(land: &Land, has_currents: bool) -> [Lattice; 4] {
    let (mut rows, bed) = (0, land.bed.lattice);
    [(bed, true), (land.ground.surround.lattice, true), (bed.halved(), has_currents), (bed, true)].map(
        |(lattice, is_there)| {
            let first_row = rows;
            rows += lattice.size().y * i32::from(is_there);
            Lattice { first_row, ..lattice.into() }
        },
    )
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

impl Coast {
    pub fn new(sea: &Conditions, surf: Option<&Surf>, fields: &CoastFields) -> Self {
        let (time, mut open) = (sea.time, Self { sea_m: sea.rest_level_m as f32, ..Self::default() });
        let Some(surf) = surf else { return open };
        if let Some(race) = &surf.race {
            (open.slownesses, open.most_gain) =
                (race.slownesses.map(|way| Vec4::from((way, Vec2::ZERO))), race.most_gain);
        }
        (open.train_count, open.has_lines) = (surf.trains.len() as u32, surf.has_lines.into());
        (open.lines_depth_m, open.nonlinearity) = (surf.lines_depth_m, surf.nonlinearity);
        let Some(coast) = &sea.coast else { return open };
        let (land, tide) = (&coast.land, sea.timeline.tide.as_ref());
        let [bed, surround, sea_flow, river_flow] = stacked(land, sea.currents.is_some());
        let [full_m, none_m] = land.fade_m().map(|reach| reach.as_vec2());
        for (uniform, route) in open.routes.iter_mut().zip(&surf.routes) {
            *uniform = Route::new(route, fields.layer_of(&coast.fronts[route.front]).unwrap_or_default());
        }
        Self {
            cascades: surf.cascades.map(|cascade| cascade.extend(0.0)),
            bed,
            river_flow,
            sea_flow,
            fronts: land.bed.lattice.halved().into(),
            surround,
            full_m,
            none_m,
            mean_rest_m: land.recipe.mean_rest_m as f32,
            tide_m: (sea.rest_level_m - land.recipe.mean_rest_m) as f32,
            route_count: surf.routes.len() as u32,
            hands_over: surf.hands_over,
            noise_depth_m: surf.noise_depth_m,
            rms_height_m: surf.rms_height_m,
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

type Setting = (Same<Land>, Option<Same<Currents>>);

pub(crate) struct CoastFields {
    pub heightmap: Texture<Float1, D2>,
    pub fields: Texture<Float4, D2>,
    pub fronts: Texture<Uint4, Layers>,
    land: Baked<Option<Setting>>,
    /// Most fronts wait for weather that may never come, so only those that have been used are here.
    layers: Vec<Arc<Front>>,
}

impl CoastFields {
    pub fn new(gpu: &Context) -> Self {
        Self {
            heightmap: Texture::uploaded(gpu, "heightmap"),
            fields: Texture::uploaded(gpu, "coast fields"),
            fronts: Texture::uploaded(gpu, "fronts"),
            land: Baked::default(),
            layers: Vec::new(),
        }
    }

    fn layer_of(&self, front: &Arc<Front>) -> Option<usize> {
        self.layers.iter().position(|layer| Arc::ptr_eq(layer, front))
    }

    /// Sends whatever has changed.
    pub fn upload(&mut self, gpu: &Context, sea: &Conditions, surf: Option<&Surf>) {
        let land = sea.coast.as_ref().map(|coast| &coast.land);
        if self.land.is_stale(land.map(|land| (Same(land.clone()), sea.currents.clone().map(Same)))) {
            *self = Self { land: std::mem::take(&mut self.land), ..Self::new(gpu) };
            land.into_iter().for_each(|land| self.upload_land(gpu, land, sea.currents.as_deref()));
        }
        let Some((coast, surf)) = sea.coast.as_ref().zip(surf) else { return };
        let used = surf.routes.iter().map(|route| &coast.fronts[route.front]);
        let added = Vec::from_iter(used.filter(|front| self.layer_of(front).is_none()).cloned());
        if !added.is_empty() {
            self.layers.retain(|layer| coast.fronts.iter().any(|front| Arc::ptr_eq(layer, front)));
            self.layers.extend(added);
            // A new texture, since another view's commands may still need the old one.
            self.fronts = Texture::uploaded(gpu, "fronts");
            self.fronts.reshape(
                gpu,
                coast.land.bed.lattice.halved().size().as_uvec2().extend(self.layers.len() as u32),
                1,
            );
            (0..).zip(&self.layers).for_each(|(layer, front)| self.fronts.upload(gpu, layer, &front.nodes.values));
        }
    }

    fn upload_land(&mut self, gpu: &Context, land: &Land, currents: Option<&Currents>) {
        self.heightmap.resize(gpu, land.ground.heightmap.size.as_uvec2());
        self.heightmap.upload(gpu, 0, &land.ground.heightmap.heights_m);

        let surround = land.ground.surround.map(Vec4::splat);
        let rivers = land.flow_mps.as_ref().map(|flow| flow.map(|flow| Vec4::from((flow, Vec2::ZERO))));
        let grids = [
            Some(&land.bed),
            Some(&surround),
            currents.and_then(|currents| currents.flows_mps.as_ref()),
            rivers.as_ref(),
        ];
        let sizes = grids.iter().flatten().map(|grid| grid.lattice.size());
        self.fields.resize(gpu, sizes.fold(IVec2::ZERO, |all, own| all.max(own).with_y(all.y + own.y)).as_uvec2());
        for (grid, lattice) in grids.into_iter().zip(stacked(land, currents.is_some())) {
            let corner = uvec3(0, lattice.first_row as u32, 0);
            grid.iter().for_each(|grid| self.fields.upload_at(gpu, corner, grid.lattice.size().x as u32, &grid.values));
        }
    }
}
