cbuffer Light : register(b0) { float2 slant; };
Texture2D<float> shadow_map : register(t0);
SamplerComparisonState nearer : register(s0);

struct Corner {
  float2 offset : CORNER;
  float4 plate : PLATE;  // centre, depth and half of the width
  float4 color : COLOR;
};

struct Varyings {
  float4 position : SV_Position;
  float4 color : COLOR;
  float3 from_light : LIGHT;
};

float3 place(Corner corner) { return float3(corner.plate.xy + corner.offset * corner.plate.w, corner.plate.z); }
float3 seen_from_light(float3 position) { return float3(position.xy + slant * (1 - position.z), position.z); }

float4 vs_light(Corner corner) : SV_Position { return float4(seen_from_light(place(corner)), 1); }

Varyings vs_camera(Corner corner) {
  Varyings result;
  result.position = float4(place(corner), 1);
  result.color = corner.color;
  result.from_light = seen_from_light(place(corner));
  return result;
}

float4 ps_lit(Varyings input) : SV_Target {
  float2 uv = input.from_light.xy * float2(0.5, -0.5) + 0.5;
  return float4(input.color.rgb * shadow_map.SampleCmpLevelZero(nearer, uv, input.from_light.z - 0.01), 1);
}
