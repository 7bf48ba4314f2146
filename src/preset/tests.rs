use super::key::Kind;
use super::tables::{Presence, Swell, TABLES, Wind};
use super::*;

fn error_in(text: &str) -> String {
    let error = Preset::from_toml(text).unwrap_err();
    assert!(error.is_bad_input());
    error.to_string()
}

#[test]
fn every_built_in_opens_with_a_description_and_no_warning() {
    for name in Preset::built_in_names() {
        let preset = Preset::built_in(name).unwrap();
        assert!(!preset.description().is_empty());
        assert_eq!(crate::Sea::new(&preset).unwrap().warnings(), [""; 0], "{name}");
    }
}

#[test]
fn a_mistake_gets_its_line_and_the_way_out() {
    for (text, expected) in [
        ("seed = 1\n\n[wind]\nsped_mps = 3", "preset:4: unknown key `wind.sped_mps`; did you mean `wind.speed_mps`?"),
        ("[wnid]\n", "preset:1: unknown table `wnid`; did you mean `wind`?"),
        ("[Wind]\n", "did you mean `wind`?"),
        ("[wind]\nseed = 2", "did you mean `seed` above the first table?"),
        ("[wind]\nspeed_mps = 99", "preset:2: `wind.speed_mps` must be a number from 0 to 60 m/s, not 99"),
        ("[wind]\nspeed_mps = nan", "not nan"),
        ("[wind]\nspeed_mps = \"ten\"", "not \"ten\""),
        ("[water]\nkind = \"pink\"", "one of ocean, tropical"),
        ("[swell]\nheight_m = 1", "written [[swell]]"),
        ("[[wind]]", "written [wind]"),
        ("[wind]\nspeed_mps = 1,5", "preset:2: "),
        ("epoch = 2020-01-01T00:00:00", "with its zone"),
        (
            "[spectrum]\nfrequency_hz = [0.1, 0.2]\ndensity_m2_per_hz = [1]",
            "preset:3: `spectrum.density_m2_per_hz` has 1 values",
        ),
        (&"[[swell]]\n".repeat(257), "the limit is 256"),
    ] {
        assert!(error_in(text).contains(expected), "{}", error_in(text));
    }
}

#[test]
fn a_name_that_is_near_nothing_gets_the_list_and_no_guess() {
    for text in ["[wind]\nbanana = 1", "[kraken]", "[sky]\ncomet = 1", "[water]\nsalinity = 35", "colour = 1"] {
        assert!(!error_in(text).contains("did you mean") && error_in(text).contains(" are "), "{}", error_in(text));
    }
    for (typed, meant) in [("speed", "speed_mps"), ("speed_knots", "speed_mps"), ("Fetch-KM", "fetch_km")] {
        assert!(error_in(&format!("[wind]\n{typed} = 1")).contains(&format!("did you mean `wind.{meant}`?")));
    }
    assert!(!Preset::built_in("xylophone").unwrap_err().to_string().contains("nearest"));
}

#[test]
fn replacing_a_table_keeps_every_comment_however_the_table_is_written() {
    let tides = [
        "# one\n[tide] # two\n# three\nrange_m = 2.0 # four\nconstituents = 'M2'\nphase_deg = [0]\namplitude_m = [\n1, # five\n]\n",
        "# one\n# two\n# three\ntide = { range_m = 2.0 } # four\n# five\n",
        "# one\n# two\ntide.range_m = 2.0 # three\n# four\ntide.period_s = 600 # five\n",
    ];
    for tide in tides {
        let mut preset = Preset::from_toml(&format!("#:schema s.json\n{tide}# stale\n[wind]\n# six\n")).unwrap();
        let new = "# fresh\n[tide]\nconstituents = 'S2'\namplitude_m = [2]\nphase_deg = [3]\n";
        preset.replace_table("tide", new, |line| line == "# stale", "test").unwrap();
        preset.set("version", 1).unwrap();
        let mut found = comments::comments_in(preset.to_toml());
        assert!(preset.to_toml().starts_with("#:schema"), "{}", preset.to_toml());
        found.sort_unstable();
        assert_eq!(found, ["# five", "# four", "# fresh", "# one", "# six", "# three", "# two", "#:schema s.json"]);
        assert_eq!(preset.values.one::<tables::Tide>(), Preset::from_toml(new).unwrap().values.one());
    }
}

#[test]
fn a_path_written_on_windows_is_found_and_saved_with_forward_slashes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sea.toml");
    std::fs::create_dir(folder.path().join("skies")).unwrap();
    std::fs::write(folder.path().join("skies/a.hdr"), "").unwrap();
    std::fs::write(&path, "[sky]\nfile = 'skies\\a.hdr'").unwrap();
    Preset::load(&path).unwrap().save(&path).unwrap();
    assert!(std::fs::read_to_string(&path).unwrap().contains("skies/a.hdr"));
}

#[test]
fn a_newer_format_is_refused_by_name_before_its_keys_are_read() {
    assert!(error_in("version = 2\n[kraken]\narms = 8").starts_with("preset:1: this preset has format version 2"));
}

#[test]
fn a_file_saved_on_windows_gives_the_same_values() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), Preset::built_in("cross-swell").unwrap());
    let windows = format!("\u{feff}{}", clean.to_toml().replace('\n', "\r\n"));
    for bytes in [windows.clone().into_bytes(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        std::fs::write(folder.path().join("sea.toml"), bytes).unwrap();
        assert_eq!(Preset::load(folder.path().join("sea.toml")).unwrap().values, clean.values);
    }
}

#[test]
fn set_adds_tables_and_keeps_comments() {
    let mut preset = Preset::from_toml("# mine\n[wind]\nspeed_mps = 5 # measured\n").unwrap();
    preset.set("wind.speed_mps", ".5").unwrap();
    preset.set("swell.0.height_m", 3).unwrap();
    preset.set("swell.1.period_s", 7).unwrap();
    preset.set("water.kind", "Murky").unwrap();
    assert!(preset.to_toml().starts_with("# mine\n[wind]\nspeed_mps = 0.5 # measured\n"));
    assert_eq!(
        preset.values.all::<Swell>().map(|swell| (swell.height_m, swell.period_s)).collect::<Vec<_>>(),
        [(3.0, 10.0), (1.0, 7.0)]
    );
    preset.remove("swell.0").unwrap();
    preset.remove("wind").unwrap();
    assert_eq!((preset.values.all::<Swell>().count(), preset.values.all::<Wind>().count()), (1, 0));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let original = Preset::built_in("gale").unwrap();
    for (key, value) in [
        ("wind.speed_mps", "-1"),
        ("swell.3.height_m", "1"),
        ("swell.height_m", "1"),
        ("wind.0.speed_mps", "1"),
        ("", ""),
        ("wind", "1"),
    ] {
        let mut preset = original.clone();
        assert!(preset.set(key, value).unwrap_err().is_bad_input());
        assert_eq!(preset, original);
    }
}

#[test]
fn any_values_in_range_survive_saving_and_make_a_finite_sea() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(2));
    for round in 0..40 {
        let wake = "[[wake]]\ntime_s = [-9, 9]\nx_m = [-40, 60]\nz_m = [0, 0]";
        let mut preset = Preset::from_toml(&format!("version = 1\n[current]\nseason = 'spring'\n{wake}")).unwrap();
        // A coast takes seconds, so only a few rounds have one.
        let is_wanted =
            |name: &str| !["", "spectrum", "lake", "river"].contains(&name) && (name != "terrain" || round < 4);
        for table in TABLES.into_iter().filter(|table| is_wanted(table.name)) {
            let prefix = format!("{}{}", table.name, if table.presence == Presence::Repeated { ".0" } else { "" });
            // What has an end must start before it.
            let has_end = table.keys.iter().any(|key| key.name == "until_s");
            for key in table.keys.iter().filter(|key| !(has_end && ["time_s", "until_s"].contains(&key.name))) {
                if let Kind::Number { min, max, .. } = key.kind {
                    let value = [min, max, min + (max - min) * random.f64()][random.usize(..3)];
                    preset.set(&format!("{prefix}.{}", key.name), value).unwrap();
                }
            }
        }
        preset.save(folder.path().join("sea.toml")).unwrap();
        assert_eq!(Preset::load(folder.path().join("sea.toml")).unwrap().values, preset.values);
        let sample = crate::Sea::new(&preset).unwrap().at(Time::from_secs(3)).sample_at(glam::dvec2(5.0, 7.0));
        assert!(
            sample.height.is_finite()
                && sample.normal.is_normalized()
                && sample.velocity.is_finite()
                && (sample.current + sample.wind).is_finite(),
            "{}",
            preset.to_toml()
        );
    }
}

#[test]
fn a_sky_file_is_still_found_after_saving_elsewhere() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    std::fs::write(here.path().join("sky.hdr"), "").unwrap();
    std::fs::write(here.path().join("sea.toml"), "[sky]\nfile = \"sky.hdr\"").unwrap();
    Preset::load(here.path().join("sea.toml")).unwrap().save(there.path().join("sea.toml")).unwrap();
    assert!(Preset::load(there.path().join("sea.toml")).unwrap().sky_file().unwrap().is_file());
}

#[test]
fn dates_count_from_the_epoch_to_the_nearest_microsecond() {
    let preset = Preset::from_toml("epoch = 1970-01-01T01:00:00+01:00").unwrap();
    let after = |nanoseconds: u64| {
        preset.time_of(SystemTime::UNIX_EPOCH + std::time::Duration::from_nanos(nanoseconds)).as_micros()
    };
    assert_eq!([after(1400), after(1600)], [1, 2]);
    assert_eq!(Preset::from_toml("").unwrap().time_of(SystemTime::UNIX_EPOCH), Time::from_secs(-946_684_800));
}
