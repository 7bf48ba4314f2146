//! The built-in presets, as thumbnails.

use egui::{Button, ColorImage, Image, Rect, TextureHandle, Ui, pos2, vec2};

use super::labels::capitalised;
use crate::Preset;
use crate::viewer::State;
use crate::viewer::files::Intent;

/// One cell for each built-in, row by row in the order of their names. `./dev gallery` makes it.
const THUMBNAILS: &[u8] = include_bytes!("../../../presets/thumbnails.jpg");
const CELL: [u32; 2] = [256, 144];
const SHOWN: egui::Vec2 = vec2(176.0, 99.0);

fn thumbnails() -> image::RgbImage {
    image::load_from_memory(THUMBNAILS).expect("the thumbnails are a JPEG").into_rgb8()
}

fn cell_of(index: u32, [width, height]: [u32; 2]) -> Rect {
    let (columns, size) = (width / CELL[0], vec2(CELL[0] as f32 / width as f32, CELL[1] as f32 / height as f32));
    Rect::from_min_size(pos2((index % columns) as f32 * size.x, (index / columns) as f32 * size.y), size).shrink(0.002)
}

pub(super) fn show(ui: &Ui, state: &mut State) {
    if !state.panel.is_picking {
        return;
    }
    let (id, room) = (ui.make_persistent_id("picker"), ui.ctx().content_rect().size());
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let pictures = thumbnails();
        let image = ColorImage::from_rgb([pictures.width(), pictures.height()].map(|side| side as usize), &pictures);
        let texture = ui.ctx().load_texture("thumbnails", image, egui::TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let shown = SHOWN * ((room.x - 70.0) / (2.0 * SHOWN.x)).clamp(0.3, 1.0);
    let columns = (((room.x - 60.0) / (SHOWN.x + 12.0)) as usize).clamp(2, 6);
    let modal = egui::Modal::new(id).show(ui.ctx(), |ui| {
        ui.heading("Start from a built-in preset");
        egui::ScrollArea::vertical().max_height(room.y - 100.0).min_scrolled_height(room.y - 100.0).show(ui, |ui| {
            egui::Grid::new("presets").spacing(vec2(6.0, 8.0)).show(ui, |ui| {
                for (index, name) in (0..).zip(Preset::built_in_names()) {
                    let cell = cell_of(index, texture.resolution().map(|side| side as u32));
                    ui.vertical(|ui| thumbnail(ui, state, name, Image::new((texture.id(), shown)).uv(cell)));
                    if (index as usize + 1).is_multiple_of(columns) {
                        ui.end_row();
                    }
                }
            });
        });
    });
    state.panel.is_picking &= !modal.should_close();
}

fn thumbnail(ui: &mut Ui, state: &mut State, name: &str, image: Image<'_>) {
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().button_padding) = (2.0, vec2(2.0, 2.0));
    let about =
        |ui: &mut Ui| drop(ui.label(Preset::built_in(name).map(|preset| preset.description()).unwrap_or_default()));
    let button = ui.add(Button::new(image.corner_radius(3)).selected(state.document.name == name)).on_hover_ui(about);
    button.widget_info(|| egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Open {name}")));
    ui.label(capitalised(&name.replace('-', " ")));
    if button.clicked() {
        state.panel.is_picking = false;
        state.intend(Intent::Open(name.to_owned()));
    }
}

#[cfg(test)]
#[test]
fn each_thumbnail_is_most_like_its_own_presets_reference_picture() {
    use image::imageops::{FilterType, crop_imm, resize};
    let (all, small) = (thumbnails(), |picture: &image::RgbImage| resize(picture, 16, 9, FilterType::Triangle));
    let reference =
        |name: &str| image::open(format!("{}/tests/references/{name}.png", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let references = Vec::from_iter(Preset::built_in_names().map(|name| (name, small(&reference(name).into_rgb8()))));
    for (index, name) in (0..).zip(Preset::built_in_names()) {
        let corner = cell_of(index, all.dimensions().into()).min;
        let [x, y] = [corner.x * all.width() as f32, corner.y * all.height() as f32].map(|edge| edge as u32);
        let own = small(&crop_imm(&all, x, y, CELL[0] - 6, CELL[1] - 3).to_image());
        let gap =
            |other: &image::RgbImage| own.iter().zip(other.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>();
        assert_eq!(references.iter().min_by_key(|(_, other)| gap(other)).unwrap().0, name, "run `./dev gallery`");
    }
}
