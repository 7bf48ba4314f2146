use super::*;
use crate::preset::tables::Tide;

const TABLE: &str = "Constituent #\tName\tAmplitude\tPhase\tSpeed\tDescription\n1\tM2\t1.25\t10.5\t28.984104\tMoon, twice a day\n2\tLAM2\t0.5\t350\t29.455626\t\n3\tM8\t0\t0\t115.93642\tNone\n";

fn read(text: &str, unit: Option<LengthUnit>, into: Option<&Preset>) -> Result<Preset> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.tsv"), text).unwrap();
    tide(folder.path().join("a.tsv"), unit, into)
}

#[test]
fn a_table_reads_the_same_however_it_was_saved_in_metres_or_feet() {
    let tide_of = |text: &str, unit| read(text, unit, None).unwrap().values.one::<Tide>();
    let clean = tide_of(TABLE, None);
    assert_eq!(
        (clean.constituents.as_str(), &clean.amplitude_m[..], &clean.phase_deg[..]),
        ("M2 LAM2", &[1.25, 0.5][..], &[10.5, 350.0][..])
    );
    let saved = [
        format!("\u{feff}Station 1\r\n\r\n{}", TABLE.replace('\n', "\r\n")),
        TABLE.replace('\t', ";").replace('.', ",").to_lowercase(),
        TABLE.lines().map(|line| format!("\"{}\"\r", line.replace('\t', "\",\""))).collect(),
        TABLE.replace('\t', "   ").replace("Amplitude", "Amplitude (m)"),
    ];
    saved.iter().for_each(|text| assert_eq!(tide_of(text, None), clean, "{text}"));
    for feet in [tide_of(TABLE, Some(LengthUnit::Feet)), tide_of(&TABLE.replace("Amplitude", "Amplitude (ft)"), None)] {
        assert_eq!(feet.amplitude_m, [0.381, 0.1524]);
    }
    let base = Preset::built_in("tidal-strait").unwrap();
    let mut merged = read(TABLE, None, Some(&base)).unwrap();
    assert_eq!(merged.values.one::<Tide>(), clean);
    let mut rest = base.clone();
    rest.set("water.sea_drop_m", 0).unwrap();
    [&mut merged, &mut rest].into_iter().for_each(|preset| preset.remove("tide").unwrap());
    assert_eq!(merged.values, rest.values);
}

#[test]
fn a_bad_table_names_its_line_and_cause() {
    let refusals = [
        (TABLE.replace("LAM2", "X9"), "a.tsv:3: `X9` is not one of"),
        (TABLE.replace("1.25", "NaN"), "a.tsv:2: the amplitude must be a number"),
        (TABLE.replace("28.984104", "30"), "the speed of M2 is 28.9841"),
        (format!("{TABLE}4\tm2\t1\t1\t28.984"), "a.tsv:5: M2 is listed twice"),
        (format!("Phases in degrees, referenced to local time\n{TABLE}"), "export the table again in GMT"),
        (format!("East Greenwich RI\nPhases are in degrees, referenced to Local.\n{TABLE}"), "again in GMT"),
        (format!("{TABLE}\nTime zone: UTC-5\n"), "again in GMT"),
        (TABLE.replace("Phase", "Phase (LST)"), "again in GMT"),
        (TABLE.replace("Phase", "Phase (rad)"), "radians"),
        (TABLE.replace("Amplitude", "Amplitude (cubits)"), "--unit"),
        (format!("Z0: 3 feet\n{TABLE}"), "--unit"),
        (TABLE.replace("1.25", "125"), "a.tsv:2: M2 would be 125 m"),
        (TABLE.replace("LAM2\t0.5\t350", "LAM 2\tx\tx"), "a.tsv:3: has no constituent"),
        ("Name,Amplitude,Phase\nM2,1,25,10,5".to_owned(), "a.tsv:2: the row has 5 cells"),
        (JSON.replace("phase_GMT", "phase"), "constituent 1: has no number for `phase_GMT`"),
        ("Date Time, Prediction\n2023-08-29 00:00,0.761".to_owned(), "has no header"),
    ];
    for (text, expected) in refusals {
        let error = read(&text, None, None).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
    }
}

const JSON: &str = r#"{"units": "feet", "HarmonicConstituents": [{"name": "M2", "amplitude": 1.25, "phase_GMT": 10.5, "phase_local": 99}]}"#;

#[test]
fn the_unit_comes_from_the_header_or_the_notes_and_never_from_a_name() {
    let titled = |title: &str| format!("{title}\n{TABLE}");
    for (text, unit_m) in [
        (titled("Harmonic Constituents for 1, Ft. Pierce FL"), 1.0),
        (titled("Hundred Foot Cove, Local Harbor"), 1.0),
        (titled("A station in Ft. Myers\nAmplitudes are in meters. Phases are referenced to GMT."), 1.0),
        (titled("Depth in feet: 30\nPhases: Greenwich, not local"), 1.0),
        (titled("Ft. Point\nAmplitudes are in feet. Z0 (MSL): 0 feet"), 0.3048),
        (titled("Honolulu (feet)"), 0.3048),
        (titled("Units:\tFeet"), 0.3048),
        (format!("{TABLE}\nAmplitudes in centimetres\n"), 0.01),
        (TABLE.replace("Amplitude", "amplitude_mm"), 0.001),
        ("Name,Amplitude,Unit,Phase (local),Phase (GMT)\nM2,1.25,cm,99,10.5".to_owned(), 0.01),
        (JSON.to_owned(), 0.3048),
        (
            format!(
                r#"{{"stations": [{{"name": "Ft. X", "harmonicConstituents": {}}}]}}"#,
                JSON.replace("feet", "meters")
            ),
            1.0,
        ),
    ] {
        let tide = read(&text, None, None).unwrap().values.one::<Tide>();
        assert!((tide.amplitude_m[0] - 1.25 * unit_m).abs() < 1e-9 && tide.phase_deg[0] == 10.5, "{text}");
    }
}

#[test]
fn a_tide_stands_on_its_datum_unless_the_preset_says_otherwise() {
    let water_of = |text: &str, into: &Preset| {
        let preset = read(text, None, Some(into)).unwrap();
        let water = preset.values.one::<Water>();
        ([water.level_m, water.sea_drop_m], preset)
    };
    let with_level = format!("{TABLE}0\tZ0\t0.75\t\t\n");
    let (water, imported) = water_of(&with_level, &Preset::from_toml("").unwrap());
    assert_eq!(water, [0.75, 0.0]);
    assert_eq!(water_of(TABLE, &imported).0, [0.0, 0.0], "the old file's level goes with it");
    let own = Preset::from_toml("[water]\nlevel_m = 2\nsea_drop_m = 0.05").unwrap();
    assert_eq!(water_of(&with_level, &own).0, [2.0, 0.05]);
}

#[test]
fn a_damaged_table_is_read_or_refused_by_name() {
    for text in [TABLE, JSON] {
        crate::testing::survives_damage("a.tsv", text.as_bytes(), 300, |path| tide(path, None, None));
    }
}
