cbuffer Object : register(b0) { float4 offset; };
Texture2D base : register(t0);
Texture2D detail : register(t1);
SamplerState smooth : register(s0);
RWTexture2D<unorm float4> result : register(u0);

struct Varying {
  float4 position : SV_Position;
  float2 uv : TEXCOORD;
};

Varying vs40_moved(float2 position : POSITION, float2 uv : TEXCOORD) {
  Varying output = {float4(position, 0, 1) + offset, uv};
  return output;
}

Varying vs40_scaled(float2 position : POSITION, float2 uv : TEXCOORD) {
  Varying output = {float4(position * offset.x, 0, 1), uv};
  return output;
}

float4 ps40_modulate(Varying input) : SV_Target { return base.Sample(smooth, input.uv) * detail.Sample(smooth, input.uv); }

float4 ps40_add(Varying input) : SV_Target { return base.Sample(smooth, input.uv) + detail.Sample(smooth, input.uv); }

[numthreads(1, 1, 1)]
void cs_copy(uint2 at : SV_DispatchThreadID) { result[at] = base[at] + offset; }

Texture2DArray slices : register(t0);

float4 ps_from_array(Varying input) : SV_Target { return slices.Sample(smooth, float3(input.uv, 1)); }

// objects.cpp changes the 12345 in these two.

float4 ps40_tinted(Varying input) : SV_Target { return base.Sample(smooth, input.uv) * 12345.0; }

float4 ps_blurred(Varying input) : SV_Target {
  float4 sum = 0;
  [unroll] for (int tap = 0; tap < 48; ++tap)
    sum += pow(base.Sample(smooth, input.uv + offset.xy * tap), offset.z) * detail.Sample(smooth, input.uv * tap);
  return sum * 12345.0;
}
