Texture2D source : register(t0);
RWTexture2D<unorm float4> result : register(u0);

float4 vs_cover(uint id : SV_VertexID) : SV_Position { return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1); }

float4 ps_first_texel() : SV_Target { return source[uint2(0, 0)]; }

float4 ps_white() : SV_Target { return 1; }

[numthreads(1, 1, 1)]
void cs_first_texel() { result[uint2(0, 0)] = source[uint2(0, 0)]; }
