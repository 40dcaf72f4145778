Texture2D image : register(t0);
cbuffer constants : register(b0) { float4 tint; float4 extra; };

float4 vs40_corners(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3.0 : -1.0, id == 2 ? -3.0 : 1.0, 0, 1); }
float4 vs40_fetch(float4 position : POSITION) : SV_Position { return position; }

float4 ps40_white() : SV_Target { return 1; }
float4 ps40_load(float4 at : SV_Position) : SV_Target { return image.Load(int3(at.xy, 0)); }
float4 ps40_constants() : SV_Target { return tint + extra; }
float4 ps40_tint() : SV_Target { return tint; }

float4 ps40_branch(float4 at : SV_Position) : SV_Target {
  float4 color = 1;
  [branch] if (at.x > 100) color = image.Load(int3(at.xy, 0));
  return color;
}

float4 ps40_select(float4 at : SV_Position) : SV_Target {
  float4 loaded = image.Load(int3(at.xy, 0)) * 2;
  return at.x > 100 ? loaded : 1;
}

float4 ps40_size() : SV_Target {
  uint width, height;
  image.GetDimensions(width, height);
  return width;
}

RWTexture2D<float4> result : register(u0);
[numthreads(1, 1, 1)]
void cs_copy() { result[uint2(0, 0)] = image.Load(int3(0, 0, 0)); }
