// Shaders for the tests of linkage, primitives and outputs.
struct Textured {
  float4 position : SV_Position;
  float4 uv : TEXCOORD;
};

float4 vs40_plain(uint id : SV_VertexID) : SV_Position { return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1); }
float4 vs_position(float4 position : POSITION) : SV_Position { return position; }
float4 vs40_attribute(float4 position : POSITION) : SV_Position { return position; }
float4 vs_whole_position(uint4 position : POSITION) : SV_Position { return position; }
float4 vs_two(float4 position : POSITION, float4 uv : TEXCOORD) : SV_Position { return position + uv; }
float4 vs_two_swapped(float4 uv : TEXCOORD, float4 position : POSITION) : SV_Position { return position + uv; }
float4 vs_no_position() : TEXCOORD { return 0; }
Textured vs_textured() { return (Textured)0; }
void vs_narrow(out float4 position : SV_Position, out float2 uv : TEXCOORD) { position = 0; uv = 0; }
void vs_integer(out float4 position : SV_Position, out uint4 uv : TEXCOORD) { position = 0; uv = 0; }
void vs_colored(out float4 position : SV_Position, out float4 color : COLOR, out float4 uv : TEXCOORD) {
  position = color = uv = 0;
}

float4 ps40_color() : SV_Target { return 1; }
void ps_nothing() {}
uint4 ps_integer() : SV_Target { return 1; }
float ps_depth() : SV_Depth { return 0.5; }
void ps_two_targets(out float4 first : SV_Target0, out float4 second : SV_Target1) { first = second = 1; }
float4 ps_textured(Textured input) : SV_Target { return input.uv; }
float4 ps_misspelt(float4 position : SV_Position, float4 uv : TEXCORD) : SV_Target { return uv; }
float4 ps_no_position(float4 uv : TEXCOORD) : SV_Target { return uv; }
float4 ps_primitive(Textured input, uint id : SV_PrimitiveID) : SV_Target { return input.uv + id; }
float4 ps_facing(Textured input, bool front : SV_IsFrontFace) : SV_Target { return input.uv + front; }
float4 ps_per_sample(float4 position : SV_Position, uint index : SV_SampleIndex) : SV_Target { return index; }

struct Colored {
  float4 position : SV_Position;
  float4 color : COLOR;
  float4 uv : TEXCOORD1;
};
struct Numbered {
  float4 position : SV_Position;
  float4 uv : TEXCOORD;
  uint id : SV_PrimitiveID;
};

[maxvertexcount(1)]
void gs_triangle(triangle Textured input[3], inout PointStream<Textured> output) { output.Append(input[0]); }
[maxvertexcount(1)]
void gs_line(line Textured input[2], inout PointStream<Textured> output) { output.Append(input[0]); }
[maxvertexcount(1)]
void gs_colored(triangle Colored input[3], inout PointStream<Colored> output) { output.Append(input[0]); }
[maxvertexcount(1)]
void gs_numbering(triangle Textured input[3], inout PointStream<Numbered> output) {
  Numbered vertex = {input[0].position, input[0].uv, 7};
  output.Append(vertex);
}

struct TriangleFactors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
};
struct MoreFactors {
  float edges[3] : SV_TessFactor;
  float inside : SV_InsideTessFactor;
  float4 bulge : BULGE;
};

TriangleFactors one_triangle() { return (TriangleFactors)1; }

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("one_triangle")]
Textured hs_triangle(InputPatch<Textured, 3> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

[domain("tri")]
Textured ds_triangle(TriangleFactors factors, const OutputPatch<Textured, 3> patch) { return patch[0]; }
[domain("tri")]
Textured ds_two_points(TriangleFactors factors, const OutputPatch<Textured, 2> patch) { return patch[0]; }
[domain("quad")]
Textured ds_quad(const OutputPatch<Textured, 3> patch) { return patch[0]; }
[domain("tri")]
Textured ds_bulging(MoreFactors factors, const OutputPatch<Textured, 3> patch) {
  Textured vertex = {patch[0].position + factors.bulge, patch[0].uv};
  return vertex;
}
