//! Holds figures to their bounds, and keeps docs/validation.md the same as they are.

use std::ops::RangeInclusive;
use std::sync::Mutex;

use plotters::prelude::*;

use crate::ROOT;

const COLORS: [RGBColor; 4] =
    [RGBColor(0, 90, 170), RGBColor(215, 95, 0), RGBColor(0, 135, 90), RGBColor(150, 60, 160)];

struct Figure {
    name: String,
    measured: f64,
    reference: String,
    bound: String,
    holds: bool,
}

/// A measured curve, and its reference, which is dashed.
pub struct Curves {
    pub name: String,
    pub measured: Vec<(f64, f64)>,
    pub reference: Vec<(f64, f64)>,
}

#[derive(Default)]
pub struct Section {
    figures: Vec<Figure>,
    plot: Option<([&'static str; 2], Vec<Curves>)>,
}

fn three_digits(number: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|size| number.abs() < **size).count();
    format!("{:.decimals$}", if number.abs() < 5e-4 { 0.0 } else { number })
}

impl Section {
    pub fn add(&mut self, name: impl Into<String>, measured: f64, reference: f64, bound: (String, bool)) {
        self.figures.push(Figure {
            name: name.into(),
            measured,
            reference: three_digits(reference),
            bound: bound.0,
            holds: bound.1,
        });
    }

    pub fn within_percent(&mut self, name: impl Into<String>, measured: f64, reference: f64, percent: f64) {
        self.add(
            name,
            measured,
            reference,
            (format!("±{percent}%"), (measured / reference - 1.0).abs() <= percent / 100.0),
        );
    }

    pub fn within(&mut self, name: impl Into<String>, measured: f64, reference: f64, most: f64) {
        self.add(name, measured, reference, (format!("±{most}"), (measured - reference).abs() <= most));
    }

    pub fn within_factor(&mut self, name: impl Into<String>, measured: f64, reference: f64, factor: f64) {
        let holds = (measured / reference).max(reference / measured) <= factor;
        self.add(name, measured, reference, (format!("a factor of {factor}"), holds));
    }

    pub fn between(&mut self, name: impl Into<String>, measured: f64, reference: f64, range: RangeInclusive<f64>) {
        self.add(
            name,
            measured,
            reference,
            (format!("{} to {}", range.start(), range.end()), range.contains(&measured)),
        );
    }

    /// `axes` are their titles.
    pub fn plot(&mut self, axes: [&'static str; 2], curves: Curves) {
        self.plot.get_or_insert((axes, Vec::new())).1.push(curves);
    }

    /// Its rows are those that end in a comment with its name.
    pub fn publish(&self, name: &str) {
        static PAGE: Mutex<()> = Mutex::new(());
        let (path, mark) = (format!("{ROOT}/docs/validation.md"), format!("<!-- {name} -->"));
        let row = |Figure { name, measured, reference, bound, .. }: &Figure| {
            format!("| {name} | {} | {reference} | {bound} {mark} |\n", three_digits(*measured))
        };
        let rows: String = self.figures.iter().map(row).collect();
        println!("{rows}");
        let missed: String = self.figures.iter().filter(|figure| !figure.holds).map(row).collect();
        assert!(missed.is_empty(), "out of bounds:\n{missed}");

        let guard = PAGE.lock();
        let page = std::fs::read_to_string(&path).unwrap();
        let old: String = page.split_inclusive('\n').filter(|line| line.contains(&mark)).collect();
        if std::env::var_os("WATERLINE_WRITE_REFERENCES").is_some() {
            std::fs::write(&path, page.replacen(&old, &rows, 1)).unwrap();
            self.plot
                .iter()
                .for_each(|(axes, curves)| draw(&format!("{ROOT}/docs/validation/{name}.svg"), *axes, curves));
            return;
        }
        drop(guard);
        // The test's own arithmetic may round differently on another machine.
        let cells = |rows: &str| Vec::from_iter(rows.split('|').map(|cell| cell.trim().to_owned()));
        let agree = |(a, b): (&String, &String)| {
            a == b
                || a.parse::<f64>()
                    .ok()
                    .zip(b.parse::<f64>().ok())
                    .is_some_and(|(a, b)| (a - b).abs() < 0.002 + 0.01 * a.abs())
        };
        let (old, new) = (cells(&old), cells(&rows));
        assert!(
            old.len() == new.len() && old.iter().zip(&new).all(agree),
            "docs/validation.md is stale: run ./dev validation"
        );
    }
}

fn draw(path: &str, [across, up]: [&str; 2], curves: &[Curves]) {
    let points = || curves.iter().flat_map(|curves| curves.measured.iter().chain(&curves.reference));
    let range = |of: fn(&(f64, f64)) -> f64| {
        points().map(of).fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)))
    };
    let ((left, right), (bottom, top)) = (range(|point| point.0), range(|point| point.1));
    let area = SVGBackend::new(path, (640, 320)).into_drawing_area();
    area.fill(&WHITE).unwrap();
    let mut chart = ChartBuilder::on(&area)
        .margin(14)
        .x_label_area_size(42)
        .y_label_area_size(54)
        .build_cartesian_2d(left..right, bottom.min(0.0)..1.08 * top)
        .unwrap();
    let font = ("sans-serif", 15);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style(font)
        .x_desc(across)
        .y_desc(up)
        .draw()
        .unwrap();
    for (curves, color) in curves.iter().zip(COLORS) {
        chart.draw_series(DashedLineSeries::new(curves.reference.clone(), 5, 4, color.stroke_width(1))).unwrap();
        let line = chart.draw_series(LineSeries::new(curves.measured.clone(), color.stroke_width(2))).unwrap();
        line.label(&curves.name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], color.stroke_width(2)));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).label_font(font).background_style(WHITE.mix(0.8)).draw().unwrap();
    area.present().unwrap();
}
