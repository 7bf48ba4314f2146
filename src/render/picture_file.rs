//! Writes pictures to files, whole or not at all.

use std::io;
use std::path::Path;

use glam::UVec2;
use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageBuffer, ImageError, ImageFormat};

use crate::{Error, Result, files};

const JPEG_QUALITY: u8 = 90;

pub(crate) fn format_of(path: &Path) -> Result<ImageFormat> {
    let known = ImageFormat::from_path(path).ok().filter(|format| {
        matches!(format, ImageFormat::Png | ImageFormat::OpenExr | ImageFormat::Jpeg | ImageFormat::Gif)
    });
    known.ok_or_else(|| Error::input(path.display(), "must end in .png, .exr, .jpg or .gif"))
}

pub(crate) fn from_srgb(size: UVec2, pixels: Vec<[u8; 4]>) -> DynamicImage {
    DynamicImage::ImageRgba8(
        ImageBuffer::from_raw(size.x, size.y, pixels.into_flattened()).expect("one value for each pixel"),
    )
    .into_rgb8()
    .into()
}

pub(crate) fn from_linear(size: UVec2, pixels: Vec<[f32; 4]>) -> DynamicImage {
    DynamicImage::ImageRgba32F(
        ImageBuffer::from_raw(size.x, size.y, pixels.into_flattened()).expect("one value for each pixel"),
    )
}

/// In the format that the path's ending names.
pub(crate) fn save(picture: &DynamicImage, path: &Path) -> Result<()> {
    let format = format_of(path)?;
    files::write_atomically(path, |file| {
        let png = |picture: &DynamicImage, file| {
            picture.write_with_encoder(PngEncoder::new_with_quality(file, CompressionType::Fast, FilterType::Adaptive))
        };
        match (format, picture) {
            (ImageFormat::Png, DynamicImage::ImageRgba32F(_)) => png(&picture.to_rgba16().into(), file),
            (ImageFormat::Png, _) => png(picture, file),
            (ImageFormat::Jpeg, _) => {
                picture.to_rgb8().write_with_encoder(JpegEncoder::new_with_quality(file, JPEG_QUALITY))
            }
            (ImageFormat::Gif, _) => picture.to_rgba8().write_to(file, format),
            _ => picture.write_to(file, format),
        }
        .map_err(to_io)
    })
}

/// A looping GIF.
pub(crate) struct Animation<'a> {
    pub path: &'a Path,
    pub fps: f64,
}

impl Animation<'_> {
    /// Holds one frame at a time.
    pub fn save(&self, frames: impl Iterator<Item = Result<DynamicImage>>) -> Result<()> {
        let delay = image::Delay::from_saturating_duration(std::time::Duration::from_secs_f64(1.0 / self.fps));
        let mut failure = None;
        let written = files::write_atomically(self.path, |file| {
            let mut encoder = GifEncoder::new_with_speed(file, 5);
            encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
            for frame in frames {
                let frame = frame.map_err(|error| io::Error::other(failure.insert(error).clone()))?;
                encoder.encode_frame(image::Frame::from_parts(frame.into_rgba8(), 0, 0, delay)).map_err(to_io)?;
            }
            Ok(())
        });
        failure.map_or(written, Err)
    }
}

fn to_io(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
