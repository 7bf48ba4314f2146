//! Every pipeline's shaders, as they are linked. None of this needs an adapter.

use std::sync::LazyLock;

use naga::{Expression, MathFunction};

use crate::render::gpu::context::shaders_of;
use crate::render::gpu::program::Shader;
use crate::render::{Renderer, catalogue};

static SHADERS: LazyLock<Vec<Shader>> = LazyLock::new(|| {
    let library = catalogue::library();
    let link = |stages| shaders_of(&library, stages).unwrap_or_else(|error| panic!("{error}"));
    catalogue::all_pipelines().into_iter().flat_map(|pipeline| link(pipeline.stages)).collect()
});

#[test]
fn every_shader_is_valid_webgpu_and_leaves_room_for_four_more_textures() {
    for shader in SHADERS.iter() {
        let capabilities = naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32;
        if let Err(error) = naga::valid::Validator::new(Default::default(), capabilities).validate(&shader.module) {
            panic!("{}", error.emit_to_string(&shader.wgsl));
        }
        let is_sampled = |global: &naga::GlobalVariable| match shader.module.types[global.ty].inner {
            naga::TypeInner::Image { class, .. } => !matches!(class, naga::ImageClass::Storage { .. }),
            _ => false,
        };
        let textures = shader.module.global_variables.iter().filter(|(_, global)| is_sampled(global)).count();
        assert!(textures <= 12, "`{}` samples {textures} textures", shader.entry);
    }
}

#[test]
fn every_shader_translates_for_direct3d_and_for_metal() {
    use naga::back::{hlsl, msl, pipeline_constants::process_overrides};
    for shader in SHADERS.iter() {
        let info =
            naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all()).validate(&shader.module);
        let info = info.unwrap();
        let (module, info) = process_overrides(&shader.module, &info, None, &Default::default()).unwrap();

        let (options, pipeline, mut text) = (hlsl::Options::default(), hlsl::PipelineOptions::default(), String::new());
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
        let entry =
            written.unwrap_or_else(|error| panic!("`{}` in HLSL: {error}", shader.entry)).entry_point_names.remove(0);
        assert!(text.contains(&format!("{}(", entry.unwrap())));

        let options = msl::Options { lang_version: (2, 2), ..Default::default() };
        let written = msl::write_string(&module, &info, &options, &Default::default());
        let (text, mut names) = written.unwrap_or_else(|error| panic!("`{}` in MSL: {error}", shader.entry));
        assert!(text.contains(&format!("{}(", names.entry_point_names.remove(0).unwrap())));
    }
}

#[test]
fn no_compute_shader_has_the_daylight_where_mesa_22_would_crash_on_it() {
    for shader in SHADERS.iter().filter(|shader| shader.module.entry_points[0].stage == naga::ShaderStage::Compute) {
        assert!(!shader.uniforms().iter().skip(6).any(|name| ["sky", "daylight"].contains(name)), "{}", shader.entry);
    }
}

#[test]
fn every_entry_point_is_in_the_catalogue() {
    let library = catalogue::library();
    for (path, source) in library.sources() {
        let entries = ["@vertex", "@fragment", "@compute"].into_iter().flat_map(|stage| source.split(stage).skip(1));
        for entry in entries.filter_map(|rest| rest.split_once("fn ")?.1.split('(').next()) {
            assert!(SHADERS.iter().any(|shader| shader.entry == entry), "{path}::{entry}");
        }
    }
}

#[test]
fn structs_are_laid_out_as_rust_writes_them() {
    let library = catalogue::library();
    let (_, generated) = library.sources().find(|(path, _)| *path == "generated").unwrap();
    let module = naga::front::wgsl::parse_str(generated).unwrap();
    for (name, offsets) in &library.layouts {
        let (_, found) = module.types.iter().find(|(_, declared)| declared.name.as_ref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
        let own = members.iter().filter(|member| !member.name.as_ref().unwrap().starts_with("padding_"));
        assert_eq!(
            &Vec::from_iter(own.map(|member| member.offset as usize).chain([*span as usize])),
            offsets,
            "{name}"
        );
    }
}

/// The first thing in a module that WGSL lets hardware get visibly wrong.
fn inexact_in(module: &naga::Module) -> Option<String> {
    use MathFunction::*;
    let entries = module.entry_points.iter().map(|entry| &entry.function);
    let functions = module.functions.iter().map(|(_, function)| function).chain(entries);
    functions.flat_map(|function| function.expressions.iter()).find_map(|(_, expression)| match expression {
        Expression::ImageSample { .. } => Some("filtering".to_owned()),
        Expression::Math { fun, .. } => {
            let circular = matches!(fun, Sin | Cos | Tan | Asin | Acos | Atan | Atan2);
            let hyperbolic = matches!(fun, Sinh | Cosh | Tanh | Asinh | Acosh | Atanh);
            (circular || hyperbolic || matches!(fun, Exp | Exp2 | Log | Log2 | Pow)).then(|| format!("{fun:?}"))
        }
        _ => None,
    })
}

/// A software driver is more exact than hardware, so no comparison of results would show this.
#[test]
fn the_contracts_path_uses_nothing_that_wgsl_leaves_inexact() {
    for entry in ["transform_rows", "transform_columns", "place_tiles", "water_vertex", "ground_vertex", "probe"] {
        assert_eq!(inexact_in(&SHADERS.iter().find(|shader| shader.entry == entry).unwrap().module), None, "{entry}");
    }
    let with = |call: &str| {
        let wgsl = format!("{}fn planted(x: f32) -> f32 {{ return {call}; }}", Renderer::height_wgsl(0));
        inexact_in(&naga::front::wgsl::parse_str(&wgsl).unwrap())
    };
    let found = ["sqrt(x)", "exp2(x)", "log2(x)", "atan2(x, x)"].map(|call| with(call).unwrap_or_default());
    assert_eq!(found, ["", "Exp2", "Log2", "Atan2"]);
}

#[test]
fn no_line_of_a_shader_is_wider_than_rusts() {
    let library = catalogue::library();
    let written =
        library.sources().filter(|(path, _)| !["generated", "records"].contains(path) && !path.starts_with("bindings"));
    let wide = Vec::from_iter(written.flat_map(|(_, source)| source.lines()).filter(|line| line.chars().count() > 120));
    assert_eq!(wide, [""; 0]);
}
