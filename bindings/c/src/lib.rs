//! waterline's sea model for C. `include/waterline.h` is generated from these items, and `cbindgen.toml` holds the
//! rules for pointers and threads that stand at its top.

mod arguments;
mod events;
mod hull;
mod maps;
mod preset;
mod sea;
mod status;
mod surface;
mod vectors;
mod weather;
