use glam::DVec2;

use super::*;
use crate::testing::preset;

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
        ("Time (s),x,z\nnoon,1,2\n", "points.csv:2: t is `noon`"),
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
