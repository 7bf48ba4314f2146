//! GeoTIFFs: the first band, its masks, and the tags that say what it means.

use std::io::{Read, Seek};

use glam::{DMat2, DVec2, dvec2};
use tiff::decoder::Decoder;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::declared::Declared;
use super::fault::Fault;
use super::gdal_xml;
use super::geokeys::GeoKeys;
use super::placing::Placing;
use super::raster::Raster;
use super::tiff_samples::Samples;

const GDAL_METADATA: Tag = Tag::Unknown(42112);
/// Photometric interpretations. Which of black and white is zero says nothing about heights.
const GREY: [u16; 2] = [0, 1];
const RGB: u16 = 2;
/// Kinds of extra sample.
const ALPHA: [u16; 2] = [1, 2];
/// The subfile type of a mask at full size.
const MASK: u32 = 4;
/// Overviews and their masks are far fewer.
const MAX_IMAGES: usize = 256;

pub(super) fn read(file: impl Read + Seek) -> Result<Raster, Fault> {
    let mut decoder = open(file)?;
    let samples = Samples::of(&mut decoder)?;
    let declared = declared_in(&mut decoder)?;
    let mut raster = Raster { size: samples.size, values: samples.band(decoder.inner(), 0)?, declared };

    let photometric = decoder.get_tag_unsigned(Tag::PhotometricInterpretation)?;
    let mut is_grey = GREY.contains(&photometric) || (photometric == RGB && samples.bands >= 3);
    for band in (1..3).filter(|_| photometric == RGB) {
        let same = |(own, first): (&f32, &f32)| own.to_bits() == first.to_bits();
        is_grey = is_grey && samples.band(decoder.inner(), band)?.iter().zip(&raster.values).all(same);
    }
    if !is_grey {
        return Err(Fault::foreign("is a colour picture; its first band is read only if that is grey"));
    }

    let extras: Vec<u16> = decoder.find_tag_unsigned_vec(Tag::ExtraSamples)?.unwrap_or_default();
    if let Some(index) = extras.iter().position(|extra| ALPHA.contains(extra)) {
        raster.hide(&samples.band(decoder.inner(), samples.bands - extras.len() + index)?);
    }
    for _ in 0..MAX_IMAGES {
        if !decoder.more_images() {
            break;
        }
        decoder.next_image()?;
        if decoder.find_tag_unsigned(Tag::NewSubfileType)? == Some(MASK) {
            apply_mask(&mut decoder, &mut raster)?;
            break;
        }
    }
    Ok(raster)
}

fn open<R: Read + Seek>(file: R) -> Result<Decoder<R>, Fault> {
    Decoder::new(file).map_err(|cause| Fault::foreign(format!("is not a TIFF that can be read here ({cause})")))
}

/// A `.msk` is a TIFF of the mask alone.
pub(super) fn apply_mask_file(file: impl Read + Seek, raster: &mut Raster) -> Result<(), Fault> {
    apply_mask(&mut open(file)?, raster)
}

fn apply_mask(decoder: &mut Decoder<impl Read + Seek>, raster: &mut Raster) -> Result<(), Fault> {
    let samples = Samples::of(decoder)?;
    if samples.size != raster.size {
        return Err(format!(
            "has a mask of {} × {} cells, which is not the grid's size",
            samples.size.x, samples.size.y
        )
        .into());
    }
    raster.hide(&samples.band(decoder.inner(), 0)?);
    Ok(())
}

impl Raster {
    /// A part of a mask that is left out is zero too.
    fn hide(&mut self, mask: &[f32]) {
        let hidden = self.values.iter_mut().zip(mask).filter(|(_, shown)| **shown == 0.0 || shown.is_nan());
        hidden.for_each(|(value, _)| *value = f32::NAN);
    }
}

fn declared_in(decoder: &mut Decoder<impl Read + Seek>) -> Result<Declared, Fault> {
    let mut text = |tag: Tag| decoder.find_tag(tag)?.map(Value::into_string).transpose();
    let (no_data, metadata, key_text) = (text(Tag::GdalNodata)?, text(GDAL_METADATA)?, text(Tag::GeoAsciiParamsTag));
    let mut numbers = |tag: Tag| decoder.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec);
    let (scale, tie, matrix) =
        (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?, numbers(Tag::ModelTransformationTag)?);
    let keys = GeoKeys {
        doubles: numbers(Tag::GeoDoubleParamsTag)?,
        directory: decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default(),
        // Its names are often in a local code page, and are needed only where they hold well-known text.
        text: key_text.ok().flatten().unwrap_or_default(),
    };
    let mut own = Declared {
        placing: placing_of(&scale, &tie, &matrix),
        no_data: no_data
            .filter(|text| !text.is_empty())
            .map(|text| gdal_xml::number("no-data value", &text))
            .transpose()?,
        ..Declared::default()
    };
    // With a vertical system, the third scale and the tie point's height apply to the values.
    if let (&[_, _, z], &[_, _, value, _, _, height], true) = (&scale[..], &tie[..], keys.has_vertical_system())
        && z != 0.0
    {
        (own.scale, own.offset) = (Some(z), Some(height - value * z));
    }
    let metadata = metadata.as_deref().map(gdal_xml::of_tag).transpose()?;
    Ok(metadata.unwrap_or_default().or(own).or(keys.declared()))
}

fn placing_of(scale: &[f64], tie: &[f64], matrix: &[f64]) -> Option<Placing> {
    let upright = |x: f64, y: f64| DMat2::from_diagonal(dvec2(x, -y));
    match (scale, tie, matrix) {
        (&[x, y, ..], &[column, row, _, east, north, ..], _) => {
            Some(Placing { corner: dvec2(east - column * x, north + row * y), steps: upright(x, y) })
        }
        (.., &[a, b, _, east, d, e, _, north, ..]) => {
            Some(Placing { corner: dvec2(east, north), steps: DMat2::from_cols_array(&[a, d, b, e]) })
        }
        (&[x, y, ..], ..) => Some(Placing { corner: DVec2::ZERO, steps: upright(x, y) }),
        _ => None,
    }
}
