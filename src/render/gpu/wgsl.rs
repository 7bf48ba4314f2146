//! Rust values as WGSL sees them. A uniform's struct and a constant are each written once, here in
//! Rust, and their WGSL is generated.

use glam::{IVec2, IVec3, IVec4, UVec2, UVec4, Vec2, Vec3, Vec4};

/// The module that holds the generated constants and structs.
pub(crate) const GENERATED: &str = "generated";

/// A type that a buffer can hold.
pub(crate) trait Wgsl {
    const ALIGN: usize;

    fn type_name() -> String;

    /// Appends the value, after any padding that its alignment asks for.
    fn write(&self, bytes: &mut Vec<u8>);

    /// Its name from another module.
    fn path() -> String {
        Self::type_name()
    }

    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        bytes
    }
}

pub(crate) fn pad(bytes: &mut Vec<u8>, align: usize) {
    bytes.resize(bytes.len().next_multiple_of(align), 0);
}

/// A `u32` that threads add to.
#[derive(Debug, Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Counter(u32);

macro_rules! plain {
    ($($type:ty => $name:literal, $align:literal;)*) => {$(
        impl Wgsl for $type {
            const ALIGN: usize = $align;

            fn type_name() -> String {
                $name.to_owned()
            }

            fn write(&self, bytes: &mut Vec<u8>) {
                pad(bytes, Self::ALIGN);
                bytes.extend_from_slice(bytemuck::bytes_of(self));
            }
        }
    )*};
}

plain! {
    f32 => "f32", 4;
    u32 => "u32", 4;
    i32 => "i32", 4;
    Vec2 => "vec2<f32>", 8;
    UVec2 => "vec2<u32>", 8;
    IVec2 => "vec2<i32>", 8;
    Vec3 => "vec3<f32>", 16;
    Vec4 => "vec4<f32>", 16;
    UVec4 => "vec4<u32>", 16;
    IVec3 => "vec3<i32>", 16;
    IVec4 => "vec4<i32>", 16;
    Counter => "atomic<u32>", 4;
}

impl<T: Wgsl, const N: usize> Wgsl for [T; N] {
    const ALIGN: usize = T::ALIGN;

    fn type_name() -> String {
        format!("array<{}, {N}>", T::type_name())
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|element| element.write(bytes));
        pad(bytes, Self::ALIGN);
    }
}

pub(crate) const fn greatest(numbers: &[usize]) -> usize {
    match numbers {
        [] => 0,
        [first, rest @ ..] => {
            let others = greatest(rest);
            if *first > others { *first } else { others }
        }
    }
}

/// A struct that [`wgsl_struct`] made.
pub(crate) trait Declared: Wgsl {
    fn declaration() -> String;

    /// Where each field is written, and then where the struct ends.
    #[cfg(test)]
    fn offsets() -> Vec<usize>;
}

/// Declares a struct for both languages. It is aligned to 16 bytes, as a uniform's must be, unless it is marked
/// `element`, for a storage buffer's array.
///
/// One that is marked `uniform` starts with bytes that nothing reads. Mesa 22's lavapipe takes a uniform's first word
/// for the one that a shader branches on, and if that is read, compiles the shader anew at each use and never frees it.
macro_rules! wgsl_struct {
    ($(#[$about:meta])* uniform $name:ident $fields:tt) => { wgsl_struct!(@with 16 16, $(#[$about])* $name $fields); };
    ($(#[$about:meta])* element $name:ident $fields:tt) => { wgsl_struct!(@with 0 4, $(#[$about])* $name $fields); };
    ($(#[$about:meta])* $name:ident $fields:tt) => { wgsl_struct!(@with 0 16, $(#[$about])* $name $fields); };
    (@with $unread:literal $align:literal, $(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$about])*
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        pub(crate) struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl $crate::render::gpu::wgsl::Wgsl for $name {
            const ALIGN: usize = $crate::render::gpu::wgsl::greatest(&[$align, $(<$type as $crate::render::gpu::wgsl::Wgsl>::ALIGN),*]);

            fn type_name() -> String {
                stringify!($name).to_owned()
            }

            fn path() -> String {
                format!("package::{}::{}", $crate::render::gpu::wgsl::GENERATED, stringify!($name))
            }

            fn write(&self, bytes: &mut Vec<u8>) {
                $crate::render::gpu::wgsl::pad(bytes, Self::ALIGN);
                bytes.extend([0u8; $unread]);
                $(self.$field.write(bytes);)*
                $crate::render::gpu::wgsl::pad(bytes, Self::ALIGN);
            }
        }

        impl $crate::render::gpu::wgsl::Declared for $name {
            fn declaration() -> String {
                use $crate::render::gpu::wgsl::Wgsl;
                let fields = [$(format!("{}: {}", stringify!($field), <$type>::type_name())),*].join(", ");
                let mut bytes = Vec::new();
                $(<$type>::default().write(&mut bytes);)*
                // GLSL has no `@align`, so the end is padded by hand.
                let words = (bytes.len().next_multiple_of($align) - bytes.len()) / 4;
                let padding: String = (0..words).map(|word| format!(", padding_{word}: u32")).collect();
                let start = match ($unread, $align) { (16, _) => "unread: vec4<u32>,", (_, 16) => "@align(16)", _ => "" };
                format!("struct {} {{ {start} {fields}{padding} }}\n", stringify!($name))
            }

            #[cfg(test)]
            fn offsets() -> Vec<usize> {
                use $crate::render::gpu::wgsl::{Wgsl, pad};
                let (mut bytes, mut offsets) = (vec![0u8; $unread], vec![0; $unread / 16]);
                $(
                    pad(&mut bytes, <$type>::ALIGN);
                    offsets.push(bytes.len());
                    <$type>::default().write(&mut bytes);
                )*
                offsets.push(bytes.len().next_multiple_of(Self::ALIGN));
                offsets
            }
        }
    };
}
pub(crate) use wgsl_struct;

/// A value that can be a WGSL constant.
pub(crate) trait Literal {
    fn literal(&self) -> String;
}

macro_rules! literals {
    ($($type:ty => $format:literal),*) => {$(
        impl Literal for $type {
            fn literal(&self) -> String {
                format!($format, self)
            }
        }
    )*};
}
literals!(f32 => "{:?}", f64 => "{:?}", u32 => "{}u", usize => "{}u", i32 => "{}i");

impl<T: Literal> Literal for [T; 4] {
    fn literal(&self) -> String {
        format!("vec4({})", self.each_ref().map(T::literal).join(", "))
    }
}

impl Literal for Vec3 {
    fn literal(&self) -> String {
        format!("vec3({:?}, {:?}, {:?})", self.x, self.y, self.z)
    }
}

/// WGSL `const`s with the names and values of Rust's.
macro_rules! wgsl_constants {
    ($($name:ident $(= $value:expr)?),* $(,)?) => {
        &[$(format!("const {} = {};\n", stringify!($name), $crate::render::gpu::wgsl::Literal::literal(&wgsl_constants!(@value $name $($value)?)))),*].concat()
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use wgsl_constants;
