//! Checks TOML text against the tables' definitions.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

use super::key::{Value, nearest};
use super::rules::{self, Broken};
use super::tables::{FORMAT_VERSION, Presence, TABLES, Table, Typed};

/// Something wrong in a preset's text.
#[derive(Debug)]
pub(super) struct Fault {
    /// Where, in bytes.
    pub span: Option<Range<usize>>,
    pub cause: String,
}

/// Every value of a preset, defaults included: by table, then occurrence, then key.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Values([Vec<Vec<Value>>; TABLES.len()]);

impl Values {
    pub(super) fn read(text: &str) -> Result<Self, Fault> {
        let document =
            Document::parse(text).map_err(|error| Fault { span: error.span(), cause: error.message().to_owned() })?;
        // Before anything else: a newer file's unknown keys are not typing mistakes.
        if let Some(item) = document.get("version")
            && let Some(version) = item.as_integer().filter(|version| *version > FORMAT_VERSION)
        {
            let cause = format!(
                "this preset has format version {version}, and waterline {} reads up to version {FORMAT_VERSION}; use a newer waterline",
                env!("CARGO_PKG_VERSION")
            );
            return Err(Fault { span: item.span(), cause });
        }
        let mut values = Self(Default::default());
        for (table, found) in TABLES.iter().zip(&mut values.0) {
            *found = match document.get(table.name) {
                _ if table.name.is_empty() => vec![read_table(table, document.as_table())?],
                None if table.presence == Presence::Always => vec![defaults(table)],
                None => Vec::new(),
                Some(item) => {
                    occurrences(table, item)?.into_iter().map(|one| read_table(table, one)).collect::<Result<_, _>>()?
                }
            };
        }
        if let Some(Broken { table, index, key, cause }) = rules::first_broken(&|table| values.of(table)) {
            let written = document.get(table.name).and_then(|item| occurrences(table, item).ok()?.get(index).copied());
            let span =
                written.and_then(|written| written.get(key)?.span()).or_else(|| document.get(table.name)?.span());
            let name = table.path_of(index);
            return Err(Fault { span, cause: format!("`{name}.{key}` {cause}") });
        }
        Ok(values)
    }

    /// Adds the occurrences of `table` that `text` holds. On an error nothing changes.
    pub(super) fn append(&mut self, table: &Table, text: &str) -> Result<(), String> {
        let (slot, mut added) = (slot_of(table), Self::read(text).map_err(|fault| fault.cause)?);
        let count = self.0[slot].len();
        if count + added.0[slot].len() > table.most_repeats() {
            return Err(format!("the limit is {} [[{}]] tables", table.most_repeats(), table.name));
        }
        self.0[slot].append(&mut added.0[slot]);
        let Some(Broken { key, cause, .. }) = rules::first_broken(&|table| self.of(table)) else { return Ok(()) };
        self.0[slot].truncate(count);
        Err(format!("`{key}` {cause}"))
    }

    /// The values of each occurrence of `table`.
    pub fn of(&self, table: &Table) -> &[Vec<Value>] {
        &self.0[slot_of(table)]
    }

    /// Each occurrence of a table, typed.
    pub fn all<T: Typed>(&self) -> impl Iterator<Item = T> {
        self.of(&T::TABLE).iter().map(|values| T::from_values(values))
    }

    /// A table that is always present.
    pub fn one<T: Typed>(&self) -> T {
        self.all().next().expect("this table has defaults")
    }
}

fn slot_of(table: &Table) -> usize {
    TABLES.iter().position(|known| known.name == table.name).expect("every table is listed")
}

fn defaults(table: &Table) -> Vec<Value> {
    table.keys.iter().map(|key| key.default_value()).collect()
}

fn occurrences<'a>(table: &Table, item: &'a Item) -> Result<Vec<&'a dyn TableLike>, Fault> {
    let name = table.name;
    let fault = |cause: String| Fault { span: item.span(), cause };
    if table.presence != Presence::Repeated {
        return item
            .as_table_like()
            .map(|one| vec![one])
            .ok_or_else(|| fault(format!("`{name}` must be one table, written [{name}]")));
    }
    let all: Option<Vec<&dyn TableLike>> = match item {
        Item::ArrayOfTables(tables) => Some(tables.iter().map(|one| one as &dyn TableLike).collect()),
        _ => item
            .as_array()
            .and_then(|list| list.iter().map(|one| one.as_inline_table().map(|one| one as &dyn TableLike)).collect()),
    };
    match all {
        None => Err(fault(format!("`{name}` can repeat, so it is written [[{name}]]"))),
        Some(all) if all.len() > table.most_repeats() => {
            Err(fault(format!("there are {} [[{name}]] tables; the limit is {}", all.len(), table.most_repeats())))
        }
        Some(all) => Ok(all),
    }
}

fn read_table(table: &Table, written: &dyn TableLike) -> Result<Vec<Value>, Fault> {
    let mut values = defaults(table);
    for (name, item) in written.iter() {
        if table.name.is_empty() && TABLES[1..].iter().any(|known| known.name == name) {
            continue;
        }
        let span = written.key(name).and_then(toml_edit::Key::span).or(item.span());
        let Some(index) = table.keys.iter().position(|key| key.name == name) else {
            let is_table = table.name.is_empty() && (item.is_table_like() || item.is_array_of_tables());
            return Err(Fault { span, cause: if is_table { unknown_table(name) } else { unknown_key(table, name) } });
        };
        let key = &table.keys[index];
        values[index] = item.as_value().and_then(|value| key.check(value)).ok_or_else(|| {
            let found: String =
                item.as_value().map_or("a table".to_owned(), |value| value.clone().decorated("", "").to_string());
            let cause = format!("`{}` must be {}, not {found:.60}", path_of(table, name), key.accepts());
            Fault { span, cause }
        })?;
    }
    Ok(values)
}

fn path_of(table: &Table, key: &str) -> String {
    if table.name.is_empty() { key.to_owned() } else { format!("{}.{key}", table.name) }
}

pub(super) fn unknown_table(name: &str) -> String {
    let names = TABLES[1..].iter().map(|table| table.name);
    match nearest(name, names.clone()) {
        Some(guess) => format!("unknown table `{name:.60}`; did you mean `{guess}`?"),
        None => format!("unknown table `{name:.60}`; the tables are {}", Vec::from_iter(names).join(", ")),
    }
}

pub(super) fn unknown_key(table: &Table, name: &str) -> String {
    let (names, unknown) =
        (table.keys.iter().map(|key| key.name), format!("unknown key `{:.60}`", path_of(table, name)));
    // A real key under the wrong heading is likelier than a misspelling of this table's.
    let owner = TABLES.into_iter().find(|other| other.keys.iter().any(|key| key.name == name));
    match (owner, nearest(name, names.clone())) {
        (Some(owner), _) if owner.name.is_empty() => format!("{unknown}; did you mean `{name}` above the first table?"),
        (Some(owner), _) => format!("{unknown}; did you mean `{}`?", path_of(owner, name)),
        (None, Some(guess)) => format!("{unknown}; did you mean `{}`?", path_of(table, guess)),
        (None, None) => format!("{unknown}; the keys there are {}", Vec::from_iter(names).join(", ")),
    }
}
