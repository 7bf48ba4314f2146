//! Ground truth: what each pass of `render` holds, and the camera that it was seen through.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use glam::{DMat3, DMat4, UVec2, Vec3, dvec3};
use image::{DynamicImage, GrayImage, ImageFormat};
use serde_json::json;

use crate::cli::picture_file;
use crate::render::{Frame, Hit};
use crate::{Result, files};

const METADATA_KEYS: [&str; 9] =
    ["frame", "time_s", "epoch", "fingerprint", "width", "height", "intrinsics", "pose", "bodies"];

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Pass {
    /// The picture
    Color,
    /// Metres along the view axis, and infinity for the sky. EXR only
    Depth,
    /// World x, y and z in metres. EXR only
    Position,
    /// The shading's unit normal. Outside EXR, -1 to 1 is stored as 0 to 1
    Normal,
    /// The share of the pixel that is foam
    Foam,
    /// 0 for sky, 1 for water, 2 for land and trees, 3 for bodies and 4 for flotsam. PNG or EXR
    Class,
    /// A body's number plus 1, and 0 for all else. 16-bit PNG, or EXR
    Instance,
    /// Pixels moved right and down since the frame before, which `--fps` sets. EXR only
    Motion,
}

impl Pass {
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// `usual` if that can hold this pass, or else a format that can.
    pub fn format_beside(self, usual: ImageFormat) -> ImageFormat {
        match self {
            Self::Depth | Self::Position | Self::Motion => ImageFormat::OpenExr,
            Self::Class | Self::Instance if usual != ImageFormat::OpenExr => ImageFormat::Png,
            _ => usual,
        }
    }

    /// Alpha is 0 on the sky, and 1 on all else.
    pub fn picture(self, size: UVec2, hits: &[Option<Hit>], is_exact: bool) -> DynamicImage {
        if self == Self::Class && !is_exact {
            let classes = hits.iter().map(|hit| hit.map_or(0, |hit| hit.class as u8)).collect();
            return GrayImage::from_raw(size.x, size.y, classes).expect("one value for each pixel").into();
        }
        let instance = |hit: &Hit| hit.body.map_or(0, |number| number as u16 + 1);
        if self == Self::Instance && !is_exact {
            let numbers = Vec::from_iter(hits.iter().map(|hit| hit.as_ref().map_or(0, instance)));
            return image::ImageBuffer::<image::Luma<u16>, _>::from_raw(size.x, size.y, numbers)
                .expect("one for each pixel")
                .into();
        }
        let value = |hit: &Hit| match self {
            Self::Depth => Vec3::splat(hit.depth_m as f32),
            Self::Position => hit.position.as_vec3(),
            Self::Normal if is_exact => hit.normal,
            Self::Normal => hit.normal * 0.5 + 0.5,
            Self::Class => Vec3::splat((hit.class as u8).into()),
            Self::Instance => Vec3::splat(instance(hit).into()),
            Self::Foam | Self::Color | Self::Motion => Vec3::splat(hit.foam),
        };
        let sky = Vec3::splat(if self == Self::Depth { f32::INFINITY } else { 0.0 }).extend(0.0);
        picture_file::from_linear(
            size,
            hits.iter().map(|hit| hit.as_ref().map_or(sky, |hit| value(hit).extend(1.0)).into()).collect(),
        )
    }
}

/// In OpenCV's conventions: the camera's x is right, y down and z forward, and pixel centres are whole numbers.
pub(super) fn save_metadata(
    path: &Path,
    frame: &Frame<'_>,
    size: UVec2,
    number: i64,
    bodies: serde_json::Value,
) -> Result<()> {
    let (camera, middle) = (&frame.camera, (size.as_dvec2() - 1.0) / 2.0);
    let focal = f64::from(size.y) / 2.0 / camera.half_extent(size).y;
    let axes = camera.orientation() * DMat3::from_diagonal(dvec3(1.0, -1.0, -1.0));
    let camera_to_world = DMat4::from_translation(camera.position) * DMat4::from_mat3(axes);
    let epoch = frame.sea.preset().values.one::<crate::preset::tables::Root>().epoch;
    let metadata = json!({
        "frame": number,
        "time_s": frame.time.as_secs(),
        "epoch": epoch.to_string(),
        "fingerprint": format!("{:016x}", frame.sea.fingerprint()),
        "width": size.x,
        "height": size.y,
        "intrinsics": { "fx": focal, "fy": focal, "cx": middle.x, "cy": middle.y, "fov_deg": camera.fov_deg },
        "pose": {
            "position": camera.position.to_array(),
            "heading_deg": camera.heading_deg,
            "pitch_deg": camera.pitch_deg,
            "roll_deg": camera.roll_deg,
            "camera_to_world": camera_to_world.transpose().to_cols_array_2d(),
        },
        "bodies": bodies,
    });
    files::output::write(path, |file| writeln!(file, "{metadata:#}"))
}

/// True if a file holds what [`save_metadata`] writes, and nothing else.
pub(super) fn is_metadata(path: &Path) -> bool {
    let text = File::open(path).ok().and_then(|file| files::read_text(file, path, 32).ok());
    let found = text.and_then(|text| serde_json::from_str::<serde_json::Map<_, _>>(&text).ok());
    found.is_some_and(|found| found.len() >= 8 && found.keys().eq(METADATA_KEYS.iter().take(found.len())))
}
