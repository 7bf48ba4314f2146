//! The ground with its lakes and rivers, and the fields that the water reads from them.

use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2, Vec4, ivec2, vec4};

use super::soundings::Soundings;
use crate::preset::tables::{Lake, River, Water};
use crate::sea::events::horizon::Horizons;
use crate::sea::fingerprint::MODEL_REVISION;
use crate::sea::ground::{Ground, Heightmap, Source};
use crate::sea::inland::{self, INLAND_LEVEL_DROP, Reach};
use crate::sea::lattice::{Grid, Lattice};
use crate::sea::math::hash_of_shown;
use crate::sea::tide::Tide;
use crate::{Error, Preset, Result};

/// Is told what share of a bake is done.
pub(crate) type Progress<'a> = &'a (dyn Fn(f32) + Sync);

const MOST_NODES: i32 = 1023;
/// The fields reach past the heightmap by this share of its longer side, and fade out there.
const MARGIN: f64 = 0.12;
/// A coarse heightmap gets at most this many nodes to a cell, unless a river needs more.
const NODES_PER_CELL: f64 = 8.0;
/// Nodes are never made wider than this for that reason, nor narrower than the second.
const SPACING_LIMITS_M: [f64; 2] = [4.0, 0.5];

/// Everything that a [`Land`] depends on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Recipe {
    pub source: Source,
    pub lakes: Vec<Lake>,
    pub rivers: Vec<River>,
    /// Where the sea rests with no tide and no surge.
    pub mean_rest_m: f64,
    pub open_depth_m: f64,
    /// How far the tide rises, where there is inland water to keep apart from it.
    pub flood_m: f64,
}

impl Recipe {
    /// None for the open sea.
    pub fn of(preset: &Preset, given: Option<&Heightmap>) -> Result<Option<Self>> {
        let water: Water = preset.values.one();
        let (lakes, rivers): (Vec<_>, Vec<_>) = (preset.values.all().collect(), preset.values.all().collect());
        let tide = Tide::of(&preset.values).filter(|_| !(lakes.is_empty() && rivers.is_empty()));
        let flood_m = tide.map_or(0.0, |tide| tide.reach_m());
        match Source::of(preset, given) {
            Some(source) => Ok(Some(Self {
                source,
                lakes,
                rivers,
                mean_rest_m: water.level_m - water.sea_drop_m,
                open_depth_m: water.depth_m,
                flood_m,
            })),
            None if lakes.is_empty() && rivers.is_empty() => Ok(None),
            None => Err(Error::input(
                if lakes.is_empty() { "river.0" } else { "lake.0" },
                "needs ground to lie in: add a [terrain] table",
            )),
        }
    }

    /// The same for the same land on any machine.
    pub fn key(&self) -> Result<u64> {
        Ok(hash_of_shown(&(MODEL_REVISION, self.source.key()?, Self { source: Self::none().source, ..self.clone() })))
    }

    /// What a land has between being read from a bake and being given its own.
    fn none() -> Self {
        let source = Source::Archipelago { seed: 0, size_m: 0.0, hills_m: 0.0 };
        Self { source, lakes: Vec::new(), rivers: Vec::new(), mean_rest_m: 0.0, open_depth_m: 0.0, flood_m: 0.0 }
    }
}

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Land {
    #[serde(skip, default = "Recipe::none")]
    pub recipe: Recipe,
    /// The heights before any river cut them, with their warnings. A saved bake leaves them out.
    #[serde(skip)]
    uncut: Option<(Heightmap, Vec<String>)>,
    /// Of those heights and their cells, for the fingerprint.
    pub heights_hash: u64,
    pub ground: Ground,
    /// The ground above the sea's mean rest level; the fill level; how far the water is inland
    /// water, from 0 to 1; and 1 in a lake.
    pub bed: Grid<Vec4>,
    /// The highest ground in each node's cell, above the sea's mean rest level.
    pub crests_m: Grid<f32>,
    pub(super) soundings: Soundings,
    /// The rivers' flow, where there are any.
    pub flow_mps: Option<Grid<Vec2>>,
    /// Inland water, where there is any, rests between these.
    pub inland_range_m: Option<[f64; 2]>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub horizons: Horizons,
}

impl Land {
    pub fn new(recipe: Recipe, old: Option<&Arc<Self>>, progress: Progress<'_>) -> Result<Arc<Self>> {
        if let Some(old) = old.filter(|old| old.recipe == recipe) {
            return Ok(old.clone());
        }
        progress(0.05);
        let kept = old.filter(|old| old.recipe.source == recipe.source).and_then(|old| old.uncut.clone());
        let uncut = kept.map_or_else(|| recipe.source.load(), Ok)?;
        progress(0.6);
        let (mut heightmap, mut warnings) = uncut.clone();
        let heights_hash = heightmap.hash();
        let reach_m = heightmap.reach_m();
        let finest_m = if recipe.rivers.is_empty() { heightmap.cell_m.min_element() / NODES_PER_CELL } else { 0.0 };
        let finest_m = finest_m.clamp(SPACING_LIMITS_M[1], SPACING_LIMITS_M[0]);
        let lattice = Lattice::covering(
            reach_m + (2.0 * MARGIN * reach_m.max_element()).max(12.0 * finest_m),
            MOST_NODES,
            finest_m,
        );
        let parts = (heightmap.cell_m.min_element() / lattice.spacing_m()).round() as i32;
        if parts > 1 && !recipe.rivers.is_empty() {
            heightmap = heightmap.refined(parts);
        }

        let (mut ground, sea_m) = (Ground::new(heightmap, recipe.mean_rest_m, recipe.open_depth_m), recipe.mean_rest_m);
        let mut reaches = None;
        if !(recipe.lakes.is_empty() && recipe.rivers.is_empty()) {
            let crests_m = Grid::from_fn(lattice, |node| crest_at(&ground, lattice, node));
            reaches = Some(inland::fill(
                &mut ground,
                crests_m,
                [sea_m, recipe.flood_m],
                (&recipe.lakes, &recipe.rivers),
                &mut warnings,
            )?);
        }
        progress(0.85);
        let above_sea = |height_m: f32| (f64::from(height_m) - sea_m) as f32;
        let bed = Grid::from_fn(lattice, |node| {
            let reach = reaches.as_ref().map_or(Reach::sea(sea_m), |reaches| reaches[node]);
            vec4(
                above_sea(ground.ground_at(lattice.point_of(node))),
                reach.fill_m as f32,
                reach.inland as f32,
                reach.is_lake.into(),
            )
        });
        let crests_m = Grid::from_fn(lattice, |node| above_sea(crest_at(&ground, lattice, node)));
        let widen =
            |[low, high]: [f64; 2], reach: &Reach| [low.min(reach.fill_m - INLAND_LEVEL_DROP), high.max(reach.fill_m)];
        let inland_range_m = reaches.as_ref().map(|reaches| reaches.values.iter().fold([sea_m; 2], widen));
        let flow_mps = reaches.filter(|_| !recipe.rivers.is_empty()).map(|reaches| reaches.map(|reach| reach.flow_mps));
        let soundings = Soundings::new(&bed, &crests_m);
        Ok(Arc::new(Self {
            recipe,
            horizons: Horizons::default(),
            uncut: Some(uncut),
            heights_hash,
            ground,
            bed,
            crests_m,
            soundings,
            flow_mps,
            inland_range_m,
            warnings,
        }))
    }

    pub fn made_from(self, recipe: Recipe) -> Self {
        Self { recipe, ..self }
    }

    pub fn has_inland_water(&self) -> bool {
        self.inland_range_m.is_some()
    }

    /// The fields count in full out to the first distances along x and z, and not at all past the second.
    pub fn fade_m(&self) -> [DVec2; 2] {
        let lattice = self.bed.lattice;
        [self.ground.heightmap.reach_m(), lattice.reach_m() - 4.0 * lattice.spacing_m()]
    }
}

/// A wall thinner than the nodes' spacing must still stop the water.
fn crest_at(ground: &Ground, lattice: Lattice, node: IVec2) -> f32 {
    let (heightmap, point, half_m) = (&ground.heightmap, lattice.point_of(node), lattice.spacing_m() / 2.0);
    let own_m = ground.ground_at(point);
    if point.abs().cmpgt(heightmap.reach_m()).any() {
        return own_m;
    }
    let (first, last) =
        (heightmap.cells_to(point - half_m).ceil().as_ivec2(), heightmap.cells_to(point + half_m).floor().as_ivec2());
    (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| heightmap.cell(ivec2(x, z)))).fold(own_m, f32::max)
}
