//! What a table's titles and notes say of its unit and its time zone. A station's name says nothing.

use crate::files::cell::words_of;
use crate::files::units::metres_in;

/// Words after which a unit is that of the amplitudes.
const UNIT_LEADS: [&str; 7] = ["in", "unit", "units", "amplitude", "amplitudes", "height", "heights"];
/// Words after which a zone is that of the phases.
const ZONE_LEADS: [&str; 8] = ["phase", "phases", "zone", "timezone", "time", "times", "referenced", "tz"];
const GREENWICH: [&str; 4] = ["gmt", "utc", "ut", "greenwich"];
const LOCAL: [&str; 24] = [
    "local", "lst", "ldt", "standard", "daylight", "kappa", "est", "edt", "cst", "cdt", "mst", "mdt", "pst", "pdt",
    "akst", "akdt", "hst", "ast", "bst", "cet", "cest", "jst", "aest", "nzst",
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Zone {
    Greenwich,
    Other,
}

/// The first zone that `text` names. `GMT-5` is not Greenwich.
pub(super) fn zone_in(text: &str) -> Option<Zone> {
    let word = words_of(text).into_iter().find(|word| GREENWICH.contains(&&**word) || LOCAL.contains(&&**word))?;
    let lower = text.to_lowercase();
    let shift = lower.split_once(&word)?.1.trim_start().strip_prefix(['+', '-', '\u{2212}']).unwrap_or_default();
    let mut digits = shift.trim_start().chars().take_while(|c| c.is_ascii_digit() || *c == ':');
    let is_shifted = digits.any(|digit| !"0:".contains(digit));
    Some(if is_shifted || LOCAL.contains(&&*word) { Zone::Other } else { Zone::Greenwich })
}

/// The note that puts the phases in a zone other than Greenwich.
pub(super) fn local_note(notes: &[String]) -> Option<&String> {
    notes.iter().find(|note| {
        let lower = note.to_lowercase();
        let lead = words_of(note).into_iter().find(|word| ZONE_LEADS.contains(&&**word));
        let is_only_a_zone = |clause: &&str| {
            let is_of_zones = |word: &String| {
                [&GREENWICH[..3], &LOCAL, &["time", "in"]].concat().contains(&&**word) || word.parse::<u16>().is_ok()
            };
            words_of(clause).iter().all(is_of_zones)
        };
        let led = lead.and_then(|lead| zone_in(lower.split_once(&lead)?.1));
        let stated = led.or_else(|| clauses_of(&lower).filter(is_only_a_zone).find_map(zone_in));
        stated.map_or(lower.contains("local time") || lower.contains("local standard"), |zone| zone == Zone::Other)
    })
}

fn clauses_of(note: &str) -> impl Iterator<Item = &str> {
    note.split([',', ';', '\t', '|', '(', ')', '[', ']']).flat_map(|clause| clause.split(" - "))
}

/// Metres in the unit that the notes give the amplitudes, if they give one.
pub(super) fn unit_in(notes: &[String]) -> Result<Option<f64>, String> {
    let (mut stated, mut mentioned) = (Vec::new(), Vec::new());
    for clause in notes.iter().flat_map(|note| clauses_of(note)) {
        let words = Vec::from_iter(clause.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
        for (index, metres) in words.iter().enumerate().filter_map(|(index, word)| Some((index, unit_of(word)?))) {
            let before = words[..index].iter().rev().map(|word| word.to_lowercase());
            let lead = before.into_iter().find(|word| !["are", "is", "of", "us", "survey"].contains(&&**word));
            let is_named =
                |word: &&str| word.starts_with(char::is_uppercase) && !word.to_lowercase().starts_with("phase");
            let is_led = lead.as_ref().is_none_or(|lead| UNIT_LEADS.contains(&&**lead));
            let is_of_amplitudes = words[..index].iter().any(|word| UNIT_LEADS[1..].contains(&&*word.to_lowercase()));
            // Ft. Pierce, and Hundred Foot Cove.
            let in_a_name = is_named(&words[index])
                && (words.get(index + 1).is_some_and(is_named) || (!is_led && is_named(&words[index - 1])));
            let is_of_another =
                ["depth", "elevation", "distance"].iter().any(|word| clause.to_lowercase().contains(word));
            match (is_led && is_of_amplitudes, in_a_name || is_of_another) {
                (true, _) => stated.push(metres),
                (false, true) => {}
                (false, false) if is_led => stated.push(metres),
                (false, false) => mentioned.push(metres),
            }
        }
    }
    match stated[..] {
        [first, ..] if stated.iter().all(|other| *other == first) => Ok(Some(first)),
        [] if mentioned.iter().all(|metres| *metres == 1.0) => Ok(None),
        [] => Err("its notes speak of a unit other than metres, but not as that of the amplitudes".to_owned()),
        _ => Err("its notes speak of two units".to_owned()),
    }
}

fn unit_of(word: &str) -> Option<f64> {
    match word.to_lowercase().as_str() {
        "english" => metres_in("ft"),
        "metric" => Some(1.0),
        // MM and M2 are constituents.
        _ if word == "MM" || word.contains(|c: char| c.is_ascii_digit()) => None,
        word => metres_in(word).filter(|metres| *metres <= 1.0),
    }
}
