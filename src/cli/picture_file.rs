//! Writes pictures to files, whole or not at all. Each names waterline as the software that made it.

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
use glam::{UVec2, uvec2};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageBuffer, ImageEncoder, ImageError, ImageFormat};

use crate::files::output;
use crate::{Error, Result};

const JPEG_QUALITY: u8 = 90;
/// From 1, the best palette, to 30, the quickest.
const GIF_SPEED: i32 = 5;
pub(super) const SOFTWARE: &str = "waterline ocean renderer";
/// Every format has the name of its software within this much of its start.
const HEADER_BYTES: u64 = 2048;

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

pub(crate) fn save(picture: &DynamicImage, format: ImageFormat, path: &Path) -> Result<()> {
    output::write(path, |file| {
        let png = |file| PngEncoder::new_with_quality(file, CompressionType::Fast, FilterType::Adaptive);
        match (format, picture) {
            (ImageFormat::Png, DynamicImage::ImageRgba32F(_)) => encode(&picture.to_rgba16().into(), png(file)),
            (ImageFormat::Png, _) => encode(picture, png(file)),
            (ImageFormat::Jpeg, _) => {
                encode(&picture.to_rgb8().into(), JpegEncoder::new_with_quality(file, JPEG_QUALITY))
            }
            (ImageFormat::Gif, _) => {
                let mut gif = Gif::new(file, uvec2(picture.width(), picture.height()))?;
                gif.add(picture, 0)?;
                gif.finish()
            }
            _ => write_exr(file, picture),
        }
    })
}

/// True if waterline wrote this picture, or this note of maps.
pub(crate) fn is_ours(path: &Path) -> bool {
    let mut header = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut header)).is_ok()
        && header.windows(SOFTWARE.len()).any(|bytes| bytes == SOFTWARE.as_bytes())
}

/// A GIF that is being written.
pub(super) struct Gif<W: Write>(gif::Encoder<W>, [u16; 2]);

fn gif_fault(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

impl<W: Write> Gif<W> {
    pub fn new(file: W, size: UVec2) -> io::Result<Self> {
        let [width, height] = [size.x, size.y].map(u16::try_from);
        let (width, height) = (width.map_err(io::Error::other)?, height.map_err(io::Error::other)?);
        let mut encoder = gif::Encoder::new(file, width, height, &[]).map_err(gif_fault)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_fault)?;
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[SOFTWARE.as_bytes()]).map_err(gif_fault)?;
        Ok(Self(encoder, [width, height]))
    }

    /// It is shown for `delay` hundredths of a second.
    pub fn add(&mut self, picture: &DynamicImage, delay: u16) -> io::Result<()> {
        let frame = gif::Frame::from_rgba_speed(self.1[0], self.1[1], &mut picture.to_rgba8(), GIF_SPEED);
        self.0.write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Background, ..frame }).map_err(gif_fault)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.into_inner().map_err(gif_fault)?.flush()
    }
}

fn encode(picture: &DynamicImage, mut encoder: impl ImageEncoder) -> io::Result<()> {
    // Exif: a little-endian directory whose one entry is tag 0x131, Software, with its text at byte 26.
    let directory =
        [b"II*\0\x08\0\0\0\x01\0\x31\x01\x02\0", &[SOFTWARE.len() as u8 + 1][..], b"\0\0\0\x1a\0\0\0\0\0\0\0"];
    encoder.set_exif_metadata([&directory.concat(), SOFTWARE.as_bytes(), b"\0"].concat()).map_err(io::Error::other)?;
    picture.write_with_encoder(encoder).map_err(|error| match error {
        ImageError::IoError(error) => error,
        other => io::Error::other(other),
    })
}

fn write_exr(file: impl Write + Seek, picture: &DynamicImage) -> io::Result<()> {
    let pixels = picture.as_rgba32f().expect("an EXR is asked for only with linear pixels");
    let pixel = |at: Vec2<usize>| <(f32, f32, f32, f32)>::from(pixels[(at.x() as u32, at.y() as u32)].0);
    let size = (pixels.width() as usize, pixels.height() as usize);
    let mut image = Image::from_channels(size, SpecificChannels::rgba(pixel));
    image.layer_data.attributes.software_name = Some(SOFTWARE.into());
    // Threads would write the blocks in any order.
    image.write().non_parallel().to_buffered(file).map_err(|error| match error {
        exr::error::Error::Io(error) => error,
        other => io::Error::other(other),
    })
}
