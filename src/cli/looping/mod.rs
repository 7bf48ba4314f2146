//! `waterline export --loop --tile`

mod foam;
mod tile;

use std::io::Write;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec3, uvec2, vec3};
use image::{DynamicImage, GenericImage, Rgba32FImage};
use serde_json::json;

use super::arguments::number_within;
use super::picture_file::{self, SOFTWARE};
use super::runner::Runner;
use super::sequence::Sequence;
use super::side_files::SideFiles;
use crate::files::{ending_of, output};
use crate::render::drawn_cover;
use crate::{Error, Result, Sea};
use foam::{Memory, Tally, cover};
use tile::Tile;

pub(super) const MAX_SIDE: u32 = 8192;
pub(super) const MAPS: [&str; 3] = ["displacement", "normal", "foam"];
const MOST_FRAMES: f64 = 100_000.0;
/// The share of the work that is a first look at each frame, for its range and its foam.
const SURVEY_SHARE: f64 = 0.3;

#[derive(clap::Args)]
pub(super) struct Looping {
    /// Writes the open sea as maps that repeat in this time. With no --frames, it writes one whole loop
    #[arg(long = "loop", value_name = "SECONDS", requires = "tile_m", value_parser = |text: &str| number_within(text, 0.1, 3600.0))]
    loop_s: Option<f64>,
    /// The side of the square that a loop's maps cover and repeat over
    #[arg(long = "tile", value_name = "METRES", requires = "loop_s", value_parser = |text: &str| number_within(text, 0.5, 20_000.0))]
    tile_m: Option<f64>,
    /// Puts all of a loop's frames in one picture for each map, row by row
    #[arg(long)]
    pub atlas: bool,
}

pub(super) struct Request<'a> {
    pub output: &'a Path,
    pub size: UVec2,
    pub z_up: bool,
    pub sequence: &'a Sequence,
    pub side_files: &'a SideFiles,
}

/// Where everything goes.
struct Files<'a> {
    request: &'a Request<'a>,
    sequence: Sequence,
    /// The output with no #### in its name.
    plain: PathBuf,
    /// Columns and rows.
    atlas: Option<UVec2>,
    is_png: bool,
}

impl<'a> Files<'a> {
    fn new(request: &'a Request<'a>, loop_s: f64, is_atlas: bool) -> Result<Self> {
        let Request { output, size, sequence, .. } = request;
        let frames = loop_s * sequence.fps.0 / sequence.fps.1;
        if (frames - frames.round()).abs() > 0.01 || !(1.0..=MOST_FRAMES).contains(&frames.round()) {
            let cause = format!(
                "{loop_s} s is {frames:.2} frames, and must be a whole number up to {MOST_FRAMES}; change it or --fps"
            );
            return Err(Error::input("--loop", cause));
        }
        let (sequence, ending) = (sequence.or_frames(0..frames.round() as i64), ending_of(output));
        if !["exr", "png"].contains(&ending.as_str()) {
            return Err(Error::input(
                output.display(),
                "must end in .exr or .png: the maps are files that are named after it",
            ));
        }
        let columns = (sequence.count() as f64).sqrt().ceil() as u32;
        let atlas = is_atlas.then(|| uvec2(columns, (sequence.count() as u32).div_ceil(columns)));
        if atlas.is_some_and(|atlas| (atlas * *size).max_element() > MAX_SIDE) {
            let (count, most) = (sequence.count(), MAX_SIDE / columns);
            let cause = format!(
                "{count} frames do not fit in {MAX_SIDE} pixels along a side; lower --fps, or --size to {most}x{most}"
            );
            return Err(Error::input("--atlas", cause));
        }
        let stem = output.file_stem().unwrap_or_default().to_string_lossy().replace('#', "");
        let stem = Some(stem.trim_matches(['-', '_', '.'])).filter(|stem| !stem.is_empty()).unwrap_or("sea");
        let files = Self {
            request,
            sequence,
            plain: output.with_file_name(format!("{stem}.{ending}")),
            atlas,
            is_png: ending == "png",
        };
        request.side_files.check(&files.plain.with_extension("json"))?;
        files.sequence.check_ahead(|number| files.paths_of(number).map(drop))?;
        Ok(files)
    }

    fn pattern(&self) -> PathBuf {
        let (output, stem) = (self.request.output, self.plain.file_stem().unwrap_or_default().to_string_lossy());
        match self.sequence.numbered(output, 0) {
            _ if self.atlas.is_some() => self.plain.clone(),
            Some(_) => output.to_owned(),
            None => output.with_file_name(format!("{stem}-####.{}", ending_of(output))),
        }
    }

    fn maps_named(&self, named: &Path) -> [PathBuf; 3] {
        MAPS.map(|name| named.with_extension(format!("{name}.{}", ending_of(named))))
    }

    fn paths_of(&self, number: i64) -> Result<[PathBuf; 3]> {
        let named = self.sequence.numbered(&self.pattern(), number).unwrap_or_else(|| self.pattern());
        let paths = self.maps_named(&named);
        paths.iter().try_for_each(|path| self.request.side_files.check(path))?;
        Ok(paths)
    }

    fn save(&self, number: i64, maps: [Rgba32FImage; 3]) -> Result<()> {
        let format = picture_file::format_of(&self.plain)?;
        let mut files = self.paths_of(number)?.into_iter().zip(maps);
        files.try_for_each(|(path, map)| picture_file::save(&DynamicImage::ImageRgba32F(map), format, &path))
    }
}

pub(super) async fn run(looping: &Looping, request: &Request<'_>, sea: &Sea, runner: &dyn Runner) -> Result<()> {
    let (loop_s, tile_m) = looping.loop_s.zip(looping.tile_m).expect("each option requires the other");
    let (files, size) = (Files::new(request, loop_s, looping.atlas)?, request.size);
    let (sequence, now) = (&files.sequence, sea.conditions_at(files.sequence.time_of(0, sea.preset())));
    if now.noise.is_some() {
        return Err(Error::input("--loop", "a [noise] sea has no spectrum to loop; use a [wind] or a [[swell]]"));
    }
    let tile = Tile::new(&now.spectral, size, tile_m, loop_s);
    let frame_s = loop_s / (loop_s * sequence.fps.0 / sequence.fps.1).round();
    let (first, count) = (sequence.numbers().start, sequence.count() as f64);
    let remembering = || Memory::new(&tile, loop_s, [first as f64 * frame_s, frame_s]);

    // All shards of a loop must agree on the range and on the foam, so this looks at the whole of it.
    let (mut memory, mut tally, mut range_m) = (Memory::new(&tile, loop_s, [0.0, frame_s]), Tally::new(), 1e-3_f32);
    let frames = (loop_s / frame_s).round();
    for number in (0..frames as u32).map(f64::from) {
        tally.add(memory.claims_at(number * frame_s));
        range_m = tile
            .displacements_m(number / frames)
            .iter()
            .fold(range_m, |most, moved| most.max(moved.abs().max_element()));
        runner.advance(SURVEY_SHARE * number / frames).await?;
    }
    let (range_m, threshold) = ((f64::from(range_m) * 1000.0).ceil() / 1000.0, tally.threshold_for(drawn_cover(&now)));

    let stored = |vectors: Vec<Vec3>, range: f32| {
        let turned = vectors.into_iter().map(|way| if request.z_up { vec3(way.x, -way.z, way.y) } else { way });
        turned.map(|way| if files.is_png { 0.5 + 0.5 * way / range } else { way }).collect::<Vec<_>>()
    };
    let picture = |texels: Vec<Vec3>| {
        picture_file::from_linear(size, texels.iter().map(|texel| texel.extend(1.0).to_array()).collect())
            .into_rgba32f()
    };
    let mut atlas = files.atlas.map(|cells| [(); 3].map(|()| Rgba32FImage::new(cells.x * size.x, cells.y * size.y)));
    let mut memory = remembering();
    for (index, number) in (0..).zip(sequence.numbers()) {
        let share = number as f64 / frames;
        let foam =
            memory.claims_at(number as f64 * frame_s).map(|claim| Vec3::splat(cover(claim, threshold))).collect();
        let maps =
            [stored(tile.displacements_m(share), range_m as f32), stored(tile.normals(share), 1.0), foam].map(picture);
        match atlas.as_mut().zip(files.atlas) {
            Some((atlas, cells)) => atlas.iter_mut().zip(&maps).for_each(|(atlas, map)| {
                atlas
                    .copy_from(map, index % cells.x * size.x, index / cells.x * size.y)
                    .expect("the atlas has a cell for it")
            }),
            None => files.save(number, maps)?,
        }
        runner.advance(SURVEY_SHARE + (1.0 - SURVEY_SHARE) * f64::from(index + 1) / count).await?;
    }
    atlas.into_iter().try_for_each(|atlas| files.save(first, atlas))?;

    let [held, too_long, too_short] = tile.variances_m2;
    let ([height_m, whole_m], whole_m2) =
        ([held, held + too_long + too_short].map(|m2| 4.0 * m2.sqrt()), (held + too_long + too_short).max(1e-18));
    let about = json!({
        "software": SOFTWARE,
        "tile_m": tile_m,
        "loop_s": loop_s,
        "frames": frames as u32,
        "size": size.to_array(),
        "atlas": files.atlas.map(|cells| json!({ "columns": cells.x, "rows": cells.y })),
        "axes": if request.z_up { ["east", "north", "up"] } else { ["east", "up", "south"] },
        "displacement_range_m": [-range_m, range_m],
        "significant_height_m": height_m,
        "sea_significant_height_m": whole_m,
        "share_too_long": too_long / whole_m2,
        "share_too_short": too_short / whole_m2,
    });
    let note = files.plain.with_extension("json");
    output::write(&note, |file| writeln!(file, "{about:#}"))?;
    runner.tell(format!(
        "the tile's significant height is {height_m:.2} m, of the sea's {whole_m:.2} m: waves longer than {tile_m} m hold {:.1}% of its variance, and those too short for the pixels {:.1}%",
        100.0 * too_long / whole_m2,
        100.0 * too_short / whole_m2
    ));
    if let Some(period_s) = now.state().peak_period_s.filter(|period_s| *period_s > 1.2 * loop_s && too_long < held) {
        runner.tell(format!("warning: the waves' period is {period_s:.1} s, so a loop of {loop_s} s hurries them"));
    }
    if files.is_png {
        runner.tell(format!("black to white is -{range_m} to {range_m} m of displacement, and -1 to 1 of a normal"));
    }
    let written = files.maps_named(&files.pattern()).into_iter().chain([note]);
    written.for_each(|path| runner.tell(format!("wrote {}", path.display())));
    Ok(())
}
