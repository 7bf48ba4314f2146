//! A sky from an equirectangular .hdr or .exr file. Only its upper half is used: the lower is
//! ground, where there is now water.

use std::f32::consts::{PI, TAU};
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;
use std::sync::Arc;

use glam::{UVec2, Vec3, uvec2, vec3};
use half::f16;
use image::codecs::hdr::{HdrDecoder, HdrMetadata};
use image::codecs::openexr::OpenExrDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Error, Result, files};

const MAX_WIDTH: u32 = 16_384;
/// Wider pictures are averaged down to these: for the eye, and for reflections and haze.
const SHARP_WIDTH: u32 = 8192;
const SUNLESS_WIDTH: u32 = 512;
/// Light within this many radians of the brightest pixel, and this many times the sky's mean, is the sun.
const SUN_REACH: f32 = 0.06;
const SUN_CONTRAST: f32 = 25.0;

/// What the renderer needs to know of a picture besides its pixels.
#[derive(Debug, Clone, Copy)]
pub(super) struct PictureLight {
    /// The file's value that 1 stands for in the textures.
    pub scale: f64,
    pub sun_elevation_deg: f64,
    /// From the picture's centre.
    pub sun_bearing_deg: f64,
    pub sun_illuminance: Vec3,
}

#[derive(Debug)]
pub(super) struct Pixels {
    pub size: UVec2,
    colors: Vec<Vec3>,
}

#[derive(Debug)]
pub(super) struct Decoded {
    pub sharp: Pixels,
    pub sunless: Pixels,
    pub light: PictureLight,
}

/// An equirectangular Radiance `.hdr` or OpenEXR picture, for [`Frame::sky`](super::Frame::sky). It is cheap to clone.
#[derive(Clone)]
pub struct SkyPicture(pub(super) Arc<Decoded>);

impl std::fmt::Debug for SkyPicture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SkyPicture").field("size", &self.0.sharp.size).finish_non_exhaustive()
    }
}

impl SkyPicture {
    /// # Errors
    /// If the file cannot be read, or is not such a picture.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(BufReader::new(files::open(path.as_ref())?), path.as_ref())
    }

    /// From a file's bytes.
    ///
    /// # Errors
    /// If they are not such a picture.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::decode(Cursor::new(bytes), Path::new("sky"))
    }

    fn decode(file: impl BufRead + Seek, path: &Path) -> Result<Self> {
        let mut sky = read_upper_half(file, path)?;
        let mean = (0..sky.colors.len())
            .map(|index| f64::from(sky.colors[index].max_element() * sky.solid_angle(index)))
            .sum::<f64>() as f32
            / TAU;
        let (brightest, peak) = sky
            .colors
            .iter()
            .map(|color| color.max_element())
            .enumerate()
            .fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
        if mean < 1e-20 {
            return Err(Error::input(path.display(), "is black above the horizon"));
        }
        let scale = mean.max(peak / f16::MAX.to_f32());
        sky.colors.iter_mut().for_each(|color| *color /= scale);
        let sharp = sky.shrunk_to(SHARP_WIDTH);

        // The sun lights the water as glitter, so it must not be in the reflections as well.
        let (sun, ceiling) = (sky.direction(brightest), Vec3::splat(SUN_CONTRAST * mean / scale));
        let (mut sun_illuminance, mut centre) = (Vec3::ZERO, sun * 1e-9);
        for index in 0..sky.colors.len() {
            let excess = (sky.colors[index] - ceiling).max(Vec3::ZERO);
            if excess != Vec3::ZERO && sky.direction(index).distance(sun) < SUN_REACH {
                sky.colors[index] -= excess;
                sun_illuminance += excess * sky.solid_angle(index);
                centre += sky.direction(index) * excess.max_element() * sky.solid_angle(index);
            }
        }
        let sun = centre.as_dvec3().normalize();
        let light = PictureLight {
            scale: scale.into(),
            sun_elevation_deg: sun.y.asin().to_degrees(),
            sun_bearing_deg: sun.x.atan2(-sun.z).to_degrees(),
            sun_illuminance,
        };
        Ok(Self(Arc::new(Decoded { sharp, sunless: sky.shrunk_to(SUNLESS_WIDTH), light })))
    }
}

fn read_upper_half(file: impl BufRead + Seek, path: &Path) -> Result<Pixels> {
    let bad = |cause: &dyn std::fmt::Display| Error::input(path.display(), cause);
    let reader = ImageReader::new(file).with_guessed_format().map_err(|cause| bad(&cause))?;
    let (is_exr, mut file) = (reader.format() == Some(ImageFormat::OpenExr), reader.into_inner());
    // The gain is what a Radiance file's values have been multiplied by since they were measured.
    let (decoder, gain): (Box<dyn ImageDecoder + '_>, Vec3) = if is_exr {
        (Box::new(OpenExrDecoder::new(file).map_err(|cause| bad(&cause))?), Vec3::ONE)
    } else if file.fill_buf().is_ok_and(|start| start.starts_with(b"#?")) {
        // The signature names whichever program wrote the file, and a strict reader takes only one.
        let decoder = HdrDecoder::new_nonstrict(file).map_err(|cause| bad(&cause))?;
        let HdrMetadata { exposure, color_correction, .. } = decoder.metadata();
        (Box::new(decoder), exposure.unwrap_or(1.0) * color_correction.map_or(Vec3::ONE, Vec3::from))
    } else {
        return Err(bad(&"is not a Radiance .hdr or an OpenEXR picture"));
    };
    if !(gain.is_finite() && gain.min_element() > 0.0) {
        return Err(bad(&"its EXPOSURE and COLORCORR must be above zero"));
    }
    let (width, height) = decoder.dimensions();
    if width > MAX_WIDTH || height < 2 || width.abs_diff(height.saturating_mul(2)) > 2 {
        return Err(bad(&format!(
            "is {width} × {height}; an equirectangular sky is twice as wide as it is high, and at most {MAX_WIDTH} wide"
        )));
    }
    let picture = DynamicImage::from_decoder(decoder).map_err(|cause| bad(&cause))?.into_rgb32f();
    // Compression and filtering leave negative and infinite values in real files.
    let clean = |part: f32| if part > 0.0 { part.min(1e9) } else { 0.0 };
    let upper = picture.pixels().take((width * (height / 2)) as usize);
    let colors = upper.map(|pixel| (Vec3::from(pixel.0) / gain).map(clean)).collect();
    Ok(Pixels { size: uvec2(width, height / 2), colors })
}

impl Pixels {
    pub fn texels(&self) -> Vec<[f16; 4]> {
        self.colors
            .iter()
            .map(|color| color.extend(1.0).to_array().map(|part| f16::from_f32(part).min(f16::MAX)))
            .collect()
    }

    fn zenith_angle(&self, index: usize) -> f32 {
        ((index as u32 / self.size.x) as f32 + 0.5) / self.size.y as f32 * PI / 2.0
    }

    /// With the picture's centre to the north.
    fn direction(&self, index: usize) -> Vec3 {
        let bearing = (((index as u32 % self.size.x) as f32 + 0.5) / self.size.x as f32 - 0.5) * TAU;
        let (level, rise) = self.zenith_angle(index).sin_cos();
        vec3(bearing.sin() * level, rise, -bearing.cos() * level)
    }

    fn solid_angle(&self, index: usize) -> f32 {
        self.zenith_angle(index).sin() * PI * PI / self.colors.len() as f32
    }

    /// A box filter. The image crate's own would clamp values to 1.
    fn shrunk_to(&self, width: u32) -> Self {
        let size = self.size.min(uvec2(width, width / 4));
        let mut sums = vec![glam::Vec4::ZERO; size.element_product() as usize];
        for (index, color) in (0..).zip(&self.colors) {
            let texel = uvec2(index % self.size.x, index / self.size.x) * size / self.size;
            sums[(texel.y * size.x + texel.x) as usize] += color.extend(1.0);
        }
        Self { size, colors: sums.into_iter().map(|sum| sum.truncate() / sum.w).collect() }
    }
}
