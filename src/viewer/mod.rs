//! The window: winit, egui and camera control.

mod app;
mod baking;
mod clock;
mod flow_lines;
mod fly;
mod keys;
mod panel;
mod screen;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use app::run;
pub(crate) use clock::Clock;
pub(crate) use state::State;
