//! GeoTIFFs that are written here byte by byte, as TIFF 6 and GeoTIFF 1.1 lay them out.

use super::*;

enum Field {
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
    Doubles(Vec<f64>),
    Text(String),
}
use Field::{Doubles, Longs, Shorts, Text};

/// One image: its tags by number, and its strips or tiles.
struct Image(BTreeMap<u16, Field>, Vec<Vec<u8>>);

fn bytes_of(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Image {
    /// Signed 16-bit values in one strip, with cells of 10 in no stated unit.
    fn new(columns: u16, values: &[i16]) -> Self {
        let shorts = [(256, columns), (257, values.len() as u16 / columns), (258, 16), (262, 1), (339, 2)];
        Self(shorts.map(|(tag, value)| (tag, Shorts(vec![value]))).into(), vec![bytes_of(values)])
            .with(33550, Doubles(vec![10.0, 10.0, 0.0]))
            .with(33922, Doubles(vec![0.0, 0.0, 0.0, 500_000.0, 4_000_000.0, 0.0]))
    }

    fn usual() -> Self {
        Self::new(3, &[10, 20, 30, 40, 50, 60])
    }

    fn with(mut self, tag: u16, field: Field) -> Self {
        self.0.insert(tag, field);
        self
    }

    fn short(self, tag: u16, value: u16) -> Self {
        self.with(tag, Shorts(vec![value]))
    }

    fn holding(self, chunks: Vec<Vec<u8>>) -> Self {
        Self(self.0, chunks)
    }

    fn keyed(self, keys: &[(u16, u16)]) -> Self {
        let entries = keys.iter().flat_map(|(key, code)| [*key, 0, 1, *code]);
        self.with(34735, Shorts([1, 1, 1, keys.len() as u16].into_iter().chain(entries).collect()))
    }

    fn noting(self, items: &[(&str, &str)]) -> Self {
        let item = |(role, text): &(&str, &str)| format!(r#"<Item name="X" sample="0" role="{role}">{text}</Item>"#);
        self.with(42112, Text(format!("<GDALMetadata>{}</GDALMetadata>", items.iter().map(item).collect::<String>())))
    }

    fn read(self, sets: &[&str]) -> Heightmap {
        load("a.tif", tiff_of([self]), sets).unwrap().0
    }
}

fn tiff_of(images: impl IntoIterator<Item = Image>) -> Vec<u8> {
    let (mut file, mut link) = (b"II*\0\0\0\0\0".to_vec(), 4);
    for Image(mut tags, chunks) in images {
        let mut append = |bytes: &[u8]| {
            let offset = if bytes.is_empty() { 0 } else { file.len() as u32 };
            file.extend(bytes);
            offset
        };
        let (offsets, lengths) = if tags.contains_key(&322) { (324, 325) } else { (273, 279) };
        tags.insert(offsets, Longs(chunks.iter().map(|chunk| append(chunk)).collect()));
        tags.insert(lengths, Longs(chunks.iter().map(|chunk| chunk.len() as u32).collect()));
        let mut directory = (tags.len() as u16).to_le_bytes().to_vec();
        for (tag, field) in tags {
            let (kind, count, mut bytes): (u16, _, Vec<u8>) = match field {
                Shorts(all) => (3, all.len(), all.iter().flat_map(|one| one.to_le_bytes()).collect()),
                Longs(all) => (4, all.len(), all.iter().flat_map(|one| one.to_le_bytes()).collect()),
                Doubles(all) => (12, all.len(), all.iter().flat_map(|one| one.to_le_bytes()).collect()),
                Text(text) => (2, text.len() + 1, format!("{text}\0").into()),
            };
            bytes = if bytes.len() > 4 { append(&bytes).to_le_bytes().into() } else { bytes };
            bytes.resize(4, 0);
            directory
                .extend([&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u32).to_le_bytes(), &bytes].concat());
        }
        let start = append(&directory);
        file[link..][..4].copy_from_slice(&start.to_le_bytes());
        link = file.len();
        file.extend([0; 4]);
    }
    file
}

#[test]
fn heights_mean_what_is_declared_unless_the_preset_says_otherwise() {
    let scaled = || Image::usual().noting(&[("scale", "0.5"), ("offset", "-8")]);
    let vertical = |code: u16| Image::usual().keyed(&[(4096, code)]);
    let cases: [(Image, &[&str], f64); 13] = [
        (scaled(), &[], -3.0),
        (scaled(), &["terrain.scale=0.5", "terrain.offset_m=-8"], -3.0),
        (scaled(), &["terrain.scale=1", "terrain.offset_m=0"], 10.0),
        (scaled().keyed(&[(4096, 5866)]), &[], 3.0),
        (Image::usual().noting(&[("scale", "-0.1"), ("offset", "4")]), &[], 3.0),
        (Image::usual().noting(&[("unittype", "ft"), ("offset", "10")]), &[], 6.096),
        (vertical(6360), &[], 3.048_006),
        (vertical(6360), &["terrain.scale=0.3048"], 3.048),
        (vertical(5866), &["terrain.positive=down"], -10.0),
        (vertical(5866), &["terrain.positive=up"], 10.0),
        (vertical(5703).with(33550, Doubles(vec![10.0, 10.0, 0.25])), &[], 2.5),
        (Image::usual().keyed(&[(4099, 9014)]), &[], 18.288),
        (Image::usual().short(262, 0), &[], 10.0),
    ];
    for (index, (image, sets, expected_m)) in cases.into_iter().enumerate() {
        let height_m = image.read(sets).heights_m[0];
        assert!((f64::from(height_m) - expected_m).abs() < 1e-6, "case {index}: {height_m}");
    }
}

#[test]
fn cells_are_in_the_unit_of_their_system_and_at_its_scale() {
    // Sixty degrees north on each projection, and a metre of it on WGS 84, are from PROJ.
    for (keys, northing, cell_m) in [
        (&[(1024, 1), (3072, 2227)][..], 2e6, dvec2(3.048_006, 3.048_006)),
        (&[(1024, 1), (3072, 32767), (3076, 9036)], 4e3, dvec2(1e4, 1e4)),
        (&[(1024, 1), (3072, 32610)], 4e6, dvec2(10.0, 10.0)),
        (&[(1024, 1), (3072, 3395)], 8_362_698.5, dvec2(5.012_60, 5.012_60)),
        (&[(1024, 1), (3072, 32767), (3075, 7), (3076, 9001)], 8_362_698.5, dvec2(5.012_60, 5.012_60)),
        (&[(1024, 1), (3072, 3857)], 8_399_737.9, dvec2(5.0, 5.0)),
        (&[(1024, 1), (3072, 4087)], 6_679_169.4, dvec2(5.012_60, 10.0)),
    ] {
        let tie = Doubles(vec![0.0, 0.0, 0.0, 0.0, northing + 10.0, 0.0]);
        let read_m = Image::usual().keyed(keys).with(33922, tie).read(&[]).cell_m;
        assert!(read_m.abs_diff_eq(cell_m, 1e-5), "{keys:?}: {read_m}");
    }
}

#[test]
fn cells_that_are_masked_or_left_out_are_filled_in() {
    let values = [7, 0, 7, 7, 7, 7];
    let mask = || Image::new(3, &values).short(258, 1).short(339, 1).short(262, 4).holding(vec![vec![0xa0, 0xe0]]);
    let with_alpha = bytes_of(&values.map(|value| [value, 255 * value / 7]).concat());
    let files = [
        tiff_of([Image::new(3, &values), mask().with(254, Longs(vec![4]))]),
        tiff_of([Image::new(3, &values).short(277, 2).short(338, 2).holding(vec![with_alpha])]),
        tiff_of([Image::new(3, &values).short(278, 1).holding(vec![Vec::new(), bytes_of(&values[3..])])]),
    ];
    let beside = load_all(&[("a.tif", &tiff_of([Image::new(3, &values)])), ("a.tif.msk", &tiff_of([mask()]))], &[]);
    for read in files.into_iter().map(|file| load("a.tif", file, &[])).chain([beside]) {
        let (heights, warnings) = read.unwrap();
        assert!(heights.heights_m[..] == [7.0; 6] && warnings[0].contains("no data"), "{:?}", heights.heights_m);
    }
}

#[test]
fn the_first_band_is_read_from_any_tiles_and_compression() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (columns, rows, side, reach) =
            (random.usize(2..90), random.usize(2..90), 16 * random.usize(1..5), random.i16(1..9));
        let values = Vec::from_iter((0..columns * rows).map(|_| random.i16(..) % reach));
        let (is_planar, is_predicted, is_lzw) = (random.bool(), random.bool(), seed % 4 != 0);
        let tile = |index: usize| {
            let (left, top) = (index % columns.div_ceil(side) * side, index / columns.div_ceil(side) * side);
            let at = |x: usize, y: usize| {
                if left + x < columns && top + y < rows { values[(top + y) * columns + left + x] } else { 0 }
            };
            let stored = |cell: usize| {
                at(cell % side, cell / side)
                    - if is_predicted && !cell.is_multiple_of(side) { at(cell % side - 1, cell / side) } else { 0 }
            };
            let samples = Vec::from_iter(
                (0..side * side).flat_map(|cell| [stored(cell), 99].into_iter().take(2 - usize::from(is_planar))),
            );
            match is_lzw {
                true => weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
                    .encode(&bytes_of(&samples))
                    .unwrap(),
                false => ruzstd::encoding::compress_to_vec(
                    &bytes_of(&samples)[..],
                    ruzstd::encoding::CompressionLevel::Fastest,
                ),
            }
        };
        let mut tiles = Vec::from_iter((0..columns.div_ceil(side) * rows.div_ceil(side)).map(tile));
        tiles.resize(tiles.len() * (1 + usize::from(is_planar)), vec![0xff]);
        let tags = [
            (259, if is_lzw { 5 } else { 50000 }),
            (277, 2),
            (284, 1 + u16::from(is_planar)),
            (317, 1 + u16::from(is_predicted)),
            (322, side as u16),
            (323, side as u16),
        ];
        let image =
            tags.into_iter().fold(Image::new(columns as u16, &values), |image, (tag, value)| image.short(tag, value));
        assert!(
            image.holding(tiles).read(&[]).heights_m.iter().copied().eq(values.iter().map(|value| f32::from(*value))),
            "seed {seed}"
        );
    }
}

#[test]
fn a_turned_grid_keeps_its_slope_toward_the_east() {
    for turn_deg in [30.0, 90.0, -135.0, 180.0_f64] {
        let steps = glam::DMat2::from_angle(turn_deg.to_radians()) * glam::DMat2::from_diagonal(dvec2(10.0, -10.0));
        let east_m = |index: u32| (steps * (dvec2((index % 40).into(), (index / 40).into()) - dvec2(19.5, 14.5))).x;
        let mut image = Image::new(40, &Vec::from_iter((0..1200).map(|index| (10.0 * east_m(index)).round() as i16)));
        image.0.retain(|tag, _| *tag < 33550);
        let ([a, d, b, e], mut matrix) = (steps.to_cols_array(), vec![0.0; 16]);
        matrix[..8].copy_from_slice(&[a, b, 0.0, 5e5, d, e, 0.0, 4e6]);
        let heights = image.with(34264, Doubles(matrix)).read(&[]);
        for point in crate::testing::points(20, DVec2::ZERO, 80.0) {
            assert_near(heights.heightmap_height(point).into(), 10.0 * point.x, 0.7);
        }
    }
}

#[test]
fn what_is_refused_says_how_to_convert_it() {
    let colours = bytes_of(&[[1, 2, 3]; 6].concat());
    for (image, expected) in [
        (Image::usual().short(259, 34887), "compressed with LERC. Convert it with: gdal_translate -b 1"),
        (Image::usual().short(339, 6), "complex numbers. Convert it with: gdal_translate"),
        (Image::usual().short(277, 3).short(262, 2).holding(vec![colours]), "a colour picture"),
        (Image::usual().short(256, 9000), "gdal_translate -r average -outsize 8192 0"),
        (Image::usual().keyed(&[(1024, 1), (3072, 1234)]), "EPSG:1234, which is not known here; set `terrain.cell_m`"),
        (Image::usual().noting(&[("unittype", "kelvin")]), "`kelvin`, an unknown unit; set `terrain.scale`"),
        (Image::usual().holding(vec![vec![0; 11]]), "cut short in the block at row 1, column 1"),
    ] {
        let error = load("a.tif", tiff_of([image]), &[]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_damaged_geotiff_is_read_or_refused() {
    let packed = weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8).encode(&[5; 512]).unwrap();
    let tiled = [(259, 5), (277, 1), (317, 2), (322, 16), (323, 16)]
        .into_iter()
        .fold(Image::usual(), |image, (tag, value)| image.short(tag, value));
    let good = tiff_of([tiled
        .holding(vec![packed])
        .keyed(&[(1024, 1), (3072, 3395), (4096, 6360)])
        .noting(&[("scale", "0.5")])]);
    survives_damage("a.tif", &good, 2000, |path| read(path, &stated(&[])));
}
