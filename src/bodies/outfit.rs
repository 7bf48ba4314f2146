//! What a kind of body is driven and steered by.

use glam::{DVec3, dvec3};

use crate::afloat::Foil;

/// In the body's own axes.
#[derive(Debug, Clone, Default)]
pub(crate) struct Outfit {
    /// Keels and skegs.
    pub fins: Vec<Foil>,
    pub rudder: Option<Foil>,
    /// A square sail, as it hangs across the ship.
    pub sail: Option<Foil>,
    /// The most thrust, over its weight.
    pub thrust: f64,
    /// Past this speed its engine's power limits that.
    pub full_thrust_mps: Option<f64>,
    /// Where that pushes, if not through the centre of mass.
    pub propeller: Option<DVec3>,
    /// The share of the rudder's angle that turns the thrust too.
    pub vectoring: f64,
}

impl Outfit {
    /// For a hull that has none of its own: a skeg, a forefoot and a rudder in proportion to its displacement, under its
    /// centre of buoyancy's level.
    pub(super) fn for_any(volume_m3: f64, buoyancy_m: DVec3, length_m: f64, thrust: f64) -> Self {
        let area_m2 = libm::cbrt(volume_m3 * volume_m3);
        let fin = |astern: f64, share: f64| {
            Foil::blade(buoyancy_m + dvec3(0.0, 0.0, astern * length_m), share * area_m2, 1.6)
        };
        Self {
            fins: vec![fin(0.3, 0.26), fin(-0.25, 0.2)],
            rudder: Some(fin(0.45, 0.12)),
            thrust,
            vectoring: 0.6,
            ..Self::default()
        }
    }

    pub(super) fn scaled(&self, scale: f64) -> Self {
        let scaled = |foil: Foil| Foil { centre: foil.centre * scale, area_m2: foil.area_m2 * scale * scale, ..foil };
        let (fins, propeller) = (self.fins.iter().copied().map(scaled).collect(), self.propeller.map(|at| at * scale));
        Self { fins, rudder: self.rudder.map(scaled), sail: self.sail.map(scaled), propeller, ..*self }
    }
}
