//! One band of a TIFF, as the numbers that are stored.
//!
//! The tiff crate reads the tags. Its own decoding is for pictures: it inverts white-is-zero, drops extra bands, and
//! refuses sparse tiles and some valid LZW.

use std::io::{Read, Seek, SeekFrom};

use glam::UVec2;
use tiff::decoder::Decoder;
use tiff::tags::{ByteOrder, Tag};

use super::fault::{Fault, size_of_grid};

/// Unpacked, of one strip or tile and of all that a band needs.
const MAX_CHUNK_BYTES: u64 = 1 << 30;
const MAX_BAND_BYTES: u64 = 4 << 30;

#[derive(Clone, Copy, PartialEq)]
enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstd,
}

#[derive(Clone, Copy, PartialEq)]
enum Predictor {
    None,
    Horizontal,
    FloatingPoint,
}

/// How one image's samples are laid out.
pub(super) struct Samples {
    pub size: UVec2,
    pub bands: usize,
    /// Columns and rows of a strip or a tile.
    chunk: [usize; 2],
    /// Each chunk's offset and length.
    places: Vec<(u64, u64)>,
    /// Samples to a pixel within a chunk: one where each band has chunks of its own.
    interleaved: usize,
    bits: usize,
    /// Turns a sample's bits into its value.
    value_of: fn(u64) -> f32,
    is_big_endian: bool,
    has_reversed_bits: bool,
    compression: Compression,
    predictor: Predictor,
}

impl Samples {
    pub fn of(decoder: &mut Decoder<impl Read + Seek>) -> Result<Self, Fault> {
        let (columns, rows) = decoder.dimensions()?;
        let (size, is_big_endian) =
            (size_of_grid(columns.into(), rows.into())?, decoder.byte_order() == ByteOrder::BigEndian);
        let mut list = |tag: Tag| decoder.find_tag_unsigned_vec::<u64>(tag).map(Option::unwrap_or_default);
        let is_tiled = !list(Tag::TileOffsets)?.is_empty();
        let (offsets, lengths) =
            if is_tiled { (Tag::TileOffsets, Tag::TileByteCounts) } else { (Tag::StripOffsets, Tag::StripByteCounts) };
        let places = list(offsets)?.into_iter().zip(list(lengths)?).collect();
        let mut first = |tag: Tag, usual: u64| list(tag).map(|values| values.first().copied().unwrap_or(usual));
        let chunk = match is_tiled {
            true => [first(Tag::TileWidth, 1)?, first(Tag::TileLength, 1)?],
            false => [columns.into(), first(Tag::RowsPerStrip, u64::MAX)?],
        };
        let compression = match first(Tag::Compression, 1)? {
            1 => Compression::None,
            5 => Compression::Lzw,
            8 | 32946 => Compression::Deflate,
            32773 => Compression::PackBits,
            50000 => Compression::Zstd,
            other => return Err(Fault::foreign(format!("is compressed with {}", name_of_compression(other)))),
        };
        let (bands, bits) = (first(Tag::SamplesPerPixel, 1)?, first(Tag::BitsPerSample, 1)?);
        let predictor = match (first(Tag::Predictor, 1)?, compression) {
            (1, _) | (_, Compression::None | Compression::PackBits) => Predictor::None,
            _ if bits % 8 != 0 => return Err(Fault::foreign(format!("has a predictor on samples of {bits} bits"))),
            (2, _) => Predictor::Horizontal,
            _ => Predictor::FloatingPoint,
        };
        let samples = Self {
            size,
            bands: bands as usize,
            chunk: [chunk[0] as usize, chunk[1].min(rows.into()) as usize],
            places,
            interleaved: if first(Tag::PlanarConfiguration, 1)? == 2 { 1 } else { bands as usize },
            bits: bits as usize,
            value_of: conversion(first(Tag::SampleFormat, 1)?, bits)?,
            is_big_endian,
            has_reversed_bits: first(Tag::FillOrder, 1)? == 2,
            compression,
            predictor,
        };
        let chunk_bytes = (chunk[0] * samples.interleaved as u64 * bits).div_ceil(8) * samples.chunk[1] as u64;
        if chunk_bytes > MAX_CHUNK_BYTES || chunk_bytes * samples.chunks_in_band() as u64 > MAX_BAND_BYTES {
            return Err(Fault::foreign(
                "has strips or tiles that unpack to more than the limit of 1 GB each or 4 GB in all",
            ));
        }
        Ok(samples)
    }

    fn chunks_across(&self) -> usize {
        (self.size.x as usize).div_ceil(self.chunk[0])
    }

    fn chunks_in_band(&self) -> usize {
        self.chunks_across() * (self.size.y as usize).div_ceil(self.chunk[1])
    }

    /// Row by row. A chunk that is left out of a sparse file is NaN.
    pub fn band(&self, file: &mut (impl Read + Seek), band: usize) -> Result<Vec<f32>, Fault> {
        let ([width, height], count) = (self.chunk, self.chunks_in_band());
        let (columns, rows) = (self.size.x as usize, self.size.y as usize);
        let (plane, within) = (band / self.interleaved, band % self.interleaved);
        let row_bytes = (width * self.interleaved * self.bits).div_ceil(8);
        let (mut values, mut packed, mut bytes) = (vec![f32::NAN; columns * rows], Vec::new(), Vec::new());
        for (index, (offset, length)) in self.places.iter().skip(plane * count).take(count).enumerate() {
            if *offset == 0 || *length == 0 {
                continue;
            }
            let (left, top) = (index % self.chunks_across() * width, index / self.chunks_across() * height);
            bytes.resize(row_bytes * height.min(rows - top), 0);
            packed.clear();
            file.seek(SeekFrom::Start(*offset))?;
            // No scheme here makes data half as long again.
            file.take(*length.min(&(2 * bytes.len() as u64 + 4096))).read_to_end(&mut packed)?;
            if self.has_reversed_bits {
                packed.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
            }
            unpack(self.compression, &packed, &mut bytes).ok_or_else(|| {
                format!("is damaged or cut short in the block at row {}, column {}", top + 1, left + 1)
            })?;
            for (row, line) in bytes.chunks_mut(row_bytes).zip(values.chunks_mut(columns).skip(top)) {
                self.read_row(row, within, &mut line[left..columns.min(left + width)]);
            }
        }
        Ok(values)
    }

    fn read_row(&self, row: &mut [u8], band: usize, values: &mut [f32]) {
        let (width, count) = (self.bits / 8, self.chunk[0] * self.interleaved);
        if self.predictor == Predictor::FloatingPoint {
            for index in self.interleaved..row.len() {
                row[index] = row[index].wrapping_add(row[index - self.interleaved]);
            }
        }
        let push_byte = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let mut before = 0_u64;
        for (column, value) in values.iter_mut().enumerate() {
            let index = column * self.interleaved + band;
            let bits = if self.predictor == Predictor::FloatingPoint {
                // Every sample's highest byte comes first, and then every sample's next.
                row[index..].iter().step_by(count).fold(0, push_byte)
            } else if !self.bits.is_multiple_of(8) {
                let bit = |place: usize| u64::from(row[place / 8] >> (7 - place % 8) & 1);
                (index * self.bits..(index + 1) * self.bits).fold(0, |bits, place| bits << 1 | bit(place))
            } else if self.is_big_endian {
                row[index * width..][..width].iter().fold(0, push_byte)
            } else {
                row[index * width..][..width].iter().rfold(0, push_byte)
            };
            before = if self.predictor == Predictor::Horizontal { before.wrapping_add(bits) } else { bits };
            *value = (self.value_of)(before & u64::MAX >> (64 - self.bits));
        }
    }
}

/// By TIFF's sample format: unsigned, signed or floating point.
fn conversion(format: u64, bits: u64) -> Result<fn(u64) -> f32, Fault> {
    Ok(match (format, bits) {
        (1 | 4, 1..=16 | 32 | 64) => |bits| bits as f32,
        (2, 8) => |bits| f32::from(bits as i8),
        (2, 16) => |bits| f32::from(bits as i16),
        (2, 32) => |bits| bits as i32 as f32,
        (2, 64) => |bits| bits as i64 as f32,
        (3, 16) => |bits| half::f16::from_bits(bits as u16).to_f32(),
        (3, 32) => |bits| f32::from_bits(bits as u32),
        (3, 64) => |bits| f64::from_bits(bits) as f32,
        (5 | 6, _) => return Err(Fault::foreign("holds complex numbers")),
        _ => return Err(Fault::foreign(format!("has samples of {bits} bits"))),
    })
}

fn name_of_compression(code: u64) -> String {
    match code {
        6 | 7 => "JPEG".to_owned(),
        34887 => "LERC".to_owned(),
        34925 => "LZMA".to_owned(),
        50001 => "WebP".to_owned(),
        _ => format!("scheme {code}"),
    }
}

/// Fills `bytes`, or gives None. Whatever follows is padding.
fn unpack(compression: Compression, packed: &[u8], bytes: &mut [u8]) -> Option<()> {
    match compression {
        Compression::None => { packed }.read_exact(bytes).ok(),
        Compression::Deflate => flate2::bufread::ZlibDecoder::new(packed).read_exact(bytes).ok(),
        Compression::Zstd => ruzstd::decoding::StreamingDecoder::new(packed).ok()?.read_exact(bytes).ok(),
        Compression::Lzw => unpack_lzw(packed, bytes),
        Compression::PackBits => unpack_runs(packed, bytes),
    }
}

fn unpack_lzw(mut packed: &[u8], mut bytes: &mut [u8]) -> Option<()> {
    use weezl::BitOrder;
    use weezl::decode::Configuration;
    // Before TIFF 6, codes began at the lowest bit. The first code, a clear, tells which.
    let style = match packed {
        [0, second, ..] if second & 1 == 1 => Configuration::new(BitOrder::Lsb, 8),
        _ => Configuration::with_tiff_size_switch(BitOrder::Msb, 8),
    };
    let mut decoder = style.with_yield_on_full_buffer(true).build();
    while !bytes.is_empty() {
        let step = decoder.decode_bytes(packed, bytes);
        (packed, bytes) = (&packed[step.consumed_in..], &mut bytes[step.consumed_out..]);
        // A step may only move bytes within the decoder, so it is stuck when it says so and has given nothing.
        if !matches!(step.status, Ok(weezl::LzwStatus::Ok)) && step.consumed_in + step.consumed_out == 0 {
            return None;
        }
    }
    Some(())
}

fn unpack_runs(packed: &[u8], bytes: &mut [u8]) -> Option<()> {
    let (mut packed, mut bytes) = (packed.iter().copied(), bytes.iter_mut());
    while bytes.len() > 0 {
        match packed.next()? {
            literal @ ..128 => {
                for byte in bytes.by_ref().take(usize::from(literal) + 1) {
                    *byte = packed.next()?;
                }
            }
            128 => {}
            run => {
                let repeated = packed.next()?;
                bytes.by_ref().take(257 - usize::from(run)).for_each(|byte| *byte = repeated);
            }
        }
    }
    Some(())
}
