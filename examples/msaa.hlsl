Texture2DMS<float4, 4> scene : register(t0);

// Covers what is left of the middle of pixel column 16, which is two of its four samples.
float4 vs_left_half(uint id : SV_VertexID) : SV_Position { return float4(id < 2 ? -1 : 1.0 / 32, id % 2 ? 1 : -1, 0, 1); }
float4 ps_white() : SV_Target { return 1; }

float4 vs_everywhere(uint id : SV_VertexID) : SV_Position { return float4(id < 2 ? -1 : 1, id % 2 ? 1 : -1, 0, 1); }

// Opaque red where the samples of a pixel differ, and else transparent.
float4 ps_mark_edges(float4 position : SV_Position) : SV_Target {
  int2 pixel = position.xy;
  float lit = scene.Load(pixel, 0).r + scene.Load(pixel, 1).r + scene.Load(pixel, 2).r + scene.Load(pixel, 3).r;
  return float4(1, 0, 0, lit > 0 && lit < 4);
}
