//! What GDAL writes in XML about the first band: in a TIFF's own tag, or in an `.aux.xml` beside any file.

use glam::{DMat2, dvec2};
use roxmltree::{Document, Node};

use super::crs;
use super::declared::{Declared, unit_named};
use super::fault::Fault;
use super::placing::Placing;

/// `<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.01</Item>…`
pub(super) fn of_tag(text: &str) -> Result<Declared, Fault> {
    let document = Document::parse(text).map_err(|cause| format!("GDAL's metadata tag is damaged: {cause}"))?;
    let items = document.descendants().filter(|item| item.attribute("sample") == Some("0"));
    of_band(items.filter_map(|item| Some((item.attribute("role").or(item.attribute("name"))?, item.text()?))))
}

/// `<PAMDataset><SRS>…</SRS><PAMRasterBand band="1"><Scale>0.01</Scale>…`
pub(super) fn of_sidecar(text: &str) -> Result<Declared, Fault> {
    let document = Document::parse(text)?;
    let text_in = |name: &str| document.descendants().find(|node| node.has_tag_name(name)).and_then(|node| node.text());
    let is_first_band = |node: &Node<'_, '_>| node.has_tag_name("PAMRasterBand") && node.attribute("band") == Some("1");
    let items = document.descendants().filter(is_first_band).flat_map(|band| band.descendants());
    let band = of_band(
        items.filter_map(|item| Some((item.attribute("key").unwrap_or(item.tag_name().name()), item.text()?))),
    )?;
    let transform =
        text_in("GeoTransform").map(|text| text.split(',').map(|part| number("GeoTransform", part)).collect());
    let transform: Option<Vec<f64>> = transform.transpose()?;
    let placing = match transform.as_deref() {
        Some(&[east, a, b, north, d, e]) => {
            Some(Placing { corner: dvec2(east, north), steps: DMat2::from_cols_array(&[a, d, b, e]) })
        }
        Some(_) => return Err("`GeoTransform` must have six numbers".into()),
        None => None,
    };
    let system = text_in("SRS").or(text_in("WKT")).map(crs::of_text).unwrap_or_default();
    Ok(Declared { placing, ..band }.or(system))
}

/// `units` and `positive` are netCDF's attributes, which GDAL carries over.
fn of_band<'a>(items: impl Iterator<Item = (&'a str, &'a str)>) -> Result<Declared, Fault> {
    let mut band = Declared::default();
    for (name, text) in items {
        match name.to_lowercase().as_str() {
            "scale" => band.scale = Some(number(name, text)?),
            "offset" => band.offset = Some(number(name, text)?),
            "nodatavalue" => band.no_data = Some(number(name, text)?),
            "unittype" => band.vertical_unit = unit_named(text).or(band.vertical_unit),
            "units" => band.vertical_unit = band.vertical_unit.or(unit_named(text)),
            "positive" => band.is_down = Some(text.trim().eq_ignore_ascii_case("down")),
            _ => {}
        }
    }
    Ok(band)
}

pub(super) fn number(name: &str, text: &str) -> Result<f64, Fault> {
    text.trim().parse().map_err(|_| format!("its {name} is `{text:.40}`, which is not a number").into())
}
