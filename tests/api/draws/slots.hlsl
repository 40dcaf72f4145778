// Shaders for the tests of what is bound to their slots.
cbuffer Large : register(b6) { float4 large[26]; };
Texture2D picture : register(t0);
Texture2D far_picture : register(t23);
Texture2D last_picture : register(t127);
TextureCube cube : register(t0);
TextureCubeArray cubes : register(t0);
Texture2D<uint4> integers : register(t0);
Texture2DMS<float4, 2> two_samples : register(t0);
Texture2DMS<float4> any_samples : register(t0);
Buffer<uint> typed_input : register(t0);
ByteAddressBuffer raw_input : register(t0);
StructuredBuffer<uint2> structured_input : register(t0);
SamplerState plain : register(s0);
SamplerComparisonState comparing : register(s0);

float4 ps_constants() : SV_Target { return large[25]; }
float4 vs_constants() : SV_Position { return large[25]; }
float4 ps_sample() : SV_Target { return picture.Sample(plain, 0); }
float4 ps_compare() : SV_Target { return picture.SampleCmpLevelZero(comparing, 0, 0); }
float4 ps_cube() : SV_Target { return cube.Sample(plain, 1); }
float4 ps_cubes() : SV_Target { return cubes.Sample(plain, 1); }
float4 ps_far() : SV_Target { return far_picture.Load(0); }
float4 vs_last() : SV_Position { return last_picture.Load(0); }
float4 ps_integers() : SV_Target { return integers.Load(0); }
float4 ps_typed() : SV_Target { return typed_input[0]; }
float4 ps_raw() : SV_Target { return raw_input.Load(0); }
float4 ps_structured() : SV_Target { return structured_input[0].y; }

RWTexture2D<float4> floats : register(u0);
RWTexture2D<unorm float4> normalized : register(u0);
RWTexture2D<unorm float> one_channel : register(u0);
RWTexture2D<uint> unsigned_words : register(u0);
RWTexture2D<int> signed_words : register(u0);
RWBuffer<uint> typed_output : register(u0);
RWByteAddressBuffer raw_output : register(u1);
RWStructuredBuffer<uint2> structured_output : register(u0);
RWTexture2D<unorm float4> beside_target : register(u1);

float4 ps_writes_u1() : SV_Target { return beside_target[uint2(0, 0)] = 1; }
void ps_writes_u0() { normalized[uint2(0, 0)] = 1; }

#define ONE_THREAD [numthreads(1, 1, 1)]
ONE_THREAD void cs_nothing() {}
ONE_THREAD void cs_constants() { typed_output[0] = large[25].x; }
ONE_THREAD void cs_two_samples() { typed_output[0] = two_samples.Load(0, 0).x; }
ONE_THREAD void cs_any_samples() { typed_output[0] = any_samples.Load(0, 0).x; }
ONE_THREAD void cs_floats() { floats[uint2(0, 0)] = 1; }
ONE_THREAD void cs_normalized() { normalized[uint2(0, 0)] = 1; }
ONE_THREAD void cs_store_channel() { one_channel[uint2(0, 0)] = 1; }
ONE_THREAD void cs_load_channel() { one_channel[uint2(0, 0)] = one_channel[uint2(1, 0)]; }
ONE_THREAD void cs_load_normalized() { normalized[uint2(0, 0)] = normalized[uint2(1, 0)]; }
ONE_THREAD void cs_load_word() { unsigned_words[uint2(0, 0)] = unsigned_words[uint2(1, 0)]; }
ONE_THREAD void cs_typed() { typed_output[0] = 1; }
ONE_THREAD void cs_raw() { raw_output.Store(0, 1); }
ONE_THREAD void cs_structured() { structured_output[0] = 1; }
ONE_THREAD void cs_unsigned_atomics() {
  uint old;
  InterlockedAdd(unsigned_words[uint2(0, 0)], 1u);
  InterlockedXor(unsigned_words[uint2(0, 0)], 1u);
  InterlockedMax(unsigned_words[uint2(0, 0)], 1u);
  InterlockedCompareStore(unsigned_words[uint2(0, 0)], 1u, 2u);
  InterlockedExchange(unsigned_words[uint2(0, 0)], 1u, old);
}
ONE_THREAD void cs_signed_atomics() { InterlockedMin(signed_words[uint2(0, 0)], -1); }
