//! A preset's comments, which are its author's and outlive the keys that they stand beside.

use toml_edit::{DocumentMut, Item};
use toml_parser::lexer::TokenKind;

/// Each comment, from its `#`.
pub(crate) fn comments_in(text: &str) -> Vec<&str> {
    let tokens = toml_parser::Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.map(|token| text[token.span().start()..token.span().end()].trim_end()).collect()
}

/// Parts the comments that head the file, such as `#:schema`, from those of its first table.
pub(super) fn split_head(text: &str) -> (&str, &str) {
    let is_leading = |line: &&str| line.ends_with('\n') && (line.trim().is_empty() || line.trim().starts_with('#'));
    let leading = Vec::from_iter(text.split_inclusive('\n').take_while(is_leading));
    let count = match leading.iter().rposition(|line| line.trim().is_empty() || line.starts_with("#:")) {
        Some(last) if leading[last].starts_with("#:") => leading.len(),
        last => last.map_or(0, |last| last + 1),
    };
    text.split_at(leading[..count].iter().map(|line| line.len()).sum())
}

/// Puts any comment of `before` that `document` has lost above `table`.
pub(super) fn restore(document: &mut DocumentMut, table: &str, before: &str) {
    let after = document.to_string();
    let mut kept = std::collections::HashMap::new();
    comments_in(&after).into_iter().for_each(|comment| *kept.entry(comment).or_insert(0) += 1);
    let mut lost = String::new();
    for comment in comments_in(before) {
        match kept.get_mut(comment) {
            Some(count) if *count > 0 => *count -= 1,
            _ => lost += &format!("{comment}\n"),
        }
    }
    add_above(document, table, &lost);
}

/// `lines` go at the end of the file if the table has no heading.
pub(super) fn add_above(document: &mut DocumentMut, table: &str, lines: &str) {
    if lines.trim().is_empty() {
        return;
    }
    match document.get_mut(table).and_then(Item::as_table_mut).filter(|table| !table.is_dotted()) {
        Some(table) => {
            let old = table.decor().prefix().and_then(|prefix| prefix.as_str()).unwrap_or("\n").to_owned();
            table.decor_mut().set_prefix(old + lines);
        }
        None => document.set_trailing(format!("{}\n{lines}", document.trailing().as_str().unwrap_or_default())),
    }
}
