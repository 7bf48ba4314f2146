//! The GPU's copy of the currents.

use glam::{IVec2, UVec2, Vec2};

use super::baked::{Baked, Same};
use super::images::Image;
use super::kit::Kit;
use super::layout::{Declared, wgsl_constants, wgsl_struct};
use crate::Sea;
use crate::sea::current::gyres::GYRE_MODES;
use crate::sea::current::{self, stretch::OUTER_NODES};

wgsl_struct! {
    GyreMode {
        waves: IVec2,
        start: u32,
        amplitude_m2ps: f32,
    }
}

wgsl_struct! {
    uniform Currents {
        modes: [GyreMode; GYRE_MODES],
        steady_gradient: Vec2,
        /// Zero where there is no current.
        mean_strength: f32,
        tidal_mps: f32,
        has_rivers: u32,
    }
}

pub(super) fn wgsl() -> String {
    [wgsl_constants![GYRE_MODES, OUTER_NODES], GyreMode::declaration(), Currents::declaration()].concat()
}

pub(super) fn has_rivers(sea: &Sea) -> bool {
    sea.coast.as_ref().is_some_and(|coast| coast.land.flow_mps.is_some())
}

#[derive(Default)]
pub(super) struct CurrentFields(Baked<Option<Same<current::Currents>>>);

impl CurrentFields {
    /// Sends whatever has changed.
    pub fn upload(&mut self, kit: &mut Kit, sea: &Sea) {
        let mut uniform = Currents { has_rivers: has_rivers(sea).into(), ..Currents::default() };
        if let Some(currents) = &sea.currents {
            uniform.modes = currents.gyres.modes.map(|mode| GyreMode {
                waves: mode.waves,
                start: mode.start,
                amplitude_m2ps: mode.amplitude_m2ps as f32,
            });
            uniform.steady_gradient = currents.steady_gradient.as_vec2();
            (uniform.mean_strength, uniform.tidal_mps) = (sea.strengths.mean as f32, sea.strengths.tidal as f32);
        }
        kit.set_uniform("currents", &uniform);
        if self.0.is_stale(sea.currents.clone().map(Same)) {
            let nodes = sea
                .currents
                .as_ref()
                .and_then(|currents| currents.steering.as_ref())
                .map(|(_, steering)| &steering.nodes);
            kit.resize(|sizes| sizes.steering = nodes.map_or(UVec2::ONE, |nodes| nodes.lattice.size().as_uvec2()));
            nodes.iter().for_each(|nodes| kit.upload(Image::Steering, 0, &nodes.values));
        }
    }
}
