struct Vertex {
  float4 position : SV_Position;
};

// Each three vertices cover the whole target.
float4 vs40_cover(uint id : SV_VertexID) : SV_Position {
  uint corner = id % 3;
  return float4(corner == 1 ? 3 : -1, corner == 2 ? -3 : 1, 0, 1);
}

[maxvertexcount(1)]
void gs40_point(point Vertex input[1], inout PointStream<Vertex> output) { output.Append(input[0]); }

float4 ps40_white() : SV_Target { return 1; }
