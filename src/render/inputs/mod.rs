//! The sea's data on the GPU. Its textures are shared by every view of it, and each view has uniforms of its own.

pub(super) mod caustics;
pub(super) mod coast;
pub(super) mod currents;
pub(super) mod events;
pub(super) mod fft;
pub(super) mod trains;
pub(super) mod waves;

use glam::IVec2;

use super::gpu::prelude::*;
use crate::sea::Conditions;
use crate::sea::coast::surf::Surf;
use caustics::Caustics;
use coast::{Coast, CoastFields, Ground};
use currents::{CurrentFields, Currents};
use trains::Train;
use waves::{WaveFields, Waves};

pub(crate) struct SeaFields {
    pub waves: WaveFields,
    /// The waves of the frame that motion is measured from.
    pub previous_waves: WaveFields,
    pub caustics: Caustics,
    pub coast: CoastFields,
    pub currents: CurrentFields,
    pub ring_table: events::RingTable,
}

pub(super) struct SeaUniforms {
    pub waves: Uniform<Waves>,
    pub coast: Uniform<Coast>,
    pub ground: Uniform<Ground>,
    pub currents: Uniform<Currents>,
    pub trains: Buffer<Train>,
    pub event_words: Buffer<u32>,
}

pub(super) fn declare(library: &mut Library) {
    for declare in [
        fft::declare,
        waves::declare,
        caustics::declare,
        trains::declare,
        coast::declare,
        currents::declare,
        events::declare,
    ] {
        declare(library);
    }
}

impl SeaFields {
    pub fn new(gpu: &Context) -> Self {
        Self {
            waves: WaveFields::new(gpu),
            previous_waves: WaveFields::new(gpu),
            caustics: Caustics::new(gpu),
            coast: CoastFields::new(gpu),
            currents: CurrentFields::new(gpu),
            ring_table: events::RingTable::new(gpu),
        }
    }
}

impl SeaUniforms {
    pub fn new(gpu: &Context) -> Self {
        Self {
            waves: Uniform::new(gpu),
            coast: Uniform::new(gpu),
            ground: Uniform::new(gpu),
            currents: Uniform::new(gpu),
            trains: Buffer::new(gpu, "trains", wgpu::BufferUsages::STORAGE),
            event_words: Buffer::new(gpu, "events", wgpu::BufferUsages::STORAGE),
        }
    }

    /// Sends one instant, and whatever of the baked fields has changed.
    pub fn upload(&mut self, gpu: &Context, fields: &mut SeaFields, sea: &Conditions, anchor: IVec2) {
        let surf = Surf::new(sea);
        fields.coast.upload(gpu, sea, surf.as_ref());
        fields.currents.upload(gpu, sea);
        fields.ring_table.upload(gpu, sea);
        self.event_words.write(gpu, &events::words_of(sea));
        self.waves.write(gpu, &Waves::new(sea, anchor));
        self.coast.write(gpu, &Coast::new(sea, surf.as_ref(), &fields.coast));
        self.trains.write_all(gpu, surf.iter().flat_map(|surf| &surf.trains).map(Train::from));
        self.ground.write(gpu, &Ground::new(sea, anchor.as_dvec2()));
        self.currents.write(gpu, &Currents::new(sea));
    }
}
