Texture2D<float4> colours : register(t0);

struct Vertex {
  float4 position : SV_Position;
};

float4 vs40_cover(uint id : SV_VertexID) : SV_Position {
  return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, colours.Load(int3(7, 7, 0)).x, 1);
}

[maxvertexcount(3)]
void gs40_pass(triangle Vertex input[3], inout TriangleStream<Vertex> output) {
  for (int corner = 0; corner < 3; ++corner) {
    Vertex made = input[corner];
    made.position.z -= colours.Load(int3(6, 6, 0)).x;
    output.Append(made);
  }
}

float4 ps40_colour(Vertex pixel) : SV_Target { return colours.Load(int3(pixel.position.xy, 0)); }
