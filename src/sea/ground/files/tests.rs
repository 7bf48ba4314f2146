use std::io::Cursor;

use glam::{IVec2, ivec2};
use tiff::encoder::{Compression, Predictor, TiffEncoder, colortype};
use tiff::tags::Tag;

use super::*;
use crate::testing::{assert_near, preset};

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\nNODATA_value -9999\n1.5 2 3\n-4 -5.25 -6\n";
const HEIGHTS_M: [f32; 6] = [1.5, 2.0, 3.0, -4.0, -5.25, -6.0];

fn load(name: &str, bytes: impl AsRef<[u8]>, sets: &[&str]) -> Result<(Heightmap, Vec<String>)> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    read(&folder.path().join(name), &preset("", &[&["terrain.woods=0"], sets].concat()).values.one())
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
        assert!(heights.heights_m[5] == -9.0 && heights.heights_m[1] > 0.0 && warnings.len() == 1);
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
        ("a.tif", GRID.into(), "a.tif: "),
    ];
    for (name, bytes, expected) in refusals {
        let error = load(name, bytes, &[]).unwrap_err();
        assert!(error.is_bad_input() && error.to_string().contains(expected), "{error}");
    }
}
