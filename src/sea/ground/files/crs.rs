//! What a coordinate reference system says about lengths on the ground.

use super::declared::{Declared, unit_named};
use super::horizontal::{Cylinder, Horizontal, Projection};
use super::wkt::Node;
use crate::files::units::{SURVEY_FOOT_M, metres_in};

const UNITS: [&str; 3] = ["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

/// Silent for a code that the EPSG dataset lacks.
pub(super) fn of_epsg(code: u16) -> Declared {
    // Web Mercator's first code is deprecated, and still met with.
    let code = if code == 3785 { 3857 } else { code.into() };
    epsg_utils::epsg_to_wkt2(code).ok().and_then(of_wkt).unwrap_or_default()
}

/// A `.prj` file, or the like in another: well-known text, an EPSG code or Arc/Info's keywords.
pub(super) fn of_text(text: &str) -> Declared {
    let text = text.trim();
    let code = text.to_lowercase().strip_prefix("epsg:").and_then(|code| code.trim().parse().ok());
    let declared = code.map(of_epsg).or_else(|| of_wkt(text)).or_else(|| of_arc_info(text));
    let unknown = || Some(Horizontal::Unknown(format!("the system `{:.40}`", text.lines().next()?)));
    declared.unwrap_or_else(|| Declared { horizontal: unknown(), ..Declared::default() })
}

pub(super) fn of_wkt(text: &str) -> Option<Declared> {
    Some(of_node(&Node::parse(text)?)).filter(|system| system.horizontal.is_some() || system.vertical_unit.is_some())
}

fn of_node(node: &Node<'_>) -> Declared {
    let horizontal = if node.is(&["PROJCS", "PROJCRS", "PROJECTEDCRS", "LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"]) {
        unit_of(node).map(|unit_m| Horizontal::Projected { unit_m: exact(unit_m), cylinder: cylinder_of(node) })
    } else if node.is(&["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"]) {
        Some(Horizontal::Geographic { unit_deg: unit_of(node).map_or(1.0, |radians| exact(radians.to_degrees())) })
    } else if node.is(&["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"]) {
        None
    } else if node.word.is_empty() || node.is(&["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS"]) {
        return node.items.iter().map(of_node).fold(Declared::default(), Declared::or);
    } else {
        return Declared::default();
    };
    let axis = node.children(&["AXIS"]).find(|axis| matches!(axis.text(1).as_str(), "up" | "down"));
    let is_vertical = axis.is_some() || node.word.to_uppercase().starts_with("VERT");
    let unit_m = axis.and_then(unit_of).or_else(|| unit_of(node)).filter(|_| is_vertical);
    // ESRI gives the axis's direction as a parameter.
    let direction = parameter(node, &["direction"]).filter(|_| is_vertical).map(|sign| sign < 0.0);
    let is_down = direction.or(axis.map(|axis| axis.text(1) == "down"));
    Declared { horizontal, vertical_unit: unit_m.map(exact).map(Ok), is_down, ..Declared::default() }
}

/// A system's own unit or its first axis's, in metres or radians.
fn unit_of(node: &Node<'_>) -> Option<f64> {
    let own = node.children(&UNITS).next();
    own.or_else(|| node.children(&["AXIS"]).next()?.children(&UNITS).next())?.number(1)
}

/// The usual units are written to differing numbers of digits.
fn exact(factor: f64) -> f64 {
    [1.0, SURVEY_FOOT_M].into_iter().find(|usual| (factor / usual - 1.0).abs() < 1e-7).unwrap_or(factor)
}

fn parameter(node: &Node<'_>, names: &[&str]) -> Option<f64> {
    node.children(&["PARAMETER"]).find(|parameter| names.contains(&parameter.text(0).as_str()))?.number(1)
}

fn cylinder_of(system: &Node<'_>) -> Option<Cylinder> {
    let conversion = system.children(&["CONVERSION"]).next().unwrap_or(system);
    let method = conversion.children(&["PROJECTION", "METHOD"]).next()?.text(0);
    let is_web = ["pseudomercator", "webmercator", "auxiliarysphere"]
        .iter()
        .any(|name| method.contains(name) || system.text(0).contains(name));
    let starts_with = |names: &[&str]| names.iter().any(|name| method.starts_with(name));
    let kind = if is_web {
        Projection::WebMercator
    } else if starts_with(&["mercator"]) {
        Projection::Mercator
    } else if starts_with(&["equidistantcylindrical", "equirectangular", "platecarree"]) {
        Projection::Equirectangular
    } else if starts_with(&["lambertcylindricalequalarea", "cylindricalequalarea", "behrmann"]) {
        Projection::EqualArea
    } else {
        return None;
    };
    Some(Cylinder {
        kind,
        standard_parallel_deg: parameter(conversion, &["latitudeof1ststandardparallel", "standardparallel1"])
            .unwrap_or(0.0),
        scale_factor: parameter(conversion, &["scalefactoratnaturalorigin", "scalefactor"]).unwrap_or(1.0),
        false_northing: parameter(conversion, &["falsenorthing"]).unwrap_or(0.0),
    })
}

/// Lines such as `Projection UTM`, `Units FEET` and `Zunits NO`. A number for a unit is how many make a metre.
fn of_arc_info(text: &str) -> Option<Declared> {
    let text = text.to_lowercase();
    let value = |key: &str| text.lines().find_map(|line| Some(line.trim().strip_prefix(key)?.trim()));
    let length_m = |name: &str| match name {
        "feet" => Some(SURVEY_FOOT_M),
        _ => metres_in(name).or_else(|| Some(1.0 / name.parse::<f64>().ok()?)),
    };
    let horizontal = match (value("projection")?, value("units").unwrap_or("meters")) {
        ("geographic", "ds") => Horizontal::Geographic { unit_deg: 1.0 / 3600.0 },
        ("geographic", _) => Horizontal::DEGREES,
        ("mercator", _) => return None,
        (_, unit) => Horizontal::Projected { unit_m: length_m(unit)?, cylinder: None },
    };
    let vertical = value("zunits").filter(|name| *name != "no");
    let vertical_unit = vertical.and_then(|name| length_m(name).map(Ok).or_else(|| unit_named(name)));
    Some(Declared { horizontal: Some(horizontal), vertical_unit, ..Declared::default() })
}
