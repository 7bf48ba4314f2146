//! Changes to a preset's text that keep its comments and order.

use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, TableLike};

use super::comments;
use super::key::{Key, Kind};
use super::tables::{Presence, Root, TABLES, Table, Typed};
use super::values::{unknown_key, unknown_table};

/// Gives the key at `path` a value, adding its table where that is absent.
pub(super) fn set(document: &mut DocumentMut, path: &str, value: &str) -> Result<(), String> {
    let (table_path, name) = path.rsplit_once('.').unwrap_or(("", path));
    let (table, index) = find_table(table_path)?;
    let key = table.keys.iter().find(|key| key.name == name).ok_or_else(|| unknown_key(table, name))?;
    put(add_table(document, table, index)?, name, to_toml(key, value));
    Ok(())
}

fn put(written: &mut dyn TableLike, name: &str, mut new: toml_edit::Value) {
    match written.get_mut(name).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(written.insert(name, Item::Value(new))),
    }
}

/// Takes keys out of the table at `path`.
pub(super) fn unset(document: &mut DocumentMut, path: &str, keys: &[&str]) -> Result<(), String> {
    let ((table, index), before) = (find_table(path)?, document.to_string());
    let written = add_table(document, table, index)?;
    keys.iter().for_each(|key| drop(written.remove(key)));
    comments::restore(document, table.name, &before);
    Ok(())
}

/// Gives the table `name` the keys and comments that it has in `text`, in place, and no other keys.
pub(super) fn replace(document: &mut DocumentMut, name: &str, text: &str) -> Result<(), String> {
    let (new, before) =
        (text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())?, document.to_string());
    let new = new[name].as_table().expect("the text is that table");
    let above = |decor: &Decor| decor.prefix().and_then(|prefix| prefix.as_str()).unwrap_or_default().to_owned();
    let written = add_table(document, find_table(name)?.0, 0)?;
    let gone = Vec::from_iter(written.iter().map(|(key, _)| key.to_owned()).filter(|key| !new.contains_key(key)));
    gone.iter().for_each(|key| drop(written.remove(key)));
    for (key, value) in new.iter().filter_map(|(key, item)| Some((key, item.as_value()?))) {
        put(written, key, value.clone());
    }
    // A table in braces has no room for comments between its keys.
    if let Some(written) = document[name].as_table_mut() {
        for (mut key, _) in written.iter_mut() {
            let lines = new.key(key.get()).map(|key| above(key.leaf_decor())).unwrap_or_default();
            let lines = above(key.leaf_decor()) + &lines;
            key.leaf_decor_mut().set_prefix(lines);
        }
    }
    comments::restore(document, name, &before);
    comments::add_above(document, name, &above(new.decor()));
    Ok(())
}

/// Takes out the table at `path`: `wind`, or `swell.0`.
pub(super) fn remove(document: &mut DocumentMut, path: &str) -> Result<(), String> {
    let (table, index) = find_table(path)?;
    if table.presence != Presence::Repeated {
        document.remove(table.name);
        return Ok(());
    }
    let tables = repeats(document, table);
    if index >= tables.len() {
        return Err(format!("there are only {} [[{}]] tables", tables.len(), table.name));
    }
    tables.remove(index);
    Ok(())
}

/// Puts a table with the keys in `text` before the occurrence at `index`.
#[cfg(feature = "app")]
pub(super) fn insert(document: &mut DocumentMut, table: &Table, index: usize, text: &str) -> Result<(), String> {
    let (keys, mut new) =
        (text.parse::<DocumentMut>().map_err(|error| error.message().to_owned())?, toml_edit::Table::new());
    new.extend(keys.iter().map(|(key, item)| (key, item.clone())));
    let tables = repeats(document, table);
    // Tables are written in order of their positions, and those that share one in the order of their array.
    new.set_position(tables.get(index).and_then(toml_edit::Table::position));
    let mut all = Vec::from_iter(std::mem::take(tables));
    all.insert(index, new);
    tables.extend(all);
    Ok(())
}

fn find_table(path: &str) -> Result<(&'static Table, usize), String> {
    let (name, index) = path.split_once('.').map_or((path, None), |(name, index)| (name, Some(index)));
    let table = TABLES.into_iter().find(|table| table.name == name).ok_or_else(|| unknown_table(name))?;
    match (table.presence, index.map(str::parse)) {
        (Presence::Repeated, Some(Ok(index))) => Ok((table, index)),
        (Presence::Repeated, _) => {
            Err(format!("`{name}` can repeat, so say which one, counting from 0: `{name}.0.{}`", table.keys[0].name))
        }
        (_, None) => Ok((table, 0)),
        (_, Some(_)) => {
            Err(format!("there is only one `{name}`, so it takes no number: `{name}.{}`", table.keys[0].name))
        }
    }
}

fn add_table<'a>(document: &'a mut DocumentMut, table: &Table, index: usize) -> Result<&'a mut dyn TableLike, String> {
    let name = table.name;
    if name == Root::TABLE.name {
        return Ok(document.as_table_mut());
    }
    if table.presence != Presence::Repeated {
        return Ok(document
            .entry(name)
            .or_insert_with(toml_edit::table)
            .as_table_like_mut()
            .expect("the text was checked"));
    }
    let tables = repeats(document, table);
    let count = tables.len();
    if index == count {
        tables.push(toml_edit::Table::new());
    }
    match tables.get_mut(index) {
        Some(one) => Ok(one),
        None => Err(format!("there are {count} [[{name}]] tables, so the next one is `{name}.{count}`")),
    }
}

/// The occurrences of a table, written out each under its own heading.
pub(super) fn repeats<'a>(document: &'a mut DocumentMut, table: &Table) -> &'a mut ArrayOfTables {
    let item = document.entry(table.name).or_insert(Item::None);
    *item = Item::ArrayOfTables(std::mem::take(item).into_array_of_tables().unwrap_or_default());
    item.as_array_of_tables_mut().expect("it was just made one")
}

/// Text needs no quotes, and a number may be spelled as Rust reads it (`.5`).
fn to_toml(key: &Key, text: &str) -> toml_edit::Value {
    let parsed = text.trim().parse::<toml_edit::Value>().ok();
    match (key.kind, text.trim().parse::<f64>()) {
        (Kind::Number { .. }, Ok(number)) => number.into(),
        (Kind::Text | Kind::Color | Kind::Choice(_) | Kind::Required(_), _) => {
            parsed.filter(toml_edit::Value::is_str).unwrap_or_else(|| text.into())
        }
        _ => parsed.unwrap_or_else(|| text.into()),
    }
}
