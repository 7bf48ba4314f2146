//! The part of time that the timeline shows, and the keys and events on it.

use super::{State, events};
use crate::preset::key::Value;
use crate::preset::tables::{CameraKey, Keyframe, Table, Typed};
use crate::{Preset, Time};

/// From a few frames to a few days.
const SPANS_S: [f64; 2] = [0.5, 400_000.0];
/// Keys that are dragged stay this far apart.
const CLOSEST_S: f64 = 0.1;

pub(super) struct Timeline {
    pub start_s: f64,
    pub span_s: f64,
    /// A table's name, and which one of it.
    pub selected: Option<(&'static str, usize)>,
    /// Where a shot that is playing ends.
    pub stops_at: Option<Time>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { start_s: 0.0, span_s: 20.0, selected: None, stops_at: None }
    }
}

/// One timed table.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub table: &'static Table,
    pub index: usize,
    pub from_s: f64,
    pub until_s: f64,
}

/// Each track's name and tables.
pub(super) const TRACKS: [(&str, &[&Table]); 3] =
    [("Camera", &[&CameraKey::TABLE]), ("Weather", &[&Keyframe::TABLE]), ("Events", &events::TABLES)];

/// The keys that say when, with their values.
fn times_in(table: &'static Table, values: &[Value]) -> Vec<(&'static str, Vec<f64>)> {
    let timed = table.keys.iter().zip(values).filter(|(key, _)| ["time_s", "until_s"].contains(&key.name));
    let listed = |value: &Value| if let Value::Number(number) = value { vec![*number] } else { value.clone().into() };
    timed.map(|(key, value)| (key.name, listed(value))).collect()
}

pub(super) fn marks_of(preset: &Preset, table: &'static Table) -> impl Iterator<Item = Mark> {
    preset.values.of(table).iter().enumerate().map(move |(index, values)| {
        let times_s = Vec::from_iter(times_in(table, values).into_iter().flat_map(|(_, times_s)| times_s));
        Mark { table, index, from_s: times_s[0], until_s: times_s[times_s.len() - 1] }
    })
}

impl Timeline {
    /// About the time that is this share of the way across.
    pub fn zoom(&mut self, factor: f64, share: f64) {
        let span_s = (self.span_s * factor).clamp(SPANS_S[0], SPANS_S[1]);
        (self.start_s, self.span_s) = (self.start_s + share * (self.span_s - span_s), span_s);
    }

    /// Turns the page if a time is off it.
    pub fn follow(&mut self, time_s: f64) {
        if !(self.start_s..=self.start_s + self.span_s).contains(&time_s) {
            self.start_s = time_s - 0.1 * self.span_s;
        }
    }
}

impl State {
    /// Shows every key and event, or with none a day where the sun follows the date.
    pub(super) fn fit_timeline(&mut self) {
        let (preset, now_s) = (&self.document.preset, self.clock.time.as_secs());
        let marks = TRACKS.iter().flat_map(|(_, tables)| *tables).flat_map(|table| marks_of(preset, table));
        let times_s = marks
            .flat_map(|mark| [mark.from_s, mark.until_s])
            .filter(|time_s| (time_s - now_s).abs() < SPANS_S[1] / 3.0);
        let [first_s, last_s] = times_s.fold([now_s; 2], |[first, last], time_s| [first.min(time_s), last.max(time_s)]);
        let has_day = !preset.values.of(&crate::preset::tables::Location::TABLE).is_empty();
        let span_s = match last_s - first_s {
            apart_s if apart_s > 0.0 => (1.2 * apart_s).max(4.0),
            _ if has_day => 95_000.0,
            _ => Timeline::default().span_s,
        };
        (self.timeline.start_s, self.timeline.span_s) = (first_s - span_s / 12.0, span_s);
    }

    /// Moves it whole. A key stays between its neighbours.
    pub(super) fn move_mark(&mut self, mark: Mark, mut to_s: f64) {
        let (preset, Mark { table, index, .. }) = (&self.document.preset, mark);
        if !events::TABLES.iter().any(|event| event.name == table.name) {
            let time_of = |index: usize| marks_of(preset, table).nth(index).map(|other| other.from_s);
            to_s = to_s.max(index.checked_sub(1).and_then(time_of).map_or(f64::MIN, |before_s| before_s + CLOSEST_S));
            to_s = to_s.min(time_of(index + 1).map_or(f64::MAX, |after_s| after_s - CLOSEST_S));
        }
        let moved = times_in(table, &preset.values.of(table)[index]).into_iter().filter_map(|(key, times_s)| {
            // One that lasts for ever still does.
            let numbers = Vec::from_iter(times_s.iter().map(|time_s| format!("{:.2}", time_s + to_s - mark.from_s)));
            let text = if numbers.len() > 1 { format!("[{}]", numbers.join(", ")) } else { numbers.concat() };
            (times_s[0].abs() < 8e9).then_some((key, text))
        });
        self.set_keys(&table.path_of(index), &Vec::from_iter(moved));
    }

    pub(super) fn delete_selected(&mut self) {
        if let Some((name, index)) = self.timeline.selected.take() {
            let path = format!("{name}.{index}");
            self.edit(&path, |preset| preset.remove(&path));
        }
    }
}
