//! Which tab each table is in.

use crate::preset::tables::Table;

pub(in crate::viewer) const TABS: [(&str, &[&str]); 10] = [
    ("Basics", &[]),
    ("Waves", &["wind", "swell", "regular", "spectrum", "noise", "water"]),
    ("Sky", &["sky", "location", "weather", "lamp"]),
    ("Look", &["look"]),
    ("Camera", &["camera", "camera_key"]),
    ("Land", &["terrain", "lake", "river"]),
    ("Flow", &["current", "tide"]),
    ("Afloat", &["body", "release", "flotsam", "swimmer"]),
    ("Events", &["splash", "wake", "calm", "whirlpool", "rogue"]),
    ("File", &[""]),
];

pub(in crate::viewer) fn tab_of(table: &Table) -> usize {
    TABS.iter().position(|(_, tables)| tables.contains(&table.name)).expect("every table has a tab")
}
