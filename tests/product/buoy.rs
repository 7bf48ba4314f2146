//! `import buoy`, on small files in each of NDBC's formats.

use std::io::Write;
use std::path::Path;

use crate::{assert_fails, json, printed, waterline};

const FREQUENCIES: [f64; 7] = [0.06, 0.08, 0.1, 0.12, 0.14, 0.16, 0.18];
/// Its variance is 0.02 × 12.5 m², so its significant height is 2 m.
const DENSITIES: [f64; 7] = [0.0, 1.5, 7.0, 2.5, 1.0, 0.5, 0.0];

fn realtime(quantity: &str, values: [f64; 7]) -> String {
    let split = if quantity == "spec" { ("Sep_Freq  < ", "9.999 ") } else { ("", "") };
    let row = |hour: u8, values: [f64; 7]| {
        let bands: String =
            values.iter().zip(FREQUENCIES).map(|(value, frequency)| format!("{value:.2} ({frequency:.3}) ")).collect();
        format!("2020 06 01 {hour:02} 50 {}{bands}\n", split.1)
    };
    let header = format!("#YY  MM DD hh mm {}{quantity}_1 (freq_1) {quantity}_2 (freq_2) ... >\n", split.0);
    [header, row(12, values.map(|value| value / 4.0)), row(9, values), row(8, [999.0; 7]), row(7, values)].concat()
}

fn historical(header: &str, date: &str, values: [f64; 7]) -> String {
    let list = |numbers: [f64; 7]| numbers.map(|number| format!(" {number:6.2}").replace(" 0.", "  .")).concat();
    format!("{header}{}\n{date}{}\n", list(FREQUENCIES), list(values))
}

fn write(folder: &Path, name: &str, text: &str) {
    let mut file = std::fs::File::create(folder.join(name)).unwrap();
    if name.ends_with(".gz") {
        flate2::write::GzEncoder::new(file, Default::default()).write_all(text.as_bytes()).unwrap();
    } else {
        file.write_all(text.as_bytes()).unwrap();
    }
}

fn realtime_station() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("data_spec", "spec", DENSITIES),
        ("swdir", "alpha1", [48.0; 7]),
        ("swdir2", "alpha2", [48.0; 7]),
        ("swr1", "r1", [0.8; 7]),
        ("swr2", "r2", [0.5; 7]),
    ];
    files.iter().for_each(|(ending, quantity, values)| {
        write(folder.path(), &format!("12345.{ending}"), &realtime(quantity, *values))
    });
    folder
}

/// The `[spectrum]` table's keys that an import writes.
fn imported(folder: &Path, arguments: &str) -> Vec<String> {
    printed(&mut waterline(folder, &format!("import buoy {arguments} -o out.toml")));
    let text = std::fs::read_to_string(folder.join("out.toml")).unwrap();
    text.split_once("[spectrum]\n").unwrap().1.lines().take_while(|line| !line.is_empty()).map(str::to_owned).collect()
}

#[test]
fn the_imported_sea_has_the_records_height_period_and_direction_in_any_wind() {
    let folder = realtime_station();
    imported(folder.path(), "12345.data_spec --at 2020-06-01T09:00Z");
    let stats = json(&mut waterline(&folder, "stats out.toml --json --set wind.speed_mps=20"));
    for (key, expected, tolerance) in
        [("significant_height_m", 2.0, 0.06), ("peak_period_s", 10.0, 0.5), ("from_deg", 48.0, 3.0)]
    {
        assert!((stats[key].as_f64().unwrap() - expected).abs() < tolerance, "{stats}");
    }
    let at_the_hour =
        printed(&mut waterline(&folder, "sample out.toml --transect 0,0,0,0,1 --time 2020-06-01T09:50:00Z"));
    let cells: Vec<&str> = at_the_hour.lines().nth(1).unwrap().split(',').collect();
    assert_eq!([cells[2], cells[4]], ["0", "0"], "time counts from the record, and there is no drop");
}

#[test]
fn the_historical_format_zipped_and_in_hundredths_gives_the_same_table() {
    let folder = realtime_station();
    for (letter, values) in [('w', DENSITIES), ('d', [48.0; 7]), ('i', [48.0; 7]), ('j', [80.0; 7]), ('k', [50.0; 7])] {
        write(
            folder.path(),
            &format!("12345{letter}2020.txt.gz"),
            &historical("#YY  MM DD hh mm", "2020 06 01 09 50", values),
        );
    }
    let table = imported(folder.path(), "12345w2020.txt.gz");
    assert_eq!(table, imported(folder.path(), "12345.data_spec --at 2020-06-01T09:50Z"));
    assert_eq!(table.len(), 6);
    assert_fails(&mut waterline(&folder, "import buoy 12345d2020.txt.gz -o no.toml"), 2, "holds directions");
}

#[test]
fn an_old_file_with_no_directions_gets_a_stated_bearing_however_it_was_saved() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), historical("YY MM DD hh", "96 01 01 08", DENSITIES));
    let tables = [
        clean.clone(),
        format!("\u{feff}Station 1\r\n\r\n{}", clean.to_lowercase().replace(' ', "\t").replace('\n', "\r\n")),
    ]
    .map(|text| {
        write(folder.path(), "old.txt", &text);
        imported(folder.path(), "old.txt --at 1996-01-01T08:00:00Z")
    });
    assert_eq!(tables[0], tables[1]);
    assert!(tables[0][0].contains("assumed") && tables[0][1] == "from_deg = 270.0");
}

#[test]
fn a_missing_band_is_filled_in_and_the_preset_says_so() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "gap.txt", "YY MM DD hh .125 .25 .375 .5\n96 01 01 00 1.0 999.00 2.0 MM\n");
    let table = imported(folder.path(), "gap.txt").join("\n");
    assert!(table.contains("2 of the densities were missing") && table.contains("[1.0, 1.5, 2.0, 0.0]"), "{table}");
}

#[test]
fn into_replaces_only_the_spectrum() {
    let folder = realtime_station();
    write(folder.path(), "mine.toml", "version = 1\n# my sky\n[sky]\ncloud_cover = 0.9\n");
    for hour in ["09", "12"] {
        printed(&mut waterline(
            &folder,
            &format!("import buoy 12345.data_spec --at 2020-06-01T{hour}:50Z --into mine.toml"),
        ));
    }
    let text = std::fs::read_to_string(folder.path().join("mine.toml")).unwrap();
    assert!(
        text.starts_with("version = 1\n# my sky\n[sky]\ncloud_cover = 0.9\n")
            && text.contains("1.75")
            && !text.contains("09:50"),
        "{text}"
    );
}

#[test]
fn a_wrong_hour_or_file_is_explained() {
    let folder = realtime_station();
    write(folder.path(), "cut.txt", "YY MM DD hh .03 .04\n96 01 01 00 1.0 2.0\n96 01 01 01 1.0\n");
    write(folder.path(), "12345.spec", "#YY  MM DD hh mm WVHT  SwH\n2020 06 08 03 40  1.1  1.0\n");
    for (arguments, expected) in [
        (
            "12345.data_spec --at 2020-06-01T11:00Z",
            "no record in the hour of 2020-06-01T11:00Z; the nearest is 2020-06-01T09:50Z. It has 3 records",
        ),
        ("12345.data_spec --at 2020-06-01T08:50Z", "only missing values"),
        ("12345.data_spec --at yesterday", "is not a date"),
        ("12345.swdir", "holds directions"),
        ("12345.spec", "12345.spec:1: the header lists no frequencies"),
        ("cut.txt", "cut.txt:3: the row has 1 values"),
    ] {
        assert_fails(&mut waterline(&folder, &format!("import buoy {arguments} -o no.toml")), 2, expected);
    }
    assert!(!folder.path().join("no.toml").exists());
}

#[test]
fn a_timeline_has_each_whole_records_height_at_its_hour() {
    let folder = realtime_station();
    printed(&mut waterline(
        &folder,
        "import buoy 12345.data_spec --from 2020-06-01T07:00Z --to 2020-06-01T12:00Z -o out.toml",
    ));
    for (hour, height_m) in [("07", 2.0), ("09", 2.0), ("12", 1.0)] {
        let stats = json(&mut waterline(&folder, &format!("stats out.toml --json --time 2020-06-01T{hour}:50Z")));
        assert!((stats["significant_height_m"].as_f64().unwrap() / height_m - 1.0).abs() < 0.03, "{stats}");
    }
    assert_fails(
        &mut waterline(&folder, "import buoy 12345.data_spec --from 2021-01-01T00:00Z -o none.toml"),
        2,
        "2020-06-01",
    );
}
