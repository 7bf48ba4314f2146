// Every resource of every pass. Rust binds by these names whatever an entry point uses.
// The constants and the uniforms' structs are generated from Rust.

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> mesh: Mesh;
@group(0) @binding(2) var<uniform> waves: Waves;
@group(0) @binding(3) var<uniform> sky: Sky;
@group(0) @binding(4) var<uniform> water: Water;
@group(0) @binding(5) var<uniform> foam: Foam;
@group(0) @binding(6) var<uniform> light: Light;
@group(0) @binding(7) var<storage, read_write> light_out: Light;
@group(0) @binding(8) var<storage, read> bins: array<Bin>;
@group(0) @binding(9) var<storage, read_write> probes: array<Probe>;
@group(0) @binding(10) var<storage, read> tiles: array<Tile>;
@group(0) @binding(11) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(12) var<storage, read_write> vertices_out: array<Vertex>;
// Mesa 22's lavapipe crashes as it tries to inline this one, if it is a uniform.
@group(0) @binding(13) var<storage, read> coast: Coast;
@group(0) @binding(14) var<uniform> land: Land;
@group(0) @binding(15) var<uniform> currents: Currents;
@group(0) @binding(16) var<storage, read_write> ray_counts: array<atomic<u32>, 4u * CAUSTIC_TEXELS * CAUSTIC_TEXELS>;

@group(0) @binding(17) var repeating: sampler;
@group(0) @binding(18) var clamped: sampler;
// Repeats across and clamps down, for maps of bearing and elevation.
@group(0) @binding(19) var panoramic: sampler;

@group(0) @binding(20) var displacement: texture_2d_array<f32>;
@group(0) @binding(21) var slopes: texture_2d_array<f32>;
@group(0) @binding(22) var past_steepness: texture_2d_array<f32>;
@group(0) @binding(23) var foam_map: texture_2d_array<f32>;
@group(0) @binding(24) var patterns: texture_2d<f32>;
@group(0) @binding(25) var gusts: texture_2d<f32>;
@group(0) @binding(26) var transmittance: texture_2d<f32>;
@group(0) @binding(27) var multiple_scattering: texture_2d<f32>;
@group(0) @binding(28) var clear_sky: texture_2d_array<f32>;
@group(0) @binding(29) var billows: texture_3d<f32>;
@group(0) @binding(30) var cloud_volume: texture_3d<f32>;
@group(0) @binding(31) var panorama: texture_2d<f32>;
@group(0) @binding(32) var picture: texture_2d<f32>;
@group(0) @binding(33) var sunless_picture: texture_2d<f32>;
@group(0) @binding(34) var clouds_in_view: texture_2d<f32>;
@group(0) @binding(35) var scene: texture_2d<f32>;
@group(0) @binding(36) var glow: texture_2d<f32>;

@group(0) @binding(37) var heightmap: texture_2d<f32>;
@group(0) @binding(38) var surround: texture_2d<f32>;
@group(0) @binding(39) var bed: texture_2d<f32>;
@group(0) @binding(40) var fronts: texture_2d_array<u32>;
@group(0) @binding(41) var river_flow: texture_2d<f32>;
@group(0) @binding(42) var steering: texture_2d<f32>;
@group(0) @binding(43) var relief: texture_2d_array<f32>;
@group(0) @binding(44) var shade: texture_2d_array<f32>;
@group(0) @binding(45) var stone: texture_2d<f32>;
@group(0) @binding(46) var crowns: texture_2d<f32>;
@group(0) @binding(47) var caustics: texture_2d<f32>;
@group(0) @binding(48) var mirror: texture_2d<f32>;
// The scene as it was before the water was drawn.
@group(0) @binding(49) var solids: texture_2d<f32>;

// What a compute pass reads and writes, where that differs from one use of it to the next.
@group(0) @binding(50) var source: texture_2d<f32>;
@group(0) @binding(51) var source_layers: texture_2d_array<f32>;
@group(0) @binding(52) var source_volume: texture_3d<f32>;
@group(0) @binding(53) var result: texture_storage_2d<rgba16float, write>;
@group(0) @binding(54) var result_layers: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(55) var result_volume: texture_storage_3d<rgba16float, write>;
@group(0) @binding(56) var exact_result: texture_storage_2d<rgba32float, write>;
@group(0) @binding(57) var exact_result_layers: texture_storage_2d_array<rgba32float, write>;

@group(0) @binding(58) var<uniform> afloat: Afloat;
@group(0) @binding(59) var<storage, read> offsets: array<vec4<f32>>;
@group(0) @binding(60) var wake_map: texture_2d<f32>;
@group(0) @binding(61) var skins: texture_2d_array<f32>;

@group(0) @binding(62) var<uniform> asker: Asker;
@group(0) @binding(63) var host_color: texture_2d<f32>;
@group(0) @binding(64) var host_depth: texture_depth_2d;
@group(0) @binding(65) var<uniform> chart_texel_m: vec2<f32>;

@group(0) @binding(66) var<storage, read> spray_blocks: array<vec2<i32>>;
@group(0) @binding(67) var<storage, read> puffs: array<Puff>;
@group(0) @binding(68) var<storage, read_write> puffs_out: array<Puff>;
