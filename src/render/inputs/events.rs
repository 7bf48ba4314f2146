//! The GPU's copy of the events: every record in one buffer of words, so that a host binds only two more.

use crate::render::gpu::prelude::*;
use crate::sea::Conditions;
use crate::sea::events::cells::{CELL_HASH, CELL_SHIFT, Cell};
use crate::sea::events::event::PICTURED;
use crate::sea::events::focus::{FOCUS_SETS, FOCUS_STEP, Focus, GROUP_REACH};
use crate::sea::events::horizon::{LANDFALL, RAYS};
use crate::sea::events::kelvin::{KELVIN, SPILL, STEEPEST, STERN_SHARE, SWEEPS, Stroke};
use crate::sea::events::record::{Origin, Record, record};
use crate::sea::events::ring::Ring;
use crate::sea::events::ring_table::{COLUMNS_PER_RADIUS, RING_COLUMNS, RING_TABLE};
use crate::sea::events::standing::{Lee, SWIRL_FADE, Swirl};
use crate::sea::events::wave::{FINEST_M, TURN_SERIES};
use crate::sea::spectral::dispersion::GRAVITY_MPS2;
use crate::sea::stirred::SHALLOWEST_M;

record! {
    /// The first words: where each list starts, and how long some are.
    Contents {
        everywhere: Cell,
        slots: u32,
        slot_count: u32,
        list: u32,
        rings: u32,
        strokes: u32,
        foci: u32,
        focus_count: u32,
        horizons: u32,
        lees: u32,
        lee_count: u32,
        corners: u32,
        swirls: u32,
        swirl_count: u32,
    }
}

/// The WGSL type of a record's field, its size in words, and an expression that reads it from a word on.
fn field_of(rust_type: &str, word: usize) -> (String, usize, String) {
    let numbers = |wgsl_type: &str, count: usize| {
        let words = Vec::from_iter((word..word + count).map(|word| format!("event_words[at + {word}u]"))).join(", ");
        (
            wgsl_type.to_owned(),
            count,
            format!("bitcast<{wgsl_type}>({}({words}))", if count > 1 { format!("vec{count}") } else { String::new() }),
        )
    };
    let nested = |bytes: usize| {
        (rust_type.to_owned(), bytes / 4, format!("read_{}(at + {word}u, 0u)", rust_type.to_lowercase()))
    };
    match rust_type {
        "Vec2" => numbers("vec2<f32>", 2),
        "IVec2" => numbers("vec2<i32>", 2),
        "Lanes" => numbers("vec4<f32>", 4),
        "Origin" => nested(size_of::<Origin>()),
        "Cell" => nested(size_of::<Cell>()),
        scalar => numbers(scalar, 1),
    }
}

/// Its struct, and a function that reads one from a list.
fn wgsl_of<R: Record>() -> String {
    let (name, mut words, mut fields, mut values) = (R::NAME, 0, String::new(), String::new());
    for (field, rust_type) in R::FIELDS {
        let (wgsl_type, size, value) = field_of(rust_type, words);
        (words, fields, values) =
            (words + size, format!("{fields}    {field}: {wgsl_type},\n"), format!("{values}        {value},\n"));
    }
    assert_eq!(4 * words, size_of::<R>(), "{name} has a field of an unknown type");
    let reader = format!("fn read_{}(start: u32, index: u32) -> {name}", name.to_lowercase());
    format!(
        "struct {name} {{\n{fields}}}\n{reader} {{\n    let at = start + index * {words}u;\n    return {name}(\n{values}    );\n}}\n"
    )
}

pub(super) fn declare(library: &mut Library) {
    library.add_constants(wgsl_constants![
        CELL_HASH,
        CELL_SHIFT,
        PICTURED,
        FOCUS_SETS,
        FOCUS_STEP,
        GROUP_REACH,
        LANDFALL,
        RAYS
    ]);
    library.add_constants(wgsl_constants![
        KELVIN,
        SPILL,
        STEEPEST,
        STERN_SHARE,
        SWEEPS,
        COLUMNS_PER_RADIUS,
        RING_COLUMNS
    ]);
    library.add_constants(wgsl_constants![SWIRL_FADE, FINEST_M, TURN_SERIES, SHALLOWEST_M, GRAVITY_MPS2]);
    let records = [
        wgsl_of::<Origin>,
        wgsl_of::<Cell>,
        wgsl_of::<Contents>,
        wgsl_of::<Ring>,
        wgsl_of::<Stroke>,
        wgsl_of::<Focus>,
        wgsl_of::<Lee>,
        wgsl_of::<Swirl>,
    ];
    library.add_module(
        "records",
        format!("import package::bindings::sea::event_words;\n{}", records.map(|wgsl| wgsl()).concat()),
    );
}

pub(super) fn words_of(sea: &Conditions) -> Vec<u32> {
    let (mut words, mut contents) = (vec![0; size_of::<Contents>() / 4], Contents::default());
    let mut add = |list: &[u32]| {
        words.extend(list);
        (words.len() - list.len()) as u32
    };
    if let Some(passing) = sea.passing() {
        contents = Contents {
            everywhere: passing.cells.everywhere,
            slots: add(bytemuck::cast_slice(&passing.cells.slots)),
            slot_count: passing.cells.slots.len() as u32,
            list: add(&passing.cells.list),
            rings: add(bytemuck::cast_slice(&passing.rings)),
            strokes: add(bytemuck::cast_slice(&passing.strokes)),
            foci: add(bytemuck::cast_slice(&passing.foci)),
            focus_count: passing.foci.len() as u32,
            horizons: add(bytemuck::cast_slice(&passing.horizons)),
            ..contents
        };
    }
    if let Some(standing) = &sea.stirred.standing {
        contents = Contents {
            lees: add(bytemuck::cast_slice(&standing.lees)),
            lee_count: standing.lees.len() as u32,
            corners: add(bytemuck::cast_slice(&standing.corners_m)),
            swirls: add(bytemuck::cast_slice(&standing.swirls)),
            swirl_count: standing.swirls.len() as u32,
            ..contents
        };
    }
    words[..size_of::<Contents>() / 4].copy_from_slice(bytemuck::cast_slice(&[contents]));
    words
}

/// The table that every splash reads. It is sent with the first of them.
pub(crate) struct RingTable {
    pub heights: Buffer<f32>,
    is_sent: bool,
}

impl RingTable {
    pub fn new(gpu: &Context) -> Self {
        Self { heights: Buffer::new(gpu, "ring table", wgpu::BufferUsages::STORAGE), is_sent: false }
    }

    pub fn upload(&mut self, gpu: &Context, sea: &Conditions) {
        if sea.passing().is_some_and(|passing| !passing.rings.is_empty()) && !std::mem::replace(&mut self.is_sent, true)
        {
            self.heights.write(gpu, &RING_TABLE);
        }
    }
}
