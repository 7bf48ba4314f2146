//! Finds keys by their labels, their names or their help.

use egui::{Key as Pressed, Modifiers, TextEdit, Ui};

use super::control::{grid, row};
use super::labels::{capitalised, label_of, noun_of, title_of};
use super::tables::add_button;
use crate::preset::key::Key;
use crate::preset::tables::{TABLES, Table};
use crate::viewer::State;

/// Of one table's occurrences.
const MOST_SHOWN: usize = 3;

pub(super) fn field(ui: &mut Ui, state: &mut State) {
    let field =
        TextEdit::singleline(&mut state.panel.search).hint_text("Search for a setting").margin(egui::vec2(6.0, 4.0));
    let response = ui.add(field.desired_width(f32::INFINITY)).on_hover_text("Ctrl+F finds, and Escape clears.");
    response.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::TextInput, true, "Search"));
    if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Pressed::F)) {
        response.request_focus();
    }
    if ui.input(|input| input.key_pressed(Pressed::Escape)) {
        state.panel.search.clear();
    }
}

/// 2 if every word is in its names, 1 if its help is needed too, and otherwise 0.
fn fit(table: &Table, key: &Key, words: &[&str]) -> u8 {
    let names = format!("{} {}.{} {}", noun_of(table), table.name, key.name, label_of(table, key)).to_lowercase();
    let all = format!("{names} {}", key.help.to_lowercase());
    [names, all].iter().map(|text| u8::from(words.iter().all(|word| text.contains(word)))).sum()
}

pub(super) fn results(ui: &mut Ui, state: &mut State) {
    let typed = state.panel.search.to_lowercase();
    let words = Vec::from_iter(typed.split_whitespace());
    let best = |table: &Table| table.keys.iter().map(|key| fit(table, key, &words)).max().unwrap_or(0);
    let mut found = Vec::from_iter(TABLES.into_iter().filter(|table| best(table) > 0));
    found.sort_by_key(|table| (state.document.preset.values.of(table).is_empty(), std::cmp::Reverse(best(table))));
    if found.is_empty() {
        ui.weak(format!("No setting matches “{}”.", state.panel.search.trim()));
    }
    for table in found {
        let (count, keys) = (state.document.preset.values.of(table).len(), table.keys.iter());
        let keys = Vec::from_iter(keys.filter(|key| fit(table, key, &words) > 0));
        for index in 0..count.min(MOST_SHOWN) {
            ui.strong(title_of(&state.document.preset, table, index));
            grid(ui, &table.path_of(index), |ui| keys.iter().for_each(|key| row(ui, state, (table, index), key.name)));
        }
        if count == 0 {
            ui.strong(capitalised(noun_of(table)));
            ui.weak(Vec::from_iter(keys.iter().map(|key| label_of(table, key))).join(", "));
            add_button(ui, state, table, 0);
        }
        ui.separator();
    }
}
