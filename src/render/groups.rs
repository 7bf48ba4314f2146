//! The three bind groups that every pass may import from. Passes own what is in them, and the schedule gathers it.

use super::gpu::bindings::{Bindings, Slot};
use super::gpu::prelude::*;
use super::inputs::coast::{Coast, Ground};
use super::inputs::currents::Currents;
use super::inputs::trains::Train;
use super::inputs::waves::Waves;
use super::passes::hulls::Afloat;
use super::passes::lamps::PlacedLamp;
use super::passes::sky::daylight::Daylight;
use super::passes::sky::uniform::Sky;
use super::passes::terrain::Land;
use super::passes::water::foam::Foam;
use super::passes::water::mesh::Mesh;
use super::passes::water::optics::Water;
use super::view::View;

bindings! {
    FrameGroup in "frame", group 0, {
        view: Uniform<View>,
        repeating: wgpu::Sampler,
        clamped: wgpu::Sampler,
        /// Repeats across and clamps down, for maps of bearing and elevation.
        panoramic: wgpu::Sampler,
        patterns: Sampled<Half4, Layers>,
    }
}

bindings! {
    /// What the height of the water is made from, and so all that a host's own shader binds.
    HeightGroup in "sea", group 1, {
        waves: Uniform<Waves>,
        /// Mesa 22's lavapipe crashes as it tries to inline this one, if it is a uniform.
        coast: Read<Coast>,
        currents: Uniform<Currents>,
        trains: Read<Array<Train>>,
        displacement: Sampled<Float4, Layers>,
        fields: Sampled<Float4, D2>,
        fronts: Sampled<Uint4, Layers>,
        event_words: Read<Array<u32>>,
        ring_table: Read<Array<f32>>,
    }
}

bindings! {
    /// The rest of the sea's group.
    SeaDetail in "sea_detail", group 1, {
        ground: Uniform<Ground>,
        mesh: Uniform<Mesh>,
        water: Uniform<Water>,
        foam: Uniform<Foam>,
        heightmap: Sampled<Float1, D2>,
        steering: Sampled<Float4, D2>,
        slopes: Sampled<Half4, Layers>,
        foam_map: Sampled<Half4, Layers>,
    }
}

bindings! {
    LightingGroup in "lighting", group 2, {
        sky: Uniform<Sky>,
        daylight: Uniform<Daylight>,
        land: Uniform<Land>,
        afloat: Uniform<Afloat>,
        offsets: Read<Array<glam::Vec4>>,
        lamps: Read<Array<PlacedLamp>>,
        transmittance: Sampled<Half4, D2>,
        clear_sky: Sampled<Half4, Layers>,
        panorama: Sampled<Half4, D2>,
        cloud_volume: Sampled<Half4, D3>,
        shade: Sampled<Half4, Layers>,
        wake_map: Sampled<Half4, D2>,
        mirror: Sampled<Half4, D2>,
        caustics: Sampled<Half4, Layers>,
    }
}

pub(super) fn declare(library: &mut Library) {
    library.add_bindings::<FrameGroup>();
    library.add_bindings::<HeightGroup>();
    library.add_bindings_at::<SeaDetail>(SeaDetail::GROUP, HeightGroup::slots().len());
    library.add_bindings::<LightingGroup>();
}

pub(super) fn slots() -> [Vec<Slot>; 3] {
    [FrameGroup::slots(), HeightGroup::slots().into_iter().chain(SeaDetail::slots()).collect(), LightingGroup::slots()]
}

/// Repeating, clamped and panoramic.
pub(super) fn samplers(device: &wgpu::Device) -> [wgpu::Sampler; 3] {
    use wgpu::AddressMode::{ClampToEdge, Repeat};
    [(Repeat, Repeat), (ClampToEdge, ClampToEdge), (Repeat, ClampToEdge)].map(|(across, down)| {
        device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: across,
            address_mode_v: down,
            address_mode_w: down,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            mipmap_filter: wgpu::MipmapFilterMode::Linear,
            ..Default::default()
        })
    })
}
