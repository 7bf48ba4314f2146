//! A camera that moves smoothly through views at given times.

use std::path::Path;

use glam::dvec3;

use super::rows::{Columns, Rows};
use crate::preset::key::Kind;
use crate::preset::tables::{CameraKey, Typed, View};
use crate::{Camera, Error, Preset, Result, Time, files};

const COLUMNS: Columns = Columns { needed: &["t", "x", "y", "z", "heading", "pitch"], optional: &["roll", "fov"] };
/// The `[camera]` table starts with the same seven, in the same order.
pub(crate) const NUMBERS: [&str; 7] = ["x", "y", "z", "heading", "pitch", "roll", "fov"];
const HEADING: usize = 3;
const ROLL: usize = 5;
const MAX_VIEWS: usize = 5_000_000;

#[derive(Debug, Default)]
pub(crate) struct CameraPath(Vec<(Time, [f64; 7])>);

pub(crate) fn numbers_of(Camera { position, heading_deg, pitch_deg, roll_deg, fov_deg }: Camera) -> [f64; 7] {
    [position.x, position.y, position.z, heading_deg, pitch_deg, roll_deg, fov_deg]
}

impl CameraPath {
    /// `usual` gives the roll and the field of view where the file has none.
    pub fn load(path: &Path, preset: &Preset, usual: Camera) -> Result<Self> {
        let mut views = Self::default();
        for row in Rows::new(files::open(path)?, path.display().to_string(), COLUMNS, preset)? {
            let (row, mut numbers) = (row?, numbers_of(usual));
            let fault = |cause: String| Error::input(format!("{}:{}", path.display(), row.line), cause);
            for (index, (name, key)) in NUMBERS.into_iter().zip(View::TABLE.keys).enumerate() {
                numbers[index] = row.get(name).unwrap_or(numbers[index]);
                let may_turn = [HEADING, ROLL].contains(&index) && numbers[index].is_finite();
                if !may_turn
                    && !matches!(key.kind, Kind::Number { min, max, .. } if (min..=max).contains(&numbers[index]))
                {
                    return Err(fault(format!("{name} must be {}, not {}", key.accepts(), numbers[index])));
                }
            }
            let time = row.time.unwrap_or_default();
            if let Some([_, last]) = views.span().filter(|[_, last]| time <= *last) {
                return Err(fault(format!("t must be later than the row before, at {} s", last.as_secs())));
            }
            if views.0.len() == MAX_VIEWS {
                return Err(fault(format!("the limit is {MAX_VIEWS} views")));
            }
            views.push(time, numbers);
        }
        if views.0.is_empty() { Err(Error::input(path.display(), "has a header but no views")) } else { Ok(views) }
    }

    /// A preset's camera keys, if it has any.
    pub fn of_preset(preset: &Preset) -> Option<Self> {
        let mut views = Self::default();
        for CameraKey { time_s, x_m, y_m, z_m, heading_deg, pitch_deg, roll_deg, fov_deg } in preset.values.all() {
            views.push(Time::from_secs(time_s), [x_m, y_m, z_m, heading_deg, pitch_deg, roll_deg, fov_deg]);
        }
        (!views.0.is_empty()).then_some(views)
    }

    /// The first and the last time.
    pub fn span(&self) -> Option<[Time; 2]> {
        Some([self.0.first()?.0, self.0.last()?.0])
    }

    /// On a cubic that never overshoots, so a camera that is held stays still. Outside the path it waits at its end.
    pub fn at(&self, time: Time) -> Camera {
        let (views, last) = (&self.0, self.0.len() - 1);
        let from = views.partition_point(|(start, _)| *start <= time).saturating_sub(1);
        let (to, seconds) =
            ((from + 1).min(last), |from: usize, to: usize| (views[to].0 - views[from].0).as_secs().max(1e-6));
        let share = ((time - views[from].0).as_secs() / seconds(from, to)).clamp(0.0, 1.0);
        let [x, y, z, heading_deg, pitch_deg, roll_deg, fov_deg] = std::array::from_fn(|column| {
            let rate = |first: usize| (views[first + 1].1[column] - views[first].1[column]) / seconds(first, first + 1);
            let tangent = |view: usize| {
                let (before, after) = (rate(view.max(1) - 1), rate(view.min(last - 1)));
                if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
            };
            let (start, end, rest) = (views[from].1[column], views[to].1[column], 1.0 - share);
            let bend = if from < to {
                seconds(from, to) * share * rest * (tangent(from) * rest - tangent(to) * share)
            } else {
                0.0
            };
            start + (end - start) * share * share * (3.0 - 2.0 * share) + bend
        });
        Camera { position: dvec3(x, y, z), heading_deg, pitch_deg, roll_deg, fov_deg }
    }

    /// Each turn goes the short way round.
    fn push(&mut self, time: Time, mut numbers: [f64; 7]) {
        for (column, (_, last)) in
            [HEADING, ROLL].into_iter().flat_map(|column| self.0.last().map(|last| (column, last)))
        {
            numbers[column] -= 360.0 * ((numbers[column] - last[column]) / 360.0).round();
        }
        self.0.push((time, numbers));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_near, preset};

    fn load(text: &str) -> Result<CameraPath> {
        let (folder, preset) = (tempfile::tempdir().unwrap(), preset("", &[]));
        std::fs::write(folder.path().join("path.csv"), text).unwrap();
        CameraPath::load(&folder.path().join("path.csv"), &preset, preset.camera())
    }

    #[test]
    fn the_camera_passes_through_each_view_with_no_jolt_and_no_overshoot() {
        let path = load("Shot 4\r\nT;X;Y;Z;Heading (°);Pitch\r\n0;0;2;0;350;0\r\n1;10;2;0;10;-5\r\n2000-01-01T00:00:04Z;12;9;0;20;-5\r\n").unwrap();
        let at = |seconds: f64| path.at(Time::from_secs(seconds));
        assert_eq!([-1.0, 1.0, 9.0].map(|seconds| at(seconds).position.x), [0.0, 10.0, 12.0]);
        assert_near(at(1.0).position.x - at(0.9999).position.x, at(1.0001).position.x - at(1.0).position.x, 1e-6);
        assert!((0..=40).map(|step| at(f64::from(step) / 10.0).position).all(|at| at.y >= 2.0 && at.x <= 12.0));
        assert!((350.0..370.0).contains(&at(0.5).heading_deg) && at(0.5).fov_deg == 50.0);
        assert_eq!(load("5,1,2,3,90,0,4,30").unwrap().at(Time::ZERO).fov_deg, 30.0);
    }

    #[test]
    fn a_bad_path_is_told_where() {
        for (text, expected) in [
            ("t,x,y,z,heading\n0,0,0,0,0", "line 1 has no column named pitch"),
            ("t,x,y,z,heading,pitch\n", "no views"),
            ("1,0,0,0,0,0\n1,0,0,0,0,0", "path.csv:2: t must be later"),
            ("1,0,0,0,0,100", "path.csv:1: pitch must be a number from -90 to 90"),
            ("1,0,0,0,nan,0", "heading must be"),
        ] {
            let error = load(text).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
