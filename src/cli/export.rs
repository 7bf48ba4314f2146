//! `waterline export`

use std::path::PathBuf;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles, dvec3, uvec2};
use image::ImageFormat;
use rayon::prelude::*;

use super::arguments::{Overrides, parts, point, size};
use super::looping::{self, Looping, MAPS, MAX_SIDE, Request};
use super::runner::Runner;
use super::sequence::Sequence;
use super::side_files::SideFiles;
use crate::cli::picture_file;
use crate::files::ending_of;
use crate::render::foam_chart::FoamChart;
use crate::{Error, Result, Surface};

/// Writes maps of displacement in metres, normals and foam for other programs: of an area, or of a tile that loops
#[derive(clap::Args)]
#[command(
    after_help = "A pixel stands for the water that rests at its centre. Columns run from X0 to X1, and rows from Z0 down to Z1. The displacement moves that point of a plane at height 0 onto the surface."
)]
pub(super) struct Arguments {
    /// A preset's file, or a built-in's name
    preset: String,
    /// sea.exr gives sea.displacement.exr, sea.normal.exr and sea.foam.exr. A loop may be 16-bit .png too
    #[arg(short, long, value_name = "FILE", default_value = "sea-####.exr")]
    output: PathBuf,
    /// Two opposite corners, in metres
    #[arg(long, value_name = "X0,Z0,X1,Z1", allow_hyphen_values = true, value_parser = area)]
    #[arg(required_unless_present_any = ["loop_s", "tile_m"], conflicts_with_all = ["loop_s", "tile_m", "atlas"])]
    area: Option<[DVec2; 2]>,
    #[command(flatten)]
    looping: Looping,
    /// Of each frame, in pixels [default: 1024x1024, or 256x256 in an atlas]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<UVec2>,
    /// Writes east, north and up, as Blender has them, in place of east, up and south
    #[arg(long)]
    z_up: bool,
    #[command(flatten)]
    sequence: Sequence,
    #[command(flatten)]
    side_files: SideFiles,
    #[command(flatten)]
    overrides: Overrides,
}

fn area(text: &str) -> std::result::Result<[DVec2; 2], String> {
    let [x0, z0, x1, z1] = parts(text)?;
    let corners = [point(x0, z0)?, point(x1, z1)?];
    if corners[0].cmpeq(corners[1]).any() { Err("has no width or no height".to_owned()) } else { Ok(corners) }
}

pub(super) async fn run(arguments: &Arguments, runner: &dyn Runner) -> Result<()> {
    let Arguments { sequence, side_files, z_up, .. } = arguments;
    let size = &arguments.size.unwrap_or(UVec2::splat(if arguments.looping.atlas { 256 } else { 1024 }));
    if size.max_element() > MAX_SIDE {
        return Err(Error::input("--size", format!("the limit is {MAX_SIDE} pixels along a side")));
    }
    let Some([from, to]) = &arguments.area else {
        let request = Request { output: &arguments.output, size: *size, z_up: *z_up, sequence, side_files };
        return looping::run(
            &arguments.looping,
            &request,
            &runner.sea(&arguments.preset, &arguments.overrides)?,
            runner,
        )
        .await;
    };
    let is_still = sequence.numbered(&arguments.output, 0).is_none() && arguments.output.as_os_str() == "sea-####.exr";
    let output = if is_still { PathBuf::from("sea.exr") } else { arguments.output.clone() };
    if ending_of(&output) != "exr" {
        return Err(Error::input(
            output.display(),
            "must end in .exr: the three maps are files that are named after it",
        ));
    }
    let paths_of = |number: i64| -> Result<[PathBuf; 3]> {
        let named = sequence.path_of(&output, number)?;
        let paths = MAPS.map(|name| named.with_extension(format!("{name}.exr")));
        paths.iter().try_for_each(|path| arguments.side_files.check(path))?;
        Ok(paths)
    };
    let sea = runner.sea(&arguments.preset, &arguments.overrides)?;
    sequence.check_ahead(|number| paths_of(number).map(drop))?;
    let (mut chart, texel_m) = (FoamChart::new(&runner.gpu()?)?, (to - from) / size.as_dvec2());
    let stored = |vector: DVec3| {
        if arguments.z_up { dvec3(vector.x, -vector.z, vector.y) } else { vector }.as_vec3().extend(1.0).to_array()
    };
    for number in sequence.numbers() {
        let surface = sea.at(sequence.time_of(number, sea.preset()));
        let sources = (0..size.x * size.y)
            .into_par_iter()
            .map(|index| from + (uvec2(index % size.x, index / size.x).as_dvec2() + 0.5) * texel_m);
        let (moved, normals) = sources.map(|source| water_from(&surface, source).map(stored).into()).unzip();
        let foam = chart
            .over(&sea, surface.time(), *from, texel_m, *size)
            .await?
            .into_iter()
            .map(|cover| [cover, cover, cover, 1.0])
            .collect();
        for (path, pixels) in paths_of(number)?.iter().zip([moved, normals, foam]) {
            picture_file::save(&picture_file::from_linear(*size, pixels), ImageFormat::OpenExr, path)?;
        }
        runner.advance((number + 1 - sequence.numbers().start) as f64 / sequence.count() as f64).await?;
    }
    MAPS.iter()
        .for_each(|name| runner.tell(format!("wrote {}", output.with_extension(format!("{name}.exr")).display())));
    Ok(())
}

/// Where the water that rests at a point has gone, counted from that point at height 0, and its normal there.
fn water_from(surface: &Surface, source: DVec2) -> [DVec3; 2] {
    let sway = surface.sway_at(source);
    let sample = surface.sample_at(source + sway);
    [sway.extend(sample.height).xzy(), sample.normal]
}
