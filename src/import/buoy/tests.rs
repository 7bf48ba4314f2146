use std::io::Write;

use super::*;
use crate::preset::tables::Measured;

const TABLE: &str = "frequency_hz,density_m2_per_hz,alpha1_deg,r1\n0.05,0.5,30,0.5\n0.1,4,120,0.5\n0.2,1,300,0.5\n";

/// The spectrum of the first file, with the others beside it.
fn read(files: &[(&str, &str)]) -> Result<Measured> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::create_dir_all(files::folder_of(&folder.path().join(name))).unwrap();
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    Ok(buoy(folder.path().join(files[0].0), None, None)?.values.one())
}

fn ndbc_of(value: &str) -> String {
    let header: String = (3..40).map(|band| format!(" .{band:02}0")).collect();
    format!("#YY MM DD hh mm{header}\n2020 01 01 00 40{}\n", format!(" {value}").repeat(37))
}

#[test]
fn a_plain_table_gives_the_same_spectrum_in_any_of_its_forms() {
    let rows = |header: &str, row: &dyn Fn(f64, f64, f64) -> String| {
        let bands = [(0.2, 1.0, 300.0), (0.1, 4.0, 120.0), (0.05, 0.5, 30.0)];
        format!("{header}\n{}", bands.map(|(hz, density, from_deg)| row(hz, density, from_deg) + "\n").concat())
    };
    let halves = |degrees: f64| format!("{},{}", 0.5 * degrees.to_radians().cos(), 0.5 * degrees.to_radians().sin());
    let texts = [
        format!(
            "\u{feff}Buoy 7\r\n\r\n{}",
            TABLE.replace(',', ";").replace('.', ",").replace('\n', "\r\n").to_uppercase()
        ),
        TABLE.replacen('\n', "\n0,0,0,0\n", 1),
        rows("omega (rad/s),S (m² s/rad),direction,spread (rad)", &|hz, s, from| {
            format!("{},{},{from},1", hz * TAU, s / TAU)
        }),
        rows("Period (s)  Energy (cm^2/Hz)  dir_to  r1", &|hz, s, from| {
            format!("{} {} {} 0.5", 1.0 / hz, s * 1e4, from - 180.0)
        }),
        rows("# moments: compass\nf,S(f),a1,b1", &|hz, s, from| format!("{hz},{s},{}", halves(from))),
        rows("f,S(f),a1,b1,direction", &|hz, s, from| format!("{hz},{s},{},{from}", halves(270.0 - from))),
    ];
    for text in texts {
        let found = read(&[("a.csv", &text)]).unwrap();
        let found = [found.frequency_hz, found.density_m2_per_hz, found.alpha1_deg, found.r1].concat();
        let expected = [0.05, 0.1, 0.2, 0.5, 4.0, 1.0, 30.0, 120.0, 300.0, 0.5, 0.5, 0.5];
        assert!(
            found.len() == 12 && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9),
            "{text}\n{found:?}"
        );
    }
    assert_eq!(read(&[("a.txt", "0.1 2\n0.2 1\n")]).unwrap().density_m2_per_hz, [2.0, 1.0]);
}

#[test]
fn a_months_directions_are_read_from_the_folders_beside_its_own() {
    let texts = ["0.25", "120", "85"].map(ndbc_of);
    let names = ["swden", "swdir", "swr1"].map(|folder| format!("{folder}/Jan/1234512020.txt"));
    let found = read(&[0, 1, 2].map(|index| (&*names[index], &*texts[index]))).unwrap();
    assert_eq!([found.density_m2_per_hz[5], found.alpha1_deg[5], found.r1[5]], [0.25, 120.0, 0.85]);
}

#[test]
fn what_is_not_a_density_is_refused() {
    for (name, text, expected) in [
        ("swr1/Feb/1234522020.txt", ndbc_of("0.85"), "not a density"),
        ("renamed.txt", ndbc_of("120"), "not a density"),
        ("renamed.txt", ndbc_of("120.0"), "not a density"),
        ("a.csv", TABLE.replace("m2_per_hz", "J/Hz"), "a.csv:1: the unit of"),
        ("a.csv", TABLE.replace("0.2,", "0.1,"), "lists 0.1 Hz twice"),
        ("a.csv", TABLE.replace("120,0.5", "120,85"), "a.csv:3: r1 must be from 0 to 1"),
        ("a.csv", "f,S,a1,b1\n0.1,1,0.5,0\n0.2,1,0.5,0".to_owned(), "moments: cartesian"),
    ] {
        let error = read(&[(name, &text)]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_zipped_endless_line_is_refused_before_the_rest_is_read() {
    let file = tempfile::Builder::new().suffix(".gz").tempfile().unwrap();
    let mut zipped = flate2::write::GzEncoder::new(file.as_file(), flate2::Compression::fast());
    zipped.write_all(&b"1 ".repeat(1 << 20)).unwrap();
    // Reading as far as this would give another error.
    zipped.finish().unwrap().write_all(b"not gzip").unwrap();
    assert!(buoy(file.path(), None, None).unwrap_err().to_string().contains("line 1 is longer than the limit of 1 MB"));
}

#[test]
fn a_damaged_file_is_read_or_refused_by_name() {
    let (base, realtime) = (
        Preset::from_toml("").unwrap(),
        "#YY MM DD hh mm Sep_Freq spec_1 (freq_1)\n2020 06 01 00 50 9.9 1.0 (0.1) 2.0 (0.2)",
    );
    for text in [TABLE, &ndbc_of("0.25"), realtime] {
        crate::testing::survives_damage("a.txt", text.as_bytes(), 300, |path| buoy(path, None, Some(&base)));
    }
}
