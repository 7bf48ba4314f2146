//! The 120 tidal constituents that NOAA publishes, and PSI1, as Schureman (1958) defines them.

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
    Kj2,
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

/// Other agencies' names, and NOAA's other ones.
const SPELLINGS: [(&str, &str); 12] = [
    ("RHO1", "RHO"),
    ("LDA2", "LAM2"),
    ("LAMBDA2", "LAM2"),
    ("SIG1", "SIGMA1"),
    ("THE1", "THETA1"),
    ("OQ2-HORN", "OO2"),
    ("2(MS)8", "2MS8"),
    ("2(MN)8", "2MN8"),
    ("2MNLS6", "2MLNS6"),
    ("M2(KS)2", "M2KS2"),
    ("2SN(MK)2", "2SNMK2"),
    ("2KM(SN)2", "2KMSN2"),
];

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
    // Those above are published for every station, and these for a few in shallow water, such as Anchorage.
    "SIGMA1" [1, -4, 3, 0, 0, 1] O1 1.0; "MP1" [1, -2, 3, 0, 0, -1] J1 1.0; "CHI1" [1, -1, 3, -1, 0, -1] J1 1.0;
    "TK1" [1, 0, -2, 0, 1, 1] K1 -1.0; "RP1" [1, 0, 2, 0, -1, 1];
    "PSI1" [1, 0, 2, 0, -1, -1]; "KP1" [1, 0, 3, 0, 0, -1] K2 1.0;
    "THETA1" [1, 1, -1, 1, 0, -1] J1 1.0; "2PO1" [1, 2, -3, 0, 0, 1] O1 -1.0; "SO1" [1, 2, -1, 0, 0, -1] J1 1.0;
    "2NS2" [2, -6, 4, 2, 0, 0] M2 2.0; "MLN2S2" [2, -6, 6, 0, 0, 2] M2 2.0 L2 1.0; "OO2" [2, -5, 2, 1, 0, 2] O1 2.0;
    "MNS2" [2, -5, 4, 1, 0, 0] M2 2.0; "2ML2S2" [2, -5, 6, -1, 0, 2] M2 2.0 L2 1.0;
    "2MS2K2" [2, -4, 0, 0, 0, 0] M2 2.0 K2 -2.0; "MKL2S2" [2, -3, 6, -1, 0, 2] M2 1.0 K2 1.0 L2 1.0;
    "OP2" [2, -2, 0, 0, 0, 2] O1 1.0; "MKS2" [2, -2, 4, 0, 0, 0] M2 1.0 K2 1.0;
    "M2KS2" [2, -2, 6, 0, 0, 0] M2 1.0 K2 2.0; "2SNMK2" [2, -1, -2, 1, 0, 0] M2 1.0 M2 -1.0 K2 -1.0;
    "MSN2" [2, 1, 0, -1, 0, 0] M2 1.0 M2 -1.0; "KJ2" [2, 1, 2, -1, 0, 0] Kj2 1.0;
    "2KMSN2" [2, 1, 4, -1, 0, 0] K2 2.0 M2 1.0 M2 -1.0; "SKM2" [2, 2, 0, 0, 0, 0] K2 1.0 M2 -1.0;
    "NO3" [3, -5, 3, 1, 0, 1] M2 1.0 O1 1.0; "SO3" [3, -2, 1, 0, 0, 1] O1 1.0; "SK3" [3, 0, 1, 0, 0, -1] K1 1.0;
    "N4" [4, -6, 4, 2, 0, 0] M2 2.0; "3MS4" [4, -6, 6, 0, 0, 0] M2 3.0; "2MLS4" [4, -5, 6, -1, 0, 2] M2 2.0 L2 1.0;
    "SN4" [4, -3, 2, 1, 0, 0] M2 1.0; "ML4" [4, -3, 4, -1, 0, 2] M2 1.0 L2 1.0; "MK4" [4, -2, 4, 0, 0, 0] M2 1.0 K2 1.0;
    "SL4" [4, -1, 2, -1, 0, 2] L2 1.0; "MNO5" [5, -7, 5, 1, 0, 1] M2 2.0 O1 1.0;
    "2MO5" [5, -6, 5, 0, 0, 1] M2 2.0 O1 1.0; "3MP5" [5, -6, 7, 0, 0, -1] M2 3.0;
    "MNK5" [5, -5, 5, 1, 0, -1] M2 2.0 K1 1.0; "2MP5" [5, -4, 3, 0, 0, 1] M2 2.0;
    "2MK5" [5, -4, 5, 0, 0, -1] M2 2.0 K1 1.0; "MSK5" [5, -2, 3, 0, 0, -1] M2 1.0 K1 1.0;
    "3KM5" [5, -2, 5, 0, 0, -1] K1 1.0 K2 1.0 M2 1.0; "2NMLS6" [6, -9, 8, 1, 0, 2] M2 3.0 L2 1.0;
    "2NM6" [6, -8, 6, 2, 0, 0] M2 3.0; "2MLNS6" [6, -8, 8, 0, 0, 2] M2 3.0 L2 1.0; "2MN6" [6, -7, 6, 1, 0, 0] M2 3.0;
    "3MLS6" [6, -7, 8, -1, 0, 2] M2 3.0 L2 1.0; "MSN6" [6, -5, 4, 1, 0, 0] M2 2.0;
    "2ML6" [6, -5, 6, -1, 0, 2] M2 2.0 L2 1.0; "2MS6" [6, -4, 4, 0, 0, 0] M2 2.0;
    "2MK6" [6, -4, 6, 0, 0, 0] M2 2.0 K2 1.0; "MSL6" [6, -3, 4, -1, 0, 2] M2 1.0 L2 1.0;
    "2SM6" [6, -2, 2, 0, 0, 0] M2 1.0; "MSK6" [6, -2, 4, 0, 0, 0] M2 1.0 K2 1.0;
    "2MNO7" [7, -9, 7, 1, 0, 1] M2 3.0 O1 1.0; "2NMK7" [7, -8, 7, 2, 0, -1] M2 3.0 K1 1.0;
    "2MSO7" [7, -6, 5, 0, 0, 1] M2 2.0 O1 1.0; "MSKO7" [7, -4, 5, 0, 0, 1] M2 1.0 K2 1.0 O1 1.0;
    "2MN8" [8, -10, 8, 2, 0, 0] M2 4.0; "3MN8" [8, -9, 8, 1, 0, 0] M2 4.0; "4MLS8" [8, -9, 10, -1, 0, 2] M2 4.0 L2 1.0;
    "2MSN8" [8, -7, 6, 1, 0, 0] M2 3.0; "3ML8" [8, -7, 8, -1, 0, 2] M2 3.0 L2 1.0; "3MS8" [8, -6, 6, 0, 0, 0] M2 3.0;
    "3MK8" [8, -6, 8, 0, 0, 0] M2 3.0 K2 1.0; "2MSL8" [8, -5, 6, -1, 0, 2] M2 2.0 L2 1.0;
    "2MS8" [8, -4, 4, 0, 0, 0] M2 2.0; "2MSK8" [8, -4, 6, 0, 0, 0] M2 2.0 K2 1.0;
    "2M2NK9" [9, -10, 9, 2, 0, -1] M2 4.0 K1 1.0; "3MNK9" [9, -9, 9, 1, 0, -1] M2 4.0 K1 1.0;
    "4MK9" [9, -8, 9, 0, 0, -1] M2 4.0 K1 1.0; "3MSK9" [9, -6, 7, 0, 0, -1] M2 3.0 K1 1.0;
    "4MN10" [10, -11, 10, 1, 0, 0] M2 5.0; "M10" [10, -10, 10, 0, 0, 0] M2 5.0; "3MNS10" [10, -9, 8, 1, 0, 0] M2 4.0;
    "4MS10" [10, -8, 8, 0, 0, 0] M2 4.0; "3MSL10" [10, -7, 8, -1, 0, 2] M2 3.0 L2 1.0;
    "3M2S10" [10, -6, 6, 0, 0, 0] M2 3.0; "4MSK11" [11, -8, 9, 0, 0, -1] M2 4.0 K1 1.0;
    "4MNS12" [12, -11, 10, 1, 0, 0] M2 5.0; "5MS12" [12, -10, 10, 0, 0, 0] M2 5.0;
    "4MSL12" [12, -9, 10, -1, 0, 2] M2 4.0 L2 1.0; "4M2S12" [12, -8, 8, 0, 0, 0] M2 4.0;
};

/// In any letter case, and in other agencies' spellings too.
pub(crate) fn named(name: &str) -> Option<&'static Constituent> {
    let name = SPELLINGS.iter().find(|(other, _)| other.eq_ignore_ascii_case(name)).map_or(name, |(_, own)| own);
    CONSTITUENTS.iter().find(|constituent| constituent.name.eq_ignore_ascii_case(name))
}
