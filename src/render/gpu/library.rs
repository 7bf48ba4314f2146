//! WESL modules, written and generated, and the linker that makes one WGSL shader of them.

use std::borrow::Cow;
use std::collections::HashMap;

use wesl::{CompileOptions, Mangler, ModulePath, ResolveError, Resolver};

use super::bindings::{Bindings, binding_numbers};
use super::wgsl::{Declared, GENERATED};

#[derive(Default)]
pub(crate) struct Library {
    /// By path, such as `sea::noise`.
    modules: HashMap<String, Cow<'static, str>>,
    /// Each struct's name, and its fields' offsets as Rust writes them.
    #[cfg(test)]
    pub layouts: Vec<(String, Vec<usize>)>,
}

/// Names are unique across modules, so they are kept, for overrides to be set by and for errors to show.
struct Prefix<'a>(&'a str);

impl Mangler for Prefix<'_> {
    fn mangle(&self, _: &ModulePath, item: &str) -> String {
        format!("{}{item}", self.0)
    }
}

impl Library {
    pub fn add_module(&mut self, path: &str, source: impl Into<Cow<'static, str>>) {
        self.modules.insert(path.to_owned(), source.into());
    }

    /// Adds to the generated module.
    pub fn add_constants(&mut self, wgsl: &str) {
        self.modules.entry(GENERATED.to_owned()).or_default().to_mut().push_str(wgsl);
    }

    pub fn add_struct<T: Declared>(&mut self) {
        self.add_constants(&T::declaration());
        #[cfg(test)]
        self.layouts.push((T::type_name(), T::offsets()));
    }

    pub fn add_bindings<B: Bindings>(&mut self) {
        self.add_bindings_at::<B>(B::GROUP, 0);
    }

    /// In another group, and after so many other bindings.
    pub fn add_bindings_at<B: Bindings>(&mut self, group: u32, first: usize) {
        let declarations = binding_numbers().skip(first).zip(B::slots()).map(|(binding, slot)| {
            format!("@group({group}) @binding({binding}) var{} {}: {};\n", slot.space, slot.name, slot.wgsl_type)
        });
        self.add_module(&format!("bindings::{}", B::MODULE), declarations.collect::<String>());
    }

    /// WGSL with these declarations of a module, and all that they use. Each name starts with `prefix`, and conditional
    /// code under any of `flags` is kept.
    pub fn link(&self, module: &str, names: &[&str], prefix: &str, flags: &[&str]) -> Result<String, String> {
        let keep = Some(names.iter().map(|name| (*name).to_owned()).collect());
        // naga validates the result, and says more.
        let mut options = CompileOptions { keep, mangle_root: true, validate: false, ..CompileOptions::default() };
        options.features.flags.extend(flags.iter().map(|flag| ((*flag).to_owned(), true.into())));
        let root = format!("package::{module}").parse().map_err(|_| format!("`{module}` is not a module's path"))?;
        wesl::compile(&root, self, &Prefix(prefix), &options)
            .map(|linked| linked.to_string())
            .map_err(|error| error.to_string())
    }

    #[cfg(test)]
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.modules.iter().map(|(path, source)| (path.as_str(), &**source))
    }
}

impl Resolver for Library {
    fn resolve_source<'a>(&'a self, path: &ModulePath) -> Result<Cow<'a, str>, ResolveError> {
        let missing = || ResolveError::ModuleNotFound(path.clone(), "it is not in the library".to_owned());
        self.modules.get(&path.components.join("::")).map(|source| Cow::Borrowed(&**source)).ok_or_else(missing)
    }
}
