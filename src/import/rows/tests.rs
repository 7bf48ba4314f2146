use std::io::Cursor;

use glam::DVec2;

use super::*;
use crate::testing::{preset, survives_damage};

const POINTS: Columns = Columns { needed: &["x", "z"], optional: &["t"] };

fn read(text: impl Into<Vec<u8>>) -> Result<Vec<DVec2>> {
    let point = |row: Row| DVec2::from(["x", "z"].map(|name| row.get(name).unwrap()));
    Rows::new(Cursor::new(text.into()), "points.csv".to_owned(), POINTS, &preset("", &[]))?
        .map(|row| row.map(point))
        .collect()
}

#[test]
fn files_as_spreadsheets_save_them_give_the_same_points() {
    let utf16: Vec<u8> = "\u{feff}x\tz\r\n1.5\t-2\r\n3\t4000\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "x,z\n1.5,-2\n3,4000\n",
        "1.5,-2\n3,4e3",
        "\u{feff}X,Z\r\n1.5,-2\r\n\r\n,\r\n3,4000\r\n",
        "x,z\r1.5,-2\r3,4000\r",
        "Survey 12, north basin\n\nname;z (m);x (m);\n\"a;\nb\";-2;1,5;\nc;4000;3;\n",
        "sep=;\nx;z\n1,500;\u{2212}2\n3;4000\n",
        "# x   z\n  1.5   -2\n  3   4000\n",
        "\"x\", \"z\"\n\"1.5\", \"-2\"\n3, 4000\n",
    ];
    for text in texts.map(Vec::from).into_iter().chain([utf16, b"x,z,note\n1.5,-2,caf\xe9\n3,4000,\n".to_vec()]) {
        assert_eq!(
            read(text.clone()).unwrap(),
            [DVec2::new(1.5, -2.0), DVec2::new(3.0, 4000.0)],
            "{:?}",
            String::from_utf8_lossy(&text)
        );
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, expected) in [
        ("title\r\nx,z\r\n1,2\r\n\r\n3,east", "points.csv:5: z is `east`, which is not a number"),
        ("x,z\n1,\n", "points.csv:2: z is empty"),
        ("x,z\n1,5,2,5\n", "points.csv:2: the row has 4 cells"),
        ("x\tz\n1,234\t2\n", "points.csv:2: x is `1,234`, in which the comma could mark thousands"),
        ("x,z\n#N/A,2\n", "points.csv:2: x is `#N/A`"),
        ("x,y\n1,2\n", "y is up"),
        ("Time (ms),x,z\n1,1,2\n", "the column `Time (ms)`, but units"),
        ("timestamp_utc,x_ft,z\n1,1,2\n", "the column `x_ft`"),
        ("x;z\n1.100;2,5\n", "the point could mark thousands"),
        ("Time (s),x,z\nnoon,1,2\n", "points.csv:2: Time (s) is `noon`"),
        ("x,z,note\n1,2,\"open\n3,4,\n5,6,shut\"\n", "points.csv:2: a quote is not closed"),
        ("x,z,note\n1,2,\n3,4,\"open\n", "points.csv:3: a quote is not closed"),
        ("1,2\nx,z\n3,4\n", "points.csv:1: this row stands above the header"),
        ("lat,lon\n1,2\n", "needs a header"),
        ("1,2,3\n", "needs a header"),
        ("", "needs a header"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let error = Rows::new(std::io::repeat(b'1'), "endless".to_owned(), POINTS, &preset("", &[])).err().unwrap();
    assert!(error.to_string().contains("limit of 1 MB"));
}

#[test]
fn a_row_whose_label_starts_with_a_hash_is_a_row() {
    assert_eq!(read("id,x,z\n#1,1,2\n# 2,3,4\n# a remark\n3,5,6\n").unwrap().len(), 3);
}

#[test]
fn a_column_that_may_be_the_time_is_used_or_named() {
    let epoch = preset("", &[]);
    for (title, cell) in [
        ("Date/Time", "2000-01-01T00:01:30Z"),
        ("UTC", "2000-01-01 00:01:30"),
        ("elapsed_s", "90"),
        ("GPS time", "90"),
        ("unix_time", "946684890"),
        ("time", "1693332000"),
        ("when", "2000-01-01T00:01:30Z"),
    ] {
        let text = format!("x,z,{title}\n1,2,{cell}\n");
        match Rows::new(text.as_bytes(), "points.csv".to_owned(), POINTS, &epoch).unwrap().next().unwrap() {
            Ok(row) => assert_eq!(row.time, Some(Time::from_secs(90)), "{title}"),
            Err(error) => assert!(error.to_string().contains(title), "{error}"),
        }
    }
}

#[test]
fn a_damaged_table_is_read_or_refused() {
    let (good, epoch) = (b"A survey\nname,x,z,time\n\"a, b\",1.5,-2,3\nc,3,4,2020-01-01T00:00:00Z\n", preset("", &[]));
    survives_damage("a.csv", good, 1000, |path| {
        Rows::new(crate::files::open(path)?, path.display().to_string(), POINTS, &epoch)?.collect::<Result<Vec<_>>>()
    });
}
