//! The still water over one place. Its twin is `shaders/sea/site.wesl`.

use glam::Vec2;

use super::Land;
use crate::sea::inland::INLAND_LEVEL_DROP;
use crate::sea::math::{ease, mix};
use crate::sea::spectral::cascade::Place;

/// What the open sea counts as, whatever its own depth.
pub(crate) const OPEN_DEPTH_M: f32 = 1e4;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Site {
    pub rest_m: f64,
    /// Of the sea as it stands now, over ground that is smoothed to the fields' spacing.
    pub sea_depth_m: f32,
    /// 1 in a lake or a river, and 0 at sea.
    pub inland: f32,
    pub is_lake: bool,
    /// 1 over the heightmap, falling to 0 at the fields' edge.
    pub mapped: f32,
}

impl Site {
    pub fn open_sea(rest_m: f64) -> Self {
        Self { rest_m, sea_depth_m: OPEN_DEPTH_M, inland: 0.0, is_lake: false, mapped: 0.0 }
    }
}

impl Land {
    /// The sea rests at `sea_m`.
    #[inline(always)]
    pub fn site_at(&self, place: Place, sea_m: f64) -> Site {
        let ([full_m, none_m], mean_m) = (self.fade_m().map(|reach| reach.as_vec2()), self.recipe.mean_rest_m);
        let left = (none_m - place.point().as_vec2().abs()) / (none_m - full_m).max(Vec2::ONE);
        let mut site = Site { mapped: ease(left.x) * ease(left.y), ..Site::open_sea(sea_m) };
        let mut bed_m = 0.0;
        if site.mapped > 0.0 {
            let [nearest, rise] = self.bed.read_apart(self.bed.lattice.locate(place));
            (bed_m, site.inland, site.is_lake) =
                (nearest.x + rise.x, (nearest.z + rise.z).clamp(0.0, 1.0), nearest.w > 0.5);
            site.rest_m = mix(sea_m, f64::from(nearest.y) + f64::from(rise.y) - INLAND_LEVEL_DROP, site.inland.into());
        }
        if site.mapped < 1.0 {
            bed_m = bed_m * site.mapped + (self.ground.surround.read(place) - mean_m as f32) * (1.0 - site.mapped);
        }
        Site { sea_depth_m: (sea_m - mean_m) as f32 - bed_m, ..site }
    }
}
