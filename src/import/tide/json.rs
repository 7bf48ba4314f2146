//! Harmonic constituents as NOAA's metadata service gives them.

use serde_json::Value;

use super::{Harmonics, Part, notes};
use crate::files::cell::number_in;
use crate::{Error, Result};

const LIST: &str = "HarmonicConstituents";

fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    object.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

/// Each list of constituents, with its unit. A station's expanded record nests them.
fn lists_in<'a>(value: &'a Value, units: Option<&'a str>) -> Vec<(&'a [Value], Option<&'a str>)> {
    let units = field(value, "units").and_then(Value::as_str).or(units);
    match (field(value, LIST).and_then(Value::as_array), value) {
        (Some(list), _) => vec![(list, units)],
        (None, Value::Object(fields)) => fields.values().flat_map(|inner| lists_in(inner, units)).collect(),
        (None, Value::Array(items)) => items.iter().flat_map(|inner| lists_in(inner, units)).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn read(text: &str, file: &str) -> Result<Harmonics> {
    let whole: Value =
        serde_json::from_str(text).map_err(|cause| Error::input(format!("{file}:{}", cause.line()), cause))?;
    let (list, units) = match lists_in(&whole, None)[..] {
        [one] => one,
        [] => return Err(Error::input(file, format!("has no list named {LIST}"))),
        ref lists => return Err(Error::input(file, format!("holds {} stations; give one", lists.len()))),
    };
    let part = |(index, item): (usize, &Value)| {
        let place = format!(", constituent {}", index + 1);
        let number =
            |name: &str| field(item, name).and_then(|value| value.as_f64().or_else(|| number_in(value.as_str()?)));
        let needed = |name: &str| number(name).ok_or_else(|| format!("has no number for `{name}`"));
        let read = || {
            let name = field(item, "name").and_then(Value::as_str).ok_or("has no `name`")?;
            Part::new(place.clone(), name.trim(), needed("amplitude")?, needed("phase_GMT")?, number("speed"))
        };
        read().map_err(|cause| Error::input(format!("{file}{place}"), cause))
    };
    let unit_m = units.map_or(Ok(None), |units| {
        notes::unit_in(&[units.to_owned()])?.map(Some).ok_or_else(|| format!("the unit `{units:.40}` is not known"))
    });
    Ok(Harmonics { parts: list.iter().enumerate().map(part).collect::<Result<_>>()?, unit_m })
}
