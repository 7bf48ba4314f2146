//! Single-band GeoTIFFs.

use std::io::{Read, Seek};

use glam::{DVec2, UVec2, dvec2};
use tiff::decoder::ifd::Value;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::super::heightmap::{MAX_CELLS, check_size};
use super::{Fault, Raster, Unit};

/// GeoTIFF's keys, and the EPSG codes that matter here.
const MODEL_TYPE: u16 = 1024;
const PROJECTION: u16 = 3072;
const LINEAR_UNITS: u16 = 3076;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const WEB_MERCATOR: u16 = 3857;
const FOOT: u16 = 9002;
const SURVEY_FOOT: u16 = 9003;
const MERCATOR_RADIUS_M: f64 = 6_378_137.0;

pub(super) fn read(file: impl Read + Seek) -> Result<Raster, Fault> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = (MAX_CELLS * MAX_CELLS) as usize * size_of::<f64>();
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut decoder = Decoder::new(file)?.with_limits(limits);
    let size = UVec2::from(decoder.dimensions()?);
    check_size(size.x.into(), size.y.into())?;
    let bands: u32 = decoder.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
    if bands != 1 {
        return Err(format!("has {bands} bands; heights need just one").into());
    }
    let no_data = match decoder.find_tag(Tag::GdalNodata)?.map(Value::into_string).transpose()? {
        Some(text) => {
            text.trim().parse::<f64>().map_err(|_| format!("its no-data value `{text:.40}` is not a number"))? as f32
        }
        None => f32::NAN,
    };
    let placing = placing(&mut decoder)?;
    let keys: Vec<u16> = decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();

    let mut values = narrowed(decoder.read_image()?);
    values.iter_mut().filter(|value| **value == no_data).for_each(|value| *value = f32::NAN);
    if let Some((_, step)) = placing {
        turn_north_up(&mut values, size.x as usize, step);
    }
    let centre = placing.map_or(DVec2::ZERO, |(corner, step)| corner + step * size.as_dvec2() / 2.0);
    Ok(Raster { size, values, cell: placing.map(|(_, step)| step.abs()), centre, unit: unit_of(&keys, centre.y) })
}

/// The first pixel's corner, and the step east and north from a column and a row to the next.
fn placing(decoder: &mut Decoder<impl Read + Seek>) -> Result<Option<(DVec2, DVec2)>, Fault> {
    let mut numbers = |tag: Tag| decoder.find_tag(tag)?.map_or(Ok(Vec::new()), Value::into_f64_vec);
    let (scale, tie, matrix) =
        (numbers(Tag::ModelPixelScaleTag)?, numbers(Tag::ModelTiepointTag)?, numbers(Tag::ModelTransformationTag)?);
    match (scale.as_slice(), tie.as_slice(), matrix.as_slice()) {
        (&[x, y, ..], &[column, row, _, east, north, ..], _) => {
            Ok(Some((dvec2(east - column * x, north + row * y), dvec2(x, -y))))
        }
        (&[x, y, ..], ..) => Ok(Some((DVec2::ZERO, dvec2(x, -y)))),
        (.., &[x, 0.0, _, east, 0.0, y, _, north, ..]) => Ok(Some((dvec2(east, north), dvec2(x, y)))),
        (.., &[_, ..]) => Err("is a rotated grid; resample it so that its rows run east".into()),
        _ => Ok(None),
    }
}

fn unit_of(keys: &[u16], northing: f64) -> Option<Unit> {
    // After a header, each key is its number, where its value is, a count and the value.
    let key = |wanted: u16| {
        keys.as_chunks().0.iter().skip(1).find(|[key, place, _, _]| (*key, *place) == (wanted, 0)).map(|entry| entry[3])
    };
    match (key(MODEL_TYPE)?, key(PROJECTION), key(LINEAR_UNITS)) {
        (GEOGRAPHIC, ..) => Some(Unit::Degrees),
        // Its metres are true only at the equator.
        (PROJECTED, Some(WEB_MERCATOR), _) => Some(Unit::Length(1.0 / libm::cosh(northing / MERCATOR_RADIUS_M))),
        (PROJECTED, _, Some(FOOT)) => Some(Unit::Length(0.3048)),
        (PROJECTED, _, Some(SURVEY_FOOT)) => Some(Unit::Length(1200.0 / 3937.0)),
        (PROJECTED, ..) => Some(Unit::Length(1.0)),
        _ => None,
    }
}

fn turn_north_up(values: &mut [f32], columns: usize, step: DVec2) {
    // Reversing everything reverses each row as well.
    if step.y > 0.0 {
        values.reverse();
    }
    if (step.y > 0.0) != (step.x < 0.0) {
        values.chunks_mut(columns).for_each(<[f32]>::reverse);
    }
}

fn narrowed(samples: DecodingResult) -> Vec<f32> {
    macro_rules! by_type {
        ($($variant:ident),*) => {
            match samples {
                DecodingResult::F32(values) => values,
                DecodingResult::F16(values) => values.into_iter().map(f32::from).collect(),
                $(DecodingResult::$variant(values) => values.into_iter().map(|value| value as f32).collect(),)*
            }
        };
    }
    by_type!(U8, U16, U32, U64, I8, I16, I32, I64, F64)
}
