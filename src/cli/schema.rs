//! `waterline schema`

use serde_json::{Map, Value as Json, json};

use super::output::{Outcome, print};
use crate::preset::key::{Key, Kind, MAX_LIST_LENGTH};
use crate::preset::tables::{Presence, TABLES, Table};

pub(super) fn run() -> Outcome {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "A waterline preset" });
    schema.as_object_mut().into_iter().for_each(|schema| schema.extend(of_table(TABLES[0]).into_iter().skip(1)));
    for table in &TABLES[1..] {
        schema["properties"][table.name] = match table.presence {
            Presence::Repeated => {
                json!({ "description": table.help, "type": "array", "maxItems": table.most_repeats(), "items": of_table(table) })
            }
            _ => of_table(table).into(),
        };
    }
    print(schema)
}

/// Its description comes first.
fn of_table(table: &Table) -> Map<String, Json> {
    let required: Vec<&str> =
        table.keys.iter().filter(|key| matches!(key.kind, Kind::Required(_))).map(|key| key.name).collect();
    let properties = table.keys.iter().map(|key| (key.name.to_owned(), of_key(key))).collect();
    let parts = [
        ("description", table.help.into()),
        ("type", "object".into()),
        ("additionalProperties", false.into()),
        ("required", required.into()),
        ("properties", Json::Object(properties)),
    ];
    parts.into_iter().map(|(name, part)| (name.to_owned(), part)).collect()
}

fn of_key(key: &Key) -> Json {
    let mut schema = match key.kind {
        Kind::Number { default, min, max } => {
            json!({ "type": "number", "default": default, "minimum": min, "maximum": max })
        }
        Kind::Integer { default, min, max } => {
            json!({ "type": "integer", "default": default, "minimum": min, "maximum": max })
        }
        Kind::Switch { default } => json!({ "type": "boolean", "default": default }),
        Kind::Choice(options) => json!({ "enum": options, "default": options[0] }),
        Kind::Required(options) => json!({ "enum": options }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Color => json!({ "type": "string", "pattern": "^(#?[0-9a-fA-F]{6})?$" }),
        // TOML has a type for dates, and JSON has none.
        Kind::Date { default } => json!({ "default": default }),
        Kind::List { min, max } => {
            json!({ "type": "array", "maxItems": MAX_LIST_LENGTH, "items": { "type": "number", "minimum": min, "maximum": max } })
        }
    };
    schema["description"] =
        if key.unit.is_empty() { key.help.into() } else { format!("{} In {}.", key.help, key.unit).into() };
    schema
}
