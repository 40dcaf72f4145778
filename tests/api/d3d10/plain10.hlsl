struct Vertex {
  float4 position : SV_Position;
};

float4 vs40_pass(float4 position : TEXCOORD0) : SV_Position { return position; }

[maxvertexcount(1)]
void gs40_pass(point Vertex input[1], inout PointStream<Vertex> output) { output.Append(input[0]); }

float4 ps40_white() : SV_Target { return 1; }
