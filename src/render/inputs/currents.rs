//! The GPU's copy of the currents.

use glam::{IVec2, UVec2, Vec2};

use crate::render::gpu::prelude::*;
use crate::sea::Conditions;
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

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![GYRE_MODES, OUTER_NODES]);
    library.add_struct::<GyreMode>();
    library.add_struct::<Currents>();
}

impl Currents {
    pub fn new(sea: &Conditions) -> Self {
        let mut uniform = Self { has_rivers: sea.has_rivers().into(), ..Self::default() };
        if let Some(currents) = &sea.currents {
            uniform.modes = currents.gyres.modes.map(|mode| GyreMode {
                waves: mode.waves,
                start: mode.start,
                amplitude_m2ps: mode.amplitude_m2ps as f32,
            });
            uniform.steady_gradient = currents.steady_gradient.as_vec2();
            (uniform.mean_strength, uniform.tidal_mps) = (sea.strengths.mean as f32, sea.strengths.tidal as f32);
        }
        uniform
    }
}

pub(crate) struct CurrentFields {
    pub steering: Texture<Float4, D2>,
    uploaded: Baked<Option<Same<current::Currents>>>,
}

impl CurrentFields {
    pub fn new(gpu: &Context) -> Self {
        Self { steering: Texture::uploaded(gpu, "steering"), uploaded: Baked::default() }
    }

    pub fn upload(&mut self, gpu: &Context, sea: &Conditions) {
        if self.uploaded.is_stale(sea.currents.clone().map(Same)) {
            let nodes = sea
                .currents
                .as_ref()
                .and_then(|currents| currents.steering.as_ref())
                .map(|(_, steering)| &steering.nodes);
            self.steering.resize(gpu, nodes.map_or(UVec2::ONE, |nodes| nodes.lattice.size().as_uvec2()));
            nodes.iter().for_each(|nodes| self.steering.upload(gpu, 0, &nodes.values));
        }
    }
}
