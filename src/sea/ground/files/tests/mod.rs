mod tiffs;

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::{DVec2, IVec2, dvec2, ivec2};
use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::*;
use crate::testing::{assert_near, preset, survives_damage};

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\nNODATA_value -9999\n1.5 2 3\n-4 -5.25 -6\n";
const POINTS: &str = "500015 4000045 1.5\n500045 4000045 2\n500075 4000045 3\n500015 4000015 -4\n500045 4000015 -5.25\n500075 4000015 -6\n";
const IN_FEET: &str = r#"PROJCS["A zone",GEOGCS["A datum",UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]]"#;
const HEIGHTS_M: [f32; 6] = [1.5, 2.0, 3.0, -4.0, -5.25, -6.0];

fn stated(sets: &[&str]) -> Stated {
    Stated::in_preset(&preset("", &[&["terrain.woods=0"], sets].concat()))
}

/// The first file, with the others beside it.
fn load_all(files: &[(&str, &[u8])], sets: &[&str]) -> Result<(Heightmap, Vec<String>)> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    read(&folder.path().join(files[0].0), &stated(sets))
}

fn load(name: &str, bytes: impl AsRef<[u8]>, sets: &[&str]) -> Result<(Heightmap, Vec<String>)> {
    load_all(&[(name, bytes.as_ref())], sets)
}

fn png_of(size: IVec2, color: ::png::ColorType, samples: &[u16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, size.x as u32, size.y as u32);
    encoder.set_color(color);
    encoder.set_depth(::png::BitDepth::Sixteen);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&samples.iter().flat_map(|sample| sample.to_be_bytes()).collect::<Vec<_>>())
        .unwrap();
    bytes
}

#[test]
fn an_ascii_grid_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = format!("\u{feff}{GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let geoclaw =
        "3 ncols\n2 nrows\n500015 xlower\n4000015 ylower\n30 cellsize\n-9999 nodata_value\n1.5\n2\n3\n-4\n-5.25\n-6";
    let texts = [
        GRID.to_owned(),
        format!("\u{feff}{}", GRID.replace('\n', "\r\n\r\n")),
        format!("2019 survey, ncols as below\n{}", GRID.to_uppercase().replace(' ', "\t")),
        GRID.replace(' ', ";").replace('\n', "\r"),
        geoclaw.to_owned(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let (heights, warnings) = load("a.asc", &bytes, &[]).unwrap();
        assert_eq!(
            (heights.size, heights.cell_m, &heights.heights_m[..], warnings.len()),
            (ivec2(3, 2), dvec2(30.0, 30.0), &HEIGHTS_M[..], 0)
        );
        assert_eq!(heights.heightmap_height(dvec2(-30.0, -15.0)), 1.5, "the first value is the north-west corner");
    }
}

#[test]
fn keys_turn_depths_in_feet_into_heights_and_degrees_into_metres() {
    let text = GRID
        .replace("500000", "203.5")
        .replace("4000000", "60")
        .replace("cellsize 30", "cellsize 0.001")
        .replace(" 2 3", " -9999 3");
    let (heights, warnings) =
        load("a.asc", text, &["terrain.scale=0.3048", "terrain.positive=down", "terrain.offset_m=1"]).unwrap();
    assert!(heights.cell_m.abs_diff_eq(dvec2(55.6, 111.2), 0.02));
    assert_near(heights.heights_m[3].into(), 2.2192, 1e-6);
    assert!((0.08..2.9).contains(&heights.heights_m[1]) && warnings[0].contains("no data (1)"));
}

#[test]
fn a_png_keeps_all_sixteen_bits() {
    let bytes = png_of(ivec2(2, 2), ::png::ColorType::Grayscale, &[0, 1, 257, 65535]);
    let (heights, _) =
        load("a.PNG", &bytes, &["terrain.cell_m=5", "terrain.scale=0.25", "terrain.offset_m=-10"]).unwrap();
    assert_eq!(heights.heights_m[..], [-10.0, -9.75, 54.25, 16373.75]);
}

#[test]
fn a_geotiff_gives_its_own_cells_however_it_is_compressed() {
    let compressions =
        [Compression::Uncompressed, Compression::Lzw, Compression::Deflate(Default::default()), Compression::Packbits];
    let models: [(&[u16], f64, DVec2); 3] = [
        (&[1, 1, 0, 1, 1024, 0, 1, 2], 0.5, dvec2(27_798.8, 55_597.5)),
        (&[1, 1, 0, 2, 1024, 0, 1, 1, 3076, 0, 1, 9002], 10.0, dvec2(3.048, 3.048)),
        (&[1, 1, 0, 1, 1024, 0, 1, 1], 0.02, dvec2(0.02, 0.02)),
    ];
    for (compression, (keys, cell, cell_m)) in compressions.into_iter().zip(models.into_iter().cycle()) {
        let mut file = Cursor::new(Vec::new());
        let predictor = if matches!(compression, Compression::Lzw) { Predictor::Horizontal } else { Predictor::None };
        let mut encoder = TiffEncoder::new(&mut file).unwrap().with_compression(compression).with_predictor(predictor);
        let mut image = encoder.new_image::<colortype::GrayI16>(3, 2).unwrap();
        image.encoder().write_tag(Tag::ModelPixelScaleTag, &[cell, cell, 0.0][..]).unwrap();
        image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, 60.5, 0.0][..]).unwrap();
        image.encoder().write_tag(Tag::GeoKeyDirectoryTag, keys).unwrap();
        image.encoder().write_tag(Tag::GdalNodata, "-32768").unwrap();
        image.write_data(&[7, -32768, 7, 7, 7, -9]).unwrap();
        let (heights, warnings) = load("a.tif", file.into_inner(), &[]).unwrap();
        assert!(heights.cell_m.abs_diff_eq(cell_m, 1e-5 * cell_m.x), "{heights:?}");
        assert!(
            heights.heights_m[5] == -9.0
                && heights.heights_m[1] > 0.0
                && warnings.last().unwrap().contains("no data (1)")
        );
    }
}

#[test]
fn a_bad_file_names_its_place_and_cause() {
    let mut header_alone = png_of(ivec2(8193, 2), ::png::ColorType::Grayscale, &[0; 2 * 8193]);
    header_alone.truncate(33);
    let refusals = [
        ("a.asc", GRID.replace("-5.25", "deep").into_bytes(), "a.asc:8: `deep` is not a number"),
        ("a.asc", GRID.replace(" -6", "").into_bytes(), "ends after 5 of its 3 × 2 values"),
        ("a.asc", GRID.replace('.', ",").into_bytes(), "a.asc:8: there are more than 3 × 2 values; a decimal mark"),
        ("a.asc", GRID.replace("nrows 2", "nrows 8193").into_bytes(), "is 3 × 8193 cells"),
        ("a.asc", GRID.replace("cellsize 30", "cellsize 0").into_bytes(), "has cells of 0 × 0 m"),
        ("a.asc", GRID.replace("-6", "-32768").into_bytes(), "row 2, column 3 has a height of -32768 m"),
        ("a.asc", vec![0; 1000], "is not an ESRI ASCII grid"),
        ("a.png", header_alone, "is 8193 × 2 cells"),
        ("a.png", png_of(ivec2(2, 2), ::png::ColorType::Grayscale, &[0; 4]), "set `terrain.cell_m`"),
        (
            "a.png",
            png_of(ivec2(2, 2), ::png::ColorType::Rgb, &[0, 0, 0, 1, 2, 3, 0, 0, 0, 0, 0, 0]),
            "row 1, column 2 is coloured",
        ),
        (
            "a.asc",
            GRID.replace("cellsize 30", "cellsize 0.04")
                .replace("00000", "")
                .replace("corner 5", "corner 0")
                .replace("corner 40", "corner 0")
                .into(),
            "set `terrain.cell_unit`",
        ),
        ("a.asc", GRID.replace("cellsize 30", "cellsize 0.25").replace("00000", "").into(), "set `terrain.cell_unit`"),
        ("a.nc", b"CDF\x01\0\0".into(), "Convert it with: gdal_translate"),
        ("a.xyz", POINTS.replace("500045 4000015", "500058.3 4000021.07").into(), "do not lie on a regular grid"),
        ("a.xyz", format!("{POINTS}500015 4000015 9").into(), "two heights: -4 and 9"),
        ("a.xyz", POINTS.replace("-5.25", "deep").into(), "a.xyz:5: z is `deep`"),
        ("a.tif", GRID.into(), "a.tif: "),
    ];
    for (name, bytes, expected) in refusals {
        let error = load(name, bytes, &[]).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn gridded_points_read_the_same_in_any_order_and_under_any_header() {
    let reversed: String =
        POINTS.lines().rev().map(|line| format!("{}\r\n", line.replace(' ', ";").replace('.', ","))).collect();
    let swapped = POINTS.lines().map(|line| Vec::from_iter(line.rsplit(' ')).join(",") + "\n").collect::<String>();
    for text in [
        POINTS.to_owned(),
        format!("\u{feff}A survey\r\nX;Y;Z\r\n{reversed}"),
        format!("Depth (m),Northing,Easting\n{swapped}"),
    ] {
        let (heights, warnings) = load("a.xyz", &text, &[]).unwrap();
        assert_eq!(
            (heights.cell_m, &heights.heights_m[..], warnings.len()),
            (dvec2(30.0, 30.0), &HEIGHTS_M[..], 0),
            "{text}"
        );
    }
    let (heights, warnings) = load("a.csv", "lon,lat,depth_ft\n5,59.75,10\n5.5,59.75,10\n6.5,60.25,10\n", &[]).unwrap();
    assert!(heights.size == ivec2(4, 2) && heights.cell_m.abs_diff_eq(dvec2(27_798.8, 55_597.5), 0.1), "{heights:?}");
    assert!(heights.heights_m.iter().all(|height_m| (height_m + 3.048).abs() < 1e-6) && warnings[0].contains("(5)"));
}

#[test]
fn the_files_beside_a_grid_say_what_it_means() {
    let depths = r#"VERTCS["Chart",VDATUM["Low water"],PARAMETER["Direction",-1.0],UNIT["Fathom",1.8288]]"#;
    let auxiliary =
        "<PAMDataset><PAMRasterBand band='1'><Scale>2</Scale><Offset>1</Offset></PAMRasterBand></PAMDataset>";
    for (name, text, cell_m, first_m) in [
        ("a.prj", IN_FEET.to_owned(), 9.144, 1.5),
        ("a.PRJ", format!("\u{feff}{IN_FEET},\r\n{depths}"), 9.144, -2.7432),
        ("a.prj", "EPSG:8716".to_owned(), 9.144_018, 0.457_201),
        ("a.prj", "Projection STATEPLANE\nFipszone 403\nZunits METERS\nUnits FEET\n".to_owned(), 9.144_018, 1.5),
        ("a.prj", String::new(), 30.0, 1.5),
        ("a.asc.aux.xml", auxiliary.to_owned(), 30.0, 4.0),
    ] {
        let (heights, _) = load_all(&[("a.asc", GRID.as_bytes()), (name, text.as_bytes())], &[]).unwrap();
        assert_near(heights.cell_m.y, cell_m, 1e-6);
        assert_near(heights.heights_m[0].into(), first_m, 1e-6);
    }
    let picture = png_of(ivec2(2, 2), ::png::ColorType::Grayscale, &[1, 2, 3, 4]);
    let (heights, _) = load_all(&[("a.png", &picture), ("a.pgw", b"5\n0\n0\n4\n500000\n4000000\n")], &[]).unwrap();
    assert_eq!((heights.cell_m, &heights.heights_m[..]), (dvec2(5.0, 4.0), &[3.0, 4.0, 1.0, 2.0][..]));
}

#[test]
fn damaged_text_is_read_or_refused() {
    survives_damage("a.asc", GRID.as_bytes(), 500, |path| read(path, &stated(&[])));
    survives_damage("a.xyz", POINTS.as_bytes(), 500, |path| read(path, &stated(&[])));
    survives_damage("a.", IN_FEET.as_bytes(), 500, |path| {
        std::fs::rename(path, path.with_file_name("a.prj")).unwrap();
        std::fs::write(path.with_file_name("a.asc"), GRID).unwrap();
        read(&path.with_file_name("a.asc"), &stated(&[]))
    });
}
