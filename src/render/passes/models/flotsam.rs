//! How driftwood and weed look. Each reaches 1 m to either side along its z.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Quat, Vec2, Vec3, vec3};

use crate::afloat::model::finish::{BARK, PAINT};
use crate::afloat::model::{Model, Paint};
use crate::afloat::{Piece, PieceKind};
use crate::sea::math::scattered;

const SHAPES: u64 = 3;

/// The shapes of driftwood, and then those of weed.
pub(super) static MODELS: LazyLock<Vec<Arc<Model>>> =
    LazyLock::new(|| (0..SHAPES).map(driftwood).chain((0..SHAPES).map(weed)).map(Arc::new).collect());

pub(super) fn model_of(piece: &Piece) -> &'static Arc<Model> {
    &MODELS[(piece.id % SHAPES + SHAPES * u64::from(piece.kind == PieceKind::Weed)) as usize]
}

fn driftwood(seed: u64) -> Model {
    let (mut model, random) = (Model::default(), |draw: u64| scattered(seed + 40, draw).as_vec2());
    let (paint, radius_m) =
        (Paint(BARK, vec3(0.11, 0.08, 0.055) * (0.6 + 0.35 * seed as f32)), 0.1 - 0.025 * seed as f32);
    let trunk = |along: f32| {
        vec3(
            0.12 * random(0).x * (4.0 * along + random(0).y).sin(),
            0.01 + 0.02 * (6.0 * along).sin(),
            2.0 * along - 1.0,
        )
    };
    model.rod([10, 7], paint, Vec3::X, |along| {
        (trunk(along), radius_m * (1.15 - 0.5 * along + 0.06 * (19.0 * along).sin()))
    });
    for branch in 1..3 + seed {
        let (foot, way) = (trunk(0.55 + 0.3 * random(branch).x), random(branch + 9));
        let tip = vec3(0.4 * way.x, 0.12 + 0.12 * way.y, 0.25);
        model.rod([3, 5], paint, tip.any_orthogonal_vector(), |along| {
            (foot + tip * along + Vec3::Z * 0.1 * along * along, radius_m * (0.5 - 0.33 * along))
        });
    }
    model
}

fn weed(seed: u64) -> Model {
    let mut model = Model::default();
    for frond in 0..150 {
        let [place, turn, look] = [0, 1, 2].map(|draw| scattered(seed + 50, 3 * frond + draw).as_vec2());
        let clump = scattered(seed + 60, frond % 7).as_vec2() * Vec2::new(0.35, 0.75) + place * place.length() * 0.2;
        let (middle, turned) = (vec3(clump.x, 0.012 * turn.y, clump.y), Quat::from_rotation_y(TAU * turn.x));
        let paint = Paint(PAINT, vec3(0.04, 0.03, 0.006).lerp(vec3(0.14, 0.085, 0.012), 0.5 + 0.5 * look.x));
        model.sheet([3, 1], paint, |along, across| {
            let width_m = 0.04 * (0.25 + (3.1 * along).sin());
            let leaf = vec3(
                (across - 0.5) * width_m + 0.03 * (5.0 * along + 9.0 * look.y).sin(),
                0.018 * (4.0 * along + 5.0 * look.y).sin(),
                0.24 * (along - 0.5),
            );
            (middle + turned * leaf, Vec2::ZERO)
        });
    }
    model
}
