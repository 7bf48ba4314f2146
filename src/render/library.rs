//! All of the WGSL as one module, and what each entry point of it uses.

use wgpu::naga;

use super::{
    boats, coast, currents, develop, foam, heights, images, land, models, overlays, sky, spray, view, water, waves,
};

macro_rules! shader_files {
    ($($name:literal),* $(,)?) => { [$(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*] };
}

/// The generated declarations, and then every file.
pub(crate) fn source() -> String {
    let files = shader_files![
        "bindings",
        "common",
        "mips",
        "overlays",
        "tiling_noise",
        "afloat/hulls",
        "afloat/materials",
        "afloat/models",
        "afloat/wake",
        "host",
        "camera/bloom",
        "camera/develop",
        "camera/scene",
        "land/ground",
        "land/materials",
        "land/relief",
        "land/stone",
        "land/trees",
        "sea/cascade",
        "sea/current",
        "sea/fft",
        "sea/field",
        "sea/ground",
        "sea/invert",
        "sea/lattice",
        "sea/noise",
        "sea/phase",
        "sea/probe",
        "sea/site",
        "sea/spline",
        "sea/surf",
        "sea/vertex",
        "sky/air",
        "sky/atmosphere",
        "sky/background",
        "sky/cloud_volume",
        "sky/clouds",
        "sky/light",
        "sky/panorama",
        "water/body",
        "water/breakers",
        "water/caustics",
        "water/drift",
        "water/foam",
        "water/foam_map",
        "water/glitter",
        "water/mirror",
        "water/optics",
        "water/patterns",
        "water/shallows",
        "water/slopes",
        "water/spray",
        "water/surface",
    ];
    let generated = [
        view::wgsl(),
        waves::wgsl(),
        coast::wgsl(),
        currents::wgsl(),
        land::wgsl(),
        water::wgsl(),
        foam::wgsl(),
        sky::wgsl(),
        overlays::wgsl(),
        develop::wgsl(),
        boats::wgsl(),
        models::wgsl(),
        heights::wgsl(),
        spray::wgsl(),
        images::wgsl(),
    ];
    generated.concat() + &files.join("\n")
}

pub(super) struct Library {
    pub shader: wgpu::ShaderModule,
    module: naga::Module,
    info: naga::valid::ModuleInfo,
}

/// Parses and validates WGSL, asking for nothing that is optional in the specification.
pub(super) fn validate(source: &str) -> Result<(naga::Module, naga::valid::ModuleInfo), String> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    let info = validator.validate(&module).map_err(|error| error.emit_to_string(source))?;
    Ok((module, info))
}

impl Library {
    pub fn new(device: &wgpu::Device, source: &str) -> Self {
        let (module, info) = validate(source).unwrap_or_else(|error| panic!("the built-in WGSL is invalid:\n{error}"));
        let shader = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("waterline"),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        Self { shader, module, info }
    }

    /// The number and name of each binding that any of `entries` uses.
    pub fn bindings(&self, entries: &[&str]) -> Vec<(u32, &str)> {
        let is_used = |global: naga::Handle<naga::GlobalVariable>| {
            entries.iter().any(|entry| !self.info.get_entry_point(self.index_of(entry))[global].is_empty())
        };
        let used = self.module.global_variables.iter().filter(|(handle, _)| is_used(*handle));
        used.filter_map(|(_, global)| Some((global.binding.as_ref()?.binding, global.name.as_deref()?))).collect()
    }

    pub fn workgroup_size(&self, entry: &str) -> [u32; 3] {
        self.module.entry_points[self.index_of(entry)].workgroup_size
    }

    /// The size in bytes of the buffer that a binding needs, or of one element of its array.
    pub fn size_of(&self, binding: &str) -> u64 {
        self.declaration_of(binding).1.size(self.module.to_ctx()).into()
    }

    pub fn declaration_of(&self, binding: &str) -> (naga::AddressSpace, &naga::TypeInner) {
        let found = self.module.global_variables.iter().find(|(_, global)| global.name.as_deref() == Some(binding));
        let (_, global) = found.expect("the binding is declared");
        (global.space, &self.module.types[global.ty].inner)
    }

    fn index_of(&self, entry: &str) -> usize {
        self.module.entry_points.iter().position(|point| point.name == entry).expect("the entry point is declared")
    }
}
