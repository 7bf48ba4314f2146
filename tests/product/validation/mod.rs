//! The sea beside theory and published figures. These tests hold each figure, and write docs/validation.md.
//!
//! They use the public API alone, and measure with tools of their own.

mod currents;
mod hulls;
mod inshore;
mod open_sea;
mod page;
mod theory;
mod tools;
mod weather;

#[test]
fn reference_figures_on_a_slope() {
    inshore::slope().publish("slope");
}

#[test]
fn reference_figures_in_shelter() {
    inshore::shelter().publish("shelter");
}

#[test]
fn reference_figures_of_weather() {
    weather::weather().publish("weather");
}

#[test]
fn reference_figures_of_currents() {
    currents::currents().publish("currents");
}

#[test]
fn reference_figures_of_crests() {
    open_sea::crests().publish("crests");
}

#[test]
fn reference_figures_of_repeats() {
    open_sea::repeats().publish("repeats");
}

#[test]
fn reference_figures_of_test_seas() {
    open_sea::test_seas().publish("test-seas");
}

#[test]
fn reference_figures_of_hulls() {
    hulls::hulls().publish("hulls");
}
