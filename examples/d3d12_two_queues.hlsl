cbuffer Frame : register(b0) { uint frame; };
RWByteAddressBuffer next_shade : register(u0);
cbuffer Shade : register(b1) { uint shade; };

[numthreads(1, 1, 1)]
void cs_shade() { next_shade.Store(0, frame * 8); }

float4 vs_screen(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }

float4 ps_fill() : SV_Target { return float4(shade / 255.0, 0, 0, 1); }
