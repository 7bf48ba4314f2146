//! The 37 tidal constituents that NOAA publishes, as Schureman (1958) defines them.

/// Degrees an hour of the mean sun's hour angle, and of the mean longitudes of the moon, the sun,
/// the moon's perigee and the sun's perigee.
pub(crate) const SPEEDS_DEG_PER_HOUR: [f64; 5] =
    [15.0, 0.549_016_532_1, 0.041_068_639_3, 0.004_641_834_2, 0.000_001_961_2];

/// The constituents whose 18.6-year cycle the others share.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Nodal {
    M2,
    O1,
    K1,
    K2,
    J1,
    Oo1,
    M1,
    L2,
    Mm,
    Mf,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Constituent {
    pub name: &'static str,
    /// How many times each of the five angles counts, and then a constant in quarter turns.
    pub multiples: [i8; 6],
    /// Whose node factors it has, each to a power. A negative power turns only the phase round.
    pub nodal: &'static [(Nodal, f64)],
}

impl Constituent {
    pub fn speed_deg_per_hour(&self) -> f64 {
        SPEEDS_DEG_PER_HOUR.iter().zip(self.multiples).map(|(speed, multiple)| speed * f64::from(multiple)).sum()
    }
}

macro_rules! constituents {
    ($($name:literal $multiples:tt $($nodal:ident $power:literal)*;)*) => {
        &[$(Constituent { name: $name, multiples: $multiples, nodal: &[$((Nodal::$nodal, $power)),*] }),*]
    };
}

pub(crate) const CONSTITUENTS: &[Constituent] = constituents! {
    "SA" [0, 0, 1, 0, 0, 0]; "SSA" [0, 0, 2, 0, 0, 0]; "MM" [0, 1, 0, -1, 0, 0] Mm 1.0;
    "MSF" [0, 2, -2, 0, 0, 0] M2 -1.0; "MF" [0, 2, 0, 0, 0, 0] Mf 1.0;
    "2Q1" [1, -4, 1, 2, 0, 1] O1 1.0; "Q1" [1, -3, 1, 1, 0, 1] O1 1.0; "RHO" [1, -3, 3, -1, 0, 1] O1 1.0;
    "O1" [1, -2, 1, 0, 0, 1] O1 1.0; "M1" [1, -1, 1, 1, 0, -1] M1 1.0; "P1" [1, 0, -1, 0, 0, 1]; "S1" [1, 0, 0, 0, 0, 0];
    "K1" [1, 0, 1, 0, 0, -1] K1 1.0; "J1" [1, 1, 1, -1, 0, -1] J1 1.0; "OO1" [1, 2, 1, 0, 0, -1] Oo1 1.0;
    "2N2" [2, -4, 2, 2, 0, 0] M2 1.0; "MU2" [2, -4, 4, 0, 0, 0] M2 1.0; "N2" [2, -3, 2, 1, 0, 0] M2 1.0;
    "NU2" [2, -3, 4, -1, 0, 0] M2 1.0; "M2" [2, -2, 2, 0, 0, 0] M2 1.0; "LAM2" [2, -1, 0, 1, 0, 2] M2 1.0;
    "L2" [2, -1, 2, -1, 0, 2] L2 1.0; "T2" [2, 0, -1, 0, 1, 0]; "S2" [2, 0, 0, 0, 0, 0]; "R2" [2, 0, 1, 0, -1, 2];
    "K2" [2, 0, 2, 0, 0, 0] K2 1.0; "2SM2" [2, 2, -2, 0, 0, 0] M2 -1.0;
    "2MK3" [3, -4, 3, 0, 0, 1] M2 2.0 K1 -1.0; "M3" [3, -3, 3, 0, 0, 0] M2 1.5; "MK3" [3, -2, 3, 0, 0, -1] M2 1.0 K1 1.0;
    "MN4" [4, -5, 4, 1, 0, 0] M2 2.0; "M4" [4, -4, 4, 0, 0, 0] M2 2.0; "MS4" [4, -2, 2, 0, 0, 0] M2 1.0; "S4" [4, 0, 0, 0, 0, 0];
    "M6" [6, -6, 6, 0, 0, 0] M2 3.0; "S6" [6, 0, 0, 0, 0, 0]; "M8" [8, -8, 8, 0, 0, 0] M2 4.0;
};

/// In any letter case, and in other agencies' spellings too.
pub(crate) fn named(name: &str) -> Option<&'static Constituent> {
    let spellings = [("RHO1", "RHO"), ("LDA2", "LAM2"), ("LAMBDA2", "LAM2")];
    let name = spellings.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map_or(name, |(_, own)| own);
    CONSTITUENTS.iter().find(|constituent| constituent.name.eq_ignore_ascii_case(name))
}
