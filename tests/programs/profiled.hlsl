float compute(float seed) {
  [loop] for (int step = 0; step < 200; ++step) seed = frac(sqrt(seed * seed + 1.5) * 3.7);
  return seed;
}

float4 vs40_cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }
float4 vs40_costly(uint id : SV_VertexID) : SV_Position { return float4(4 + compute(id), 0, 0, 1); }
float4 ps40_costly(float4 position : SV_Position) : SV_Target { return compute(position.x + position.y); }
