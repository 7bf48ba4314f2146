//! Writes pictures to files, whole or not at all.

use std::io;
use std::path::Path;

use glam::UVec2;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageBuffer, ImageError, ImageFormat};

use crate::{Error, Result, files};

const JPEG_QUALITY: u8 = 90;

pub(crate) fn format_of(path: &Path) -> Result<ImageFormat> {
    let known = ImageFormat::from_path(path).ok().filter(|format| {
        matches!(format, ImageFormat::Png | ImageFormat::OpenExr | ImageFormat::Jpeg | ImageFormat::Gif)
    });
    known.ok_or_else(|| Error::input(path.display(), "must end in .png, .exr, .jpg, .gif or .mp4"))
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

pub(crate) fn to_io(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
