struct Vertex {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float3 normal : NORMAL;
  float2 coordinates : TEXCOORD1;
};

Vertex vs40_varied(float4 position : POSITION, uint id : SV_VertexID) {
  Vertex result = {position, position, position.xyz, position.xy + id};
  return result;
}

float4 vs40_two_inputs(float4 position : POSITION, float4 color : COLOR0) : SV_Position { return position + color; }
float4 vs40_second_coordinates(float2 first : TEXCOORD0, float2 second : TEXCOORD1) : SV_Position {
  return float4(first, second);
}
float4 vs40_signed(int4 indices : BLENDINDICES) : SV_Position { return indices; }
float4 vs40_no_inputs(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_Position { return id + instance; }

float4 ps40_white() : SV_Target { return 1; }

RWBuffer<uint> last_of_eight : register(u7);
RWBuffer<uint> ninth : register(u8);

[numthreads(1, 1, 1)]
void cs_last_of_eight() { last_of_eight[0] = 1; }

[numthreads(1, 1, 1)]
void cs_ninth() { ninth[0] = 1; }
