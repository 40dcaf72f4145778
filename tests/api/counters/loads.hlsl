Texture2D<float4> large : register(t0);
SamplerState nearest : register(s0);

struct Vertex {
  float4 position : SV_Position;
};

float compute(float seed) {
  [loop] for (int step = 0; step < 100; ++step) seed = frac(sqrt(seed * seed + 1.5) * 3.7);
  return seed;
}

// Each address depends on the last texel, so that the reads cannot overlap.
float wander(uint seed) {
  float texel = 0;
  [loop] for (int step = 0; step < 16; ++step) {
    seed = (seed ^ (seed >> 15)) * 2654435761u + 12345u + uint(texel);
    texel = large.SampleLevel(nearest, float2(seed >> 20, (seed >> 8) & 4095) / 4096, 0).x;
  }
  return texel;
}

// Far outside the view, but not so that a compiler can tell.
float4 unseen(float value) { return float4(4 + value, 0, 0, 1); }

float4 vs40_cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }
float4 vs40_plain(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
  return unseen(id + (instance & 255) * 32768);
}
float4 vs40_compute(uint id : SV_VertexID) : SV_Position { return unseen(compute(id)); }
float4 vs40_wander(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_Position {
  return unseen(wander(id + instance * 65536));
}

[maxvertexcount(1)]
void gs40_compute(point Vertex input[1], inout PointStream<Vertex> output) {
  Vertex made = {unseen(compute(input[0].position.x))};
  output.Append(made);
}

[maxvertexcount(1)]
void gs40_wander(point Vertex input[1], inout PointStream<Vertex> output) {
  Vertex made = {unseen(wander(uint(input[0].position.x)))};
  output.Append(made);
}

float4 ps40_plain() : SV_Target { return 1; }
float4 ps40_compute(Vertex pixel) : SV_Target { return compute(pixel.position.x + pixel.position.y); }
float4 ps40_wander(Vertex pixel) : SV_Target { return wander(uint(pixel.position.x) + uint(pixel.position.y) * 4096); }
