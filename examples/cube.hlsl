cbuffer Clock : register(b0) { float seconds; };
Texture2D pattern : register(t0);
SamplerState smooth : register(s0);

struct Varyings {
  float4 position : SV_Position;
  float2 uv : TEXCOORD;
  float light : LIGHT;
};

// One triangle that covers the target.
float4 vs_pattern(uint id : SV_VertexID) : SV_Position { return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1); }

float4 ps_pattern(float4 position : SV_Position) : SV_Target {
  float rings = 0.5 + 0.5 * sin(length(position.xy - 32) * 0.6 - seconds * 6);
  return float4(rings, 0.4, 1 - rings, 1);
}

float2 turn(float2 v, float angle) {
  return float2(v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle));
}

float3 spin(float3 v) {
  v.xz = turn(v.xz, seconds + 0.6);
  v.yz = turn(v.yz, -0.5);
  return v;
}

Varyings vs_cube(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD) {
  float3 seen = spin(position) + float3(0, 0, 5);
  Varyings result;
  result.position = float4(seen.xy * 2.4, seen.z - 1, seen.z);
  result.uv = uv;
  result.light = 0.4 + 0.6 * saturate(-spin(normal).z);
  return result;
}

float4 ps_cube(Varyings input) : SV_Target { return float4(pattern.Sample(smooth, input.uv).rgb * input.light, 1); }
