//! The height function, cut out of the library for a host's own shaders.

use std::collections::{HashMap, HashSet};

use glam::{Vec3, Vec3Swizzles, dvec3};
use wgpu::naga;

use super::layout::{Declared, wgsl_struct};
use super::view::anchor_of;
use super::{Frame, Renderer, library, patch_of};
use crate::Result;

const PREFIX: &str = "waterline_";
const FUNCTION: &str = "height";
/// Uses the function and nothing else, and so says what it binds.
const ENTRY: &str = "bind_height";

wgsl_struct! {
    uniform Asker {
        /// From the anchor, and above the sea's rest level.
        eye_m: Vec3,
        coastal: u32,
    }
}

pub(super) fn wgsl() -> String {
    Asker::declaration()
}

impl Renderer {
    /// WGSL for a host to put before its own, with its bindings in `group`. It defines
    /// `fn waterline_height(from_camera_m: vec2<f32>) -> f32`, which is [`Surface::height_at`](crate::Surface::height_at)
    /// with the point and the height both counted from the frame's camera. Any stage may call it.
    /// Every other name in it starts with `waterline_` too, and may change.
    pub fn height_wgsl(group: u32) -> String {
        let source = library::source().replace("override COASTAL = true;", "var<private> COASTAL: bool;");
        let source = source.replace("// The host's copy sets COASTAL here.", "COASTAL = asker.coastal == 1u;");
        let declarations = declarations_in(&source);
        let (mut wanted, mut waiting, mut wgsl) = (HashSet::from([FUNCTION]), vec![FUNCTION], String::new());
        while let Some(name) = waiting.pop() {
            let mut before = "";
            for token in tokens_of(&declarations[name]) {
                // A member or a local may share a global's name. Prefixing it too does no harm.
                if let Some((name, _)) = declarations.get_key_value(token) {
                    wgsl += PREFIX;
                    waiting.extend((before != "." && wanted.insert(name)).then_some(*name));
                }
                (wgsl, before) = (wgsl + token, token);
            }
        }
        wgsl.replace("@group(0)", &format!("@group({group})"))
    }

    /// The layout of the group that [`height_wgsl`](Self::height_wgsl) binds.
    pub fn height_layout(&self) -> wgpu::BindGroupLayout {
        let entry = |(binding, name): (u32, &str)| {
            let buffer = |ty| wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
            let ty = match self.kit.library.declaration_of(name) {
                (naga::AddressSpace::Uniform, _) => buffer(wgpu::BufferBindingType::Uniform),
                (_, naga::TypeInner::Image { arrayed, class, .. }) => wgpu::BindingType::Texture {
                    sample_type: match class {
                        naga::ImageClass::Sampled { kind: naga::ScalarKind::Uint, .. } => wgpu::TextureSampleType::Uint,
                        _ => wgpu::TextureSampleType::Float { filterable: false },
                    },
                    view_dimension: if *arrayed {
                        wgpu::TextureViewDimension::D2Array
                    } else {
                        wgpu::TextureViewDimension::D2
                    },
                    multisampled: false,
                },
                _ => buffer(wgpu::BufferBindingType::Storage { read_only: true }),
            };
            wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE,
                ty,
                count: None,
            }
        };
        let entries: Vec<_> = self.kit.library.bindings(&[ENTRY]).into_iter().map(entry).collect();
        self.kit
            .device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(FUNCTION), entries: &entries })
    }

    /// Computes a frame's waves, and gives the group that `waterline_height` reads them through. It
    /// holds until this renderer is given another sea, time or camera.
    ///
    /// # Errors
    /// If the camera is not finite or not in the world.
    pub fn height_bindings(&mut self, frame: &Frame<'_>) -> Result<wgpu::BindGroup> {
        patch_of(frame)?;
        let (sea, anchor, eye) = (&frame.sea.as_at(frame.time), anchor_of(&frame.camera), frame.camera.position);
        let (across_m, layout, kit) = (eye.xz() - anchor.as_dvec2(), self.height_layout(), &mut self.kit);
        let eye_m = dvec3(across_m.x, eye.y - sea.rest_level_m, across_m.y).as_vec3();
        kit.set_uniform("asker", &Asker { eye_m, coastal: sea.coast.is_some().into() });
        self.coast.upload(kit, sea, frame.time);
        let mut encoder = kit.device.create_command_encoder(&Default::default());
        self.waves.displace(kit, &mut encoder.begin_compute_pass(&Default::default()), sea, frame.time, anchor);
        kit.queue.submit([encoder.finish()]);
        Ok(kit.bind(&[ENTRY], &layout, [None; 2]))
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Words, and each other character alone.
fn tokens_of(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length =
            text.find(|character| !is_in_word(character)).unwrap_or(text.len()).max(text.chars().next()?.len_utf8());
        let (token, rest) = text.split_at(length);
        text = rest;
        Some(token)
    })
}

/// By name, without comments or entry points' attributes. In the library each starts a line, and
/// the rest of it is indented.
fn declarations_in(source: &str) -> HashMap<&str, String> {
    let (mut declarations, mut name) = (HashMap::<_, String>::new(), None);
    for line in source.lines().filter_map(|line| line.split("//").next()).filter(|line| !line.trim().is_empty()) {
        if !line.starts_with([' ', '}']) {
            let past_keyword = ["fn ", "struct ", "const ", "alias ", "override ", "var ", "> "]
                .iter()
                .find_map(|keyword| line.split_once(keyword));
            name = past_keyword.and_then(|(_, rest)| tokens_of(rest).next());
        }
        if let Some(name) = name {
            *declarations.entry(name).or_default() += &format!("{line}\n");
        }
    }
    declarations
}
