use wgpu::naga;

use crate::render::layout::Declared;
use crate::render::{boats, coast, currents, foam, heights, land, library, sky, view, water, waves};

/// Each field's offset as naga lays the struct out, and then its size.
fn offsets_in(module: &naga::Module, name: &str) -> Vec<usize> {
    let (_, found) = module.types.iter().find(|(_, declared)| declared.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is not a struct") };
    members
        .iter()
        .filter(|member| !member.name.as_ref().unwrap().starts_with("padding_"))
        .map(|member| member.offset)
        .chain([*span])
        .map(|offset| offset as usize)
        .collect()
}

#[test]
fn the_shaders_are_valid_and_their_structs_are_laid_out_as_rust_writes_them() {
    let (module, _) = library::validate(&library::source()).unwrap_or_else(|error| panic!("{error}"));
    fn same<T: Declared>(module: &naga::Module) {
        assert_eq!(T::offsets(), offsets_in(module, &T::type_name()), "{}", T::type_name());
    }
    let checks = [
        same::<view::View>,
        same::<view::Projection>,
        same::<waves::Waves>,
        same::<waves::Octave>,
        same::<waves::Cascade>,
        same::<water::Mesh>,
        same::<water::Level>,
        same::<water::Water>,
        same::<foam::Foam>,
        same::<foam::Bar>,
        same::<foam::Window>,
        same::<sky::Sky>,
        same::<coast::Coast>,
        same::<coast::Train>,
        same::<coast::Lattice>,
        same::<land::Land>,
        same::<boats::Mask>,
        same::<boats::Afloat>,
        same::<heights::Asker>,
        same::<currents::Currents>,
        same::<currents::GyreMode>,
    ];
    checks.iter().for_each(|check| check(&module));
    let size = |name: &str| offsets_in(&module, name).pop();
    assert_eq!(size("Bin"), Some(size_of::<crate::sea::spectral::Bin>()));
    assert_eq!(size("Tile"), Some(size_of::<crate::patch::tiles::Tile>()));
    assert_eq!(size("Probe"), Some(size_of::<crate::render::probe::Probe>()));
}

/// A software driver is more exact than hardware, so no comparison of results would show this.
#[test]
fn the_contracts_path_uses_nothing_that_wgsl_leaves_inexact() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/sea")).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text.lines().filter_map(|line| line.split("//").next());
        let mut words = code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let inexact = words.find(|word| {
            ["sin", "cos", "tan", "exp", "log", "pow"].contains(word) || word.starts_with("textureSample")
        });
        assert_eq!(inexact, None, "{}", path.display());
    }
}
