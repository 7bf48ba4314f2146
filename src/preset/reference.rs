//! Keeps the manual's list of keys equal to their definitions.

use super::key::Kind;
use super::tables::{Presence, TABLES};

const MARK: &str = "<!-- Generated from src/preset/tables.rs by `./dev references`. -->\n";

fn generated() -> String {
    let mut page = String::new();
    for table in TABLES {
        let heading = match table.presence {
            _ if table.name.is_empty() => "Top level".to_owned(),
            Presence::Repeated => format!("`[[{}]]`", table.name),
            _ => format!("`[{}]`", table.name),
        };
        page += &format!(
            "\n### {heading}\n\n{}\n\n| Key | Default | Accepts | Meaning |\n| --- | --- | --- | --- |\n",
            table.help
        );
        for key in table.keys {
            let default = if matches!(key.kind, Kind::Text | Kind::Color | Kind::Required(_) | Kind::List { .. }) {
                String::new()
            } else {
                key.default_value().to_string()
            };
            page += &format!("| `{}` | {default} | {} | {} |\n", key.name, key.accepts(), key.help);
        }
    }
    page
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/presets.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let (prose, keys) = page.split_once(MARK).unwrap();
    if std::env::var_os("WATERLINE_WRITE_REFERENCES").is_some() {
        std::fs::write(path, [prose, MARK, &generated()].concat()).unwrap();
    } else {
        assert!(keys == generated(), "docs/presets.md is out of date; run `./dev references`");
    }
}
