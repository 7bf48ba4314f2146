// What a frame has. Each pipeline is specialised on these, so code that a frame cannot reach costs it nothing.
// Its twin is src/render/features.rs.

// The quality is above low, and above medium.
override FINE = true;
override FINER = true;
override SLOPE_TAPS = 4.0;
override REFLECTION_TAPS = 3.0;
override MISTY = true;
override LAMPLIT = true;
override FOAMY = true;
override AFLOAT = true;
override SOLID = true;
override HOSTED = true;
@if(!in_host) override FLOWING = true;
@if(!in_host) override LINED = true;
@if(!in_host) override STIRRED = true;
@if(!in_host) override COASTAL = true;
// A host's pipeline is built once for any sea, so there it asks the uniforms.
@if(in_host) const FLOWING = true;
@if(in_host) const LINED = true;
@if(in_host) const STIRRED = true;
@if(in_host) var<private> COASTAL: bool;
