//! A coast's bake as bytes, so that one process can use what another has worked out.

use std::sync::Arc;

use glam::Vec4;
use serde::{Deserialize, Serialize};

use super::Sea;
use super::coast::{Coast, Front, Land, Recipe};
use super::current::{Currents, Steering};
use super::lattice::Grid;
use crate::{Preset, Result, saved};

const WHAT: &str = "a coast's bake";

/// Each part comes with a hash of all that it was made from. It borrows to be written, and owns once it is read.
#[derive(Serialize, Deserialize)]
struct Bake<L, F, S, G> {
    land: (u64, L),
    fronts: Vec<F>,
    currents: Option<(u64, S, G)>,
}

impl Sea {
    /// All that was baked from the ground, for [`with_bake`](Self::with_bake). It is some tens of megabytes, and is
    /// empty for the open sea.
    ///
    /// # Errors
    /// If the terrain's file has changed or gone since this sea was built.
    pub fn bake(&self) -> Result<Vec<u8>> {
        let Some(coast) = &self.coast else { return Ok(Vec::new()) };
        let currents = self.currents.as_deref().and_then(|currents| {
            Some((currents.forcing.key(), &currents.steering.as_ref()?.1, currents.flows_mps.as_ref()?))
        });
        let fronts = coast.fronts.iter().map(|front| &**front).collect();
        Ok(saved::bytes_of(WHAT, &Bake { land: (coast.land.recipe.key()?, &*coast.land), fronts, currents }))
    }

    /// As [`new`](Self::new), and the same to the bit, but quick where the bytes are what [`bake`](Self::bake) gave for
    /// this coast. Whatever in them is stale or damaged is baked again.
    pub fn with_bake(preset: &Preset, bake: &[u8]) -> Result<Self> {
        Self::unbaked(preset, None, bake).and_then(|kept| kept.retuned(preset))
    }

    /// The open sea of a preset, and a hash of all that its bake depends on, with files known by their dates. There is
    /// none where nothing is baked, or where the terrain's file cannot be read twice.
    #[cfg(all(feature = "cli", not(target_family = "wasm")))]
    pub(crate) fn before_baking(preset: &Preset, old: Option<&Self>) -> (Self, Option<u64>) {
        let (sea, recipe) = (Self::open(preset, old), Recipe::of(preset, None).ok().flatten());
        let approaches = || super::coast::approach::Approach::all_for(&sea.spectral.spectrum.systems);
        let recipe = recipe.filter(|_| preset.terrain_file().is_none_or(|file| file.is_file()));
        let key = recipe.map(|recipe| super::math::hash_of_shown(&(recipe, approaches(), sea.forcing())));
        (sea, key)
    }

    /// The open sea of a preset, holding all of a bake that suits it. Only `retuned` makes that a whole sea.
    pub(crate) fn unbaked(preset: &Preset, old: Option<&Self>, bake: &[u8]) -> Result<Self> {
        let sea = Self::open(preset, old);
        let Some(recipe) = Recipe::of(preset, None)? else { return Ok(sea) };
        let (key, read) = (recipe.key()?, saved::state_in::<Bake<Land, Front, Steering, Grid<Vec4>>>(WHAT, bake));
        let Some(Bake { land: (_, land), fronts, currents }) = read.ok().filter(|bake| bake.land.0 == key) else {
            return Ok(sea);
        };
        // A renderer keeps what it has made from a land for as long as that is the very same one.
        let same = old.and_then(|old| old.coast.as_ref()).map(|old| &old.land).filter(|old| old.recipe == recipe);
        let land = same.cloned().unwrap_or_else(|| Arc::new(land.made_from(recipe)));
        let currents = currents.zip(sea.forcing()).filter(|((key, ..), forcing)| *key == forcing.key());
        let currents = currents.map(|((_, steering, flows_mps), forcing)| {
            Arc::new(Currents::baked(forcing, (land.clone(), steering), flows_mps))
        });
        let coast = Coast { land, fronts: fronts.into_iter().map(Arc::new).collect(), inland_waves: None };
        Ok(Self { coast: Some(Arc::new(coast)), currents, ..sea })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Time;
    use crate::testing::{points, preset};

    fn water_of(sea: &Sea) -> String {
        let now = sea.at(Time::from_secs(7));
        let samples =
            Vec::from_iter(points(300, glam::DVec2::ZERO, 300.0).into_iter().map(|point| now.sample_at(point)));
        format!("{:x} {:?} {samples:?}", sea.fingerprint(), sea.warnings())
    }

    #[test]
    fn a_bake_gives_the_same_water_with_no_baking_and_a_stale_or_damaged_one_is_baked_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("isle.asc");
        let raise = |top_m: i32| {
            let heights =
                (0..400).map(|cell: i32| format!("{} ", top_m - (cell % 20 - 10).abs() - (cell / 20 - 9).abs()));
            let header = "ncols 20\nnrows 20\nxllcorner 0\nyllcorner 0\ncellsize 20\n";
            std::fs::write(&path, header.to_owned() + &String::from_iter(heights)).unwrap();
        };
        raise(4);
        let mut isle = preset("breeze", &["current.season=winter", "current.steady_mps=0.5"]);
        isle.name_file("terrain.file", &path).unwrap();
        let fresh = Sea::new(&isle).unwrap();
        let (bake, expected) = (fresh.bake().unwrap(), water_of(&fresh));
        let needs_baking =
            |preset: &Preset, bake: &[u8]| Sea::unbaked(preset, None, bake).unwrap().retuned_at_once(preset).is_none();

        // A copy of the file has another date, and the same bytes.
        raise(4);
        assert!(!needs_baking(&isle, &bake));
        assert!(water_of(&Sea::with_bake(&isle, &bake).unwrap()) == expected);

        let mut damaged = bake.clone();
        damaged[bake.len() / 2] ^= 1;
        assert!(needs_baking(&isle, &damaged) && needs_baking(&isle, &bake[..1000]) && needs_baking(&isle, &[]));
        assert!(water_of(&Sea::with_bake(&isle, &damaged).unwrap()) == expected);

        for (key, value) in [("water.level_m", 1.0), ("wind.from_deg", 10.0), ("current.steady_mps", 0.2)] {
            let mut other = isle.clone();
            other.set(key, value).unwrap();
            assert!(needs_baking(&other, &bake), "{key}");
            assert!(water_of(&Sea::with_bake(&other, &bake).unwrap()) == water_of(&Sea::new(&other).unwrap()), "{key}");
        }
        raise(14);
        assert!(needs_baking(&isle, &bake) && fresh.bake().is_err());
    }
}
